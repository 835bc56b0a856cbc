package history

import (
	"deltadoc/internal/diff/api"
	"deltadoc/internal/model"
	"deltadoc/internal/parallel"
)

// crossing is a step between two API versions of a module, each as one release has it.
type crossing struct {
	kind                   model.Kind
	module                 string
	oldVersion, newVersion string
	oldRelease, newRelease int
}

// crossers are the members that take one crossing. They share its types, which are compared once for all.
type crossers struct {
	crossing
	members    []*model.Member
	olds, news []*model.Symbol
}

// fillSteps compares each member with the API version before it.
func (b *Builder) fillSteps(h *model.History, members []model.Member) {
	groups := groupCrossers(h)
	if len(groups) == 0 {
		return
	}
	types := map[string]*model.Member{}
	for i := range members {
		if members[i].Runs[0].Symbol.Kind == model.KindType {
			types[members[i].ID] = &members[i]
		}
	}
	typesAt := func(release int) api.Types {
		return func(id string) *model.Symbol {
			if member := types[id]; member != nil {
				return member.At(release)
			}
			return nil
		}
	}
	parallel.Each(len(groups), func(i int) {
		g := groups[i]
		steps := api.CompareMembers(b.releases[g.newRelease].about, typesAt(g.oldRelease), typesAt(g.newRelease), g.olds, g.news)
		for i, member := range g.members {
			member.Step, member.StepFrom = steps[i], g.oldVersion
		}
	})
}

func groupCrossers(h *model.History) []*crossers {
	var groups []*crossers
	index := map[crossing]*crossers{}
	for _, family := range h.Families {
		for i := 1; i < len(family.Members) && family.Kind != model.KindType; i++ {
			old, new := family.Members[i-1], family.Members[i]
			if old.APIVersion == "" {
				continue
			}
			key := crossing{kind: family.Kind, module: family.Module, oldVersion: old.APIVersion, newVersion: new.APIVersion}
			key.oldRelease, key.newRelease = meeting(old, new)
			g := index[key]
			if g == nil {
				g = &crossers{crossing: key}
				index[key] = g
				groups = append(groups, g)
			}
			g.members = append(g.members, new)
			g.olds, g.news = append(g.olds, old.At(key.oldRelease)), append(g.news, new.At(key.newRelease))
		}
	}
	return groups
}

// meeting returns the newest release that has both members or, if they never met, the newest of each.
func meeting(old, new *model.Member) (oldRelease, newRelease int) {
	both := -1
	for _, a := range old.Runs {
		if a.Unread {
			continue
		}
		oldRelease = a.Last
		for _, b := range new.Runs {
			if b.Unread {
				continue
			}
			newRelease = b.Last
			if last := min(a.Last, b.Last); last >= max(a.First, b.First) {
				both = max(both, last)
			}
		}
	}
	if both >= 0 {
		return both, both
	}
	return oldRelease, newRelease
}
