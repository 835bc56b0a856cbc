package uses

import (
	"slices"

	"deltadoc/internal/model"
)

// findings are the user's places for each symbol of the compared package.
type findings struct {
	index  *index
	places map[model.Key][]string
	// tokens has the places of each token as it was spelled, which is what an alias is about.
	tokens map[string][]string
	// first is the first place that uses the package at all. It stands for the provider, which they all use.
	first string
}

func (u *Usage) find(x *index) *findings {
	f := &findings{index: x, places: map[model.Key][]string{}, tokens: map[string][]string{}}
	for _, t := range u.deployed {
		resources := slices.DeleteFunc(slices.Clone(x.token(t.text)), func(s *model.Symbol) bool { return s.Kind != model.KindResource })
		f.addToken(t, resources)
	}
	for _, p := range u.programs {
		p.scan(f)
	}
	for _, t := range u.written {
		f.written(t)
	}
	return f
}

func (f *findings) written(t token) { f.addToken(t, f.index.token(t.text)) }

func (f *findings) addToken(t token, symbols []*model.Symbol) {
	if pkg, _ := tokenPath(t.text); slices.Contains(f.index.packages, pkg) {
		f.tokens[t.text] = append(f.tokens[t.text], t.place)
		f.add(symbols, t.place)
	}
}

// mention records a path in code. See [index.resolve] for whole.
func (f *findings) mention(path []string, place string, whole bool) {
	f.add(f.index.resolve(path, whole), place)
}

func (f *findings) add(symbols []*model.Symbol, place string) {
	if f.first == "" {
		f.first = place
	}
	for _, s := range symbols {
		if places := f.places[s.Key]; len(places) == 0 || places[len(places)-1] != place {
			f.places[s.Key] = append(places, place)
		}
	}
}
