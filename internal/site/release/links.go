package release

import (
	"cmp"

	"deltadoc/internal/model"
	"deltadoc/internal/site/release/hunks"
	"deltadoc/internal/site/release/listing"
	"deltadoc/internal/site/route"
	"deltadoc/internal/text"
)

// links leads from the summary to the reference and the diffs, and gathers the remarks that lead back.
type links struct {
	page *Page
	root string
	// byOldPath and byNewPath hold the files that differ.
	byOldPath, byNewPath map[string]*model.FileChange
	remarks              map[*model.FileChange][]hunks.Remark
	// reached keeps the addresses of symbols, since thousands of changes may reach the same ones.
	reached map[string]string
}

func newLinks(page *Page) *links {
	l := &links{
		page: page, root: route.Root(page.Path), byOldPath: map[string]*model.FileChange{}, byNewPath: map[string]*model.FileChange{},
		remarks: map[*model.FileChange][]hunks.Remark{}, reached: map[string]string{},
	}
	for i := range page.Report.Files {
		f := &page.Report.Files[i]
		if f.Status != model.Added {
			l.byOldPath[cmp.Or(f.OldPath, f.Path)] = f
		}
		if f.Status != model.Removed {
			l.byNewPath[f.Path] = f
		}
	}
	return l
}

// place is a line of the old or the new release.
type place struct {
	path string
	line int
	old  bool
}

func placeOf(c *model.Change) place { return place{path: c.Path, line: c.Line, old: c.Side == "old"} }

// file returns the diff that shows a place, or nil.
func (l *links) file(p place) *model.FileChange {
	if p.old {
		return l.byOldPath[p.path]
	}
	return l.byNewPath[p.path]
}

// source returns the address of a place, or "" if its file does not differ.
func (l *links) source(p place) string {
	if f := l.file(p); f != nil {
		return route.Line(text.Visible(f.Path), p.line, p.old)
	}
	return ""
}

// remark links a place back to the numbered item.
func (l *links) remark(p place, number int, tone model.Severity, label, message string) {
	if f := l.file(p); f != nil {
		l.remarks[f] = append(l.remarks[f], hunks.Remark{
			Line: p.line, Old: p.old, Tone: tone, Label: label, Text: text.Visible(message), Link: route.Entry(number),
		})
	}
}

// changes returns what lists the report's own changes or, given a step, those between two API versions.
func (l *links) changes(step *model.Step) *listing.Changes {
	changes := &listing.Changes{
		Badges: step != nil,
		Source: func(c *model.Change) string {
			// Only the new side of an API version that came is sure to be in the new release.
			if step != nil && (step.Status != model.Added || placeOf(c).old) {
				return ""
			}
			return l.source(placeOf(c))
		},
		Numbered: func(c *model.Change, number int) {
			message := c.Message
			if c.Symbol != "" {
				message = c.Symbol + ": " + message
			}
			if step != nil {
				message += " (against " + step.Old + ")"
			}
			l.remark(placeOf(c), number, c.Severity, string(c.Severity), message)
		},
	}
	if l.page.Package != "" {
		changes.Reached = l.reachedSymbol
		changes.Reference = func(c *model.Change) string {
			if step != nil && step.Status == model.Added {
				return l.root + route.Change(l.page.Package, l.page.Report.New.Version, c)
			}
			return l.root + listing.Reference(l.page.Package, l.page.Report, c)
		}
	}
	return changes
}

func (l *links) reachedSymbol(id string) string {
	href, known := l.reached[id]
	if !known {
		if href = l.symbolIn(l.page.NewAPI, l.page.Report.New.Version, id); href == "" {
			href = l.symbolIn(l.page.OldAPI, l.page.Report.Old.Version, id)
		}
		l.reached[id] = href
	}
	return href
}

// reachable are the kinds of symbol that a change can reach.
var reachable = []model.Kind{model.KindResource, model.KindFunction, model.KindOperation, model.KindDataSource, model.KindMethod, model.KindConfig}

func (l *links) symbolIn(api *model.API, version, id string) string {
	if api == nil {
		return ""
	}
	for _, kind := range reachable {
		if s := api.Symbol(model.Key{Kind: kind, ID: id}); s != nil {
			view := route.View{Release: version, APIVersion: s.APIVersion}
			return l.root + route.Family(l.page.Package, model.Key{Kind: kind, ID: s.Family}) + view.Query()
		}
	}
	return ""
}
