package highlight

import "deltadoc/internal/syntax"

// scanned paints with package syntax. It scans no further than it is asked to paint.
func scanned(lang syntax.Language, src []byte) *Painter {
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
			if class := classOfToken(lang, src, previous, token); class != Plain {
				return run{start: int(token.Start), end: int(token.End), class: class}
			}
		}
	}}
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
