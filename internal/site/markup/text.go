package markup

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
)

// maxSummary is the length in bytes past which a summary is cut.
const maxSummary = 160

// Text returns the prose of a description on one line, without its markup and code blocks.
func Text(description string) string {
	description = strings.TrimSpace(description)
	if description == "" || isPlain(description) {
		return description
	}
	t := parseDescription(description)
	return t.text(t.root)
}

// Prose returns text with the words of [Text], though it may keep punctuation that is markup. It is for indexing, and
// parses far fewer descriptions.
func Prose(description string) string {
	for _, hidesWords := range [...]string{"```", "~~~", "{{%", "<!--", "</", "<br", "&"} {
		if strings.Contains(description, hidesWords) {
			return Text(description)
		}
	}
	if !strings.Contains(description, "](") {
		return description
	}
	parts := strings.Split(description, "](")
	for i, part := range parts[1:] {
		parts[i+1] = part[strings.IndexByte(part, ')')+1:]
	}
	return strings.Join(parts, " ")
}

// Summary returns the first sentence of a description as text, shortened if it is long.
func Summary(description string) string {
	first, _, _ := strings.Cut(strings.TrimSpace(description), "\n\n")
	if first != "" && isPlain(first) {
		return firstSentence(first)
	}
	t := parseDescription(description)
	return t.summary()
}

// summary is the start of the first paragraph that is neither a note nor part of a list. Pulumi's stock sections
// say nothing of what a thing is.
func (t *tree) summary() string {
	for node := t.root.FirstChild(); node != nil; node = node.NextSibling() {
		if node.Kind() == ast.KindHeading && slices.Contains([]string{"Example Usage", "API Providers", "Import"}, t.text(node)) {
			break
		}
		if node.Kind() == ast.KindParagraph || node.Kind() == kindElement {
			if text := t.text(node); text != "" {
				return firstSentence(text)
			}
		}
	}
	return ""
}

func firstSentence(text string) string {
	for i := 0; i+2 < min(len(text), maxSummary); i++ {
		// A dot two places back ends an abbreviation such as "e.g.".
		if text[i] == '.' && text[i+1] == ' ' && 'A' <= text[i+2] && text[i+2] <= 'Z' && i > 2 && text[i-2] != '.' {
			return text[:i+1]
		}
	}
	if len(text) <= maxSummary {
		return text
	}
	end := strings.LastIndexByte(text[:maxSummary], ' ')
	if end < maxSummary/2 {
		for end = maxSummary; end > 0 && !utf8.RuneStart(text[end]); end-- {
		}
	}
	return text[:end] + "…"
}

// text returns the words below root, with single spaces between them.
func (t *tree) text(root ast.Node) string {
	var out []byte
	_ = ast.Walk(root, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if e, ok := node.(*element); node.Type() == ast.TypeBlock || ok && e.separates {
			out = append(out, ' ')
		} else if entering {
			out = t.appendText(out, node)
		}
		return ast.WalkContinue, nil
	})
	return strings.Join(strings.Fields(t.plain(string(out))), " ")
}

func (t *tree) appendText(dst []byte, node ast.Node) []byte {
	switch node := node.(type) {
	case *ast.String:
		dst = append(dst, node.Value...)
	case *ast.Text:
		if node.IsRaw() {
			dst = append(dst, node.Value(t.source)...)
		} else {
			dst = append(dst, unescape(node.Value(t.source))...)
		}
		if node.SoftLineBreak() || node.HardLineBreak() {
			dst = append(dst, ' ')
		}
	}
	return dst
}
