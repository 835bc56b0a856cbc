package fold

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"path"
	"slices"
	"sort"
	"strconv"

	"deltadoc/internal/model"
	"deltadoc/internal/syntax"
)

// signature identifies all the edits of a file that are not mechanical, as whole lines and in order. Less
// would prove less: one token that changes in three files may be a different setting in each, and a line
// that one file moves another may only delete. The zero value matches nothing.
type signature struct {
	// code leaves out the comments and blank lines around each edit, and lines has them.
	code, lines model.ContentID
}

// newSigner starts from the kind of file, since the same bytes mean different things in different kinds.
func (c *comparison) newSigner() signature {
	var s signature
	s.addBoth([]byte(path.Ext(c.path)+strconv.FormatBool(syntax.IsDeclaration(c.path))), shebang(c.new.src))
	return s
}

func (s *signature) addBoth(old, new []byte) {
	s.code, s.lines = chain(s.code, old, new), chain(s.lines, old, new)
}

func chain(id model.ContentID, old, new []byte) model.ContentID {
	var buffer [48]byte
	ids := buffer[:0]
	for _, id := range [...]model.ContentID{id, model.IDOf(old), model.IDOf(new)} {
		ids = binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(ids, id[0]), id[1])
	}
	return model.IDOf(ids)
}

// edges are the items of a region, each with its lead, in which an edit starts or ends.
type edges []model.Span

// note keeps the cursor's item if it has an edge of the next edit, which starts before the item ends.
func (e *edges) note(c *cursor, next model.Range) {
	span := model.Span{Start: c.previous.End, End: c.item.End}
	if (span.Start < next.Start || next.End < span.End) && (len(*e) == 0 || (*e)[len(*e)-1] != span) {
		*e = append(*e, span)
	}
}

// longTokens spells the strings and comments that lie across an edge of the edits.
func (e edges) longTokens(lang syntax.Language, src []byte, edits []model.Edit, side func(model.Edit) model.Range) (spelled []byte) {
	for _, span := range e {
		scanner := syntax.NewScanner(lang, src[span.Start:span.End])
		for t := scanner.Next(); t.Kind != syntax.EOF; t = scanner.Next() {
			start, end := span.Start+t.Start, span.Start+t.End
			first := sort.Search(len(edits), func(i int) bool { return side(edits[i]).End > start })
			last := sort.Search(len(edits), func(i int) bool { return side(edits[i]).Start >= end }) - 1
			if first > last {
				continue
			}
			opensBefore, closesAfter := start < side(edits[first]).Start, side(edits[last]).End < end
			switch inLead := end < span.End; {
			case inLead && opensBefore && closesAfter:
				// The edits neither open nor close this comment or docstring, so the rest of it has no part in them.
				spelled = fmt.Append(spelled, "\x00", first, last)
			case opensBefore || closesAfter || first < last:
				spelled = append(spelled, src[start:end]...)
			}
		}
	}
	return spelled
}

// sign adds the edits of an open region to the file's signature. The same lines are not the same edit when
// they fall inside a string in one file, or open or close a comment around other code.
func (w *walk) sign(edits []model.Edit) {
	oldLong := w.oldEdges.longTokens(w.lang, w.old.src, edits, func(e model.Edit) model.Range { return e.Old })
	newLong := w.newEdges.longTokens(w.lang, w.new.src, edits, func(e model.Edit) model.Range { return e.New })
	between := len(oldLong)+len(newLong) == 0
	if !between {
		w.signer.addBoth(oldLong, newLong)
	}
	for _, edit := range edits {
		old, new := w.comparison.old.lines(edit.Old), w.comparison.new.lines(edit.New)
		w.signer.lines = chain(w.signer.lines, old, new)
		if between {
			old, new = w.bareCode(old), w.bareCode(new)
		}
		if len(old)+len(new) > 0 {
			w.signer.code = chain(w.signer.code, old, new)
		}
	}
}

// bareCode strips the comments and blank lines before and after the code of lines that start and end
// between tokens. In doubt it strips nothing.
func (w *walk) bareCode(lines []byte) []byte {
	// An edit this long is hardly repeated with other comments, and is not worth scanning again.
	const longest = 64 << 10
	if len(lines) > longest {
		return lines
	}
	start, end := 0, 0
	scanner := syntax.NewScanner(w.lang, lines)
	for t := scanner.NextCode(); t.Kind != syntax.EOF; t = scanner.NextCode() {
		// What a slash starts depends on the lines before.
		if t.Kind == syntax.Invalid || t.Kind != syntax.Newline && lines[t.Start] == '/' {
			return lines
		}
		if t.Kind != syntax.Newline {
			if end == 0 {
				start = int(t.Start)
			}
			end = int(t.End)
		}
	}
	acts := func(lead []byte) bool {
		return bytes.IndexByte(lead, '\\') >= 0 || len(w.readLead(lead).directives) > 0
	}
	if scanner.Guessed() || slices.ContainsFunc([][]byte{lines[:start], lines[end:]}, acts) {
		return lines
	}
	return lines[bytes.LastIndexByte(lines[:start], '\n')+1 : end]
}
