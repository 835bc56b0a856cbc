package nodejs

import (
	"bytes"
	"unicode"

	"deltadoc/internal/ingest/pulumi/sdk"
	"deltadoc/internal/model"
	"deltadoc/internal/syntax"
)

// piece is the part of a namespace that comes before the namespaces inside it.
type piece struct {
	sdk.Piece
	// namespace is dotted, and empty at the top.
	namespace string
}

// nest returns the dotted name of something in a namespace.
func nest(namespace, name string) string {
	if namespace == "" {
		return name
	}
	return namespace + "." + name
}

const indentWidth = 4

// split cuts a file of named types at its namespaces, leaving out their heads and closing braces. It goes
// by the generator's layout and not by tokens, which is ten times faster. Where the layout misleads it,
// some piece has unmatched brackets or an open comment, and so fails to scan.
func split(src []byte) []piece {
	var (
		pieces []piece
		// open holds the dotted name of each namespace that is open.
		open        = []string{""}
		start, line int
	)
	// cut ends the current piece before the braces that close all but depth namespaces.
	cut := func(end, depth int) bool {
		body := src[start:end]
		for range len(open) - 1 - depth {
			var closed bool
			if body, closed = bytes.CutSuffix(bytes.TrimRight(body, " \r\n"), []byte("}")); !closed {
				return false
			}
		}
		span := model.Span{Start: int32(start), End: int32(start + len(body))}
		pieces = append(pieces, piece{sdk.Piece{Span: span, Line: int32(line)}, open[len(open)-1]})
		open = open[:depth+1]
		return true
	}
	for at := 0; ; {
		from, to, depth, name := nextHead(src, at)
		if name == "" {
			break
		}
		if depth >= len(open) || depth > deepestCut || !cut(from, depth) {
			return []piece{{Piece: sdk.Whole(src)}}
		}
		open = append(open, nest(open[depth], name))
		start, line, at = to, line+bytes.Count(src[start:to], []byte("\n")), to
	}
	if !cut(max(start, len(withoutLastComment(src))), 0) {
		return []piece{{Piece: sdk.Whole(src)}}
	}
	return pieces
}

// splitScript cuts a compiled file of namespaces before each one at the top.
func splitScript(src []byte) []sdk.Piece {
	var pieces []sdk.Piece
	for start, line := 0, 0; start < len(src); {
		end := len(src)
		if i := bytes.Index(src[start:], []byte("\nvar ")); i >= 0 {
			end = start + i + 1
		}
		pieces = append(pieces, sdk.Piece{Span: model.Span{Start: int32(start), End: int32(end)}, Line: int32(line)})
		start, line = end, line+bytes.Count(src[start:end], []byte("\n"))
	}
	return pieces
}

// deepestCut leaves deeper nesting to the tokens, and so to its limit.
const deepestCut = 8

// nextHead finds the next line "[export] [declare] namespace NAME {", which is src[from:to].
func nextHead(src []byte, at int) (from, to, depth int, name string) {
	const keyword = "namespace "
	for {
		// The search is for the end of the keyword, as its first letter is among the commonest.
		i := bytes.Index(src[at:], []byte(keyword[5:]))
		if i < 0 {
			return 0, 0, 0, ""
		}
		from = at + bytes.LastIndexByte(src[at:at+i], '\n') + 1
		line, _, _ := bytes.Cut(src[from:], []byte("\n"))
		at = from + len(line)
		rest := bytes.TrimLeft(line, " ")
		depth = (len(line) - len(rest)) / indentWidth
		rest = bytes.TrimPrefix(bytes.TrimPrefix(rest, []byte("export ")), []byte("declare "))
		rest, isHead := bytes.CutPrefix(rest, []byte(keyword))
		rest, opens := bytes.CutSuffix(bytes.TrimSpace(rest), []byte(" {"))
		if isHead && opens && isWord(rest) {
			return from, at, depth, string(rest)
		}
	}
}

func isWord(text []byte) bool {
	return len(text) > 0 && !bytes.ContainsFunc(text, func(r rune) bool {
		return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
}

// withoutLastComment cuts off the line that names a source map.
func withoutLastComment(src []byte) []byte {
	src = bytes.TrimRight(src, "\r\n")
	last := src[bytes.LastIndexByte(src, '\n')+1:]
	if bytes.HasPrefix(last, []byte("//")) && syntax.LineBreak(syntax.JavaScript, last) == len(last) {
		return src[:len(src)-len(last)]
	}
	return src
}
