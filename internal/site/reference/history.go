package reference

import (
	"cmp"
	"slices"
	"strings"

	"deltadoc/internal/model"
	"deltadoc/internal/site/route"
	"deltadoc/internal/site/theme"
	"deltadoc/internal/summary"
)

const (
	// maxLines is the most changes that a family's history lists for one release.
	maxLines = 20
	// maxNamedVersions is the most API versions that a line names. More are counted.
	maxNamedVersions = 3
)

// line is a change with the API versions that share it.
type line struct {
	event
	apiVersions []string
}

// history writes what each release did to a family, newest first.
func (w *writer) history(f *family) {
	byRelease := map[int][]event{}
	for _, e := range f.events {
		byRelease[e.release] = append(byRelease[e.release], e)
	}
	removal, removed := w.removal(f.span)
	if len(f.events) == 0 && !removed && !w.added(f.span) && (f.Kind == model.KindType || len(w.releases) == 1) {
		return
	}
	w.open("history", "History")
	w.raw(`<dl class="log">`)
	for release := len(w.releases) - 1; release >= f.first; release-- {
		events := byRelease[release]
		var remark string
		switch {
		case len(events) > 0:
		case release == f.first && w.added(f.span):
			remark = "First appears."
		case release == f.first && f.Kind != model.KindType:
			remark = "Present in the oldest release that was read."
		case removed && release == removal:
			remark = "No longer present."
		default:
			continue
		}
		w.raw(`<dt><a href="`, w.up, w.releases[release], `">`)
		w.text("", w.version(release), "</a>")
		if day := theme.Day(w.History.Releases[release].Date); day != "" {
			w.text(` <span class="muted">`, day, "</span>")
		}
		w.raw("</dt><dd>", remark)
		w.lines(f, events)
		w.raw("</dd>")
	}
	w.raw("</dl>")
	w.close()
}

// lines writes one release's events, worst first.
func (w *writer) lines(f *family, events []event) {
	if len(events) == 0 {
		return
	}
	lines := merge(events)
	w.raw(`<ul class="changes">`)
	for _, l := range lines[:min(len(lines), maxLines)] {
		w.raw("<li>")
		w.change(f, l.Change, l.subject, w.viewOf(l.event))
		if len(l.apiVersions) > maxNamedVersions {
			w.raw(` <span class="muted">in `, summary.Count(len(l.apiVersions), "API version"), "</span>")
		} else if len(f.members) > 1 && l.subject != nil {
			w.text(` <span class="muted">in `, strings.Join(l.apiVersions, ", "), "</span>")
		}
		w.raw("</li>")
	}
	if more := len(lines) - maxLines; more > 0 {
		w.raw(`<li><a href="`, w.up, w.releases[events[0].release], `">`, summary.Count(more, "more change"), " on the release's page</a></li>")
	}
	w.raw("</ul>")
}

// viewOf returns a view that has an event's subject.
func (w *writer) viewOf(e event) route.View {
	if e.subject == nil {
		return route.View{}
	}
	return route.View{Release: w.version(min(e.release, e.subject.last))}
}

// merge makes one line of a change that several API versions share.
func merge(events []event) []line {
	type key struct {
		family  *family
		message string
	}
	var lines []line
	seen := map[key]int{}
	for _, e := range events {
		k := key{message: e.Message}
		if e.subject != nil {
			k.family = e.subject.family
		}
		i, ok := seen[k]
		if !ok {
			i, seen[k] = len(lines), len(lines)
			lines = append(lines, line{event: e})
		}
		if api := apiLabel(e.APIVersion); !slices.Contains(lines[i].apiVersions, api) {
			lines[i].apiVersions = append(lines[i].apiVersions, api)
		}
	}
	return lines
}

func apiLabel(apiVersion string) string { return cmp.Or(apiVersion, "default") }

// change writes a change on f's page. One to another family, such as a type that f uses, links there.
func (w *writer) change(f *family, c *model.Change, subject *member, view route.View) {
	w.badge(string(c.Severity), string(c.Severity))
	w.raw(" <span>")
	if subject != nil && subject.family != f {
		view.APIVersion, view.Field = subject.APIVersion, c.Field
		w.link(subject.family, view, subject.family.Name)
		w.raw(": ")
	}
	w.text("", c.Message, "</span>")
}
