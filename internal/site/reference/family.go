package reference

import (
	"cmp"
	"html/template"

	"deltadoc/internal/model"
	"deltadoc/internal/site/markup"
	"deltadoc/internal/site/output"
	"deltadoc/internal/site/route"
	"deltadoc/internal/site/theme"
)

// familyPage is the data of the template "family".
type familyPage struct {
	Kind, Name string
	// Status has the family's badges, and Notice says that it is gone.
	Status, Notice template.HTML
	// View is the default view, in an element that tells the script where the others are.
	View template.HTML
	// Background has the sections that are the same for every view.
	Background template.HTML
}

// writeFamily writes a family's page. It returns the family's entry, or nil where the page has all there is.
func (w *writer) writeFamily(sink output.Sink, t *theme.Theme, f *family) (*entry, error) {
	p := &pieces{indexes: map[string]int{}}
	e, shown := w.views(p, f)
	page := familyPage{Kind: noun(f.Kind), Name: f.Name}
	page.Status = w.html(func() { w.status(f) })
	page.Notice = w.html(func() { w.notice(f) })
	page.Background = w.html(func() {
		w.apiVersions(p, f)
		w.history(f)
		w.users(f)
	})
	e.Pieces = p.list
	if f.Kind != model.KindType && len(w.releases) == 1 && len(f.members) == 1 && !p.deferred {
		e = nil
	}
	page.View = w.html(func() { w.defaultView(f, e != nil, p, shown) })
	return e, t.Write(sink, theme.Page{
		Path: w.dir + f.path, Title: f.Name + " · " + w.Name, Description: f.summary(), Template: "family", Data: &page,
		Bundle: bundle, Crumbs: f.module.crumbs, Package: w.Name,
	})
}

// summary returns a sentence on a family that is not a type.
func (f *family) summary() string {
	if f.Kind == model.KindType {
		return ""
	}
	summary, _ := f.shown.final().Traits.Get(model.TraitSummary)
	return cmp.Or(summary.Value, markup.Summary(f.shown.final().Description))
}

// views writes every view of a family, and returns them with the one that its page holds.
func (w *writer) views(p *pieces, f *family) (e *entry, shown []int) {
	e = &entry{Path: f.path}
	logs := f.fieldLogs()
	for _, m := range f.members {
		packed := entryMember{API: m.APIVersion, Rank: preference(m)}
		for _, run := range m.Runs {
			r := entryRun{First: run.First, View: w.view(p, m, logs[m], run)}
			if run.Last+1 < len(w.releases) {
				r.End = run.Last + 1
			}
			packed.Runs = append(packed.Runs, r)
			if m == f.shown {
				shown = r.View
			}
		}
		e.Members = append(e.Members, packed)
	}
	return e, shown
}

func (w *writer) defaultView(f *family, packed bool, p *pieces, view []int) {
	w.raw(`<div id="view"`)
	if packed {
		w.raw(` data-family="`, f.path, `">`)
	} else {
		w.text(` data-api="`, f.shown.APIVersion, `">`)
	}
	for _, piece := range view {
		w.raw(p.list[piece])
	}
	w.raw("</div>")
}

func (w *writer) status(f *family) {
	w.lifetime(f.span)
	if release, ok := f.lastChanged(); ok && !w.removed(f.span) {
		w.releaseBadge("docs", "changed in", release)
	}
}

func (w *writer) notice(f *family) {
	release, ok := w.removal(f.span)
	if !ok {
		return
	}
	w.raw(`<p class="notice breaking">This `, noun(f.Kind))
	if f.successor != nil {
		w.raw(" was renamed to ")
		w.link(f.successor, route.View{}, f.successor.Name)
	} else {
		w.raw(" was removed")
	}
	w.text(" in ", w.version(release), ".")
	w.text(" The last release to have it is ", w.version(f.last), ".</p>")
}
