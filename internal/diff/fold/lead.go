package fold

import (
	"bytes"
	"path"
	"regexp"
	"slices"

	"deltadoc/internal/diff/derived"
	"deltadoc/internal/syntax"
)

// compareLeads judges the comments, docstrings and white space before two equal items.
func (w *walk) compareLeads() (folds foldSet, ok bool) {
	old, new := w.old.lead(), w.new.lead()
	if bytes.Equal(old, new) {
		return 0, true
	}
	if w.lang == syntax.JavaScript && !w.sameStatementBreaks() {
		return 0, false
	}
	before, after := w.readLead(old), w.readLead(new)
	if !slices.EqualFunc(before.directives, after.directives, bytes.Equal) {
		return 0, false
	}
	if !bytes.Equal(before.sourceMap, after.sourceMap) {
		folds = generated
	}
	old, new = before.rest, after.rest
	if folds == generated {
		old, new = bytes.TrimSpace(old), bytes.TrimSpace(new)
	}
	switch {
	case bytes.Equal(old, new):
	case equalButLineEndings(bytes.TrimPrefix(old, byteOrderMark), bytes.TrimPrefix(new, byteOrderMark)):
		folds |= lineEndings
	default:
		folds |= comments
	}
	return folds, true
}

// lead is what stands between two items.
type lead struct {
	// directives are the comments that a compiler, bundler or installer acts on.
	directives [][]byte
	// sourceMap is the last comment, if it holds or names the file's own source map. Rest is all before it.
	sourceMap, rest []byte
}

func (w *walk) readLead(text []byte) lead {
	l := lead{rest: text}
	scanner := syntax.NewScanner(w.lang, text)
	for t := scanner.Next(); t.Kind != syntax.EOF; t = scanner.Next() {
		if t.Kind != syntax.Comment {
			continue
		}
		comment := t.Text(text)
		l.sourceMap, l.rest = nil, text
		if url, ok := syntax.SourceMapURL(comment); ok && w.lang == syntax.JavaScript && w.ownSourceMap(url) {
			l.sourceMap, l.rest = comment, text[:t.Start]
		} else if w.keepComments || isDirective(w.lang, comment) {
			l.directives = append(l.directives, comment)
		}
	}
	return l
}

// ownSourceMap tells the file's own map from an address that a debugger would fetch. Inline data is
// a comment whatever it holds, and the flags check that it is a map.
func (w *walk) ownSourceMap(url []byte) bool {
	_, inline := derived.InlineData(url)
	return inline || string(url) == path.Base(w.path)+".map"
}

var (
	pythonDirective     = regexp.MustCompile(`^#\s*(!|(type|cython|distutils|pyright|mypy):)`)
	javaScriptDirective = regexp.MustCompile(`^(#!|///\s*<|/[/*][#@]|/\*:|/[/*][\s*]*(webpack[A-Z]|turbopack[A-Z]))`)
	// These count anywhere in a comment.
	pragmas = [][]byte{
		[]byte("@ts-"), []byte("@jsx"), []byte("@flow"), []byte("@vite-ignore"), []byte("@deno-types"), []byte("@cc_on"),
		[]byte("__PURE__"), []byte("__NO_SIDE_EFFECTS__"), []byte("sourceMappingURL="),
	}
)

func isDirective(lang syntax.Language, comment []byte) bool {
	opening := comment[:min(len(comment), 64)]
	if lang == syntax.Python {
		return pythonDirective.Match(opening)
	}
	return javaScriptDirective.Match(opening) || slices.ContainsFunc(pragmas, func(p []byte) bool { return bytes.Contains(comment, p) })
}

// sameStatementBreaks reports whether two leads of JavaScript are alike to the parser. A line break can
// insert a semicolon, so one may come or go only where the tokens around it rule that out.
func (w *walk) sameStatementBreaks() bool {
	old, new := w.old.lead(), w.new.lead()
	previous, next := string(w.new.previous.Text(w.new.src)), string(w.new.text())
	if previous == ">" && (len(old) == 0) != (len(new) == 0) && next != "" && (next[0] == '>' || next[0] == '=') {
		return false
	}
	if breaksLine(old) == breaksLine(new) || w.new.previous.Kind == syntax.EOF || w.new.item.Kind == syntax.EOF {
		return true
	}
	switch next {
	case ")", "]", "}", ",", ";", ".", "?.", "?", ":", "&&", "||", "??":
		return true
	case "else", "catch", "finally":
		if previous == "}" {
			return true
		}
	}
	switch previous {
	case ")", "]", "}", "++", "--", ">", "!":
		return false
	}
	return w.new.previous.Kind == syntax.Punct
}

func breaksLine(lead []byte) bool { return syntax.LineBreak(syntax.JavaScript, lead) < len(lead) }
