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

func (p *pieces) split(data []byte, start, end int, next func(data []byte, pos int) int) {
	p.data = data
	p.bounds = append(p.bounds[:0], int32(start))
	for pos := start; pos < end; {
		pos = next(data[:end], pos)
		p.bounds = append(p.bounds, int32(pos))
	}
	p.ids = zeroed(p.ids, len(p.bounds)-1)
	p.kept = zeroed(p.kept, len(p.ids))
}

func (p *pieces) at(i int32) []byte { return p.data[p.bounds[i]:p.bounds[i+1]] }

// changed returns the run of unmatched pieces that starts at i, numbered from base.
func (p *pieces) changed(i int, base int32) model.Range {
	end := i
	for end < len(p.kept) && !p.kept[end] {
		end++
	}
	return model.Range{Span: model.Span{Start: p.bounds[i], End: p.bounds[end]}, Line: base + int32(i), Lines: int32(end - i)}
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

// edits aligns the pieces and returns the runs that differ, numbered from base.
func (a *aligner) edits(base int32) []model.Edit {
	a.intern()
	a.match(&a.old, &a.new)
	var edits []model.Edit
	for i, j := 0, 0; i < len(a.old.kept) || j < len(a.new.kept); i, j = i+1, j+1 {
		if i < len(a.old.kept) && j < len(a.new.kept) && a.old.kept[i] && a.new.kept[j] {
			continue
		}
		edit := model.Edit{Old: a.old.changed(i, base), New: a.new.changed(j, base)}
		edits = append(edits, edit)
		i, j = i+int(edit.Old.Lines), j+int(edit.New.Lines)
	}
	a.old.data, a.new.data = nil, nil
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
