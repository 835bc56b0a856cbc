package api

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"deltadoc/internal/model"
)

// BlindSpots tells what an API's gaps may hide. What they may hide is neither added nor removed.
type BlindSpots struct {
	api *model.API
	// files has the files and folders that were not read.
	files map[string]bool
	// read has the files that declare a symbol. It is filled only if a file was not read.
	read map[string]bool
	// stems has the folder and name of each file of an SDK that was not read, as [stem] spells them.
	stems map[string]bool
	// paths has the paths of which no operation was read, as [anyMethod] spells them.
	paths map[string]bool
	// spots has the narrower gaps.
	spots map[spot]bool
}

// spot is a symbol, or one of its fields. Without a kind, it is every symbol of that ID.
type spot struct {
	model.Key
	field string
}

// NewBlindSpots indexes the gaps of a.
func NewBlindSpots(a *model.API) *BlindSpots {
	b := &BlindSpots{
		api: a, files: map[string]bool{}, stems: map[string]bool{}, paths: map[string]bool{}, spots: map[spot]bool{},
	}
	for _, gap := range a.Gaps {
		switch {
		case gap.Symbol == "":
			b.files[path.Clean(gap.Path)] = true
			b.files[b.unit(gap.Path)] = true
			if folder, name := path.Split(b.unit(gap.Path)); a.Language != "" {
				b.stems[stem(folder, name)], b.stems[stem("index", name)] = true, true
			}
		case gap.Kind == model.KindOperation && strings.HasPrefix(gap.Symbol, "* "):
			b.paths[anyMethod(gap.Symbol)] = true
		default:
			b.spots[spot{model.Key{Kind: gap.Kind, ID: gap.Symbol}, gap.Field}] = true
		}
	}
	if len(b.files) > 0 {
		b.read = map[string]bool{}
		for _, s := range a.Symbols {
			b.read[s.Pos.File] = true
		}
	}
	return b
}

// Hides reports whether the API may have a symbol of another release, although the reader did not find it.
func (b *BlindSpots) Hides(s *model.Symbol) bool {
	return b.hidesField(s.Key, "", s.Pos) || b.hidesNamesake(s)
}

// hidesNamesake reports whether an SDK could not read the file that a generator would name after a symbol.
// The symbol's own path says nothing if it comes from another kind of input, or from below another root.
func (b *BlindSpots) hidesNamesake(s *model.Symbol) bool {
	switch {
	case len(b.stems) == 0 || s.Kind == model.KindType:
		return false
	case s.Kind == model.KindConfig:
		return b.stems[stem("config", "vars")]
	}
	owner, _, _ := strings.Cut(s.Name, ".")
	return b.stems[stem(cmp.Or(s.APIVersion, s.Module), owner)]
}

// stem spells a name and its innermost folder alike in every language.
func stem(folder, name string) string {
	return strings.ToLower(strings.ReplaceAll(path.Base(folder)+"/"+name, "_", ""))
}

// hidesField reports whether a gap covers a symbol's field, which another release declares at pos.
func (b *BlindSpots) hidesField(key model.Key, field string, pos model.Pos) bool {
	if key.Kind == model.KindOperation && len(b.paths) > 0 && b.paths[anyMethod(key.ID)] {
		return true
	}
	for !b.spots[spot{key, field}] && !b.spots[spot{model.Key{ID: key.ID}, field}] {
		if field == "" {
			return b.hidesFile(pos.File)
		}
		field = field[:max(0, strings.LastIndexByte(field, '.'))]
	}
	return true
}

// anyMethod returns an operation's ID without its method and the names of its parameters.
func anyMethod(id string) string {
	_, path, _ := strings.Cut(id, " ")
	return template(path)
}

func (b *BlindSpots) hidesFile(file string) bool {
	if _, garbled := slices.BinarySearch(b.api.Garbled, file); garbled {
		return true
	}
	if len(b.files) == 0 {
		return false
	}
	if b.files["."] || b.files[b.unit(file)] {
		return true
	}
	for dir := path.Dir(file); dir != path.Dir(dir); dir = path.Dir(dir) {
		if b.files[dir] {
			return true
		}
	}
	// A schema's file can have any name, so one that is not here may be the one that was not read.
	return b.api.Language == "" && !b.read[file] && b.api.Files[file] == nil
}

// unit names the files that declare a symbol together: kite.js has a resource's token and kite.d.ts its fields.
func (b *BlindSpots) unit(file string) string {
	if b.api.Language == "" {
		return file
	}
	return strings.TrimSuffix(strings.TrimSuffix(file, path.Ext(file)), ".d")
}

// garbledSchemas returns a gap for each garbled file of a, on the given side, that is a schema in other.
func garbledSchemas(a, other *model.API, side string) []model.Gap {
	if a == nil || other == nil || len(a.Garbled) == 0 {
		return nil
	}
	schemas := map[string]bool{}
	for _, s := range other.Symbols {
		schemas[s.Pos.File] = true
	}
	var gaps []model.Gap
	for _, file := range a.Garbled {
		if schemas[file] {
			gaps = append(gaps, model.Gap{Path: file, Side: side, Reason: "the file is empty or damaged, and is a schema in the other release"})
		}
	}
	return gaps
}

// joinGaps lists the gaps of both APIs. One that both have, perhaps on different lines, is listed once.
func joinGaps(old, new *model.API) []model.Gap {
	var gaps []model.Gap
	unmatched := map[model.Gap][]int{}
	anyLine := func(gap model.Gap) model.Gap { gap.Line = 0; return gap }
	if new != nil {
		for _, gap := range new.Gaps {
			unmatched[anyLine(gap)] = append(unmatched[anyLine(gap)], len(gaps))
			gap.Side = sideNew
			gaps = append(gaps, gap)
		}
	}
	if old != nil {
		for _, gap := range old.Gaps {
			if twins := unmatched[anyLine(gap)]; len(twins) > 0 {
				gaps[twins[0]].Side = ""
				unmatched[anyLine(gap)] = twins[1:]
				continue
			}
			gap.Side = sideOld
			gaps = append(gaps, gap)
		}
	}
	gaps = slices.Concat(gaps, garbledSchemas(new, old, sideNew), garbledSchemas(old, new, sideOld))
	slices.SortStableFunc(gaps, func(a, b model.Gap) int { return strings.Compare(a.Path, b.Path) })
	return gaps
}
