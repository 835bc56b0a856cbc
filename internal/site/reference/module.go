package reference

import (
	"cmp"
	"html/template"
	"slices"
	"strings"

	"deltadoc/internal/model"
	"deltadoc/internal/site/output"
	"deltadoc/internal/site/route"
	"deltadoc/internal/site/theme"
	"deltadoc/internal/summary"
)

// module is a node of the module tree. The root has no name, and holds the families that have no module.
type module struct {
	// name is the last level of id.
	id, name string
	// path leads from the package's folder to the module's page.
	path string
	// crumbs lead from the package to the module, both included.
	crumbs   []theme.Link
	children []*module
	// families is sorted by name.
	families []*family
}

// topLevel is the title of the root module.
const topLevel = "Top level"

func (x *index) newModules() *module {
	root := &module{name: topLevel, path: x.local(route.Module(x.Name, "")), crumbs: []theme.Link{{Title: x.Name, Path: route.Package(x.Name)}}}
	modules := map[string]*module{"": root}
	var find func(id string) *module
	find = func(id string) *module {
		if modules[id] == nil {
			cut := strings.LastIndex(id, "/")
			parent, page := find(id[:max(cut, 0)]), route.Module(x.Name, id)
			m := &module{id: id, name: cmp.Or(id[cut+1:], id), path: x.local(page)}
			m.crumbs = append(slices.Clip(parent.crumbs), theme.Link{Title: m.name, Path: page})
			modules[id], parent.children = m, append(parent.children, m)
		}
		return modules[id]
	}
	for _, f := range x.families {
		f.module = find(f.Module)
		f.module.families = append(f.module.families, f)
	}
	for _, m := range modules {
		slices.SortFunc(m.families, byName)
		slices.SortFunc(m.children, func(a, b *module) int {
			return cmp.Or(strings.Compare(strings.ToLower(a.id), strings.ToLower(b.id)), strings.Compare(a.id, b.id))
		})
	}
	return root
}

func (m *module) title() string { return cmp.Or(m.id, m.name) }

// all lists the modules at and below m that have a page.
func (m *module) all() []*module {
	var modules []*module
	if m.id != "" || len(m.families) > 0 {
		modules = append(modules, m)
	}
	for _, child := range m.children {
		modules = append(modules, child.all()...)
	}
	return modules
}

// modulePage is the data of the template "module".
type modulePage struct {
	Name   string
	Counts []string
	// Sections has a section for the modules below, and one for each kind of family.
	Sections template.HTML
}

func (x *index) writeModule(sink output.Sink, t *theme.Theme, m *module) error {
	w := x.writer()
	page := modulePage{Name: m.title(), Counts: x.counts(m.families)}
	page.Sections = w.html(func() {
		if m.id != "" && len(m.children) > 0 {
			w.open("modules", "Modules")
			w.moduleTree(m.children)
			w.close()
		}
		w.listing(m)
	})
	return t.Write(sink, theme.Page{
		Path: x.dir + m.path, Title: page.Name + " · " + x.Name, Template: "module", Data: page,
		Styles: Styles, Crumbs: m.crumbs[:max(1, len(m.crumbs)-1)], Package: x.Name,
	})
}

// listing writes a module's families by kind, those that are gone last.
func (w *writer) listing(m *module) {
	var present, gone []*family
	for _, f := range m.families {
		if w.removed(f.span) {
			gone = append(gone, f)
		} else {
			present = append(present, f)
		}
	}
	for _, kind := range kinds {
		families := ofKind(present, kind.Kind)
		if len(families) == 0 {
			continue
		}
		w.open(string(kind.Kind)+"s", kind.heading)
		if kind.Kind == model.KindType {
			w.names(families, m)
		} else {
			w.summaries(families)
		}
		w.close()
	}
	if len(gone) > 0 {
		w.open("removed", "Removed")
		w.names(gone, m)
		w.close()
	}
}

func ofKind(families []*family, kind model.Kind) []*family {
	var found []*family
	for _, f := range families {
		if f.Kind == kind {
			found = append(found, f)
		}
	}
	return found
}

func mixedKinds(families []*family) bool {
	return slices.ContainsFunc(families, func(f *family) bool { return f.Kind != families[0].Kind })
}

// summaries lists families with a sentence on each.
func (w *writer) summaries(families []*family) {
	mixed := mixedKinds(families)
	w.raw(`<dl class="summaries">`)
	for _, f := range families {
		w.raw("<dt>")
		w.link(f, route.View{}, f.Name)
		if mixed && f.Kind != model.KindResource {
			w.raw(" <small>", noun(f.Kind), "</small>")
		}
		w.raw("</dt><dd>")
		if f.Kind == model.KindOperation && f.ID != f.Name {
			w.text("<code>", f.ID, "</code> ")
		}
		if sentence := f.summary(); sentence != f.Name {
			w.text("", sentence, "")
		}
		if n := f.apiVersionCount(); n > 1 {
			w.badge("", summary.Count(n, "API version"))
		}
		if f.shown.final().Deprecated != "" {
			w.badge("caution", "deprecated")
		}
		w.lifetime(f.span)
		w.raw("</dd>")
	}
	w.raw("</dl>")
}

// names lists families in columns. It says the module of one that is not at home, and the kind where kinds are mixed.
func (w *writer) names(families []*family, home *module) {
	mixed := mixedKinds(families)
	w.raw(`<ul class="names">`)
	for _, f := range families {
		w.raw("<li>")
		w.link(f, route.View{}, f.Name)
		if f.module != home && f.Module != "" {
			w.text(" <small>", f.Module, "</small>")
		}
		if mixed && f.Kind != model.KindType {
			w.raw(" <small>", noun(f.Kind), "</small>")
		}
		if release, ok := w.removal(f.span); ok {
			w.releaseBadge("breaking", "removed in", release)
		}
		w.raw("</li>")
	}
	w.raw("</ul>")
}
