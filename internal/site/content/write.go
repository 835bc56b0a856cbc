package content

import (
	"errors"
	"fmt"
	"html/template"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync"

	"deltadoc/internal/model"
	"deltadoc/internal/site/markup"
	"deltadoc/internal/site/output"
	"deltadoc/internal/site/route"
	"deltadoc/internal/site/theme"
)

// Home is what the content adds to the home page: index.md or, without that file, a list of the pages.
type Home struct {
	Title, Summary string
	HTML           template.HTML
	Pages          []navItem
}

// pageData is what the template "content" gets.
type pageData struct {
	Heading        string
	HTML           template.HTML
	Nav            []navItem
	Contents       []markup.Section
	Previous, Next theme.Link
}

// A writer gathers the faults of all documents, so that one build names them all.
type writer struct {
	*Content
	sink    output.Sink
	theme   *theme.Theme
	symbols func() symbols
	// builtIn holds the paths of the site's own pages that a link may name.
	builtIn map[string]bool
	faults  []error
}

// Write writes the pages, and the files that they and the release notes link to. It fails if any link is broken.
func (c *Content) Write(sink output.Sink, t *theme.Theme, packages []model.Package) (Home, error) {
	w := &writer{
		Content: c, sink: sink, theme: t, builtIn: builtInPaths(packages),
		symbols: sync.OnceValue(func() symbols { return indexSymbols(packages) }),
	}
	home := Home{Pages: navItems(c.tree, nil, "")}
	if c.home != nil {
		home = Home{Title: c.home.heading(), Summary: c.home.summary, HTML: w.render(c.home)}
	}
	for i := range c.pages {
		if err := w.writePage(i); err != nil {
			return Home{}, err
		}
	}
	w.checkNotes(packages)
	return home, errors.Join(w.faults...)
}

func builtInPaths(packages []model.Package) map[string]bool {
	paths := map[string]bool{route.Home: true, route.Search: true}
	for _, pkg := range packages {
		paths[route.Package(pkg.Name)], paths[route.Changelog(pkg.Name)], paths[route.Latest(pkg.Name)] = true, true, true
		for _, release := range pkg.History.Releases {
			paths[route.Release(pkg.Name, release.Version)] = true
		}
	}
	return paths
}

func (w *writer) writePage(i int) error {
	doc := w.pages[i]
	data := pageData{Heading: doc.heading(), HTML: w.render(doc)}
	if len(w.pages) > 1 {
		data.Nav = navItems(w.tree, doc, route.Root(doc.path))
	}
	if i > 0 {
		data.Previous = w.pages[i-1].link()
	}
	if i+1 < len(w.pages) {
		data.Next = w.pages[i+1].link()
	}
	for _, section := range doc.body.Sections[1:] {
		if section.Level <= 3 {
			data.Contents = append(data.Contents, section)
		}
	}
	return w.theme.Write(w.sink, theme.Page{
		Path: doc.path, Title: doc.title, Description: doc.summary, Template: "content", Data: data,
		Styles: []string{"markup.css", "highlight.css", "content.css"}, Scripts: []string{"content.js"},
	})
}

// checkNotes publishes what the notes on the site's releases link to. Notes on any other version wait for it.
func (w *writer) checkNotes(packages []model.Package) {
	var names []string
	for _, pkg := range packages {
		names = append(names, pkg.Name)
		for _, release := range pkg.History.Releases {
			if doc := w.notesOn(pkg.Name, release.Version); doc != nil {
				w.render(doc)
			}
		}
	}
	for _, doc := range w.notes {
		if !slices.Contains(names, doc.release.pkg) {
			w.faults = append(w.faults, fault(doc.file, 1, "these are release notes, but the site has no package %q%s",
				doc.release.pkg, suggest(doc.release.pkg, names)))
		}
	}
}

func (w *writer) render(doc *document) template.HTML {
	return template.HTML(doc.body.HTML(func(link markup.Link) string {
		address, err := w.publish(doc, link)
		if err != nil {
			w.faults = append(w.faults, fault(doc.file, link.Line, "%v", err))
		}
		return href(doc.path, address)
	}))
}

// publish checks a link, writes what it needs, and returns its address from the site's root.
func (w *writer) publish(doc *document, link markup.Link) (string, error) {
	if link.URL.Scheme == markup.SymbolScheme && !link.Image {
		address, err := w.symbols().locate(link.URL)
		if err == nil && doc.release != (release{}) {
			err = w.theme.Write(w.sink, theme.Page{
				Path: route.Forward(link.URL.String()), Title: "Reference", Template: "forward", Redirect: address,
			})
		}
		return address, err
	}
	to, err := w.locate(doc, link)
	if err != nil {
		return "", err
	}
	if to.file != "" {
		data, err := fs.ReadFile(w.folder, to.file)
		if err != nil {
			return "", err
		}
		return to.address, w.sink.Write(route.Content(to.file), data)
	}
	return to.address, w.checkBuiltIn(to)
}

// checkBuiltIn fails for a link to the site's own pages, or to release notes, if there is no such page.
func (w *writer) checkBuiltIn(to target) error {
	path := to.address[:strings.IndexAny(to.address+"?", "?#")]
	if w.builtIn[path] || !to.unchecked && !strings.HasPrefix(path, "packages/") {
		return nil
	}
	known := slices.AppendSeq(slices.Collect(maps.Keys(w.files)), maps.Keys(w.builtIn))
	for _, doc := range w.pages {
		known = append(known, doc.file)
	}
	return fmt.Errorf("the link to %q is broken%s", path, suggest(path, known))
}
