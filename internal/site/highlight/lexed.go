package highlight

import (
	"strings"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"
)

// lexed paints code with chroma.
func lexed(language, code string) *Painter {
	lexer := lexers.Get(language)
	if lexer == nil {
		return listed(nil)
	}
	// Without options, chroma would rewrite line endings and so move every offset.
	next, err := lexer.Tokenise(&chroma.TokeniseOptions{State: "root"}, code)
	if err != nil {
		return listed(nil)
	}
	var runs []run
	for token, offset := next(), 0; token != chroma.EOF; token = next() {
		end := min(offset+len(token.Value), len(code))
		if !strings.HasPrefix(token.Value, code[offset:end]) {
			// The lexer dropped or rewrote text, so later tokens have no known place.
			break
		}
		class := classOfType(token.Type)
		if last := len(runs) - 1; last >= 0 && runs[last].end == offset && runs[last].class == class {
			runs[last].end = end
		} else if class != Plain && end > offset {
			runs = append(runs, run{start: offset, end: end, class: class})
		}
		offset = end
	}
	return listed(runs)
}

func classOfType(t chroma.TokenType) Class {
	switch {
	case t == chroma.KeywordConstant, t.InSubCategory(chroma.LiteralNumber):
		return Literal
	case t.InCategory(chroma.Keyword), t == chroma.OperatorWord:
		return Keyword
	case t.InSubCategory(chroma.LiteralString):
		return String
	case t.InCategory(chroma.Comment):
		return Comment
	case t == chroma.NameFunction, t == chroma.NameClass, t == chroma.GenericHeading, t == chroma.GenericSubheading:
		return Declared
	case t == chroma.NameTag, t == chroma.NameAttribute:
		return Key
	}
	return Plain
}
