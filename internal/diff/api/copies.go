package api

import (
	"slices"
	"strings"
	"sync"

	"deltadoc/internal/model"
)

// source names the types whose content a reader has copied to a field, as it does to merge an allOf.
type source struct {
	types []string
	// field is the path of the field that holds the copy.
	field string
	outer *source
}

// copiedFrom notes that what is at and below a site may be a copy of the given named types.
func (w *walker) copiedFrom(at site, types ...string) site {
	if len(types) > 0 {
		at.source = &source{types: types, field: w.fieldPath(at), outer: at.source}
	}
	return at
}

// withoutCopies merges each verdict on a copied field into that on the type which declares the field.
func (c *comparison) withoutCopies(verdicts []*verdict, index map[verdictKey]*verdict) []*verdict {
	origins := map[*verdict]*verdict{}
	var root func(*verdict) *verdict
	root = func(v *verdict) *verdict {
		if origins[v] == nil {
			return v
		}
		origins[v] = root(origins[v])
		return origins[v]
	}
	for _, v := range verdicts {
		// Of types that extend each other, the last stands for all.
		if origin := c.origin(v, index); origin != nil && root(origin) != v {
			origins[v] = origin
		}
	}
	copied := map[*verdict]bool{}
	verdicts = slices.DeleteFunc(verdicts, func(v *verdict) bool {
		origin := root(v)
		if origin == v {
			return false
		}
		if v.pair.root() {
			origin.absorbed = append(origin.absorbed, v.pair.new.ID)
		}
		origin.absorb(v)
		copied[origin] = true
		return true
	})
	// A base that is used only through its copies harms no one with a change that none of them shows.
	bases := sync.OnceValue(c.bases)
	for _, v := range verdicts {
		if v.idle && v.severity == model.Caution && len(v.reach) == 0 && !copied[v] && !c.sdk() && bases()[v.pair.new.ID] {
			v.severity = model.Compatible
		}
	}
	return verdicts
}

// origin returns the same verdict on the nearest type that v's field was copied from, or nil.
func (c *comparison) origin(v *verdict, index map[verdictKey]*verdict) *verdict {
	for s := v.source; s != nil; s = s.outer {
		key := v.key()
		key.field, key.in = strings.TrimPrefix(strings.TrimPrefix(v.field, s.field), "."), ""
		if origin := c.inherited(v, key, s.types, index); origin != nil {
			return origin
		}
	}
	if bases := v.pair.new.Traits.Values(model.TraitExtends); len(bases) > 0 && v.field != "" {
		return c.inherited(v, v.key(), bases, index)
	}
	return nil
}

// inherited returns the verdict, other than v, that has the given key on the nearest of bases and all that they extend.
func (c *comparison) inherited(v *verdict, key verdictKey, bases []string, index map[verdictKey]*verdict) *verdict {
	seen := map[*model.Symbol]bool{}
	for bases = slices.Clip(bases); len(bases) > 0; bases = bases[1:] {
		if base := c.new.named(bases[0]); base != nil && !seen[base] {
			seen[base], key.symbol = true, base
			if origin := index[key]; origin != nil && origin != v {
				return origin
			}
			bases = append(bases, base.Traits.Values(model.TraitExtends)...)
		}
	}
	return nil
}

// bases returns the IDs of the types whose fields some symbol has copied.
func (c *comparison) bases() map[string]bool {
	ids := map[string]bool{}
	for _, p := range c.pairs {
		eachBase(p.new, func(id string) { ids[id] = true })
	}
	return ids
}

// eachBase visits the IDs of the types whose fields a symbol has copied, at any depth.
func eachBase(s *model.Symbol, visit func(id string)) {
	each := func(traits model.Traits) {
		for _, id := range traits.Values(model.TraitExtends) {
			visit(id)
		}
	}
	each(s.Traits)
	s.Shape.Walk(model.Both, func(t *model.Type, _ model.Direction) { each(t.Traits) })
}

// ownTraits returns a type's traits without those that only say where its fields came from.
func ownTraits(t *model.Type) model.Traits {
	if !t.Traits.Has(model.TraitExtends) {
		return t.Traits
	}
	return slices.DeleteFunc(slices.Clone(t.Traits), func(trait model.Trait) bool { return trait.Key == model.TraitExtends })
}
