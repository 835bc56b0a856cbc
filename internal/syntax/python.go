package syntax

import (
	"bytes"
	"encoding/binary"
)

var pythonOperators = byFirstByte(
	"**=", "//=", ">>=", "<<=", "...", "**", "//", ">>", "<<", "->", ":=",
	"==", "!=", "<=", ">=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "@=",
)

// nextPython follows https://docs.python.org/3/reference/lexical_analysis.html.
func (s *Scanner) nextPython() Token {
	src, i := s.src, s.pos
	if i == 0 && s.has(0, byteOrderMark) {
		i = len(byteOrderMark)
	}
	for i < len(src) {
		switch src[i] {
		case ' ':
			i = spacesEnd(src, i+1)
		case '\t', '\f':
			i++
		case '\n', '\r':
			end := i + 1
			if s.has(i, "\r\n") {
				end++
			}
			if s.inLine && s.depth == 0 {
				s.inLine = false
				return s.emit(Newline, i, end)
			}
			i = end
		case '\\':
			// Releases of Python disagree on the indentation of a line that starts with a continuation.
			if next := s.at(i + 1); next != '\n' && next != '\r' || !s.inLine {
				return s.emit(Invalid, i, i+1)
			}
			i = s.escapeEnd(i)
		case '#':
			return s.emit(Comment, i, i+LineBreak(Python, src[i:]))
		default:
			s.inLine = true
			kind, end := s.pythonToken(i)
			return s.emit(kind, i, end)
		}
	}
	if s.inLine {
		s.inLine = false
		return s.emit(Newline, i, i)
	}
	return s.emit(EOF, i, i)
}

// spacesEnd skips indentation four bytes at a time.
func spacesEnd(src []byte, i int) int {
	for i+4 <= len(src) && binary.LittleEndian.Uint32(src[i:]) == 0x20202020 {
		i += 4
	}
	return i
}

func (s *Scanner) pythonToken(i int) (Kind, int) {
	c := s.src[i]
	switch {
	case isDigit(c) || c == '.' && isDigit(s.at(i+1)):
		return Number, s.numberEnd(i)
	case wordBytes[c] || c >= 0x80:
		return s.pythonWord(i)
	}
	switch c {
	case '"', '\'':
		return s.pythonString(i, prefix{})
	case '(', '[', '{':
		s.depth++
		return Punct, i + 1
	case ')', ']', '}':
		if s.depth == 0 {
			return Invalid, i + 1
		}
		s.depth--
		return Punct, i + 1
	case ',':
		return Punct, i + 1
	}
	if c < ' ' || c == '$' || c == '?' || c == '`' || c == 0x7F {
		return Invalid, i + 1
	}
	return Punct, s.operatorEnd(i, pythonOperators[c])
}

// pythonWord reads a name, or a string with a prefix.
func (s *Scanner) pythonWord(start int) (Kind, int) {
	end := wordEnd(s.src, start)
	for s.at(end) >= 0x80 {
		end = wordEnd(s.src, end+1)
	}
	if c := s.at(end); c == '"' || c == '\'' {
		if p, ok := parsePrefix(s.src[start:end]); ok {
			return s.pythonString(end, p)
		}
	}
	return Name, end
}

// prefix is what the letters before a Python string ask for.
type prefix struct{ raw, bytes, formatted bool }

func parsePrefix(letters []byte) (p prefix, ok bool) {
	if len(letters) > 2 {
		return p, false
	}
	for _, c := range letters {
		switch c | 0x20 {
		case 'r':
			p.raw = true
		case 'b':
			p.bytes = true
		case 'f', 't':
			p.formatted = true
		case 'u':
		default:
			return p, false
		}
	}
	return p, len(letters) < 2 || p.raw && (p.bytes || p.formatted)
}

// pythonQuote returns the one or three quotes that text starts with.
func pythonQuote(text []byte) string {
	triple := `"""`
	if text[0] == '\'' {
		triple = `'''`
	}
	if len(text) >= 3 && string(text[:3]) == triple {
		return triple
	}
	return triple[:1]
}

func (s *Scanner) pythonString(i int, p prefix) (Kind, int) {
	quote := pythonQuote(s.src[i:])
	switch {
	case p.formatted:
		return s.formattedString(i+len(quote), quote, p.raw)
	case len(quote) == 1:
		return s.quoted(i)
	}
	for i += len(quote); ; i++ {
		next := bytes.IndexByte(s.src[i:], quote[0])
		if next < 0 {
			return Invalid, len(s.src)
		}
		i += next
		if s.has(i, quote) && !escaped(s.src, i) {
			return String, i + len(quote)
		}
	}
}

// escaped reports whether an odd number of backslashes stands before i, which is inside a string.
func escaped(src []byte, i int) bool {
	run := 0
	for src[i-1-run] == '\\' {
		run++
	}
	return run%2 == 1
}

// formattedString reads an f-string from its first character on, by the rules of PEP 701, under which
// every older f-string ends where it always did.
func (s *Scanner) formattedString(i int, quote string, raw bool) (Kind, int) {
	specs := 0 // open format specifications, in which braces do not double
	for i < len(s.src) {
		switch c := s.src[i]; {
		case s.has(i, quote):
			return Template, i + len(quote)
		case c == '\\':
			i = s.formattedEscapeEnd(i, raw)
		case (c == '\n' || c == '\r') && len(quote) == 1 && specs == 0:
			return Invalid, i
		case c == '{' && specs == 0 && s.at(i+1) == '{':
			i += 2
		case c == '{':
			end, ok := s.replacementField(i + 1)
			if !ok {
				return Invalid, end
			}
			if s.src[end] == ':' {
				specs++
			}
			i = end + 1
		case c == '}' && specs > 0:
			specs--
			i++
		default:
			i++
		}
	}
	return Invalid, len(s.src)
}

// formattedEscapeEnd knows that a backslash does not escape a brace, and that \N{...} is no field.
func (s *Scanner) formattedEscapeEnd(i int, raw bool) int {
	switch next := s.at(i + 1); {
	case next == '{' || next == '}':
		return i + 1
	case !raw && s.has(i+1, "N{"):
		return i + 3
	}
	return s.escapeEnd(i)
}

// replacementField reads the code from start on, and returns the place of the ":" or "}" that ends it.
func (s *Scanner) replacementField(start int) (end int, ok bool) {
	if s.nesting >= maxNesting {
		return start, false
	}
	inner := s.inner(start)
	inner.depth, inner.inLine = 1, true
	for {
		t := inner.nextPython()
		switch {
		case t.Kind == Newline || t.Kind == EOF || t.Kind == Invalid:
			return int(t.End), false
		case inner.depth == 0 || inner.depth == 1 && s.src[t.Start] == ':':
			s.leave(&inner, start, int(t.Start))
			return int(t.Start), inner.depth == 1 || s.src[t.Start] == '}'
		}
	}
}

// Indent returns the column, as Python counts it, of a token that is the first on its line.
func Indent(src []byte, t Token) int {
	start := int(t.Start)
	for start > 0 && src[start-1] == ' ' {
		start--
	}
	if start == 0 || src[start-1] != '\t' {
		return int(t.Start) - start
	}
	start = len(bytes.TrimRight(src[:start], " \t"))
	column := 0
	for _, c := range src[start:t.Start] {
		if c == '\t' {
			column |= 7
		}
		column++
	}
	return column
}
