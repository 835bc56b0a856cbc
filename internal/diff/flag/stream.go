package flag

import (
	"bytes"
	"strings"

	"deltadoc/internal/diff/derived"
	"deltadoc/internal/model"
	"deltadoc/internal/syntax"
)

// stream is a run of code being read, with the two tokens before the current one.
type stream struct {
	*inspection
	scanner syntax.Scanner
	// base is the offset of code in the file.
	base                      int
	code                      []byte
	token, previous, earliest syntax.Token
	// joined is the text so far of the latest string and those that it continues.
	joined joined
	// typesOnly says that the latest import of JavaScript vanishes when it is compiled.
	typesOnly bool
	// inSetup says that the statement is the call of setup in a setup.py.
	inSetup bool
}

func (s *stream) offset() int { return s.base + int(s.token.Start) }

func (s *stream) text(t syntax.Token) []byte { return t.Text(s.code) }

func (s *stream) after(text string) bool { return s.previous.Is(s.code, text) }

func (s *stream) before(text string) bool {
	ahead := s.scanner
	return ahead.NextCode().Is(s.code, text)
}

// tokens inspects the code in [start, end), and that in its templates.
func (in *inspection) tokens(start, end int) {
	s := stream{inspection: in, base: start, code: in.src[start:end]}
	s.scanner = *syntax.NewScanner(in.lang, s.code)
	plain := isASCII(s.code)
	for s.token = s.scanner.Next(); s.token.Kind != syntax.EOF; s.token = s.scanner.Next() {
		switch s.token.Kind {
		case syntax.Comment:
			s.comment(plain)
			continue
		case syntax.Newline:
			s.inSetup = false
		case syntax.Name:
			s.name(plain)
		case syntax.String, syntax.Template:
			if s.isDocstring() {
				s.prose(plain)
			} else {
				s.literal(plain)
			}
		case syntax.Regexp:
			if !plain {
				s.invisible(s.offset(), s.base+int(s.token.End), true)
			}
		}
		s.earliest, s.previous = s.previous, s.token
	}
}

func (s *stream) name(plain bool) {
	name := s.text(s.token)
	if !plain {
		s.invisible(s.offset(), s.offset()+len(name), false)
	}
	if s.lang == syntax.Python {
		s.pythonName(name, plain)
	} else {
		s.javaScriptName(name)
	}
}

// isDocstring holds for any string of Python that is a statement by itself, and so has no effect.
func (s *stream) isDocstring() bool {
	if s.lang != syntax.Python || s.token.Kind != syntax.String || s.previous.Kind != syntax.Newline && (s.previous.Kind != syntax.EOF || s.base > 0) {
		return false
	}
	ahead := s.scanner
	return ahead.NextCode().Kind == syntax.Newline
}

func (s *stream) literal(plain bool) {
	text, offset := s.text(s.token), s.offset()
	if !plain {
		s.invisible(offset, offset+len(text), true)
	}
	if s.token.Kind == syntax.Template {
		syntax.Embedded(s.lang, text, func(start, end int) { s.tokens(offset+start, offset+end) })
	}
	s.join(text)
	if bytes.IndexByte(text, '\\') >= 0 {
		s.escapes(text, offset)
		if value, ok := syntax.Unquote(s.lang, text); ok {
			text = []byte(`"` + value + `"`)
		}
	}
	s.hosts(text)
	if s.lang == syntax.JavaScript {
		s.javaScriptString()
	}
}

func (s *stream) comment(plain bool) {
	text, offset := s.text(s.token), s.offset()
	s.commentEnd(offset + len(text))
	if url, ok := syntax.SourceMapURL(text); !ok || !derived.IsInlineSourceMap(url) {
		s.prose(plain)
	}
}

// prose inspects a comment or docstring, which folds, for data that other code could read back.
func (s *stream) prose(plain bool) {
	text, offset := s.text(s.token), s.offset()
	if !plain {
		s.invisibleRun(text, offset)
	}
	// Examples, in their fences, show keys and certificates.
	if len(text) >= longRun && s.touched(offset, offset+len(text)) && !bytes.Contains(text, []byte("```")) {
		s.blobs(text, offset)
	}
}

// arguments spells the parenthesis that follows the current token, as far as is needed to tell calls apart.
func (s *stream) arguments() string {
	const enough = 200
	var spelled []byte
	ahead := s.scanner
	for depth := 0; len(spelled) < enough; {
		t := ahead.NextCode()
		if t.Is(s.code, "(") {
			depth++
		} else if depth == 0 || t.Kind == syntax.EOF {
			break
		}
		spelled = append(spelled, s.text(t)...)
		if t.Is(s.code, ")") {
			if depth--; depth == 0 {
				break
			}
		}
	}
	return string(spelled)
}

// stringArgument returns the first argument of the call that follows, if that is made of literals alone.
func (s *stream) stringArgument() (string, bool) {
	ahead := s.scanner
	if !ahead.NextCode().Is(s.code, "(") {
		return "", false
	}
	var value strings.Builder
	for t := ahead.NextCode(); !t.Is(s.code, ")") && !t.Is(s.code, ","); t = ahead.NextCode() {
		part, ok := syntax.Unquote(s.lang, s.text(t))
		if !ok && !t.Is(s.code, "+") {
			return "", false
		}
		value.WriteString(part)
	}
	return value.String(), value.Len() > 0
}

func (s *stream) dynamicCode(name string) {
	s.add(model.SignalDynamicCode, name+s.arguments(), s.offset(), "A new use of "+name+" runs code that is put together at run time, which no diff shows.")
}

// uses records an import or call, if it is one that gives access.
func (s *stream) uses(table map[string]string, name string) {
	if access := table[name]; access != "" {
		s.add(model.SignalCapability, name, s.offset(), "Uses "+name+", which gives "+access+". The old release never did.")
	}
}

// accessTable files names under the access that they give.
func accessTable(process, network, files string) map[string]string {
	table := map[string]string{}
	for access, names := range map[string]string{"control of processes": process, "network access": network, "file access": files} {
		for name := range setOf(names) {
			table[name] = access
		}
	}
	return table
}
