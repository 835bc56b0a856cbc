package fold

import (
	"bytes"

	"deltadoc/internal/diff/respell"
	"deltadoc/internal/model"
	"deltadoc/internal/syntax"
)

// side is one of two compared files.
type side struct {
	src  []byte
	info model.FileInfo
}

func (s side) lines(r model.Range) []byte { return s.src[r.Start:r.End] }

// comparison is two texts with the edits between them, and the differences that count as mechanical.
type comparison struct {
	path     string
	old, new side
	edits    []model.Edit
	// respell turns the old version into the new, and respelled names the fold that this needs.
	respell   respell.Rule
	respelled foldSet
	// declarations lets the modelled parts of a declaration file differ.
	declarations bool
}

// judge sets the Fold of each mechanical edit.
func (c *comparison) judge() verdict {
	if len(c.edits) == 0 {
		return verdict{}
	}
	if !bytes.Equal(shebang(c.old.src), shebang(c.new.src)) {
		return unproved
	}
	lang := syntax.LanguageOf(c.path)
	if lang == syntax.None {
		return c.judgeLines()
	}
	if lang == syntax.Python && !readAlike(c.old.src, c.new.src) {
		return unproved
	}
	if c.onlyLineEndings(lang) {
		for i := range c.edits {
			c.edits[i].Fold = model.FoldLineEndings
		}
		return verdict{folds: lineEndings}
	}
	return c.judgeTokens(lang)
}

// judgeWhole judges a file that only one release has. It folds when the API has all that it declares.
func (c *comparison) judgeWhole() verdict {
	if v := c.judge(); !v.open && v.folds&declarations != 0 {
		return verdict{folds: declarations}
	}
	unfold(c.edits)
	return unproved
}

func unfold(edits []model.Edit) {
	for i := range edits {
		edits[i].Fold = ""
	}
}

// shebang returns the line that chooses a script's interpreter, as the kernel reads it: with any CR.
func shebang(src []byte) []byte {
	if !bytes.HasPrefix(src, []byte("#!")) {
		return nil
	}
	line, _, _ := bytes.Cut(src, []byte("\n"))
	return line
}

// readAlike reports whether Python decodes two files the same way, and as they look. Before 3.12 it
// joins a comment that holds a NUL to the next line.
func readAlike(old, new []byte) bool {
	oldName, _ := syntax.Coding(old)
	newName, plain := syntax.Coding(new)
	return plain && oldName == newName && bytes.IndexByte(old, 0) < 0 && bytes.IndexByte(new, 0) < 0
}

// onlyLineEndings needs no tokens, since both languages read CRLF as LF even inside a literal.
func (c *comparison) onlyLineEndings(lang syntax.Language) bool {
	for _, edit := range c.edits {
		if !c.lineEndingsEdit(lang, edit) {
			return false
		}
	}
	return true
}

func (c *comparison) lineEndingsEdit(lang syntax.Language, edit model.Edit) bool {
	old, new := c.old.lines(edit.Old), c.new.lines(edit.New)
	// To a shell or make, a backslash joins lines before LF but not before CRLF.
	if continued := []byte("\\\r\n"); lang == syntax.None && (bytes.Contains(old, continued) || bytes.Contains(new, continued)) {
		return false
	}
	if edit.Old.Start == 0 && edit.New.Start == 0 {
		old, new = bytes.TrimPrefix(old, byteOrderMark), bytes.TrimPrefix(new, byteOrderMark)
	}
	return equalButLineEndings(old, new)
}

// judgeLines judges a file in a language that has no tokenizer, where nothing is known to be a comment.
func (c *comparison) judgeLines() verdict {
	var v verdict
	signer := c.newSigner()
	for i, edit := range c.edits {
		var folds foldSet
		old, new := c.old.lines(edit.Old), c.new.lines(edit.New)
		switch {
		case c.lineEndingsEdit(syntax.None, edit):
			folds = lineEndings
		case c.respell.Turns(old, new) && (!c.respell.Numeric() || bytes.Contains(bytes.ToLower(old), []byte("version"))):
			folds = c.respelled
		default:
			v.open = true
			signer.addBoth(old, new)
		}
		c.edits[i].Fold = folds.label()
		v.folds |= folds
	}
	if v.open {
		v.signature = signer
	}
	return v
}
