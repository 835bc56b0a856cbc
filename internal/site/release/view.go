package release

import (
	"html/template"

	"deltadoc/internal/model"
	"deltadoc/internal/site/output"
	"deltadoc/internal/site/release/listing"
	"deltadoc/internal/site/route"
	"deltadoc/internal/summary"
	"deltadoc/internal/text"
)

// view is what the templates get. No text in it has an invisible character.
type view struct {
	Title    string
	Old, New model.ReleaseInfo
	Notes    template.HTML
	// Previous and Reference are the paths of the old release's page and of the package's, if there is a site.
	Previous, Reference string
	// HasAPI and HasFiles say what was compared.
	HasAPI, HasFiles bool
	Verdict, Checked string
	Disagrees        bool
	Notices          []string

	Flags, Gaps, Steps, Warnings part
	// Sections has one member per severity that occurs.
	Sections []part
	// Packs holds what the lists leave out.
	Packs string
	Files filesView
}

// part is a list on the page.
type part struct {
	Severity model.Severity
	Title    string
	Count    int
	List     template.HTML
}

// share is how much of a list is in the page itself: items of each rule, and tags in all. The tags of all
// lists, with the first files and their tree, stay under 5,000 nodes.
type share struct{ shown, tags int }

var (
	severityShares = map[model.Severity]share{
		model.Breaking: {25, 1100}, model.Caution: {10, 500}, model.Compatible: {6, 600}, model.Docs: {0, 100},
	}
	flagShare = share{30, 300}
	stepShare = share{20, 400}
	// otherShare is that of gaps and of warnings.
	otherShare = share{10, 120}
)

func newView(sink output.Sink, page *Page) (*view, error) {
	r, s := page.Report, summary.Of(page.Report)
	v := &view{
		Title: text.Visible(summary.Title(r)), Old: visibleInfo(r.Old), New: visibleInfo(r.New), Notes: page.Notes,
		HasAPI: r.API != "", HasFiles: r.APIVersions == nil, Verdict: s.Verdict, Disagrees: s.Disagrees, Checked: s.Checked,
	}
	if page.Package != "" {
		v.Previous, v.Reference = route.Release(page.Package, r.Old.Version), route.Package(page.Package)
	}
	for _, notice := range s.Notices {
		v.Notices = append(v.Notices, text.Visible(notice))
	}

	links, w := newLinks(page), listing.NewWriter(sink)
	list := func(items []listing.Item, share share) part {
		return part{Count: len(items), List: w.List(items, share.shown, share.tags)}
	}
	v.Flags = list(links.flagItems(), flagShare)
	v.Gaps = list(links.gapItems(), otherShare)
	for _, section := range s.Sections {
		share := severityShares[section.Severity]
		rules := links.changes(nil).Section(section, share.shown)
		v.Sections = append(v.Sections, part{
			Severity: section.Severity, Title: section.Title, Count: section.Count, List: w.List(rules, len(rules), share.tags),
		})
	}
	v.Steps = list(links.stepItems(), stepShare)
	v.Warnings = list(links.warningItems(), otherShare)

	var err error
	if v.Packs, err = w.Close(); err != nil {
		return nil, err
	}
	v.Files, err = writeFiles(sink, r, &s.Files, links.remarks)
	return v, err
}

func visibleInfo(info model.ReleaseInfo) model.ReleaseInfo {
	for _, s := range []*string{&info.Name, &info.Version, &info.Source, &info.Date, &info.Yanked, &info.Deprecated, &info.Publisher} {
		*s = text.Visible(*s)
	}
	return info
}
