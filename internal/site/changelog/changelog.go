// Package changelog writes what a site says of a package's releases taken together: the history with its
// chart, the changelog for any range of releases, the Atom feed and the redirect to the newest. Start at [Write].
package changelog

import (
	"html/template"

	"deltadoc/internal/model"
	"deltadoc/internal/site/output"
	"deltadoc/internal/site/route"
	"deltadoc/internal/site/theme"
	"deltadoc/internal/text"
)

// Package is a package's releases and their comparisons.
type Package struct {
	Name string
	// Releases is in order, oldest first, and is not empty.
	Releases []model.ReleaseInfo
	Pairs    []Pair
	Crumbs   []theme.Link
	// Store lets a rebuild skip the lists of earlier pairs. It may be nil.
	Store output.Store
	// ReleaseKeys identify the releases up to each one.
	ReleaseKeys []string
}

// Pair is a comparison of two of the releases. Its report needs no files.
type Pair struct {
	Report *model.Report
	// Path is that of the pair's page.
	Path string
	// Main marks the pair that gives the newer release's changelog.
	Main bool
}

// History is the part of a package's own page that this package writes.
type History struct {
	// HTML is a section, which needs the stylesheet [Style].
	HTML template.HTML
	// Feed is the path of the Atom feed, and empty if no release has a date.
	Feed string
}

// Style is the stylesheet of the history and the changelog.
const Style = "changelog.css"

// Write writes the changelog, the feed and the redirect, and returns the history.
func Write(sink output.Sink, t *theme.Theme, pkg Package) (History, error) {
	releases := newReleases(pkg)
	feed, err := writeFeed(sink, t.BaseURL(), pkg.Name, releases)
	if err != nil {
		return History{}, err
	}
	if err := writeRange(sink, t, pkg, feed); err != nil {
		return History{}, err
	}
	newest := releases[0]
	err = t.Write(sink, theme.Page{
		Path: route.Latest(pkg.Name), Title: text.Visible(pkg.Name) + " " + newest.Version, Template: "latest", Redirect: newest.Path,
	})
	if err != nil {
		return History{}, err
	}
	section, err := t.Fragment("history", newHistoryView(pkg.Name, releases, feed))
	return History{HTML: section, Feed: feed}, err
}
