package reference

import (
	"slices"

	"deltadoc/internal/model"
	"deltadoc/internal/summary"
)

// maxListed is the most resources, functions and operations that a package's page lists by name, unless
// they are all in one module.
const maxListed = 100

func (x *index) overview() Overview {
	w := &writer{index: x}
	modules := x.root.children
	if len(x.root.families) > 0 {
		top := *x.root
		top.children = nil
		modules = append([]*module{&top}, modules...)
	}
	return Overview{Counts: x.counts(x.families), Modules: w.html(func() {
		if len(x.headline(x.families)) <= maxListed || len(x.root.all()) == 1 {
			w.everything()
		} else {
			w.moduleTree(modules)
		}
	})}
}

// headline returns the families that a reader looks for first: those that are present and are not types.
func (x *index) headline(families []*family) []*family {
	return slices.DeleteFunc(slices.Clone(families), func(f *family) bool { return f.Kind == model.KindType || x.removed(f.span) })
}

// counts says how many of the families of each kind are present.
func (x *index) counts(families []*family) []string {
	present := map[model.Kind]int{}
	for _, f := range families {
		if !x.removed(f.span) {
			present[f.Kind]++
		}
	}
	var counts []string
	for _, kind := range kinds {
		if n := present[kind.Kind]; n > 0 && kind.Kind != model.KindConfig {
			counts = append(counts, summary.Count(n, noun(kind.Kind)))
		}
	}
	return counts
}

// moduleTree writes modules and those below them, each with the number of its headline families.
func (w *writer) moduleTree(modules []*module) {
	w.raw(`<ul class="modules">`)
	for _, m := range modules {
		w.raw("<li>")
		w.moduleLink(m, m.name)
		if n := len(w.headline(m.families)); n > 0 {
			w.raw(" <small>", summary.Number(n), "</small>")
		} else if len(m.families) > 0 && !slices.ContainsFunc(m.families, func(f *family) bool { return !w.removed(f.span) }) {
			w.raw(" <small>removed</small>")
		}
		if len(m.children) > 0 {
			w.moduleTree(m.children)
		}
		w.raw("</li>")
	}
	w.raw("</ul>")
}

// everything writes the tree of a package that is small enough to show its families too.
func (w *writer) everything() {
	for _, m := range w.root.all() {
		if len(m.families) == 0 {
			continue
		}
		w.raw(`<h3 class="module">`)
		w.moduleLink(m, m.title())
		w.raw("</h3>")
		if families := w.headline(m.families); len(families) > 0 {
			w.summaries(families)
		}
	}
}

func (w *writer) moduleLink(m *module, label string) {
	w.raw(`<a href="`, w.up, m.path, `">`)
	w.text("", label, "</a>")
}
