package markup

import (
	"bytes"
	"net/url"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/util"
)

// A Link is a link or image that does not lead to a web or mail address.
type Link struct {
	URL   *url.URL
	Image bool
	// Line is the place in the source, counted from 1.
	Line int
}

// SymbolScheme starts the address of a link to a symbol.
const SymbolScheme = "symbol"

// A Resolver returns the address that a link should have, or "" to leave only its text.
type Resolver func(Link) string

func isWeb(u *url.URL) bool { return (u.Scheme == "http" || u.Scheme == "https") && u.Host != "" }

func isExternal(u *url.URL) bool { return isWeb(u) || u.Scheme == "mailto" }

func (t *tree) resolveLinks(resolve Resolver) {
	for _, link := range find[*ast.Link](t.root) {
		if address := t.address(link, link.Destination, resolve); address == "" || insideLink(link) {
			substitute(link, &element{})
		} else {
			t.makeLink(link, address, link.Destination, link.Title)
		}
	}
	for _, image := range find[*ast.Image](t.root) {
		t.resolveImage(image, resolve)
	}
}

// expandAutoLinks makes ordinary links of bare addresses, and text of placeholders such as <subscription:id>.
func (t *tree) expandAutoLinks() {
	for _, auto := range find[*ast.AutoLink](t.root) {
		link := ast.NewLink()
		link.SetPos(auto.Pos())
		link.Destination = auto.URL(t.source)
		if auto.AutoLinkType == ast.AutoLinkEmail {
			link.Destination = append([]byte("mailto:"), link.Destination...)
		}
		label := string(auto.Label(t.source))
		if u, ok := t.parseURL(link.Destination); ok && isExternal(u) {
			link.AppendChild(link, literal(label))
			replace(auto, link)
		} else if bytes.HasPrefix(t.source[offset(auto):], []byte("<"+label+">")) {
			replace(auto, literal("<"+label+">"))
		} else {
			replace(auto, literal(label))
		}
	}
}

// resolveImage keeps an image that is part of the site. A remote one becomes a link, since a page asks no other host
// for anything.
func (t *tree) resolveImage(image *ast.Image, resolve Resolver) {
	address := t.address(image, image.Destination, resolve)
	u, err := url.Parse(address)
	switch {
	case address == "" || err != nil || isExternal(u) && insideLink(image):
		substitute(image, &element{})
	case isExternal(u):
		t.makeLink(image, address, image.Destination, image.Title)
	default:
		replace(image, &element{open: "<img" + attribute("src", address) + attribute("alt", t.text(image)) + ">"})
	}
}

// makeLink puts a link around node's children, in node's place. One with no text shows its destination as written.
func (t *tree) makeLink(node ast.Node, address string, destination, title []byte) {
	link := &element{open: "<a" + attribute("href", address), close: "</a>"}
	if len(title) > 0 {
		link.open += attribute("title", t.plain(string(unescape(title))))
	}
	link.open += ">"
	substitute(node, link)
	if !link.HasChildren() {
		link.AppendChild(link, literal(strings.TrimPrefix(string(destination), SymbolScheme+":")))
	}
}

func attribute(name, value string) string { return " " + name + `="` + escaper.Replace(value) + `"` }

// unescape resolves Markdown's backslash escapes and character references.
func unescape(text []byte) []byte {
	return util.ResolveEntityNames(util.ResolveNumericReferences(util.UnescapePunctuations(text)))
}

// parseURL accepts relative addresses, those of the web and of mail, and those of symbols.
func (t *tree) parseURL(destination []byte) (*url.URL, bool) {
	address := t.plain(string(unescape(destination)))
	if strings.HasPrefix(address, "//") {
		address = "https:" + address
	}
	u, err := url.Parse(string(util.URLEscape([]byte(address), false)))
	return u, err == nil && address != "" && (u.Scheme == "" || u.Scheme == SymbolScheme || isExternal(u))
}

func (t *tree) address(node ast.Node, destination []byte, resolve Resolver) string {
	u, ok := t.parseURL(destination)
	switch {
	case !ok:
		return ""
	case isExternal(u):
		return u.String()
	default:
		return resolve(Link{URL: u, Image: node.Kind() == ast.KindImage, Line: t.line(node)})
	}
}

func (t *tree) line(node ast.Node) int {
	if t.lineEnds == nil {
		t.lineEnds = []int{}
		for i, c := range t.source {
			if c == '\n' {
				t.lineEnds = append(t.lineEnds, i)
			}
		}
	}
	line, _ := slices.BinarySearch(t.lineEnds, offset(node))
	return line + 1
}

// offset returns where node starts in the source or, for a node that was not parsed from it, where its parent does.
func offset(node ast.Node) int {
	for node.Pos() < 0 && node.Parent() != nil {
		node = node.Parent()
	}
	return max(node.Pos(), 0)
}

func insideLink(node ast.Node) bool {
	for parent := node.Parent(); parent != nil; parent = parent.Parent() {
		if e, ok := parent.(*element); ok && e.close == "</a>" {
			return true
		}
	}
	return false
}
