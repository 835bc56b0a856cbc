package syntax

import (
	"bytes"
	"unicode"
	"unicode/utf8"
)

var javaScriptOperators = byFirstByte(
	"===", "!==", "**=", "<<=", "&&=", "||=", "??=", "...", "=>", "==", "!=", "<=", "<<", "++", "--",
	"**", "&&", "||", "??", "?.", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=",
)

// nextJavaScript follows https://tc39.es/ecma262/#sec-ecmascript-language-lexical-grammar.
func (s *Scanner) nextJavaScript() Token {
	i := s.javaScriptSpaceEnd(s.pos)
	if i == len(s.src) {
		return s.emit(EOF, i, i)
	}
	kind, end := s.javaScriptToken(i)
	t := s.emit(kind, i, end)
	if kind != Comment {
		s.last, s.beforeLast = t, s.last
	}
	return t
}

func (s *Scanner) javaScriptSpaceEnd(i int) int {
	src := s.src
	for i < len(src) {
		switch c := src[i]; {
		case c > ' ' && c < utf8.RuneSelf:
			return i
		case c == ' ' || '\t' <= c && c <= '\r':
			i = spacesEnd(src, i+1)
		default:
			r, size := utf8.DecodeRune(src[i:])
			if !isWideSpace(r) {
				return i
			}
			i += size
		}
	}
	return i
}

func isWideSpace(r rune) bool {
	return r == '\uFEFF' || r == '\u2028' || r == '\u2029' || unicode.Is(unicode.Zs, r)
}

func (s *Scanner) javaScriptToken(i int) (Kind, int) {
	c := s.src[i]
	switch {
	case isDigit(c) || c == '.' && isDigit(s.at(i+1)):
		return Number, s.numberEnd(i)
	case wordBytes[c] || c >= utf8.RuneSelf || c == '$' || c == '\\':
		return Name, s.javaScriptNameEnd(i)
	}
	switch c {
	case ';', ',', ':', '{', '}', '[', ']', '>':
		return Punct, i + 1
	case '"', '\'':
		return s.quoted(i)
	case '`':
		return s.template(i + 1)
	case '/':
		return s.slash(i)
	case '#':
		if s.has(i, "#!") && (i == 0 || string(s.src[:i]) == byteOrderMark) {
			return Comment, i + LineBreak(JavaScript, s.src[i:])
		}
		return Name, s.javaScriptNameEnd(i + 1)
	case '(', ')':
		s.parenthesis(c)
	case '<':
		// Where an operand is due this may open JSX, whose text is not code.
		operand, _ := s.operandDue()
		s.guessed = s.guessed || operand || s.last.Is(s.src, "<") || s.has(i, "<!--")
	case '-':
		s.guessed = s.guessed || s.has(i, "-->") && s.startsLine(i)
	case '?':
		if s.at(i+1) == '.' && isDigit(s.at(i+2)) {
			return Punct, i + 1
		}
	}
	if c < ' ' || c == 0x7F {
		return Invalid, i + 1
	}
	return Punct, s.operatorEnd(i, javaScriptOperators[c])
}

// javaScriptNameEnd takes in Unicode escapes, and any character beyond ASCII that is not a space.
func (s *Scanner) javaScriptNameEnd(i int) int {
	for {
		i = wordEnd(s.src, i)
		switch c := s.at(i); {
		case c == '\\' && s.has(i, `\u{`):
			i = wordEnd(s.src, i+3)
			if s.at(i) == '}' {
				i++
			}
		case c == '$' || c == '\\':
			i++
		case c >= utf8.RuneSelf:
			r, size := utf8.DecodeRune(s.src[i:])
			if isWideSpace(r) {
				return i
			}
			i += size
		default:
			return i
		}
	}
}

// slash reads a comment, a regular expression or a division.
func (s *Scanner) slash(i int) (Kind, int) {
	switch s.at(i + 1) {
	case '/':
		return Comment, i + LineBreak(JavaScript, s.src[i:])
	case '*':
		return s.blockComment(i)
	}
	operand, sure := s.operandDue()
	// After a declaration or label, a line break can end the statement and so make an operand due.
	if !sure || !operand && s.startsLine(i) {
		s.guessed = true
	}
	if operand {
		return s.regexp(i + 1)
	}
	return Punct, s.operatorEnd(i, javaScriptOperators['/'])
}

// blockComment looks for slashes, which documentation has fewer of than stars.
func (s *Scanner) blockComment(start int) (Kind, int) {
	for i := start + len("/**"); i < len(s.src); i++ {
		next := bytes.IndexByte(s.src[i:], '/')
		if next < 0 {
			break
		}
		if i += next; s.src[i-1] == '*' {
			return Comment, i + 1
		}
	}
	return Invalid, len(s.src)
}

func (s *Scanner) regexp(i int) (Kind, int) {
	inClass, escaped := false, false
	for ; i < len(s.src); i++ {
		switch c := s.src[i]; {
		case c == '\n' || c == '\r' || c == 0xE2 && (s.has(i, "\u2028") || s.has(i, "\u2029")):
			return Invalid, i
		case escaped || c == '\\':
			escaped = !escaped
		case c == '[' || c == ']':
			inClass = c == '['
		case c == '/' && !inClass:
			return Regexp, wordEnd(s.src, i+1)
		}
	}
	return Invalid, i
}

// template reads a template literal from its first character on.
func (s *Scanner) template(i int) (Kind, int) {
	for i < len(s.src) {
		switch c := s.src[i]; {
		case c == '`':
			return Template, i + 1
		case c == '\\':
			i = s.escapeEnd(i)
		case c == '$' && s.at(i+1) == '{':
			var ok bool
			if i, ok = s.substitution(i + 2); !ok {
				return Invalid, i
			}
		default:
			i++
		}
	}
	return Invalid, i
}

// substitution reads the code from start on, and returns the place after the brace that ends it.
func (s *Scanner) substitution(start int) (end int, ok bool) {
	if s.nesting >= maxNesting {
		return start, false
	}
	inner := s.inner(start)
	for braces := 1; ; {
		t := inner.nextJavaScript()
		switch {
		case t.Kind == EOF || t.Kind == Invalid:
			return int(t.End), false
		case t.Is(s.src, "{"):
			braces++
		case t.Is(s.src, "}"):
			if braces--; braces == 0 {
				s.leave(&inner, start, int(t.Start))
				return int(t.End), true
			}
		}
	}
}
