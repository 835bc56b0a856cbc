package markup

import (
	"bytes"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// markdown is GitHub's dialect without HTML blocks, which would hide the Markdown after a line that starts with a
// placeholder such as <name>.
var markdown = goldmark.New(
	goldmark.WithParser(parser.NewParser(
		parser.WithBlockParsers(
			util.Prioritized(parser.NewSetextHeadingParser(), 100),
			util.Prioritized(parser.NewThematicBreakParser(), 200),
			util.Prioritized(parser.NewListParser(), 300),
			util.Prioritized(parser.NewListItemParser(), 400),
			util.Prioritized(parser.NewCodeBlockParser(), 500),
			util.Prioritized(parser.NewATXHeadingParser(), 600),
			util.Prioritized(parser.NewFencedCodeBlockParser(), 700),
			util.Prioritized(parser.NewBlockquoteParser(), 800),
			util.Prioritized(commentParser{parser.NewHTMLBlockParser()}, 900),
			util.Prioritized(parser.NewParagraphParser(), 1000),
		),
		parser.WithInlineParsers(parser.DefaultInlineParsers()...),
		parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...),
	)),
	goldmark.WithExtensions(
		extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute)),
		extension.Strikethrough,
		extension.Linkify,
	),
	goldmark.WithRendererOptions(renderer.WithNodeRenderers(util.Prioritized(elementRenderer{}, 0))),
)

// A tree is parsed Markdown that is on its way to HTML or text.
type tree struct {
	root   ast.Node
	source []byte
	names  names
	// lineEnds holds the offset of each line feed, once a line has been asked for.
	lineEnds []int
}

func parse(source string, names names) *tree {
	t := &tree{source: []byte(source), names: names}
	t.root = markdown.Parser().Parse(text.NewReader(t.source))
	t.adoptHTML()
	t.expandAutoLinks()
	t.markCallouts()
	return t
}

// html renders the tree, and can be called only once.
func (t *tree) html(colour highlighter) string {
	t.demoteTitles()
	t.highlightCode(colour)
	t.wrapTables()
	var out bytes.Buffer
	// Rendering fails only when its writer does.
	_ = markdown.Renderer().Render(&out, t.source, t.root)
	return withoutMarkers(t.names.inHTML(strings.TrimSuffix(out.String(), "\n")))
}

// find returns the nodes of type N below root in document order. The caller is free to move them.
func find[N ast.Node](root ast.Node) []N {
	var found []N
	_ = ast.Walk(root, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if n, ok := node.(N); ok && entering {
			found = append(found, n)
		}
		return ast.WalkContinue, nil
	})
	return found
}

// replace puts other in node's place.
func replace(node, other ast.Node) { node.Parent().ReplaceChild(node.Parent(), node, other) }

// substitute puts other in node's place and gives it node's children.
func substitute(node, other ast.Node) {
	replace(node, other)
	for node.HasChildren() {
		other.AppendChild(other, node.FirstChild())
	}
}

func remove(node ast.Node) { node.Parent().RemoveChild(node.Parent(), node) }

// literal returns a node that shows text as it is.
func literal(text string) ast.Node {
	node := ast.NewString([]byte(text))
	node.SetRaw(true)
	return node
}

// An element is trusted HTML around its children.
type element struct {
	ast.BaseInline
	open, close string
	// separates says that the text before, inside and after the element forms separate words.
	separates bool
}

var kindElement = ast.NewNodeKind("Element")

func (*element) Kind() ast.NodeKind              { return kindElement }
func (e *element) Dump(source []byte, level int) { ast.DumpHelper(e, source, level, nil, nil) }

type elementRenderer struct{}

func (elementRenderer) RegisterFuncs(registry renderer.NodeRendererFuncRegisterer) {
	registry.Register(kindElement, func(w util.BufWriter, _ []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
		html := node.(*element).close
		if entering {
			html = node.(*element).open
		}
		_, err := w.WriteString(html)
		return ast.WalkContinue, err
	})
}
