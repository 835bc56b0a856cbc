package markup

import (
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	east "github.com/yuin/goldmark/extension/ast"
)

// A highlighter appends code as HTML.
type highlighter func(dst []byte, language, code string) []byte

// highlightCode turns each code block into its HTML. Whatever scrolls sideways can be focused, for keyboard users.
func (t *tree) highlightCode(colour highlighter) {
	for _, fence := range find[*ast.FencedCodeBlock](t.root) {
		t.replaceCode(fence, string(fence.Language(t.source)), colour)
	}
	for _, block := range find[*ast.CodeBlock](t.root) {
		t.replaceCode(block, "", colour)
	}
}

func (t *tree) replaceCode(block ast.Node, language string, colour highlighter) {
	code := t.plain(string(block.Lines().Value(t.source)))
	html := colour([]byte(`<pre tabindex="0"><code>`), language, strings.TrimRight(code, "\n"))
	replace(block, &element{open: string(html), close: "</code></pre>\n"})
}

// plain returns text with no marker left in it.
func (t *tree) plain(text string) string { return withoutMarkers(t.names.inText(text)) }

func (t *tree) wrapTables() {
	for _, table := range find[*east.Table](t.root) {
		wrap(table, &element{open: `<div class="scroll" tabindex="0">`, close: "</div>\n"})
	}
}

func wrap(node, outer ast.Node) {
	replace(node, outer)
	outer.AppendChild(outer, node)
}

// demoteTitles leaves the top level of heading to the page's own title.
func (t *tree) demoteTitles() {
	for _, heading := range find[*ast.Heading](t.root) {
		heading.Level = max(heading.Level, 2)
	}
}

var (
	// GitHub's alerts open a quotation.
	alertLabel = regexp.MustCompile(`^\[!(NOTE|TIP|IMPORTANT|WARNING|CAUTION)\]`)
	// Terraform's callouts open a paragraph.
	calloutClasses = map[string]string{"-> ": "callout", "~> ": "callout warning", "!> ": "callout warning"}
)

func (t *tree) markCallouts() {
	for _, paragraph := range find[*ast.Paragraph](t.root) {
		first := paragraph.Lines().At(0)
		line := first.Value(t.source)
		if class, ok := calloutClasses[string(line[:min(3, len(line))])]; ok {
			trimStart(paragraph, first.Start+3)
			quote := ast.NewBlockquote()
			quote.SetAttributeString("class", class)
			wrap(paragraph, quote)
		} else if quote := paragraph.Parent(); quote.Kind() == ast.KindBlockquote && quote.FirstChild() == paragraph {
			if match := alertLabel.FindSubmatch(line); match != nil {
				trimStart(paragraph, first.Start+len(match[0]))
				labelAlert(paragraph, string(match[1]))
			}
		}
	}
}

func labelAlert(paragraph ast.Node, kind string) {
	class := "callout"
	if kind == "WARNING" || kind == "CAUTION" {
		class = "callout warning"
	}
	paragraph.Parent().SetAttributeString("class", class)
	label := &element{open: "<strong>", close: "</strong>"}
	label.AppendChild(label, literal(kind[:1]+strings.ToLower(kind[1:])+":"))
	paragraph.InsertBefore(paragraph, paragraph.FirstChild(), label)
}

// trimStart cuts a paragraph's text up to the given offset in the source.
func trimStart(paragraph ast.Node, offset int) {
	for node := paragraph.FirstChild(); node != nil; node = node.NextSibling() {
		text, ok := node.(*ast.Text)
		if !ok || text.Segment.Start >= offset {
			return
		}
		text.Segment.Start = min(offset, text.Segment.Stop)
	}
}
