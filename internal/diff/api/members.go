package api

import (
	"slices"

	"deltadoc/internal/model"
)

// Types finds a named type by its ID, and returns nil if there is none.
type Types func(id string) *model.Symbol

// CompareMembers compares each of olds with the symbol of news at its index, as two API versions of one family.
// For each it returns the changes to the symbol and to the types that it uses, sorted and without their reach.
// The symbols must be of one kind of input, which about describes, and no two of news may share an ID.
func CompareMembers(about *model.API, oldTypes, newTypes Types, olds, news []*model.Symbol) [][]*model.Change {
	blind := NewBlindSpots(about)
	c := newComparison(&side{API: about, blind: blind, named: oldTypes}, &side{API: about, blind: blind, named: newTypes})
	c.acrossVersions = true
	members := map[string]int{}
	for i, new := range news {
		c.pairs = append(c.pairs, &pair{old: olds[i], new: new})
		members[new.ID] = i
	}
	changes := c.run()
	sortChanges(changes)
	steps := make([][]*model.Change, len(news))
	for i := range changes {
		change := &changes[i]
		if change.Kind != model.KindType {
			change.Reaches = []string{change.Symbol}
		}
		for _, id := range change.Reaches {
			steps[members[id]] = append(steps[members[id]], change)
		}
		change.Reaches = nil
	}
	for i := range steps {
		steps[i] = slices.Clip(steps[i])
	}
	return steps
}
