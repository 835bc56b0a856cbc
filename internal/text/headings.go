package text

import (
	"bytes"
	"strings"
)

// maxHeading is the most bytes of one definition that a heading shows.
const maxHeading = 80

// Headings names the definitions that enclose places in a text, judging by indentation and first words.
// It reads the text once, so places must be asked for in ascending order.
type Headings struct {
	data []byte
	pos  int
	open []definition
}

type definition struct {
	indent int
	text   []byte
}

// NewHeadings starts at the top of data.
func NewHeadings(data []byte) *Headings { return &Headings{data: data} }

// At names the two innermost definitions around the line that starts at offset, as in
// "class Kite > def fly". It returns "" at the top level.
func (h *Headings) At(offset int32) string {
	for h.pos < int(offset) {
		end := lineEnd(h.data, h.pos)
		indent, text := dedent(h.data[h.pos:end])
		h.pos = end
		if h.leave(indent, text) && defines(text) {
			h.open = append(h.open, definition{indent, text})
		}
	}
	// Lines that are added before a closing bracket belong to what it closes.
	if indent, text := dedent(h.data[h.pos:lineEnd(h.data, h.pos)]); !bytes.HasPrefix(text, []byte("}")) {
		h.leave(indent, text)
	}
	var names []string
	for _, d := range h.open[max(0, len(h.open)-2):] {
		names = append(names, d.name())
	}
	return strings.Join(names, " > ")
}

// leave closes the definitions that a line ends. It reports whether the line's indentation means anything.
func (h *Headings) leave(indent int, text []byte) bool {
	if len(text) == 0 || text[0] == ')' || text[0] == '#' || text[0] == '*' || text[0] == '{' {
		return false
	}
	for len(h.open) > 0 && h.open[len(h.open)-1].indent >= indent {
		h.open = h.open[:len(h.open)-1]
	}
	return true
}

// defines reports whether a line opens a class, function, namespace, or a JSON or YAML member.
func defines(text []byte) bool {
	last := text[len(text)-1]
	if last == ';' || last == '.' {
		return false
	}
	n := 0
	for n < len(text) && inWord[text[n]] {
		n++
	}
	switch string(text[:n]) {
	case "class", "def", "async", "function", "constructor", "export", "declare", "interface", "namespace",
		"enum", "static", "public", "private", "protected", "func", "type", "fn", "pub", "impl":
		return last != ':' || n < len(text)-1
	case "else", "try", "except", "finally":
		return false
	}
	if text[0] == '"' {
		return last == '{' || last == '['
	}
	return last == ':' && bytes.IndexByte(text, ' ') < 0
}

func (d definition) name() string {
	text := d.text[:min(len(d.text), maxHeading)]
	if i := bytes.IndexByte(text, '('); i > len("func ") {
		text = text[:i]
	}
	return strings.ToValidUTF8(string(bytes.TrimRight(text, " {[:")), "")
}
