package api

import (
	"slices"
	"sync"

	"deltadoc/internal/diff/rule"
	"deltadoc/internal/model"
)

// presenceRules has the rules for an added and for a removed symbol.
var presenceRules = map[model.Kind]struct{ added, removed *rule.Rule }{
	model.KindResource:   {rule.ResourceAdded, rule.ResourceRemoved},
	model.KindFunction:   {rule.FunctionAdded, rule.FunctionRemoved},
	model.KindDataSource: {rule.DataSourceAdded, rule.DataSourceRemoved},
	model.KindMethod:     {rule.MethodAdded, rule.MethodRemoved},
	model.KindOperation:  {rule.OperationAdded, rule.OperationRemoved},
	model.KindType:       {rule.TypeAdded, rule.TypeRemoved},
}

// symbolChanges reports the symbols that only one side has.
func (c *comparison) symbolChanges() []model.Change {
	var added, olds, news []*model.Symbol
	for _, p := range c.pairs {
		if p.old == nil {
			added = append(added, p.new)
		} else if !p.same || !slices.Equal(p.old.Traits, p.new.Traits) {
			olds, news = append(olds, p.old), append(news, p.new)
		}
	}
	var changes []model.Change
	for _, s := range c.standalone(added, news, c.old) {
		changes = append(changes, judged(symbolChange(s), presenceRules[s.Kind].added, kindNoun(s.Kind), ""))
	}
	removed := c.standalone(c.removed, olds, c.new)
	heirs := c.aliasHolders(removed)
	for _, s := range removed {
		change := judged(symbolChange(s), c.removalRule(s, heirs[s.ID]), kindNoun(s.Kind), heirs[s.ID])
		change.Side = sideOld
		changes = append(changes, change)
	}
	return changes
}

func (c *comparison) removalRule(s *model.Symbol, heir string) *rule.Rule {
	switch {
	case s.Kind == model.KindType && c.sdk():
		return rule.SDKTypeRemoved
	case s.Kind == model.KindResource && heir != "":
		return rule.AliasedResourceRemoved
	case s.Kind == model.KindResource && s.Traits.Has(model.TraitStorage) && !c.acrossVersions:
		return rule.StoredResourceRemoved
	}
	return presenceRules[s.Kind].removed
}

// standalone returns those of one side's lone symbols that are a change of their own: not hidden on the other
// side, and not a type or method that comes and goes with something else. changed are the side's paired
// symbols that differ, which alone can refer to a lone type.
func (c *comparison) standalone(lone, changed []*model.Symbol, other *side) []*model.Symbol {
	if len(lone) == 0 {
		return nil
	}
	resources := map[string]bool{}
	for _, s := range lone {
		if s.Kind == model.KindResource {
			resources[s.ID] = true
		}
	}
	unused := unusedTypes(lone, changed)
	versioned, partlyRead := sync.OnceValue(other.populated), c.partlyRead()
	return slices.DeleteFunc(slices.Clone(lone), func(s *model.Symbol) bool {
		switch {
		case other.blind.Hides(s) || s.Kind == model.KindConfig:
			return true
		case s.Kind == model.KindType:
			withVersion := func() bool {
				return s.APIVersion != "" && !c.acrossVersions && !versioned()[[2]string{s.Module, s.APIVersion}]
			}
			// Generators differ in which unused types they keep, and what was not read may be a type's only user.
			return !unused[s] || !c.sameLanguage || partlyRead || withVersion()
		}
		return s.Kind == model.KindMethod && resources[owner(s)]
	})
}

// populated returns each module and API version in which the side has any symbol.
func (s *side) populated() map[[2]string]bool {
	versions := map[[2]string]bool{}
	for _, symbol := range s.Symbols {
		versions[[2]string{symbol.Module, symbol.APIVersion}] = true
	}
	return versions
}

// partlyRead reports whether either side has a gap, or a type that was not read where the sides differ.
func (c *comparison) partlyRead() bool {
	return len(c.old.Gaps)+len(c.new.Gaps) > 0 || slices.ContainsFunc(c.pairs, func(p *pair) bool { return p.unread })
}

// unusedTypes returns the lone types that nothing else brings along. Of an unused cycle it returns one.
func unusedTypes(lone, changed []*model.Symbol) map[*model.Symbol]bool {
	left := map[string]*model.Symbol{}
	users := slices.Clone(changed)
	for _, s := range lone {
		if s.Kind == model.KindType {
			left[s.ID] = s
		} else {
			users = append(users, s)
		}
	}
	unused := map[*model.Symbol]bool{}
	claim := func(users ...*model.Symbol) {
		for ; len(users) > 0 && len(left) > 0; users = users[1:] {
			eachNeed(users[0], func(id string) {
				if s := left[id]; s != nil {
					delete(left, id)
					users = append(users, s)
				}
			})
		}
	}
	claim(users...)
	referred := map[string]bool{}
	for _, s := range left {
		eachNeed(s, func(id string) { referred[id] = true })
	}
	for _, inCycle := range []bool{false, true} {
		for _, s := range lone {
			if left[s.ID] == s && referred[s.ID] == inCycle {
				unused[s] = true
				delete(left, s.ID)
				claim(s)
			}
		}
	}
	return unused
}

// eachNeed visits the IDs of the types that a symbol refers to or extends.
func eachNeed(s *model.Symbol, visit func(id string)) {
	eachReference(s.Shape, model.Both, false, func(id string, _ model.Direction, _ bool) { visit(id) })
	eachBase(s, visit)
}

// packageChanges reports what belongs to no symbol. A changed plugin source is a flag, and not an API change.
func (c *comparison) packageChanges() []model.Change {
	whole := func(s *side) *model.Symbol {
		return &model.Symbol{Description: s.Description, Traits: s.Traits, Shape: anyType}
	}
	alone := newComparison(c.old, c.new)
	alone.pairs = []*pair{{old: whole(c.old), new: whole(c.new)}}
	if c.old.blind.Hides(whole(c.new)) || c.new.blind.Hides(whole(c.old)) {
		return nil
	}
	return alone.run()
}
