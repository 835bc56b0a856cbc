// Package release writes the page of a pair of releases: what was flagged, what could not be compared, the
// API changes, the files to read and the folded ones. Start at [Write].
//
// The page holds the summary. Long lists (package listing), the list of files and the diffs (package hunks)
// are in packs, which the theme's release.js loads as the reader gets to them.
package release

import (
	"bytes"
	"html/template"

	"golang.org/x/sync/errgroup"

	"deltadoc/internal/model"
	"deltadoc/internal/report"
	"deltadoc/internal/site/output"
	"deltadoc/internal/site/route"
	"deltadoc/internal/site/theme"
	"deltadoc/internal/text"
)

// Page is a pair of releases to show.
type Page struct {
	Path string
	// Package is the package's name in the site. Without one, the page stands alone and links to no reference.
	Package string
	// Report must still have its files' contents and edits.
	Report *model.Report
	// OldAPI and NewAPI let the page link the symbols that a change reaches. They may be nil.
	OldAPI, NewAPI *model.API
	// Notes are the maintainer's own.
	Notes  template.HTML
	Crumbs []theme.Link
}

var (
	styles  = []string{"markup.css", "highlight.css", "listing.css", "release.css", "diff.css"}
	scripts = []string{
		"markup.js", "lazy.js", "release-dom.js", "diff-line.js", "diff-rows.js", "diff-source.js", "diff.js",
		"release-card.js", "release-list.js", "release-tree.js", "release-files.js", "release.js",
	}
)

// Write writes the page, its packs and its JSON report.
func Write(sink output.Sink, t *theme.Theme, page Page) error {
	var group errgroup.Group
	group.Go(func() error {
		var data bytes.Buffer
		if err := report.WriteJSON(&data, page.Report); err != nil {
			return err
		}
		return sink.Write(route.Report(page.Path), data.Bytes())
	})
	group.Go(func() error {
		v, err := newView(sink, &page)
		if err != nil {
			return err
		}
		return t.Write(sink, theme.Page{
			Path: page.Path, Title: v.Title, Description: "What changed in " + v.Title + ".", Template: "release", Data: v,
			Styles: styles, Scripts: scripts, Crumbs: page.Crumbs, Package: page.Package, Wide: true,
		})
	})
	return group.Wait()
}

// First is a package's first release, which has nothing to be compared with.
type First struct {
	Path, Package string
	Info          model.ReleaseInfo
	Notes         template.HTML
	Crumbs        []theme.Link
}

// WriteFirst writes the page of a first release.
func WriteFirst(sink output.Sink, t *theme.Theme, first First) error {
	v := view{
		Title: text.Visible(first.Package + " " + first.Info.Version), Notes: first.Notes,
		New: visibleInfo(first.Info), Reference: route.Package(first.Package),
	}
	return t.Write(sink, theme.Page{
		Path: first.Path, Title: v.Title, Template: "release-first", Data: &v,
		Styles: styles, Crumbs: first.Crumbs, Package: first.Package,
	})
}
