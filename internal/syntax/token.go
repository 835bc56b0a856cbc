// Package syntax splits Python and JavaScript or TypeScript into tokens, for the SDK readers, the
// folds, the flags and the highlighter. Start at [NewScanner].
//
// Scanning allocates nothing and takes linear time. It is exact wherever the tokens alone decide what
// is code and what is not. Where only a parser could tell, it takes the likelier reading and says so
// through [Scanner.Guessed].
package syntax

import (
	"path"
	"strings"
)

// Language is a syntax that has a tokenizer.
type Language uint8

// The languages. JavaScript covers TypeScript too.
const (
	None Language = iota
	Python
	JavaScript
)

// LanguageOf returns the language that a file's extension names.
func LanguageOf(file string) Language {
	switch strings.ToLower(path.Ext(file)) {
	case ".py", ".pyi", ".pyw":
		return Python
	case ".js", ".mjs", ".cjs", ".jsx", ".ts", ".mts", ".cts", ".tsx":
		return JavaScript
	}
	return None
}

// Kind is the sort of a token.
type Kind uint8

// The kinds of token. White space and a byte order mark lie between tokens.
const (
	EOF Kind = iota
	// Invalid is text that does not scan, such as a string with no end. Scanning goes on after it.
	Invalid
	// Name is an identifier or a keyword; see [IsKeyword].
	Name
	Number
	// String is a literal that holds no code, with its prefix and quotes.
	String
	// Template is a whole f-string, t-string or template literal, with the code in it; see [Embedded].
	Template
	Regexp
	// Comment leaves out the line break that ends it. A shebang is a comment.
	Comment
	// Punct is an operator or bracket, as long as possible, except that in JavaScript ">" always stands
	// alone, because it also closes type arguments.
	Punct
	// Newline ends a logical line of Python: never a blank or comment line, nor one inside brackets.
	// It is empty at the end of a file that has no final line break.
	Newline
)

// Token is the bytes [Start, End) of a source.
type Token struct {
	Kind       Kind
	Start, End int32
}

// Text returns the token's bytes.
func (t Token) Text(src []byte) []byte { return src[t.Start:t.End] }

// Is reports whether the token is spelled text.
func (t Token) Is(src []byte, text string) bool { return string(src[t.Start:t.End]) == text }

// Tokenize appends the tokens of src to dst, without the EOF.
func Tokenize(dst []Token, lang Language, src []byte) []Token {
	s := NewScanner(lang, src)
	for t := s.Next(); t.Kind != EOF; t = s.Next() {
		dst = append(dst, t)
	}
	return dst
}
