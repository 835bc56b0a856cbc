package api

import (
	"regexp"
	"slices"

	"deltadoc/internal/model"
)

// merge visits two sorted lists in step. An element without a counterpart is visited with nil.
func merge[T any](olds, news []*T, compare func(a, b *T) int, visit func(old, new *T)) {
	for len(olds) > 0 || len(news) > 0 {
		order := len(news) - len(olds)
		if len(olds) > 0 && len(news) > 0 {
			order = compare(olds[0], news[0])
		}
		switch {
		case order < 0:
			visit(olds[0], nil)
			olds = olds[1:]
		case order > 0:
			visit(nil, news[0])
			news = news[1:]
		default:
			visit(olds[0], news[0])
			olds, news = olds[1:], news[1:]
		}
	}
}

// pairReleases pairs all symbols of both sides by key, and then what was renamed.
func (c *comparison) pairReleases() {
	c.pairSorted(c.old.Symbols, c.new.Symbols, func(a, b *model.Symbol) int { return a.Key.Compare(b.Key) })
	c.pairPaths()
	c.pairRenames()
}

func (c *comparison) pairSorted(olds, news []*model.Symbol, compare func(a, b *model.Symbol) int) {
	slab := make([]pair, 0, len(news))
	c.pairs = make([]*pair, 0, len(news))
	merge(olds, news, compare, func(old, new *model.Symbol) {
		if old == nil && new.Kind == model.KindConfig && !c.old.blind.Hides(new) {
			old = withoutFields(new)
		} else if new == nil && old.Kind == model.KindConfig && !c.new.blind.Hides(old) {
			new = withoutFields(old)
		}
		if new == nil {
			c.removed = append(c.removed, old)
			return
		}
		if len(slab) == cap(slab) {
			slab = nil
		}
		slab = append(slab, pair{old: old, new: new})
		p := &slab[len(slab)-1]
		c.pairs = append(c.pairs, p)
		if new.Kind == model.KindType {
			c.types[new.ID] = p
		}
	})
}

// withoutFields stands in for the configuration of a provider that has none.
func withoutFields(config *model.Symbol) *model.Symbol {
	empty := *config
	empty.Shape = &model.Type{Kind: model.Object}
	return &empty
}

// pairLeft pairs the removed and added symbols of a kind whose keys are equal. An empty key pairs with nothing.
func (c *comparison) pairLeft(kind model.Kind, oldKey, newKey func(*model.Symbol) string) {
	added := map[string][]*pair{}
	for _, p := range c.pairs {
		if p.old == nil && p.new.Kind == kind {
			key := newKey(p.new)
			added[key] = append(added[key], p)
		}
	}
	c.removed = slices.DeleteFunc(c.removed, func(old *model.Symbol) bool {
		if old.Kind != kind {
			return false
		}
		key := oldKey(old)
		if key == "" || len(added[key]) == 0 {
			return false
		}
		added[key][0].old = old
		added[key] = added[key][1:]
		return true
	})
}

var pathParameter = regexp.MustCompile(`\{[^{}]*\}`)

// pairPaths pairs operations whose paths differ only in the names of their parameters.
func (c *comparison) pairPaths() {
	key := func(s *model.Symbol) string { return template(c.identity(s)) }
	c.pairLeft(model.KindOperation, key, key)
}

func template(path string) string { return pathParameter.ReplaceAllLiteralString(path, "{}") }

// identity is what a symbol shares with its counterpart.
func (c *comparison) identity(s *model.Symbol) string {
	if c.acrossVersions {
		return s.Family
	}
	return s.ID
}

// pairRenames pairs each removed resource with an added one in its API version that has its token as an
// alias. Across API versions an alias is no rename: every version lists all the others.
func (c *comparison) pairRenames() {
	heirs := map[string][]*pair{}
	for _, p := range c.pairs {
		if p.old == nil && !c.old.blind.Hides(p.new) {
			for _, alias := range p.new.Aliases {
				heirs[alias] = append(heirs[alias], p)
			}
		}
	}
	c.renamed = map[string]string{}
	c.removed = slices.DeleteFunc(c.removed, func(old *model.Symbol) bool {
		if old.Kind != model.KindResource || c.new.blind.Hides(old) {
			return false
		}
		heir := bestHeir(old, heirs[old.ID])
		switch {
		case heir == nil:
			return false
		case heir.old == nil:
			heir.old = old
		default:
			c.pairs = append(c.pairs, &pair{old: old, new: heir.new})
		}
		c.renamed[old.ID] = heir.new.ID
		return true
	})
	c.pairLeft(model.KindMethod,
		func(s *model.Symbol) string { return c.renamed[owner(s)] + " " + s.Name },
		func(s *model.Symbol) string { return owner(s) + " " + s.Name })
}

// partNamesakes drops what was found between two types that share nothing but a name: no reference to it was
// kept, and the new type stands where another stood. Whatever now stands for the old type is its new name.
func (c *comparison) partNamesakes() {
	var standIns []*pair
	for _, p := range c.pairs {
		if !p.root() && p.kept.dir != 0 && p.old != nil && p.old.Family != p.new.Family {
			standIns = append(standIns, p)
		}
	}
	parted := map[*model.Symbol]bool{}
	for _, p := range standIns {
		if namesake := c.types[p.new.ID]; namesake != nil && namesake.kept.dir == 0 && len(namesake.findings) > 0 {
			namesake.findings, parted[namesake.old] = nil, true
		}
	}
	for _, p := range standIns {
		if parted[p.old] && c.sameLanguage && !c.acrossVersions {
			w := walker{comparison: c, pair: p}
			w.typeRenamed(site{dir: model.Both, travel: model.Both})
		}
	}
}

// bestHeir picks the candidate in old's API version, preferring one that keeps its name.
func bestHeir(old *model.Symbol, candidates []*pair) *pair {
	var best *pair
	for _, p := range candidates {
		if p.new.APIVersion == old.APIVersion && (best == nil || p.new.Name == old.Name && best.new.Name != old.Name) {
			best = p
		}
	}
	return best
}

func owner(s *model.Symbol) string { return value(s.Traits, model.TraitOwner) }
