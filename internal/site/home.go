package site

import (
	"slices"

	"deltadoc/internal/site/content"
	"deltadoc/internal/site/output"
	"deltadoc/internal/site/route"
	"deltadoc/internal/site/search"
	"deltadoc/internal/site/theme"
)

// home is the data of the template "home".
type home struct {
	content.Home
	Packages []*overview
}

// writeContent writes the pages of the content folder and the home page.
func (s *Site) writeContent(sink output.Sink, packages []Package, overviews []*overview) error {
	var linkable []content.Package
	for _, pkg := range packages {
		linkable = append(linkable, content.Package{Name: pkg.Name, History: pkg.History})
	}
	text, err := s.content.Write(sink, s.theme, linkable)
	if err != nil {
		return err
	}
	return s.theme.Write(sink, theme.Page{
		Path: route.Home, Description: text.Summary, Template: "home", Data: home{text, overviews},
		Styles: []string{"home.css", "markup.css", "highlight.css"},
	})
}

func (s *Site) writeSearch(sink output.Sink, packages []Package) error {
	var searchable []search.Package
	for _, pkg := range packages {
		searchable = append(searchable, search.Package{Name: pkg.Name, History: pkg.History})
	}
	return search.Write(sink, s.theme, searchable, s.content.Pages())
}

// writeSitemap adds the pages of pairs to the given ones, since a build may have replayed them from its cache.
func (s *Site) writeSitemap(sink output.Sink, packages []Package, pages []string) error {
	pages = slices.DeleteFunc(pages, route.IsRedirect)
	for _, pkg := range packages {
		for _, pair := range pkg.Pairs {
			pages = append(pages, pair.path())
		}
	}
	return content.WriteSitemap(sink, s.theme, pages)
}
