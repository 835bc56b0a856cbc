package api

import (
	"iter"
	"maps"
	"slices"
	"sync"
	"time"

	"deltadoc/internal/diff/rule"
	"deltadoc/internal/model"
	"deltadoc/internal/parallel"
)

// step is an API version that came or went, with the version to compare it with. One of the two may be nil.
type step struct {
	status   model.Status
	old, new *apiVersionOf
}

// versionChanges reports the API versions that came and went, and what differs between each and its neighbour.
func (c *comparison) versionChanges() ([]model.Change, []model.Step) {
	olds, news := c.old.versions(), c.new.versions()
	modules := slices.AppendSeq(slices.Collect(maps.Keys(olds)), maps.Keys(news))
	slices.Sort(modules)
	var found []step
	for _, module := range slices.Compact(modules) {
		found = append(found, c.moduleSteps(olds[module], news[module])...)
	}
	if len(found) == 0 {
		return nil, nil
	}
	changes, steps := make([]model.Change, len(found)), make([]model.Step, len(found))
	parallel.Each(len(found), func(i int) { changes[i], steps[i] = c.describe(found[i]) })
	return changes, steps
}

func (c *comparison) moduleSteps(olds, news []*apiVersionOf) []step {
	var steps []step
	// earlier has the versions passed so far, so a version can follow one that went with the same release.
	var earlier []*apiVersionOf
	merge(olds, news, byVersion, func(old, new *apiVersionOf) {
		switch {
		case new == nil && !slices.ContainsFunc(old.roots, c.new.blind.Hides):
			steps = append(steps, step{model.Removed, old, nearest(old, news)})
		case old == nil && !slices.ContainsFunc(new.roots, c.old.blind.Hides):
			steps = append(steps, step{model.Added, nearest(new, earlier), new})
		}
		earlier = append(earlier, pick(new != nil, new, old))
	})
	return steps
}

// nearest returns the related neighbour of v among sorted candidates: the closer by date, and else the later.
func nearest(v *apiVersionOf, candidates []*apiVersionOf) *apiVersionOf {
	split, _ := slices.BinarySearchFunc(candidates, v, byVersion)
	isRelated := related(v, candidates)
	first := func(versions iter.Seq2[int, *apiVersionOf]) *apiVersionOf {
		for _, other := range versions {
			if isRelated(other) {
				return other
			}
		}
		return nil
	}
	before, after := first(slices.Backward(candidates[:split])), first(slices.All(candidates[split:]))
	if after == nil || before != nil && v.date().Sub(before.date()) < after.date().Sub(v.date()) {
		return before
	}
	return after
}

// related returns a test of whether a candidate covers the same service as v. One module can interleave the
// versions of several services, so it must share at least half as many families with v as the best one does.
func related(v *apiVersionOf, candidates []*apiVersionOf) func(*apiVersionOf) bool {
	best := sync.OnceValue(func() int {
		most := 1
		for _, candidate := range candidates {
			most = max(most, v.sharedFamilies(candidate))
		}
		return most
	})
	return func(candidate *apiVersionOf) bool {
		// None shares more than v has, which mostly saves looking at the others.
		shared := v.sharedFamilies(candidate)
		return 2*shared >= len(v.roots) || 2*shared >= best()
	}
}

func (v *apiVersionOf) sharedFamilies(other *apiVersionOf) int {
	shared := 0
	merge(v.roots, other.roots, compareFamilies, func(a, b *model.Symbol) {
		if a != nil && b != nil {
			shared++
		}
	})
	return shared
}

// date returns the zero time for a version that is no date.
func (v *apiVersionOf) date() time.Time {
	date, err := time.Parse(time.DateOnly, v.normal[:min(len(v.normal), len(time.DateOnly))])
	if err != nil {
		return time.Time{}
	}
	return date
}

// describe returns the change for a step, and what differs across it.
func (c *comparison) describe(s step) (model.Change, model.Step) {
	v := pick(s.status == model.Added, s.new, s.old)
	result := model.Step{Module: v.module, Status: s.status}
	if s.old != nil {
		result.Old = s.old.name
	}
	if s.new != nil {
		result.New = s.new.name
	}
	if s.old != nil && s.new != nil {
		result.Changes = compareVersions(s.old, s.new)
	}
	change := model.Change{Module: v.module, APIVersion: v.name, Reaches: sortedIDs(v.roots)}
	what := pick(v.module == "", "", " of "+v.module)
	if s.status == model.Added {
		change.New = v.name
		return judged(change, rule.APIVersionAdded, "", what), result
	}
	change.Old = v.name
	what += " was removed"
	if slices.ContainsFunc(v.roots, func(s *model.Symbol) bool { return s.Traits.Has(model.TraitStorage) }) {
		what += ", and was the stored version"
	}
	if s.new != nil {
		what += "; the nearest that remains is " + s.new.name
	} else if slices.ContainsFunc(v.roots, c.new.hasDefault) {
		what += "; only the default module remains"
	}
	return judged(change, rule.APIVersionRemoved, "", what), result
}

// hasDefault reports whether the side has a symbol's family outside any API version.
func (s *side) hasDefault(symbol *model.Symbol) bool {
	return s.Symbol(model.Key{Kind: symbol.Kind, ID: symbol.Family}) != nil
}
