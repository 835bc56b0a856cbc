package highlight

import (
	"bytes"

	"deltadoc/internal/model"
	"deltadoc/internal/syntax"
)

// curlyKeywords are those of Go, C#, Java and the like that JavaScript lacks. The rest of such a language scans well enough.
var curlyKeywords = map[string]bool{
	"chan": true, "defer": true, "final": true, "fn": true, "foreach": true, "fun": true, "func": true, "go": true, "impl": true,
	"internal": true, "map": true, "nil": true, "override": true, "package": true, "pub": true, "range": true, "sealed": true,
	"select": true, "struct": true, "throws": true, "type": true, "using": true,
}

// scanned paints with package syntax, and with any more keywords. It scans no further than it is asked to paint.
func scanned(lang syntax.Language, src []byte, keywords map[string]bool) *Painter {
	scanner := syntax.NewScanner(lang, src)
	var token, previous syntax.Token
	return &Painter{next: func(offset int) run {
		for {
			previous, token = token, scanner.Next()
			if token.Kind == syntax.EOF {
				return noRun
			}
			if token.Kind == syntax.Punct || int(token.End) <= offset {
				continue
			}
			class := classOfToken(lang, src, previous, token)
			if class == Plain && keywords != nil && keywords[string(token.Text(src))] && !previous.Is(src, ".") {
				class = Keyword
			}
			if class != Plain {
				return run{start: int(token.Start), end: int(token.End), class: class}
			}
		}
	}}
}

// sampled paints only the given spans of JavaScript, each from the start of the comment that it may begin in.
func sampled(src []byte, spans []model.Span) *Painter {
	var runs []run
	done := 0
	for _, span := range spans {
		start := int(span.Start)
		for start > done && bytes.HasPrefix(bytes.TrimLeft(src[start:], " \t"), []byte("*")) {
			start = bytes.LastIndexByte(src[:start-1], '\n') + 1
		}
		// A comment that goes on past the span is closed, so that it scans as one.
		painter := scanned(syntax.JavaScript, append(bytes.Clone(src[start:span.End]), "*/"...), nil)
		for r := painter.next(0); r != noRun; r = painter.next(r.end) {
			runs = append(runs, run{start + r.start, min(start+r.end, int(span.End)), r.class})
		}
		done = int(span.End)
	}
	return listed(runs)
}

func classOfToken(lang syntax.Language, src []byte, previous, token syntax.Token) Class {
	beforeColon := int(token.End) < len(src) && src[token.End] == ':'
	switch token.Kind {
	case syntax.Comment:
		return Comment
	case syntax.Number:
		return Literal
	case syntax.String, syntax.Template, syntax.Regexp:
		if beforeColon && lang == syntax.JavaScript {
			return Key
		}
		return String
	case syntax.Name:
		return classOfName(lang, previous.Text(src), token.Text(src))
	}
	return Plain
}

func classOfName(lang syntax.Language, previous, name []byte) Class {
	switch string(previous) {
	case ".":
		return Plain
	case "def", "class", "function", "interface", "namespace", "enum":
		if syntax.IsKeyword(lang, previous) {
			return Declared
		}
	}
	if !syntax.IsKeyword(lang, name) {
		return Plain
	}
	switch string(name) {
	case "True", "False", "None", "true", "false", "null", "undefined":
		return Literal
	}
	return Keyword
}
