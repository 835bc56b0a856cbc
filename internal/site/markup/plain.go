package markup

import "strings"

// special marks the bytes that can start Markdown, or anything else that this package acts on, inside a line.
var special = func() (set [256]bool) {
	for c := range byte(' ') {
		set[c] = true
	}
	for _, c := range []byte("\\`*[<&~{@" + markerPrefix[:1]) {
		set[c] = true
	}
	return set
}()

// isPlain reports whether trimmed text is one paragraph with no markup. Most descriptions are, and need no parser.
func isPlain(text string) bool {
	if !isLetter(text[0]) {
		return false
	}
	for i := 1; i < len(text); i++ {
		c := text[i]
		if special[c] || c == '_' && (i+1 == len(text) || !isAlphanumeric(text[i-1]) || !isAlphanumeric(text[i+1])) {
			return false
		}
	}
	return !strings.Contains(text, "://") && !strings.Contains(text, "www.")
}

func isLetter(c byte) bool       { return 'a' <= c|0x20 && c|0x20 <= 'z' }
func isAlphanumeric(c byte) bool { return isLetter(c) || '0' <= c && c <= '9' }

// escaper makes text safe in an element or a double-quoted attribute.
var escaper = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;")
