package syntax

import (
	"bytes"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// Unquote returns the value of a String token, or of a JavaScript Template that holds no code, as a
// string of its own. It fails on anything else, on a malformed escape, and on Python's \N{NAME}.
func Unquote(lang Language, literal []byte) (string, bool) {
	body, p, ok := stringBody(lang, literal)
	if !ok {
		return "", false
	}
	if bytes.IndexByte(body, '\r') >= 0 {
		body = bytes.ReplaceAll(bytes.ReplaceAll(body, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	}
	if p.raw || bytes.IndexByte(body, '\\') < 0 {
		return string(body), true
	}
	value := make([]byte, 0, len(body))
	for {
		plain, rest, found := bytes.Cut(body, []byte{'\\'})
		value = append(value, plain...)
		if !found {
			return string(value), true
		}
		if value, body, ok = appendEscape(value, rest, lang, p.bytes); !ok {
			return "", false
		}
	}
}

// stringBody returns what stands between a literal's quotes.
func stringBody(lang Language, literal []byte) (body []byte, p prefix, ok bool) {
	open := bytes.IndexAny(literal[:min(len(literal), 3)], "\"'`")
	if open < 0 {
		return nil, p, false
	}
	width := 1
	if lang == Python {
		p, ok = parsePrefix(literal[:open])
		ok = ok && !p.formatted && literal[open] != '`'
		width = len(pythonQuote(literal[open:]))
	} else {
		ok = open == 0
		if literal[0] == '`' {
			Embedded(lang, literal, func(int, int) { ok = false })
		}
	}
	end := len(literal) - width
	if !ok || end < open+width || !bytes.Equal(literal[end:], literal[open:open+width]) {
		return nil, p, false
	}
	return literal[open+width : end], p, true
}

// appendEscape decodes the escape that text starts with, after its backslash.
func appendEscape(value, text []byte, lang Language, isBytes bool) (_, rest []byte, ok bool) {
	if len(text) == 0 {
		return nil, nil, false
	}
	c, python := text[0], lang == Python
	if i := strings.IndexByte(`bfnrtv\'"`, c); i >= 0 {
		return append(value, "\b\f\n\r\t\v\\'\""[i]), text[1:], true
	}
	var r rune
	switch {
	case c == '\n':
		return value, text[1:], true
	case '0' <= c && c <= '7':
		r, rest, ok = octal(text, python)
	case c == 'x':
		r, rest, ok = hexadecimal(text[1:], 2)
	case c == 'u' && !isBytes:
		r, rest, ok = unicodeEscape(text[1:], python)
	case python && !isBytes && c == 'U':
		r, rest, ok = hexadecimal(text[1:], 8)
	case python && !isBytes && c == 'N':
		return nil, nil, false
	case python && c == 'a':
		return append(value, '\a'), text[1:], true
	case python:
		return append(value, '\\'), text, true
	case LineBreak(lang, text[:min(len(text), 3)]) == 0:
		return value, text[len("\u2028"):], true
	default:
		return value, text, true
	}
	if isBytes {
		return append(value, byte(r)), rest, ok
	}
	return utf8.AppendRune(value, r), rest, ok
}

// octal reads up to three digits. JavaScript stops before the value passes one byte.
func octal(text []byte, python bool) (r rune, rest []byte, ok bool) {
	n := 0
	for ; n < min(len(text), 3) && '0' <= text[n] && text[n] <= '7' && (python || r < 32); n++ {
		r = r*8 + rune(text[n]-'0')
	}
	return r, text[n:], true
}

func hexadecimal(text []byte, digits int) (r rune, rest []byte, ok bool) {
	if len(text) < digits {
		return 0, nil, false
	}
	n, err := strconv.ParseUint(string(text[:digits]), 16, 32)
	return rune(n), text[digits:], err == nil && n <= utf8.MaxRune
}

// unicodeEscape reads what follows \u, and joins a surrogate pair.
func unicodeEscape(text []byte, python bool) (r rune, rest []byte, ok bool) {
	if braced, found := bytes.CutPrefix(text, []byte("{")); found && !python {
		digits, rest, closed := bytes.Cut(braced, []byte("}"))
		r, _, ok = hexadecimal(digits, len(digits))
		return r, rest, ok && closed
	}
	r, rest, ok = hexadecimal(text, 4)
	if next, found := bytes.CutPrefix(rest, []byte(`\u`)); found && utf16.IsSurrogate(r) {
		low, after, _ := hexadecimal(next, 4)
		if pair := utf16.DecodeRune(r, low); pair != utf8.RuneError {
			return pair, after, ok
		}
	}
	return r, rest, ok
}
