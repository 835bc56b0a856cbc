package hunks

import (
	"bytes"
	"slices"

	"github.com/go-json-experiment/json"

	"deltadoc/internal/model"
	"deltadoc/internal/site/highlight"
	"deltadoc/internal/site/pack"
	"deltadoc/internal/text"
)

const (
	// contextLines are shown around each edit.
	contextLines = 3
	// partBytes is where a block's next part starts.
	partBytes = 48 << 10
)

// The rows of a batch's shelf.
const (
	hunkRow = iota
	contextRow
	shelfRows
)

// outline is what the browser first loads of a file.
type outline struct {
	// Facts are sentences on what the rows do not show.
	Facts   []string `json:"facts"`
	Remarks []Remark `json:"remarks"`
	Blocks  []block  `json:"blocks"`
}

// block is a hunk or, with no head, the context between two.
type block struct {
	Head string `json:"head,omitzero"`
	// Folds is set if all of a hunk is mechanical.
	Folds []model.Fold `json:"folds,omitempty"`
	Parts []part       `json:"parts"`
}

// part is a pack's number, an item's number there, and how many rows, old lines and new lines the item has.
type part [5]int

// encoder stores one file after another, reusing its buffers.
type encoder struct {
	shelf    *pack.Shelf
	old, new side
	blocks   []block
	// rows is the part that is being written, and count the numbers that it will be listed with.
	rows  []byte
	count struct{ rows, old, new int }
	// generated says that the rows being written were proved to be generated.
	generated bool
	// hideCR says that every line of both sides ends in CRLF, which is then not worth showing.
	hideCR bool
}

// side is the old or the new text.
type side struct {
	src     []byte
	painter *highlight.Painter
}

// file stores a file's rows and outline, and returns the outline's place.
func (e *encoder) file(f File) (pack.Place, error) {
	o := outline{Remarks: f.Remarks}
	sides := model.FileChange{New: f.New}
	sides.Old, sides.Edits = shown(f.FileChange)
	e.blocks = e.blocks[:0]
	err := sides.View(func(old, new []byte) error {
		o.Facts = facts(f.FileChange, old, new)
		if len(sides.Edits) > 0 || f.BasisFile != nil {
			e.diff(f.FileChange, old, new, text.Hunks(old, new, sides.Edits, contextLines))
		}
		return nil
	})
	if err != nil {
		return pack.Place{}, err
	}
	o.Blocks = e.blocks
	data, err := json.Marshal(&o)
	return e.shelf.Add(hunkRow, data), err
}

// diff stores all lines of a file as blocks.
func (e *encoder) diff(f *model.FileChange, old, new []byte, hunks []text.Hunk) {
	var oldSpans, newSpans []model.Span
	if highlight.Huge(f.Path, max(len(old), len(new))) {
		oldSpans = spansOf(hunks, func(h text.Hunk) model.Span { return h.Old.Span })
		newSpans = spansOf(hunks, func(h text.Hunk) model.Span { return h.New.Span })
	}
	e.old = side{src: old, painter: highlight.File(f.Path, old, oldSpans)}
	e.new = side{src: new, painter: highlight.File(f.Path, new, newSpans)}
	e.hideCR = onlyCRLF(old) && onlyCRLF(new)

	headings := text.NewHeadings(new)
	wholeFile := slices.Equal(f.Folds, []model.Fold{model.FoldGenerated})
	done := int32(0)
	for _, h := range hunks {
		e.context(done, h.New.Start)
		e.blocks = append(e.blocks, block{Head: h.Header(headings.At(h.Edits[0].New.Start)), Folds: folds(h.Edits)})
		done = h.New.Start
		for _, edit := range h.Edits {
			e.lines(' ', &e.new, done, edit.New.Start)
			e.generated = wholeFile || edit.Fold == model.FoldGenerated
			e.edit(edit)
			e.generated, done = false, edit.New.End
		}
		e.lines(' ', &e.new, done, h.New.End)
		e.endPart()
		done = h.New.End
	}
	e.context(done, int32(len(new)))
}

// endPart stores the rows written so far as a part of the last block.
func (e *encoder) endPart() {
	if e.count.rows == 0 {
		return
	}
	b, into := &e.blocks[len(e.blocks)-1], hunkRow
	if b.Head == "" {
		into = contextRow
	}
	place := e.shelf.Add(into, e.rows)
	b.Parts = append(b.Parts, part{place.Pack, place.Item, e.count.rows, e.count.old, e.count.new})
	e.rows, e.count.rows, e.count.old, e.count.new = e.rows[:0], 0, 0, 0
}

// spansOf returns one side of hunks.
func spansOf(hunks []text.Hunk, sideOf func(text.Hunk) model.Span) []model.Span {
	spans := make([]model.Span, len(hunks))
	for i, h := range hunks {
		spans[i] = sideOf(h)
	}
	return spans
}

func onlyCRLF(src []byte) bool {
	for line := range bytes.Lines(src) {
		if line[len(line)-1] == '\n' && !bytes.HasSuffix(line, []byte("\r\n")) {
			return false
		}
	}
	return true
}

// folds returns the kinds of a hunk's edits, or nil if one of them is not mechanical.
func folds(edits []model.Edit) []model.Fold {
	var kinds []model.Fold
	for _, edit := range edits {
		if edit.Fold == "" {
			return nil
		}
		if !slices.Contains(kinds, edit.Fold) {
			kinds = append(kinds, edit.Fold)
		}
	}
	return kinds
}
