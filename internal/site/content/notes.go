package content

import (
	"html/template"
	"strings"

	"deltadoc/internal/site/markup"
	"deltadoc/internal/site/route"
)

// Notes returns the maintainer's notes on a release as HTML for the given page, or "" if there are none.
//
// A release's page is written before the symbols of later releases are known, so a link to a symbol goes through a
// page that Write adds. Write also reports the broken links.
func (c *Content) Notes(pkg, version, page string) template.HTML {
	doc := c.notesOn(pkg, version)
	if doc == nil {
		return ""
	}
	html := doc.body.HTML(func(link markup.Link) string {
		if link.URL.Scheme == markup.SymbolScheme {
			return href(page, route.Forward(link.URL.String()))
		}
		to, err := c.locate(doc, link)
		if err != nil {
			return ""
		}
		return href(page, to.address)
	})
	if heading := doc.heading(); heading != "" {
		html = "<h2>" + template.HTMLEscapeString(heading) + "</h2>\n" + html
	}
	return template.HTML(html)
}

// notesOn finds the notes whether or not their file is named with a tag's "v".
func (c *Content) notesOn(pkg, version string) *document {
	for _, name := range []string{version, "v" + version, strings.TrimPrefix(version, "v")} {
		if doc := c.byFile[notesDir+pkg+"/"+name]; doc != nil {
			placed := *doc
			placed.path = route.Release(pkg, version)
			return &placed
		}
	}
	return nil
}
