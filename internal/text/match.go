package text

import (
	"sort"
	"unicode/utf8"

	"github.com/sergi/go-diff/diffmatchpatch"
)

const (
	// exactSize is the most pieces that go to Myers's quadratic algorithm at once.
	exactSize = 1024
	// maxDepth bounds the rounds of anchoring, each of which is linear.
	maxDepth = 24
)

// region is the pieces old[oldLo:oldHi] and new[newLo:newHi].
type region struct{ oldLo, oldHi, newLo, newHi int32 }

// tally counts one ID within the region at hand.
type tally struct {
	old, new int32
	// next is the ID's first position in the new text that no anchor has taken.
	next int32
}

// matcher finds a long common subsequence. It anchors on the pieces that are unique in a region, as
// patience diff does, and solves what lies between small enough anchors exactly.
type matcher struct {
	old, new *pieces
	tallies  []tally
	// following links a position in the new text to the next one with the same ID.
	following []int32
}

func (m *matcher) match(old, new *pieces) {
	m.old, m.new = old, new
	m.tallies = zeroed(m.tallies, len(old.ids)+1)
	m.following = zeroed(m.following, len(new.ids))
	m.solve(region{0, int32(len(old.ids)), 0, int32(len(new.ids))}, 0)
}

func (m *matcher) keep(i, j int32) { m.old.kept[i], m.new.kept[j] = true, true }

func (m *matcher) solve(r region, depth int) {
	if r = m.trim(r); r.oldLo == r.oldHi || r.newLo == r.newHi {
		return
	}
	if r.oldHi-r.oldLo+r.newHi-r.newLo <= exactSize {
		m.exact(r)
		return
	}
	var anchors []anchor
	if depth < maxDepth {
		anchors = longestChain(m.candidates(r))
	}
	if len(anchors) == 0 {
		m.creep(r)
		return
	}
	for _, a := range anchors {
		m.solve(region{r.oldLo, a.old, r.newLo, a.new}, depth+1)
		m.keep(a.old, a.new)
		r.oldLo, r.newLo = a.old+1, a.new+1
	}
	m.solve(r, depth+1)
}

// trim matches the pieces that a region starts and ends with on both sides.
func (m *matcher) trim(r region) region {
	for r.oldLo < r.oldHi && r.newLo < r.newHi && m.old.ids[r.oldLo] == m.new.ids[r.newLo] {
		m.keep(r.oldLo, r.newLo)
		r.oldLo, r.newLo = r.oldLo+1, r.newLo+1
	}
	for r.oldLo < r.oldHi && r.newLo < r.newHi && m.old.ids[r.oldHi-1] == m.new.ids[r.newHi-1] {
		r.oldHi, r.newHi = r.oldHi-1, r.newHi-1
		m.keep(r.oldHi, r.newHi)
	}
	return r
}

// count fills the tallies of a region's IDs.
func (m *matcher) count(r region) {
	for _, ids := range [][]int32{m.old.ids[r.oldLo:r.oldHi], m.new.ids[r.newLo:r.newHi]} {
		for _, id := range ids {
			m.tallies[id] = tally{}
		}
	}
	for _, id := range m.old.ids[r.oldLo:r.oldHi] {
		m.tallies[id].old++
	}
	for j := r.newHi - 1; j >= r.newLo; j-- {
		t := &m.tallies[m.new.ids[j]]
		t.new++
		m.following[j], t.next = t.next, j
	}
}

type anchor struct{ old, new int32 }

// rareCount is the most occurrences that a piece may have and still anchor a region with no unique one.
const rareCount = 64

// candidates pairs, in order, the occurrences of the rarest pieces that both sides have equally often.
func (m *matcher) candidates(r region) []anchor {
	m.count(r)
	rarest := int32(rareCount)
	for _, id := range m.old.ids[r.oldLo:r.oldHi] {
		if t := m.tallies[id]; t.old == t.new {
			rarest = min(rarest, t.old)
		}
	}
	var anchors []anchor
	for i := r.oldLo; i < r.oldHi; i++ {
		if t := &m.tallies[m.old.ids[i]]; t.old == rarest && t.new == rarest {
			anchors = append(anchors, anchor{i, t.next})
			t.next = m.following[t.next]
		}
	}
	return anchors
}

// longestChain returns the longest subsequence of anchors that ascends in the new text too.
func longestChain(anchors []anchor) []anchor {
	var tails []int32
	previous := make([]int32, len(anchors))
	for i, a := range anchors {
		n := len(tails)
		if n > 0 && anchors[tails[n-1]].new > a.new {
			n = sort.Search(n, func(k int) bool { return anchors[tails[k]].new > a.new })
		}
		if n > 0 {
			previous[i] = tails[n-1]
		}
		if n == len(tails) {
			tails = append(tails, 0)
		}
		tails[n] = int32(i)
	}
	chain := make([]anchor, len(tails))
	for n := len(tails) - 1; n >= 0; n-- {
		chain[n] = anchors[tails[n]]
		if n > 0 {
			tails[n-1] = previous[tails[n]]
		}
	}
	return chain
}

// creep solves a region that has no anchors one window at a time. It trusts only the first half of each
// window's matches, since the window's edge distorts the rest.
func (m *matcher) creep(r region) {
	for r = m.trim(r); r.oldLo < r.oldHi && r.newLo < r.newHi; r = m.trim(r) {
		window := region{r.oldLo, min(r.oldHi, r.oldLo+exactSize/2), r.newLo, min(r.newHi, r.newLo+exactSize/2)}
		if window == r {
			m.exact(r)
			return
		}
		matches := m.common(window)
		next := anchor{window.oldHi, window.newHi}
		if len(matches) == 0 {
			// Skip ahead on the longer side, where the surplus must lie.
			if surplus := (r.oldHi - r.oldLo) - (r.newHi - r.newLo); surplus >= exactSize/2 {
				next.new = r.newLo
			} else if surplus <= -exactSize/2 {
				next.old = r.oldLo
			}
		}
		for _, a := range matches {
			m.keep(a.old, a.new)
			if next = (anchor{a.old + 1, a.new + 1}); max(a.old-r.oldLo, a.new-r.newLo) >= exactSize/4 {
				break
			}
		}
		r.oldLo, r.newLo = next.old, next.new
	}
}

func (m *matcher) exact(r region) {
	for _, a := range m.common(r) {
		m.keep(a.old, a.new)
	}
}

// A zero timeout turns off both the deadline, which would make results vary, and a lossy shortcut.
var myers = &diffmatchpatch.DiffMatchPatch{}

// common returns a longest common subsequence of a region of at most exactSize pieces.
func (m *matcher) common(r region) []anchor {
	m.count(r)
	// Pieces that one side lacks cannot match, and leaving them out makes most regions trivial. A piece's
	// rune is its first position in the window, which is too small to be a surrogate.
	shared := func(p *pieces, lo, hi int32) (runes []rune, at []int32) {
		for i := lo; i < hi; i++ {
			if t := m.tallies[p.ids[i]]; t.old > 0 && t.new > 0 {
				runes, at = append(runes, t.next-r.newLo), append(at, i)
			}
		}
		return runes, at
	}
	oldRunes, oldAt := shared(m.old, r.oldLo, r.oldHi)
	newRunes, newAt := shared(m.new, r.newLo, r.newHi)
	var matches []anchor
	for _, run := range myers.DiffMainRunes(oldRunes, newRunes, false) {
		n := utf8.RuneCountInString(run.Text)
		if run.Type == diffmatchpatch.DiffEqual {
			for k := range n {
				matches = append(matches, anchor{oldAt[k], newAt[k]})
			}
		}
		if run.Type != diffmatchpatch.DiffInsert {
			oldAt = oldAt[n:]
		}
		if run.Type != diffmatchpatch.DiffDelete {
			newAt = newAt[n:]
		}
	}
	return matches
}
