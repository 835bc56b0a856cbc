package api

import (
	"cmp"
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
	case rule.EnumValueRenamed.ID, rule.NameChanged.ID, rule.SchemeChanged.ID, rule.UpstreamVersionChanged.ID:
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

// withoutCopies merges each verdict on a copied field into that on the type which declares the field.
func (c *comparison) withoutCopies(verdicts []*verdict, index map[verdictKey]*verdict) []*verdict {
	origins := map[*verdict]*verdict{}
	for _, v := range verdicts {
		if origin := c.origin(v, index); origin != nil {
			origins[v] = origin
		}
	}
	return slices.DeleteFunc(verdicts, func(v *verdict) bool {
		origin := origins[v]
		if origin == nil {
			return false
		}
		for origins[origin] != nil {
			origin = origins[origin]
		}
		if v.pair.root() {
			origin.absorbed = append(origin.absorbed, v.pair.new.ID)
		}
		origin.absorb(v)
		return true
	})
}

// origin returns the same verdict on the nearest type whose fields v's symbol has copied, or nil.
func (c *comparison) origin(v *verdict, index map[verdictKey]*verdict) *verdict {
	bases := v.pair.new.Traits.Values(model.TraitExtends)
	if len(bases) == 0 || v.field == "" {
		return nil
	}
	var origin *verdict
	key, seen := v.key(), map[*model.Symbol]bool{}
	for ; len(bases) > 0; bases = bases[1:] {
		base := c.new.named(bases[0])
		if base == v.pair.new {
			// Of types that extend each other, none is the origin.
			return nil
		}
		if base != nil && !seen[base] {
			seen[base], key.symbol = true, base
			origin = cmp.Or(origin, index[key])
			bases = append(bases, base.Traits.Values(model.TraitExtends)...)
		}
	}
	return origin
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
