package reference

import (
	"slices"

	"deltadoc/internal/model"
	"deltadoc/internal/site/route"
	"deltadoc/internal/summary"
)

// maxStepLines bounds the changes between API versions that a page holds. Those of older versions load when opened.
const maxStepLines = 80

// apiVersions lists a family's API versions, newest first, each with what it changes. The script adds the matrix.
func (w *writer) apiVersions(p *pieces, f *family) {
	if len(f.members) < 2 || f.Kind == model.KindType {
		return
	}
	w.open("api-versions", "API versions")
	w.raw(`<dl class="log">`)
	room := maxStepLines
	for _, m := range slices.Backward(f.members) {
		if m.APIVersion == "" {
			continue
		}
		w.text(`<dt><a href="`, route.View{APIVersion: m.APIVersion}.Query(), `">`)
		w.text("", m.APIVersion, "</a>")
		if m.span != f.span {
			w.lifetime(m.span)
		}
		w.raw("</dt><dd>")
		room -= len(m.Step)
		w.step(p, m, room >= 0)
		w.raw("</dd>")
	}
	w.raw("</dl>")
	w.close()
}

// apiVersionCount is the number of API versions that a family had last, not counting its default module.
func (f *family) apiVersionCount() int {
	n := 0
	for _, m := range f.members {
		if m.APIVersion != "" && m.last == f.last {
			n++
		}
	}
	return n
}

func (w *writer) step(p *pieces, m *member, inline bool) {
	switch {
	case m.StepFrom == "":
		w.raw(`<span class="muted">No earlier API version to compare with.</span>`)
		return
	case len(m.Step) == 0:
		w.text(`<span class="muted">No change from `, m.StepFrom, ".</span>")
		return
	}
	list := w.capture(func() { w.stepChanges(m) })
	w.raw("<details")
	if !inline {
		w.raw(` data-piece="`, p.lazy(list), `"`)
		list = ""
	}
	w.raw("><summary>", summary.Count(len(m.Step), "change"))
	w.text(" from ", m.StepFrom, "")
	counts := map[model.Severity]int{}
	for _, c := range m.Step {
		counts[c.Severity]++
	}
	for _, severity := range model.Severities {
		if n := counts[severity]; n > 0 {
			w.badge(string(severity), summary.Number(n)+" "+string(severity))
		}
	}
	w.raw("</summary>", list, "</details>")
}

func (w *writer) stepChanges(m *member) {
	w.raw(`<ul class="changes">`)
	for _, c := range m.Step {
		w.raw("<li>")
		w.change(m.family, c, w.members[model.Key{Kind: c.Kind, ID: c.Symbol}], route.View{})
		w.raw("</li>")
	}
	w.raw("</ul>")
}
