package markup

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"

	"deltadoc/internal/site/highlight"
)

// A Page is a parsed content page.
type Page struct {
	// Title is the text of the top-level heading that opens the page, if one does. It is not part of the HTML.
	Title   string
	Summary string
	// Sections starts with the text before the first heading, at level 0.
	Sections []Section

	source string
	id     func(anchor string) string
}

// A Section is a heading and the text up to the next one.
type Section struct {
	Level   int
	Heading string
	// Anchor is what a link in Markdown calls the heading, as on GitHub, and ID is its ID in the HTML.
	Anchor, ID string
	// Text includes the code blocks.
	Text string
}

// ParsePage reads the outline and text of a page whose lines end in line feeds. The function id gives the ID for a heading's anchor, so that the
// caller can keep those that the HTML around the page uses.
func ParsePage(source string, id func(anchor string) string) *Page {
	page, _ := parsePage(source, id)
	return page
}

// HTML renders the page.
func (p *Page) HTML(resolve Resolver) string {
	_, t := parsePage(p.source, p.id)
	t.resolveLinks(resolve)
	return t.html(highlight.Code)
}

func parsePage(source string, id func(string) string) (*Page, *tree) {
	t := parse(source, nil)
	page := &Page{Summary: t.summary(), Sections: []Section{{}}, source: source, id: id}
	if first, ok := t.root.FirstChild().(*ast.Heading); ok && first.Level == 1 {
		page.Title = t.text(first)
		remove(first)
	}
	taken := anchors{}
	if page.Title != "" {
		page.Sections[0].Anchor = taken.add(page.Title)
	}
	texts := [][]string{nil}
	for node := t.root.FirstChild(); node != nil; node = node.NextSibling() {
		if heading, ok := node.(*ast.Heading); ok {
			section := Section{Level: max(heading.Level, 2), Heading: t.text(heading)}
			section.Anchor = taken.add(section.Heading)
			section.ID = id(section.Anchor)
			heading.SetAttributeString("id", section.ID)
			page.Sections, texts = append(page.Sections, section), append(texts, nil)
			continue
		}
		last := &texts[len(texts)-1]
		*last = append(*last, t.text(node))
		for _, fence := range find[*ast.FencedCodeBlock](node) {
			*last = append(*last, string(fence.Lines().Value(t.source)))
		}
	}
	for i := range page.Sections {
		page.Sections[i].Text = strings.Join(strings.Fields(strings.Join(texts[i], " ")), " ")
	}
	return page, t
}

// anchors counts the uses of each anchor on a page.
type anchors map[string]int

func (taken anchors) add(heading string) string {
	base := anchor(heading)
	id := base
	for taken[id] > 0 {
		id = base + "-" + strconv.Itoa(taken[base])
		if taken[id] > 0 {
			taken[base]++
		}
	}
	taken[id]++
	return id
}

// anchor returns the anchor of the first heading with the given text.
func anchor(heading string) string {
	id := strings.Map(func(r rune) rune {
		switch {
		case r == ' ':
			return '-'
		case r == '-' || r == '_' || unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark):
			return unicode.ToLower(r)
		default:
			return -1
		}
	}, heading)
	if id == "" {
		return "section"
	}
	return id
}
