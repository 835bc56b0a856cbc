package api

import (
	"cmp"
	"slices"
	"strings"

	"deltadoc/internal/diff/rule"
	"deltadoc/internal/model"
)

// condition compares two sets of conditions. One that replaces another is one change.
func (w *walker) condition(key model.TraitKey, olds, news []string, at site) {
	trait := func(value string) model.Trait { return model.Trait{Key: key, Value: value} }
	removed, added := without(olds, news), without(news, olds)
	for _, t := range rewrites(removed, added) {
		if removed[t.old] != paired && added[t.new] != paired {
			w.restate(at, rule.ConstraintChanged, trait(removed[t.old]), trait(added[t.new]))
			removed[t.old], added[t.new] = paired, paired
		}
	}
	for _, old := range without(removed, []string{paired}) {
		w.constraint(at, -1, trait(old), model.Trait{})
	}
	for _, new := range without(added, []string{paired}) {
		w.constraint(at, 1, model.Trait{}, trait(new))
	}
}

// paired takes the place of a condition that has been reported.
const paired = "\x00"

// rewrites returns the pairs of conditions of which one may be the other edited, most alike first. Among
// several, those are the ones in which half of the shorter one's words remain.
func rewrites(olds, news []string) []trial {
	if len(olds) == 1 && len(news) == 1 {
		return []trial{{}}
	}
	if len(olds)*len(news) > maxTrials {
		return nil
	}
	var trials []trial
	for i, old := range olds {
		was := strings.Fields(old)
		for j, new := range news {
			is := strings.Fields(new)
			if shared := len(was) - len(without(was, is)); shared > 0 && 2*shared >= min(len(was), len(is)) {
				trials = append(trials, trial{i, j, float64(shared) / float64(len(was)+len(is))})
			}
		}
	}
	slices.SortStableFunc(trials, func(a, b trial) int { return cmp.Compare(b.score, a.score) })
	return trials
}

// neededFields compares the alternative sets of fields that two objects must have.
func (w *walker) neededFields(old, new *model.Type, at site) {
	olds, news := old.Traits.Values(model.TraitNeedsAny), new.Traits.Values(model.TraitNeedsAny)
	trait := func(values []string) model.Trait {
		return model.Trait{Key: pick(values == nil, "", model.TraitNeedsAny), Value: strings.Join(values, "; ")}
	}
	switch tighter, looser := !meets(old, without(news, olds)), !meets(new, without(olds, news)); {
	case tighter && looser:
		w.restate(at, rule.ConstraintChanged, trait(olds), trait(news))
	case tighter || looser:
		w.constraint(at, pick(tighter, 1, -1), trait(olds), trait(news))
	}
}

// meets reports whether every value of t has, for each need, one of its alternative sets of fields.
func meets(t *model.Type, needs []string) bool {
	for _, need := range needs {
		lacks := func(held string) bool {
			return !slices.ContainsFunc(strings.Split(need, " or "), func(wanted string) bool { return hasFields(t, held, wanted) })
		}
		implies := func(own string) bool { return !slices.ContainsFunc(strings.Split(own, " or "), lacks) }
		if !slices.ContainsFunc(append(t.Traits.Values(model.TraitNeedsAny), ""), implies) {
			return false
		}
	}
	return true
}

// hasFields reports whether a value of t that has the held set of fields has the wanted set too.
func hasFields(t *model.Type, held, wanted string) bool {
	return !slices.ContainsFunc(without(strings.Split(wanted, " + "), strings.Split(held, " + ")), func(name string) bool {
		field := model.FindField(t.Fields, name)
		return field == nil || !field.Required
	})
}
