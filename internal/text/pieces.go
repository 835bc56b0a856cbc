package text

import (
	"bytes"
	"hash/maphash"
	"math/bits"
	"slices"

	"deltadoc/internal/model"
)

// pieces is a text cut into lines or words.
type pieces struct {
	data []byte
	// bounds holds each piece's start, then the last one's end.
	bounds []int32
	// ids are equal for equal pieces of either text.
	ids []int32
	// kept marks the pieces that the other text has at the matching place.
	kept []bool
}

func (p *pieces) split(data []byte, span model.Span, next func(data []byte, pos int) int) {
	p.data = data
	p.bounds = append(p.bounds[:0], span.Start)
	for pos := int(span.Start); pos < int(span.End); {
		pos = next(data[:span.End], pos)
		p.bounds = append(p.bounds, int32(pos))
	}
	p.ids = zeroed(p.ids, len(p.bounds)-1)
	p.kept = zeroed(p.kept, len(p.ids))
}

func (p *pieces) at(i int32) []byte { return p.data[p.bounds[i]:p.bounds[i+1]] }

// changed returns the end of the run of unmatched pieces that starts at i.
func (p *pieces) changed(i int) int {
	for i < len(p.kept) && !p.kept[i] {
		i++
	}
	return i
}

func zeroed[T any](s []T, n int) []T {
	s = slices.Grow(s[:0], n)[:n]
	clear(s)
	return s
}

// aligner compares two lists of pieces. It keeps its buffers between uses.
type aligner struct {
	old, new pieces
	table    []int32
	matcher
}

// replacement returns an edit that knows only its bytes.
func replacement[N int | int32](oldStart, oldEnd, newStart, newEnd N) model.Edit {
	return model.Edit{
		Old: model.Range{Span: model.Span{Start: int32(oldStart), End: int32(oldEnd)}},
		New: model.Range{Span: model.Span{Start: int32(newStart), End: int32(newEnd)}},
	}
}

// refine cuts both sides of each replacement into pieces, and returns the runs of them that differ.
func (a *aligner) refine(old, new []byte, next func(data []byte, pos int) int, coarse ...model.Edit) []model.Edit {
	var edits []model.Edit
	for _, edit := range coarse {
		if edit.Old.Start == edit.Old.End || edit.New.Start == edit.New.End {
			edits = append(edits, edit)
			continue
		}
		a.old.split(old, edit.Old.Span, next)
		a.new.split(new, edit.New.Span, next)
		edits = a.align(edits)
	}
	a.old.data, a.new.data = nil, nil
	return edits
}

// align appends the runs of pieces that differ.
func (a *aligner) align(edits []model.Edit) []model.Edit {
	a.intern()
	a.match(&a.old, &a.new)
	for i, j := 0, 0; i < len(a.old.kept) || j < len(a.new.kept); i, j = i+1, j+1 {
		if oldEnd, newEnd := a.old.changed(i), a.new.changed(j); oldEnd > i || newEnd > j {
			edits = append(edits, replacement(a.old.bounds[i], a.old.bounds[oldEnd], a.new.bounds[j], a.new.bounds[newEnd]))
			i, j = oldEnd, newEnd
		}
	}
	return edits
}

var pieceSeed = maphash.MakeSeed()

// intern gives each piece the index of its first occurrence in the old text, or the old text's length
// if it has none. The result does not depend on the hash.
func (a *aligner) intern() {
	n := int32(len(a.old.ids))
	a.table = zeroed(a.table, 2<<bits.Len(uint(n)))
	for i := range n {
		slot := a.slot(a.old.at(i))
		if *slot == 0 {
			*slot = i + 1
		}
		a.old.ids[i] = *slot - 1
	}
	// Most pieces follow their predecessor in both texts, and then need no hashing.
	guess := int32(0)
	for j := range int32(len(a.new.ids)) {
		piece := a.new.at(j)
		if guess < n && bytes.Equal(a.old.at(guess), piece) {
			a.new.ids[j] = a.old.ids[guess]
			guess++
		} else if first := *a.slot(piece); first != 0 {
			a.new.ids[j], guess = first-1, first
		} else {
			a.new.ids[j] = n
		}
	}
}

// slot returns the table entry of a piece: one more than its index in the old text, or 0.
func (a *aligner) slot(piece []byte) *int32 {
	mask := uint64(len(a.table) - 1)
	for h := maphash.Bytes(pieceSeed, piece); ; h++ {
		if slot := &a.table[h&mask]; *slot == 0 || bytes.Equal(a.old.at(*slot-1), piece) {
			return slot
		}
	}
}
