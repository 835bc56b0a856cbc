package api

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"deltadoc/internal/model"
)

// maxTrials bounds the pairs of variants that are scored. Past it, variants that match neither by name nor
// by form are reported as removed and added.
const maxTrials = 250_000

// pairVariants pairs the variants of two unions: by name, then by equal form, then the most alike.
func (w *walker) pairVariants(olds, news []*model.Type) (pairs [][2]*model.Type, removed, added []*model.Type) {
	removed, added = slices.Clone(olds), slices.Clone(news)
	match := func(i, j int) {
		pairs = append(pairs, [2]*model.Type{removed[i], added[j]})
		removed[i], added[j] = nil, nil
	}
	sweep := func() {
		isNil := func(t *model.Type) bool { return t == nil }
		removed, added = slices.DeleteFunc(removed, isNil), slices.DeleteFunc(added, isNil)
	}
	for _, key := range []func(*side, *model.Type) string{(*side).familyOf, (*side).formOf} {
		waiting := map[string][]int{}
		for j, variant := range added {
			k := key(w.new, variant)
			waiting[k] = append(waiting[k], j)
		}
		for i, variant := range removed {
			if k := key(w.old, variant); k != "" && len(waiting[k]) > 0 {
				match(i, waiting[k][0])
				waiting[k] = waiting[k][1:]
			}
		}
		sweep()
	}
	for _, t := range w.trials(removed, added) {
		if removed[t.old] != nil && added[t.new] != nil {
			match(t.old, t.new)
		}
	}
	sweep()
	return pairs, removed, added
}

type trial struct {
	old, new int
	score    float64
}

// trials returns the pairs of variants that could be one, most alike first.
func (w *walker) trials(olds, news []*model.Type) []trial {
	if len(olds)*len(news) > maxTrials {
		return nil
	}
	var trials []trial
	for i, old := range olds {
		for j, new := range news {
			score := w.likeness(old, new)
			if score > 0 && !w.taggedApart(w.old.resolve(old), w.new.resolve(new)) {
				trials = append(trials, trial{i, j, score})
			}
		}
	}
	slices.SortStableFunc(trials, func(a, b trial) int { return cmp.Compare(b.score, a.score) })
	return trials
}

func (s *side) familyOf(t *model.Type) string {
	if target := s.target(t); target != nil {
		return target.Family
	}
	return ""
}

// formOf spells all of a type but its wording, so that variants which only moved find each other.
func (s *side) formOf(t *model.Type) string {
	var form strings.Builder
	s.resolve(t).Walk(model.Both, func(t *model.Type, _ model.Direction) {
		fmt.Fprint(&form, "(", t.Kind, s.familyOf(t), t.Nullable, ownTraits(t), len(t.Variants))
		for _, value := range t.Enum {
			form.WriteString("|" + value.Value)
		}
		for i := range t.Fields {
			fmt.Fprint(&form, ",", t.Fields[i].Name, t.Fields[i].Required, t.Fields[i].Traits.Values(model.TraitConstant))
		}
	})
	return form.String()
}

// likeness scores two types by their outermost level. Zero says that one is not a later state of the other.
func (w *walker) likeness(old, new *model.Type) float64 {
	if family := w.old.familyOf(old); family != "" && family == w.new.familyOf(new) {
		return 4
	}
	o, n := w.old.resolve(old), w.new.resolve(new)
	// Lists are as alike as their elements, but always alike enough to compare.
	floor := 0.0
	if o.Elem != nil && n.Elem != nil && holdsItems(o) && holdsItems(n) && sequence(o) == sequence(n) {
		o, n, floor = w.old.resolve(o.Elem), w.new.resolve(n.Elem), 0.1
	}
	switch {
	case !w.sameKind(o, n):
		return pick(numeric(o) && numeric(n), 0.5, floor)
	case keyed(o) && title(old) != "" && title(old) == title(new):
		return 2 + fieldLikeness(o.Fields, n.Fields)/2
	case keyed(o):
		return max(floor, fieldLikeness(o.Fields, n.Fields))
	}
	shared := len(o.Enum) - len(missingValues(o.Enum, n.Enum))
	return 1 + float64(shared)/float64(max(len(o.Enum), len(n.Enum), 1))
}

// title is the name of a reference or the title of an inline object, which hints at its counterpart.
func title(t *model.Type) string { return model.ShortName(t.Name) }

// fieldLikeness is zero unless at least half of the smaller object's fields are in the other.
func fieldLikeness(olds, news []model.Field) float64 {
	shared, agreed := 0, 0
	for i := range olds {
		if new := model.FindField(news, olds[i].Name); new != nil {
			shared++
			if new.Required == olds[i].Required {
				agreed++
			}
		}
	}
	if 2*shared < min(len(olds), len(news)) {
		return 0
	}
	return 1 + float64(shared+agreed)/float64(max(len(olds)+len(news), 1))
}

// taggedApart reports whether two objects fix one field to different values, as a union's members do.
func (w *walker) taggedApart(old, new *model.Type) bool {
	for i := range old.Fields {
		if field := model.FindField(new.Fields, old.Fields[i].Name); field != nil {
			if was, is := w.old.tag(&old.Fields[i]), w.new.tag(field); was != "" && is != "" && was != is {
				return true
			}
		}
	}
	return false
}

// tag returns the only value that a field can have, if any.
func (s *side) tag(f *model.Field) string {
	if t := s.resolve(f.Type); len(t.Enum) == 1 {
		return t.Enum[0].Value
	}
	constant, _ := f.Traits.Get(model.TraitConstant)
	return constant.Value
}
