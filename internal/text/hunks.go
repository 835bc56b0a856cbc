package text

import (
	"fmt"

	"deltadoc/internal/model"
)

// Hunk is a run of edits with the unchanged lines between and around them.
type Hunk struct {
	Old, New model.Range
	Edits    []model.Edit
}

// Header returns the hunk's first line in a unified diff. An empty range is numbered by the line before it.
func (h Hunk) Header(heading string) string {
	first := func(r model.Range) int32 { return r.Line + min(r.Lines, 1) }
	header := fmt.Sprintf("@@ -%d,%d +%d,%d @@", first(h.Old), h.Old.Lines, first(h.New), h.New.Lines)
	if heading == "" {
		return header
	}
	return header + " " + Visible(heading)
}

// Hunks groups edits whose context lines would meet. The context is the same text in both files.
func Hunks(old, new []byte, edits []model.Edit, context int) []Hunk {
	var hunks []Hunk
	for len(edits) > 0 {
		n := 1
		for n < len(edits) && int(edits[n].Old.Line-edits[n-1].Old.Line-edits[n-1].Old.Lines) <= 2*context {
			n++
		}
		hunks = append(hunks, Hunk{
			Old:   widen(old, join(edits[0].Old, edits[n-1].Old), context),
			New:   widen(new, join(edits[0].New, edits[n-1].New), context),
			Edits: edits[:n],
		})
		edits = edits[n:]
	}
	return hunks
}

func widen(data []byte, r model.Range, context int) model.Range {
	for range context {
		if r.Start > 0 {
			r.Start, r.Line, r.Lines = int32(lineBefore(data, int(r.Start))), r.Line-1, r.Lines+1
		}
		if int(r.End) < len(data) {
			r.End, r.Lines = int32(lineEnd(data, int(r.End))), r.Lines+1
		}
	}
	return r
}
