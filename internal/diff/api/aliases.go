package api

import (
	"maps"
	"slices"

	"deltadoc/internal/diff/rule"
	"deltadoc/internal/model"
)

// aliasHolders finds, for each removed resource, a resource of another family that has its token as an alias.
func (c *comparison) aliasHolders(removed []*model.Symbol) map[string]string {
	gone := map[string]*model.Symbol{}
	for _, s := range removed {
		if s.Kind == model.KindResource && !c.acrossVersions {
			gone[s.ID] = s
		}
	}
	holders := map[string]string{}
	if len(gone) == 0 {
		return holders
	}
	for _, s := range c.new.Symbols {
		for _, alias := range s.Aliases {
			if old := gone[alias]; old != nil && old.APIVersion == s.APIVersion && holders[alias] == "" {
				holders[alias] = s.ID
			}
		}
	}
	return holders
}

// aliasChanges reports each alias that came or went, once for all the resources concerned.
func (c *comparison) aliasChanges() []model.Change {
	if c.knows&model.KnowsAliases == 0 {
		return nil
	}
	// A rename says all there is to say of the two tokens themselves.
	renamed := func(alias, id string) bool { return alias == id || c.renamed[alias] == id }
	gained, lost := map[string][]*model.Symbol{}, map[string][]*model.Symbol{}
	for _, p := range c.pairs {
		if p.old == nil || slices.Equal(p.old.Aliases, p.new.Aliases) {
			continue
		}
		note := func(into map[string][]*model.Symbol, aliases, others []string) {
			for _, alias := range aliases {
				if _, shared := slices.BinarySearch(others, alias); !shared && !renamed(alias, p.new.ID) {
					into[alias] = append(into[alias], p.new)
				}
			}
		}
		if !c.old.blind.Hides(p.old) {
			note(gained, p.new.Aliases, p.old.Aliases)
		}
		if !c.new.blind.Hides(p.new) {
			note(lost, p.old.Aliases, p.new.Aliases)
		}
	}
	var changes []model.Change
	for _, alias := range slices.Sorted(maps.Keys(gained)) {
		changes = append(changes, judged(aliasChange(gained[alias], "", alias), rule.AliasAdded, "", ""))
	}
	for _, alias := range slices.Sorted(maps.Keys(lost)) {
		changes = append(changes, judged(aliasChange(lost[alias], alias, ""), rule.AliasRemoved, "", ""))
	}
	return changes
}

func aliasChange(resources []*model.Symbol, old, new string) model.Change {
	return model.Change{Kind: model.KindResource, Module: resources[0].Module, Old: old, New: new, Reaches: sortedIDs(resources)}
}

func sortedIDs(symbols []*model.Symbol) []string {
	ids := make([]string, len(symbols))
	for i, s := range symbols {
		ids[i] = s.ID
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}
