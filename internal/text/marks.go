package text

import (
	"bytes"
	"slices"

	"deltadoc/internal/model"
)

// separators end the items of a list.
const separators = ",[]"

// itemEnd returns the end of the list item, or of the separator with its space, at pos.
func itemEnd(data []byte, pos int) int {
	switch n := bytes.IndexAny(data[pos:], separators); {
	case n < 0:
		return len(data)
	case n > 0:
		return pos + n
	case bytes.HasPrefix(data[pos:], []byte(", ")):
		return pos + 2
	}
	return pos + 1
}

// changedWords aligns a long list by its items first. By words alone, one item that moves would match its
// neighbours' punctuation and mark them all.
func (a *aligner) changedWords(old, new []byte) (oldSpans, newSpans []model.Span) {
	start, oldEnd, newEnd := trimWords(old, new)
	edits := []model.Edit{replacement(start, oldEnd, start, newEnd)}
	if max(oldEnd, newEnd)-start <= maxWordBytes {
		if min(oldEnd, newEnd)-start > longList {
			itemStart, rest := 0, max(0, bytes.IndexAny(old[oldEnd:], separators))
			if i := bytes.LastIndexAny(old[:start], separators); i >= 0 {
				itemStart = itemEnd(old[:start], i)
			}
			edits = a.refine(old, new, itemEnd, replacement(itemStart, oldEnd+rest, itemStart, newEnd+rest))
		}
		edits = a.refine(old, new, wordEnd, edits...)
	}
	oldSpans, newSpans = []model.Span{}, []model.Span{}
	for _, edit := range edits {
		oldSpans = mark(oldSpans, old, edit.Old.Span, edit.New.Start == edit.New.End)
		newSpans = mark(newSpans, new, edit.New.Span, edit.Old.Start == edit.Old.End)
	}
	return oldSpans, newSpans
}

// mark adds a span to a line's marks, joined to the last one if only a scrap lies between them.
func mark(spans []model.Span, line []byte, span model.Span, movable bool) []model.Span {
	const scrap = 2
	if span.Start == span.End {
		return spans
	}
	floor := int32(0)
	if len(spans) > 0 {
		floor = spans[len(spans)-1].End
	}
	if movable {
		span = wholeItems(line, span, floor)
	}
	if len(spans) > 0 && span.Start-floor <= scrap {
		spans[len(spans)-1].End = span.End
		return spans
	}
	return append(spans, span)
}

// wholeItems moves an inserted span left, if that makes it start with a list item instead of in the middle of one.
func wholeItems(line []byte, span model.Span, floor int32) model.Span {
	for s := span; s.Start > floor; s.Start, s.End = s.Start-1, s.End-1 {
		before := line[s.Start-1]
		if before == '[' || line[s.Start] == ',' || slices.Equal(line[max(0, s.Start-2):s.Start], []byte(", ")) {
			return s
		}
		if before != line[s.End-1] {
			break
		}
	}
	return span
}
