package syntax

import "bytes"

// maxNesting bounds templates within templates. Python itself stops at 150.
const maxNesting = 150

const byteOrderMark = "\uFEFF"

// Scanner reads tokens in order. A copy of a Scanner is a bookmark: it goes on from the same place.
type Scanner struct {
	src  []byte
	pos  int
	lang Language
	// nesting counts the templates around the place being read.
	nesting int
	// depth counts the open brackets of Python.
	depth   int
	guessed bool
	// inLine says that the logical line of Python has a token.
	inLine bool
	// last and beforeLast are the latest tokens of JavaScript that are not comments.
	last, beforeLast Token
	// heads has a bit per open parenthesis, innermost lowest, set when it follows if, for, while or with.
	heads uint64
	// closedHead is that bit for the parenthesis closed last.
	closedHead bool
	// embedded, if set, is told of each piece of code in the outermost template.
	embedded func(start, end int)
}

// NewScanner returns a scanner at the start of src, which must be shorter than 2 GiB.
// In the language None, all of src is one Invalid token.
func NewScanner(lang Language, src []byte) *Scanner { return &Scanner{src: src, lang: lang} }

// Next returns the next token, and EOF from the end on.
func (s *Scanner) Next() Token {
	switch {
	case s.lang == Python:
		return s.nextPython()
	case s.lang == JavaScript:
		return s.nextJavaScript()
	case s.pos < len(s.src):
		return s.emit(Invalid, s.pos, len(s.src))
	}
	return s.emit(EOF, s.pos, s.pos)
}

// NextCode returns the next token that is not a comment.
func (s *Scanner) NextCode() Token {
	for {
		if t := s.Next(); t.Kind != Comment {
			return t
		}
	}
}

// Guessed reports whether the tokens so far may not be those that the language reads: one was Invalid,
// or needed a parser, as do JSX, an HTML-like comment and a slash after a closing brace.
func (s *Scanner) Guessed() bool { return s.guessed }

// Over returns a scanner that goes on from the same place in other, which must equal the source up to a
// line feed beyond that place. So the start that two files share is scanned once.
func (s *Scanner) Over(other []byte) Scanner {
	fork := *s
	fork.src = other
	return fork
}

func (s *Scanner) emit(kind Kind, start, end int) Token {
	s.pos = end
	if kind == Invalid {
		s.guessed = true
	}
	return Token{kind, int32(start), int32(end)}
}

// at returns the byte at i, or 0 past the end.
func (s *Scanner) at(i int) byte {
	if i < len(s.src) {
		return s.src[i]
	}
	return 0
}

func (s *Scanner) has(i int, text string) bool {
	return len(s.src)-i >= len(text) && string(s.src[i:i+len(text)]) == text
}

// wordBytes marks the ASCII letters and digits, and the underscore.
var wordBytes = func() (table [256]bool) {
	for c := range table {
		table[c] = c == '_' || isDigit(byte(c)) || 'a' <= c|0x20 && c|0x20 <= 'z'
	}
	return table
}()

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func wordEnd(src []byte, i int) int {
	for i < len(src) && wordBytes[src[i]] {
		i++
	}
	return i
}

// numberEnd takes in any letters that follow, so a malformed number stays one token.
func (s *Scanner) numberEnd(i int) int {
	if s.src[i] == '0' && s.at(i+1)|0x20 == 'x' {
		return wordEnd(s.src, i)
	}
	for isDigit(s.at(i)) || s.at(i) == '_' {
		i++
	}
	if s.at(i) == '.' {
		i++
	}
	i = wordEnd(s.src, i)
	if sign := s.at(i); (sign == '+' || sign == '-') && s.src[i-1]|0x20 == 'e' && isDigit(s.at(i+1)) {
		return wordEnd(s.src, i+1)
	}
	return i
}

// quoted reads a one-line string whose opening quote is at i.
func (s *Scanner) quoted(i int) (Kind, int) {
	src, quote := s.src, s.src[i]
	for i++; i < len(src); i++ {
		switch c := src[i]; {
		case c == quote:
			return String, i + 1
		case c == '\\':
			i = s.escapeEnd(i) - 1
		case c <= '\r' && (c == '\n' || c == '\r'):
			return Invalid, i
		}
	}
	return Invalid, len(src)
}

// escapeEnd returns the place after the backslash at i and the byte or line break that it escapes.
func (s *Scanner) escapeEnd(i int) int {
	if s.has(i+1, "\r\n") {
		return i + 3
	}
	return min(i+2, len(s.src))
}

// operatorEnd returns the end of the first of operators that stands at i, or of the one byte there.
func (s *Scanner) operatorEnd(i int, operators []string) int {
	for _, op := range operators {
		if s.has(i, op) {
			return i + len(op)
		}
	}
	return i + 1
}

// byFirstByte files operators under their first byte, in order.
func byFirstByte(operators ...string) (table [128][]string) {
	for _, op := range operators {
		table[op[0]] = append(table[op[0]], op)
	}
	return table
}

// LineBreak returns the index of the first byte in text that ends a line in lang, or len(text).
// A lone CR ends a line in both languages, and so do U+2028 and U+2029 in JavaScript.
func LineBreak(lang Language, text []byte) int {
	// Searching by windows keeps a file with no LF from being read to its end for each comment.
	const window = 1024
	for from := 0; from < len(text); from += window {
		limit := min(from+window, len(text))
		end := limit
		for _, c := range [...]byte{'\n', '\r'} {
			if i := bytes.IndexByte(text[from:end], c); i >= 0 {
				end = from + i
			}
		}
		if lang == JavaScript {
			end = separatorBefore(text, from, end)
		}
		if end < limit {
			return end
		}
	}
	return len(text)
}

// separatorBefore returns the start of the first U+2028 or U+2029 in [from, end), or end.
func separatorBefore(text []byte, from, end int) int {
	for {
		i := bytes.IndexByte(text[from:end], 0xE2)
		if i < 0 {
			return end
		}
		from += i + 1
		if from+1 < len(text) && text[from] == 0x80 && text[from+1]&^1 == 0xA8 {
			return from - 1
		}
	}
}

// Embedded calls visit with the range [start, end) of each piece of code in a Template's text, in order.
// Templates within those pieces are not entered.
func Embedded(lang Language, literal []byte, visit func(start, end int)) {
	s := Scanner{src: literal, lang: lang, embedded: visit}
	s.Next()
}

// inner returns a scanner for the code that starts at i inside a template.
func (s *Scanner) inner(i int) Scanner {
	return Scanner{src: s.src, pos: i, lang: s.lang, nesting: s.nesting + 1}
}

// leave takes over what inner found in the code [start, end).
func (s *Scanner) leave(inner *Scanner, start, end int) {
	s.guessed = s.guessed || inner.guessed
	if s.embedded != nil {
		s.embedded(start, end)
	}
}
