package markup

import (
	"bytes"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"golang.org/x/net/html"
)

// A tagRule says how a known HTML element may be used.
type tagRule struct {
	void, block bool
	// within lists the elements that it must lie directly inside, if any.
	within []string
}

var knownTags = map[string]tagRule{
	"a": {}, "b": {}, "strong": {}, "i": {}, "em": {}, "code": {}, "kbd": {}, "sub": {}, "sup": {},
	"br":    {void: true},
	"p":     {block: true},
	"ul":    {block: true},
	"ol":    {block: true},
	"li":    {block: true, within: []string{"ul", "ol"}},
	"table": {block: true},
	"thead": {block: true, within: []string{"table"}},
	"tbody": {block: true, within: []string{"table"}},
	"tr":    {block: true, within: []string{"table", "thead", "tbody"}},
	"th":    {block: true, within: []string{"tr"}},
	"td":    {block: true, within: []string{"tr"}},
}

// An openTag is a start tag that waits for its end tag.
type openTag struct {
	node  ast.Node
	token html.Token
}

// adoptHTML keeps the known tags that are properly paired, drops comments, and shows every other tag as text. A lone
// <code> or <table> is far more often a placeholder than a mistake.
func (t *tree) adoptHTML() {
	open := map[ast.Node][]openTag{} // by parent
	for _, raw := range find[*ast.RawHTML](t.root) {
		parent := raw.Parent()
		source := string(raw.Segments.Value(t.source))
		node := literal(source)
		replace(raw, node)

		tokenizer := html.NewTokenizer(strings.NewReader(source))
		tokenizer.Next()
		token := tokenizer.Token()
		rule, known := knownTags[token.Data]
		stack := open[parent]
		switch {
		case strings.HasPrefix(source, "<!--"):
			remove(node)
		case !known || token.Type == html.CommentToken || token.Type == html.DoctypeToken:
		case rule.void:
			replace(node, &element{open: "<" + token.Data + ">", separates: true})
		case token.Type == html.StartTagToken && (rule.within == nil || slices.Contains(rule.within, innermost(stack))):
			open[parent] = append(stack, openTag{node, token})
		case token.Type == html.EndTagToken && token.Data == innermost(stack):
			enclose(stack[len(stack)-1], node, rule)
			open[parent] = stack[:len(stack)-1]
		}
	}
	for _, paragraph := range find[*ast.Paragraph](t.root) {
		if holdsBlock(paragraph) {
			substitute(paragraph, &element{open: "<div>", close: "</div>\n", separates: true})
		}
	}
	for _, comment := range find[*ast.HTMLBlock](t.root) {
		t.dropComment(comment)
	}
}

func innermost(stack []openTag) string {
	if len(stack) == 0 {
		return ""
	}
	return stack[len(stack)-1].token.Data
}

// enclose turns a pair of tags, and the nodes between them, into one node.
func enclose(start openTag, end ast.Node, rule tagRule) {
	tag := start.token.Data
	var node ast.Node = &element{open: "<" + tag + ">", close: "</" + tag + ">", separates: rule.block}
	if tag == "a" {
		link := ast.NewLink()
		if i := slices.IndexFunc(start.token.Attr, func(a html.Attribute) bool { return a.Key == "href" }); i >= 0 {
			link.Destination = []byte(start.token.Attr[i].Val)
		}
		node = link
	}
	for start.node.NextSibling() != end {
		node.AppendChild(node, start.node.NextSibling())
	}
	replace(start.node, node)
	remove(end)
}

// holdsBlock reports whether a paragraph holds an element that a <p> may not.
func holdsBlock(paragraph ast.Node) bool {
	return slices.ContainsFunc(find[*element](paragraph), func(e *element) bool { return e.separates && e.close != "" })
}

// dropComment removes a comment that starts a line, but not what follows it on its last line.
func (t *tree) dropComment(block *ast.HTMLBlock) {
	source := string(block.Lines().Value(t.source))
	if block.HasClosure() {
		source += string(block.ClosureLine.Value(t.source))
	}
	if _, rest, closed := strings.Cut(source, "-->"); closed {
		source = rest
	}
	if source = strings.TrimSpace(source); source == "" {
		remove(block)
		return
	}
	paragraph := &element{open: "<p>", close: "</p>\n", separates: true}
	paragraph.AppendChild(paragraph, literal(source))
	replace(block, paragraph)
}

// commentParser parses only those HTML blocks that are comments. One that has text after it on its first line is left
// to the inline parser.
type commentParser struct{ parser.BlockParser }

func (p commentParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	line, _ := reader.PeekLine()
	_, rest, _ := bytes.Cut(line, []byte("-->"))
	if !bytes.HasPrefix(bytes.TrimSpace(line), []byte("<!--")) || len(bytes.TrimSpace(rest)) > 0 {
		return nil, parser.NoChildren
	}
	return p.BlockParser.Open(parent, reader, pc)
}
