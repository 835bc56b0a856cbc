// Package search writes a site's search page and the index that the theme's scripts query. Start at [Write].
//
// The index is one sorted table, cut into small packs below a root of a few kilobytes, so a query downloads a handful
// of packs however large the site is. The first character of a row's key says what the row is:
//
//	#  a hit, by its number: name, path, ID and summary
//	w  a word, or the joined words of a field's name, with its postings
//	n  the joined words of a name, or of a name's tail, with its postings
//	t  the joined words of a token without its API version, or of a module and a name, with its postings
//	>  a word or name, after its length: what a typo near the end may have meant
//	<  the same reversed, for a typo near the start
//
// Hits are numbered by package and kind, so filters and counts need only the postings.
package search

import (
	"deltadoc/internal/model"
	"deltadoc/internal/site/markup"
	"deltadoc/internal/site/output"
	"deltadoc/internal/site/route"
	"deltadoc/internal/site/theme"
)

// A Page is a content page that can be found.
type Page struct {
	Path, Title, Summary string
	Sections             []markup.Section
}

// Write writes the index and the search page.
func Write(sink output.Sink, t *theme.Theme, packages []model.Package, pages []Page) error {
	hits, groups := listHits(packages, pages)
	if err := writeTable(sink, index(hits), groups); err != nil {
		return err
	}
	return t.Write(sink, theme.Page{Path: route.Search, Title: "Search", Template: "search", Scripts: []string{"search-page.js"}})
}
