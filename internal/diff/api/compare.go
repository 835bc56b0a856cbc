// Package api compares two APIs, or two API versions of one, and judges each difference by package rule.
//
// A comparison has three parts. Symbols are paired (pairing.go). Each pair is walked once, and stops at
// references, so cycles cost nothing (waves.go, walker.go). Then the references give each changed type its
// direction and the symbols that reach it (graph.go), and findings become changes (changes.go). Start at [Compare].
package api

import (
	"fmt"
	"slices"

	"deltadoc/internal/model"
	"deltadoc/internal/parallel"
)

// Result is what differs between two APIs.
type Result struct {
	// Changes is sorted by severity, worst first.
	Changes []model.Change
	// Gaps are those of both sides.
	Gaps  []model.Gap
	Steps []model.Step
}

// Compare compares the APIs of two releases. Either may be nil: an API on one side only is a gap.
func Compare(old, new *model.API) Result {
	gaps := joinGaps(old, new)
	if gap, ok := mismatch(old, new); ok {
		return Result{Gaps: append(gaps, gap)}
	}
	if old == nil {
		return Result{}
	}
	c := newComparison(newSide(old), newSide(new))
	c.pairReleases()
	versions, steps := c.versionChanges()
	changes := slices.Concat(c.run(), c.aliasChanges(), c.packageChanges(), versions)
	sortChanges(changes)
	return Result{Changes: changes, Gaps: gaps, Steps: steps}
}

func mismatch(old, new *model.API) (model.Gap, bool) {
	switch {
	case old == nil && new != nil:
		return model.Gap{Side: sideOld, Reason: "no API was recognised in the old release, so the new one's was not compared"}, true
	case old != nil && new == nil:
		return model.Gap{Side: sideNew, Reason: "no API was recognised in the new release, so the old one's was not compared"}, true
	case old != nil && old.Format != new.Format:
		return model.Gap{Reason: fmt.Sprintf("the old API is %s and the new one %s, which cannot be compared", old.Format, new.Format)}, true
	}
	return model.Gap{}, false
}

// comparison is the state of one comparison between two sets of symbols.
type comparison struct {
	old, new *side
	// knows is what both sides can know.
	knows model.Facets
	// sameLanguage says that code names and wording can be compared.
	sameLanguage bool
	// acrossVersions says that the sides are API versions, whose IDs and aliases differ as a matter of course.
	acrossVersions bool

	// pairs has every symbol of the new side, and whatever further pairs the references call for.
	pairs []*pair
	// types holds the pair that each named type of the new side was given at the start, by ID.
	types map[string]*pair
	// others holds the further pairs: an old type and the one that stands where it stood.
	others  map[[2]*model.Symbol]*pair
	removed []*model.Symbol
	// renamed maps the old ID of each renamed resource to the new.
	renamed map[string]string
}

// pair is a symbol on both sides or, where old is nil, an added one.
type pair struct {
	old, new *model.Symbol
	// same says that the shapes are equal, so that they were not walked and there are no links.
	same bool
	// unread says that the walk met a type that only one side could read.
	unread   bool
	findings []finding
	links    []link
	vertex
}

func newComparison(old, new *side) *comparison {
	return &comparison{
		old: old, new: new,
		knows:        old.SharedFacets(new.API),
		sameLanguage: old.Language == new.Language,
		types:        map[string]*pair{},
		others:       map[[2]*model.Symbol]*pair{},
	}
}

// sdk reports whether names in the API are names in users' programs.
func (c *comparison) sdk() bool { return c.new.Format == model.Pulumi }

// run returns the changes among the paired, added and removed symbols, unsorted.
func (c *comparison) run() []model.Change {
	c.walkPairs()
	if slices.ContainsFunc(c.pairs, (*pair).changedType) {
		c.trace()
	}
	return append(c.pairChanges(), c.symbolChanges()...)
}

func (p *pair) changedType() bool { return p.new.Kind == model.KindType && len(p.findings) > 0 }

// inBatches spreads pairs over the processors. Most pairs take too little time to be handed out singly.
func inBatches(pairs []*pair, work func(batch []*pair)) {
	batches := slices.Collect(slices.Chunk(pairs, 128))
	parallel.Each(len(batches), func(i int) { work(batches[i]) })
}
