package nodejs

import (
	"bytes"
	"slices"

	"deltadoc/internal/ingest/pulumi/sdk"
	"deltadoc/internal/model"
	"deltadoc/internal/syntax"
)

// parser reads the declarations of a .d.ts or .ts file, or of a piece of one.
type parser struct {
	*sdk.Code
	folder string
	// bareInputs says that input types have no Args suffix, except for those of functions.
	bareInputs bool
	imports    map[string]string
	// holes are the ranges whose meaning does not reach the API.
	holes []model.Span
	// literal is the last literal type, and undefined and wrapped describe the outside of the last type.
	literal            string
	undefined, wrapped bool
	buffers            *buffers
}

// buffers are kept from one file to the next.
type buffers struct {
	members, outputs []member
	values           []model.EnumValue
}

// statement is a declaration: the tokens [from, to), with its keyword and name at the given indexes.
type statement struct {
	from, to, keyword int
	// body is the index of the opening brace of a class, interface or namespace, and otherwise 0.
	body int
}

func (s statement) name() int { return s.keyword + 1 }

// statementAt returns the statement that starts at i and ends before end.
func (p *parser) statementAt(i, end int) statement {
	s := statement{from: i, keyword: i}
	for p.Is(s.keyword, "export") || p.Is(s.keyword, "declare") {
		s.keyword++
	}
	s.keyword = min(s.keyword, end-1)
	switch string(p.Text(s.keyword)) {
	case "class", "interface", "namespace", "module", "enum", "abstract", "global":
		s.to = p.Until(s.keyword, end, "{;")
		if p.Byte(s.to) == '{' && s.to < end {
			s.body = s.to
		}
	case "function":
		s.to = p.signatureEnd(s.keyword, end)
	default:
		s.to = p.Until(s.keyword, end, ";")
	}
	s.to = min(p.Skip(s.to), end)
	return s
}

// signatureEnd returns the index of the semicolon or the body that ends a function, method or property.
func (p *parser) signatureEnd(i, end int) int {
	for ; i < end; i = p.Skip(i) {
		switch p.Byte(i) {
		case ';':
			return i
		case '{':
			// After an operator, a brace opens a type or a value.
			if before := p.Byte(i - 1); before == ')' || before == '>' || before == ']' || p.Kind(i-1) == syntax.Name {
				return i
			}
		}
	}
	return end
}

// hole leaves the tokens [from, to) out of what is modelled.
func (p *parser) hole(from, to int) { p.holes = append(p.holes, p.Span(from, to)) }

// modelled returns what remains of a file of the given size around its holes.
func modelled(size int, holes []model.Span) []model.Span {
	slices.SortFunc(holes, func(a, b model.Span) int { return int(a.Start - b.Start) })
	var spans []model.Span
	at := int32(0)
	for _, hole := range append(holes, model.Span{Start: int32(size), End: int32(size)}) {
		if hole.Start > at {
			spans = append(spans, model.Span{Start: at, End: hole.Start})
		}
		at = max(at, hole.End)
	}
	return spans
}

// stockImports are the modules that generated files import, by the name that they give them.
var stockImports = map[string]string{
	"pulumi": "@pulumi/pulumi", "inputs": "types/input", "outputs": "types/output", "enums": "types/enums",
	"utilities": "utilities",
}

// readImport notes where the names of an import come from: a package, or a path below the SDK's root.
func (p *parser) readImport(s statement) {
	source := s.to - 2
	if source <= s.keyword || p.Kind(source) != syntax.String || !p.Is(source-1, "from") {
		p.hole(s.from, s.to)
		return
	}
	target := p.Name(source)
	if bytes.HasPrefix(p.Value(source), []byte(".")) {
		target = sdk.Join(p.folder, target)
	}
	if p.Match(s.keyword+1, "*", "as", "", "from") && target != "" && stockImports[string(p.Text(s.keyword+3))] == target {
		return
	}
	p.hole(s.from, s.to)
	if p.imports == nil {
		p.imports = map[string]string{}
	}
	for i := s.keyword + 1; i < source-1; i++ {
		if p.Kind(i) == syntax.Name {
			p.imports[p.Name(i)] = target
		}
	}
}

// doc returns the description and the deprecation message in the JSDoc comments before token i. The
// description lasts until the next call.
func (p *parser) doc(i int) (description []byte, deprecated string) {
	token := p.Tokens[i]
	if token.Link < 0 || p.Skip(i) != i+1 {
		return nil, ""
	}
	comment := p.Src[token.Link+2 : token.Start]
	comment = comment[:max(bytes.Index(comment, []byte("*/")), 0)]
	text := p.Scratch[:0]
	for line := range bytes.Lines(comment) {
		start := 0
		for start < len(line) && line[start] == ' ' {
			start++
		}
		if start < len(line) && line[start] == '*' {
			if start++; start < len(line) && line[start] == ' ' {
				start++
			}
		}
		text = append(text, line[start:]...)
		if rest, ok := bytes.CutSuffix(text, []byte("\r\n")); ok && len(line)-start >= 2 {
			text = append(rest, '\n')
		}
	}
	p.Scratch, text = text, bytes.TrimSpace(text)
	if bytes.IndexByte(text, '&') >= 0 {
		text = bytes.ReplaceAll(text, []byte("*&#47;"), []byte("*/"))
	}
	const tag = "@deprecated"
	at := 0
	if !bytes.HasPrefix(text, []byte(tag)) {
		if bytes.IndexByte(text, '@') < 0 {
			return text, ""
		}
		if at = bytes.Index(text, []byte("\n"+tag)) + 1; at == 0 {
			return text, ""
		}
	}
	if deprecated = p.Description(bytes.TrimSpace(text[at+len(tag):])); deprecated == "" {
		deprecated = model.NoMessage
	}
	return bytes.TrimSpace(text[:at]), deprecated
}

// symbolDoc is [parser.doc] with a description that lasts.
func (p *parser) symbolDoc(i int) (description, deprecated string) {
	text, deprecated := p.doc(i)
	return p.Description(text), deprecated
}
