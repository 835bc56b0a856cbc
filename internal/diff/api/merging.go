package api

import (
	"slices"

	"deltadoc/internal/diff/rule"
	"deltadoc/internal/model"
)

// verdictKey is equal for verdicts that are one change: in both directions, under several media types, in
// several variants, or against several old types.
type verdictKey struct {
	symbol                          *model.Symbol
	rule, field, in, old, new, what string
}

func (v *verdict) key() verdictKey {
	key := verdictKey{v.pair.new, v.rule.ID, v.field, placeWords(v.place), v.old, v.new, v.value}
	switch v.rule.ID {
	case rule.FieldAdded.ID, rule.FieldRemoved.ID, rule.DescriptionChanged.ID, rule.ListWrapped.ID, rule.ListUnwrapped.ID:
		// An input and its output twin may each have a type and wording of their own.
		key.old, key.new = "", ""
	case rule.EnumValueRenamed.ID, rule.NameChanged.ID, rule.SchemeChanged.ID, rule.EncodingChanged.ID, rule.DiscriminatorChanged.ID, rule.UpstreamVersionChanged.ID:
		key.what = v.what
	}
	return key
}

// pairChanges turns the findings of all pairs into changes, one for all the verdicts that say the same.
func (c *comparison) pairChanges() []model.Change {
	hasRoots := slices.ContainsFunc(c.pairs, (*pair).root)
	var distinct []*verdict
	index := map[verdictKey]*verdict{}
	for _, p := range c.pairs {
		verdicts := c.verdicts(p, hasRoots)
		for i := range verdicts {
			v := &verdicts[i]
			if key := v.key(); index[key] != nil {
				index[key].absorb(v)
			} else {
				index[key] = v
				distinct = append(distinct, v)
			}
		}
	}
	distinct = c.withoutCopies(distinct, index)
	changes := make([]model.Change, len(distinct))
	for i, v := range distinct {
		if len(v.absorbed) > 0 {
			v.reach = slices.Compact(slices.Sorted(slices.Values(append(v.absorbed, v.reach...))))
		}
		changes[i] = c.change(v)
	}
	return changes
}

// absorb makes v stand for other too, with the worse severity. What is idle yields to what is in use.
func (v *verdict) absorb(other *verdict) {
	if v.pair != other.pair {
		v.absorbed = append(append(v.absorbed, other.reach...), other.absorbed...)
	}
	switch {
	case other.idle && !v.idle:
		return
	case v.idle && !other.idle:
		v.rule, v.severity, v.idle, v.dir = other.rule, other.severity, false, 0
	case other.severity.Rank() < v.severity.Rank():
		v.rule, v.severity = other.rule, other.severity
	}
	v.dir |= other.dir
}
