// Package reference writes a package's reference: a page per family and a page per module. Start at [Write].
//
// A family's page holds one view of it: its default API version as it last was, with named types as
// links. Every view, of every release and API version, is also stored in a pack as pieces of HTML, each
// distinct piece once per family. The page's script swaps views, opens a named type in place from that
// type's own pieces, and compares views row by row. So the output grows with the number of distinct
// shapes, however deep or cyclic the types are, and nothing is rendered twice by different code.
package reference

import (
	"html/template"

	"deltadoc/internal/model"
	"deltadoc/internal/parallel"
	"deltadoc/internal/site/markup"
	"deltadoc/internal/site/output"
	"deltadoc/internal/site/theme"
)

// bundle names the joined assets of a family's page.
const bundle = "family"

var (
	// Styles are the style sheets of the reference's markup.
	Styles  = []string{"markup.css", "highlight.css", "reference.css"}
	scripts = []string{
		"markup.js", "reference-ui.js", "reference-data.js", "reference-tree.js", "reference-rows.js",
		"reference-matrix.js", "reference-compare.js", "reference.js",
	}
)

// Package is what a reference is made from.
type Package struct {
	Name    string
	History *model.History
	// Changelog has the report that gives each release's changes and badges.
	Changelog []*model.Report
	Markup    *markup.Renderer
	// Store lets a rebuild skip the families that no new release has touched. It may be nil.
	Store output.Store
	// Key identifies the theme and the settings of Markup, and each of ReleaseKeys the releases up to one.
	Key         string
	ReleaseKeys []string
}

// Overview is the reference's part of a package's page. Its links work from that page.
type Overview struct {
	// Counts has the size of the newest release, by kind.
	Counts []string
	// Modules is the module tree. It is empty for a package with no API.
	Modules template.HTML
}

// Write writes a package's reference.
func Write(sink output.Sink, t *theme.Theme, pkg Package) (Overview, error) {
	x := newIndex(pkg)
	if len(x.families) == 0 {
		return Overview{}, nil
	}
	if err := t.WriteBundle(sink, bundle, Styles, scripts); err != nil {
		return Overview{}, err
	}
	x.addEvents()
	x.addUsers()

	batches := batchesOf(x.families)
	shelves := make([][]shelf, len(batches))
	err := parallel.For(len(batches), func(i int) (err error) {
		shelves[i], err = output.Reuse(sink, x.Store, x.batchKey(batches[i]), func(sink output.Sink) ([]shelf, error) {
			return x.writeBatch(sink, t, batches[i])
		})
		return err
	})
	if err != nil {
		return Overview{}, err
	}
	if err := x.writeCatalog(sink, shelves); err != nil {
		return Overview{}, err
	}
	modules := x.root.all()
	if err := parallel.For(len(modules), func(i int) error { return x.writeModule(sink, t, modules[i]) }); err != nil {
		return Overview{}, err
	}
	return x.overview(), nil
}
