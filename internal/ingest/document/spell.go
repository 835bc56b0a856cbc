package document

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// Value spells the node as the model spells values: a string's own text, or else canonical JSON.
func (n *Node) Value() string {
	switch n.Kind {
	case String, Bool:
		return n.Text
	case Number:
		return canonicalNumber(n.Text)
	}
	return n.Canonical()
}

// Canonical returns compact JSON with sorted keys, which is equal for equal values however they were written.
func (n *Node) Canonical() string { return string(n.appendJSON(nil, "")) }

// Indented is Canonical, laid out for a reader.
func (n *Node) Indented() string { return string(n.appendJSON(nil, "\n")) }

// appendJSON writes the compact form if newline, the line break with its indentation, is empty.
func (n *Node) appendJSON(dst []byte, newline string) []byte {
	switch n.Kind {
	case Null:
		return append(dst, "null"...)
	case String:
		return appendQuoted(dst, n.Text)
	case Bool, Number:
		return append(dst, n.Value()...)
	}
	items := make([]*Node, len(n.Items))
	for i := range items {
		items[i] = &n.Items[i]
	}
	brackets, colon, inner := "[]", ":", ""
	if n.Kind == Object {
		brackets = "{}"
		slices.SortFunc(items, func(a, b *Node) int { return strings.Compare(a.Key, b.Key) })
	}
	if newline != "" {
		colon, inner = ": ", newline+"  "
	}
	dst = append(dst, brackets[0])
	for i := range items {
		if i > 0 {
			dst = append(dst, ',')
		}
		dst = append(dst, inner...)
		if n.Kind == Object {
			dst = append(appendQuoted(dst, items[i].Key), colon...)
		}
		dst = items[i].appendJSON(dst, inner)
	}
	if len(items) > 0 {
		dst = append(dst, newline...)
	}
	return append(dst, brackets[1])
}

func appendQuoted(dst []byte, text string) []byte {
	// The only error is invalid UTF-8, which is written as U+FFFD all the same.
	dst, _ = jsontext.AppendQuote(dst, text)
	return dst
}

// canonicalNumber gives 1, 1.0, 1e0 and 0x1 one spelling, and keeps every digit of a long integer.
func canonicalNumber(text string) string {
	if digits := strings.TrimPrefix(text, "-"); digits != "" && digits[0] != '0' && strings.Trim(digits, "0123456789") == "" {
		return text
	}
	if i, err := strconv.ParseInt(text, 0, 64); err == nil {
		return strconv.FormatInt(i, 10)
	}
	f, err := strconv.ParseFloat(strings.ReplaceAll(text, "_", ""), 64)
	if err != nil || math.IsInf(f, 0) || math.IsNaN(f) {
		return text
	}
	return string(jsontext.AppendFloat(nil, f, 64))
}
