package text

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Invisible reports whether r shows as nothing, or steers how a terminal or browser shows other text.
// A tab does neither.
func Invisible(r rune) bool {
	if r < utf8.RuneSelf {
		return (r < ' ' && r != '\t') || r == 0x7f
	}
	return unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp, unicode.Other_Default_Ignorable_Code_Point, unicode.Variation_Selector)
}

// Visible returns s on one line, with invisible characters as <U+202E> and bytes that are not UTF-8 as \xFF.
func Visible(s string) string {
	var out strings.Builder
	start := 0
	for i := 0; i < len(s); {
		r, size := utf8.DecodeRuneInString(s[i:])
		if r == utf8.RuneError && size == 1 {
			fmt.Fprintf(&out, `%s\x%02X`, s[start:i], s[i])
			start = i + size
		} else if Invisible(r) {
			fmt.Fprintf(&out, "%s<%U>", s[start:i], r)
			start = i + size
		}
		i += size
	}
	if start == 0 {
		return s
	}
	return out.String() + s[start:]
}
