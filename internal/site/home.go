package site

import (
	"slices"

	"deltadoc/internal/model"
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
	text, err := s.content.Write(sink, s.theme, histories(packages))
	if err != nil {
		return err
	}
	return s.theme.Write(sink, theme.Page{
		Path: route.Home, Description: text.Summary, Template: "home", Data: home{text, overviews},
		Styles: []string{"home.css", "markup.css", "highlight.css"},
	})
}

func (s *Site) writeSearch(sink output.Sink, packages []Package) error {
	return search.Write(sink, s.theme, histories(packages), s.content.Pages())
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

func histories(packages []Package) []model.Package {
	list := make([]model.Package, len(packages))
	for i, pkg := range packages {
		list[i] = model.Package{Name: pkg.Name, History: pkg.History}
	}
	return list
}
