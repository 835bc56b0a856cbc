package hunks

import (
	"bytes"
	"slices"

	"deltadoc/internal/model"
	"deltadoc/internal/text"
)

// lines writes the lines of a side from start to end, with no words marked.
func (e *encoder) lines(op byte, s *side, start, end int32) {
	pos := int(start)
	for line := range bytes.Lines(s.src[start:end]) {
		e.row(op, s, pos, line, nil)
		pos += len(line)
	}
}

// cursor walks through one side of an edit.
type cursor struct {
	op    byte
	side  *side
	pos   int
	lines [][]byte
	words [][]model.Span
}

func newCursor(op byte, s *side, r model.Range) cursor {
	lines := slices.AppendSeq(make([][]byte, 0, r.Lines), bytes.Lines(s.src[r.Start:r.End]))
	return cursor{op: op, side: s, pos: int(r.Start), lines: lines}
}

// alone reports whether the next line has no partner on the other side.
func (c *cursor) alone() bool { return len(c.lines) > 0 && c.words[0] == nil }

func (c *cursor) step(e *encoder) {
	e.row(c.op, c.side, c.pos, c.lines[0], c.words[0])
	c.pos, c.lines, c.words = c.pos+len(c.lines[0]), c.lines[1:], c.words[1:]
}

// edit writes an edit's lines so that each added line follows its partner, if it has one.
func (e *encoder) edit(edit model.Edit) {
	if edit.Old.Lines == 0 || edit.New.Lines == 0 || e.generated && edit.New.End-edit.New.Start > edit.New.Lines*longGenerated {
		e.lines('-', &e.old, edit.Old.Start, edit.Old.End)
		e.lines('+', &e.new, edit.New.Start, edit.New.End)
		return
	}
	old, new := newCursor('-', &e.old, edit.Old), newCursor('+', &e.new, edit.New)
	old.words, new.words = text.Words(old.lines, new.lines)
	markInsertions(old.words, new.words)
	for len(old.lines)+len(new.lines) > 0 {
		oldAlone, newAlone := old.alone(), new.alone()
		if oldAlone || !newAlone {
			old.step(e)
		}
		if newAlone || !oldAlone {
			new.step(e)
		}
	}
}

// markInsertions gives an empty word to each line whose partner only adds to it, at the first such place,
// so that the browser shortens two long lines alike.
func markInsertions(old, new [][]model.Span) {
	paired := func(words []model.Span) bool { return words != nil }
	for {
		i, j := slices.IndexFunc(old, paired), slices.IndexFunc(new, paired)
		if i < 0 || j < 0 {
			return
		}
		switch o, n := old[i], new[j]; {
		case len(o) == 0 && len(n) > 0:
			old[i] = append(o, model.Span{Start: n[0].Start, End: n[0].Start})
		case len(n) == 0 && len(o) > 0:
			new[j] = append(n, model.Span{Start: o[0].Start, End: o[0].Start})
		}
		old, new = old[i+1:], new[j+1:]
	}
}

// row writes the line that starts at pos.
func (e *encoder) row(op byte, s *side, pos int, line []byte, words []model.Span) {
	if len(e.rows) >= partBytes {
		e.endPart()
	}
	content, ended := bytes.CutSuffix(line, []byte("\n"))
	if ended && e.hideCR {
		content = content[:len(content)-1]
	}
	content, remark := e.shorten(s, pos, content)
	e.rows = appendLine(append(e.rows, op), s.painter, pos, content, words)
	if remark != "" {
		e.rows = append(append(e.rows, codeRemark), remark...)
	}
	if !ended {
		e.rows = append(append(e.rows, codeRemark), "No newline at end of file"...)
	}
	e.rows = append(e.rows, '\n')
	e.count.rows++
	if op != '+' {
		e.count.old++
	}
	if op != '-' {
		e.count.new++
	}
}
