package highlight

import "bytes"

// lined paints each line on its own, and only those that it is asked about. The runs of a line count from its start.
func lined(src []byte, runsOf func(dst []run, line []byte) []run) *Painter {
	var buffer, runs []run
	var start, end int
	return &Painter{next: func(offset int) run {
		if offset >= len(src) {
			return noRun
		}
		if offset >= end {
			start = bytes.LastIndexByte(src[:offset], '\n') + 1
			line, _, _ := bytes.Cut(src[start:], []byte("\n"))
			end = start + len(line) + 1
			buffer = runsOf(buffer[:0], bytes.TrimRight(line, " \t\r"))
			runs = buffer
		}
		for ; len(runs) > 0; runs = runs[1:] {
			if r := runs[0]; start+r.end > offset {
				return run{start: start + r.start, end: start + r.end, class: r.class}
			}
		}
		return run{start: offset, end: end, class: Plain}
	}}
}

// headingRuns marks a heading of Markdown.
func headingRuns(dst []run, line []byte) []run {
	if text := bytes.TrimLeft(line, "#"); len(text) < len(line) && bytes.HasPrefix(text, []byte(" ")) {
		return append(dst, run{end: len(line), class: Declared})
	}
	return dst
}

// settingRuns marks what YAML, TOML, HCL and scripts have in common: a key, a literal after it, quoted strings and a comment.
func settingRuns(dst []run, line []byte) []run {
	i := len(line) - len(bytes.TrimLeft(line, " \t-"))
	if n := keyLength(line[i:]); n > 0 {
		dst = append(dst, run{start: i, end: i + n, class: Key})
		i = len(line) - len(bytes.TrimLeft(line[i+n:], " :="))
		if isLiteral(line[i:]) {
			return append(dst, run{start: i, end: len(line), class: Literal})
		}
	}
	for ; i < len(line); i++ {
		switch c := line[i]; {
		case c == '#' && (i == 0 || line[i-1] == ' ' || line[i-1] == '\t'):
			return append(dst, run{start: i, end: len(line), class: Comment})
		case c == '"' || c == '\'' && (i == 0 || !isKeyByte(line[i-1])):
			start := i
			for i++; i < len(line) && line[i] != c; i++ {
				if c == '"' && line[i] == '\\' {
					i++
				}
			}
			if i < len(line) {
				dst = append(dst, run{start: start, end: i + 1, class: String})
			}
		}
	}
	return dst
}

// keyLength returns the length of the word that starts text, if "=" or a colon that ends a word follows it.
func keyLength(text []byte) int {
	n := 0
	for n < len(text) && isKeyByte(text[n]) {
		n++
	}
	if rest := text[n:]; string(rest) == ":" || bytes.HasPrefix(rest, []byte(": ")) || bytes.HasPrefix(bytes.TrimLeft(rest, " "), []byte("=")) {
		return n
	}
	return 0
}

func isKeyByte(c byte) bool {
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9' || c >= 0x80 ||
		c == '_' || c == '-' || c == '.' || c == '/' || c == '$' || c == '{' || c == '}'
}

func isLiteral(value []byte) bool {
	switch string(value) {
	case "":
		return false
	case "true", "false", "null":
		return true
	}
	return len(bytes.TrimLeft(value, "-.0123456789")) == 0
}
