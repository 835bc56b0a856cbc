package sdk

import (
	"bytes"
	"strings"

	"deltadoc/internal/ingest/pulumi/shape"
	"deltadoc/internal/model"
	"deltadoc/internal/syntax"
)

// End returns the index of the first EOF token.
func (c *Code) End() int { return len(c.Tokens) - Lookahead }

// Text returns the bytes of token i.
func (c *Code) Text(i int) []byte { return c.Src[c.Tokens[i].Start:c.Tokens[i].End] }

// Span returns the bytes that the tokens [from, to) take up.
func (c *Code) Span(from, to int) model.Span {
	return model.Span{Start: c.Tokens[from].Start, End: c.Tokens[max(from, to-1)].End}
}

// Between returns the source of the tokens [from, to).
func (c *Code) Between(from, to int) []byte {
	span := c.Span(from, to)
	return c.Src[span.Start:span.End]
}

// Excerpt returns the start of the tokens [from, to) on one line, for a message.
func (c *Code) Excerpt(from, to int) string {
	text := c.Between(from, to)
	return strings.ToValidUTF8(strings.Join(strings.Fields(string(text[:min(len(text), 80)])), " "), "")
}

// Byte returns the one-character operator or bracket at i, or 0.
func (c *Code) Byte(i int) byte { return c.Tokens[i].Byte }

// Kind returns the kind of token i.
func (c *Code) Kind(i int) syntax.Kind { return c.Tokens[i].Kind }

// Is reports whether token i is spelled text.
func (c *Code) Is(i int, text string) bool { return string(c.Text(i)) == text }

// Match reports whether the tokens from i on are spelled as given. An empty text matches any token.
func (c *Code) Match(i int, texts ...string) bool {
	if i+len(texts) > c.End() {
		return false
	}
	for j, text := range texts {
		if text != "" && !c.Is(i+j, text) {
			return false
		}
	}
	return true
}

// Skip returns the index after token i or, if that opens a bracket, after its closing one.
func (c *Code) Skip(i int) int {
	switch t := &c.Tokens[i]; t.Byte {
	case '(', '[', '{':
		return int(t.Link) + 1
	}
	return i + 1
}

// Until returns the index of the first of the stop characters in [from, to) outside brackets, or to.
func (c *Code) Until(from, to int, stops string) int {
	for i := from; i < to; i = c.Skip(i) {
		if b := c.Byte(i); b != 0 && strings.IndexByte(stops, b) >= 0 {
			return i
		}
	}
	return to
}

// Dotted returns the index after the dotted name at i.
func (c *Code) Dotted(i int) int {
	if c.Kind(i) != syntax.Name {
		return i
	}
	for c.Byte(i+1) == '.' && c.Kind(i+2) == syntax.Name {
		i += 2
	}
	return i + 1
}

// Value returns the content of the string at i, or the name there. The result may point into the source.
func (c *Code) Value(i int) []byte {
	text := c.Text(i)
	if c.Kind(i) != syntax.String {
		return text
	}
	if (text[0] == '"' || text[0] == '\'') && bytes.IndexByte(text, '\\') < 0 {
		quote := 1
		if len(text) >= 6 && text[1] == text[0] {
			quote = 3
		}
		return text[quote : len(text)-quote]
	}
	if value, ok := syntax.Unquote(c.language, text); ok {
		return []byte(value)
	}
	// Older generators copy a description's backslashes as they are.
	return bytes.Trim(text, `"'`)
}

// Name returns [Code.Value] as a string of its own.
func (c *Code) Name(i int) string { return c.Intern(c.Value(i)) }

// Literal reads the string, number or boolean at i. It returns its value as the model spells it, its
// type and the index after it, or a nil type.
func (c *Code) Literal(i int) (value string, t *model.Type, next int) {
	switch {
	case c.Kind(i) == syntax.String:
		return c.Name(i), shape.String, i + 1
	case c.Kind(i) == syntax.Number:
		return shape.Numeral(c.Name(i)), shape.Number, i + 1
	case c.Byte(i) == '-' && c.Kind(i+1) == syntax.Number:
		return "-" + shape.Numeral(c.Name(i+1)), shape.Number, i + 2
	case c.Is(i, "true"), c.Is(i, "True"):
		return "true", shape.Boolean, i + 1
	case c.Is(i, "false"), c.Is(i, "False"):
		return "false", shape.Boolean, i + 1
	}
	return "", nil, i
}
