package site

import (
	"cmp"
	"html/template"

	"golang.org/x/sync/errgroup"

	"deltadoc/internal/model"
	"deltadoc/internal/site/changelog"
	"deltadoc/internal/site/markup"
	"deltadoc/internal/site/output"
	"deltadoc/internal/site/reference"
	"deltadoc/internal/site/route"
	"deltadoc/internal/site/theme"
)

// Package is everything that is known of a package once all its releases have been read.
type Package struct {
	Name string
	// History has at least one release.
	History *model.History
	// Pairs need no Files in their reports.
	Pairs []Pair
	// Keys has a digest for each release, of all that it and those before it were read from.
	Keys []string
}

// overview is a package as its own page and the home page present it.
type overview struct {
	Name string
	// Path is that of the package's page.
	Path string
	// Summary is the first sentence of Description.
	Summary     string
	Description template.HTML
	Latest      model.ReleaseInfo
	// LatestPath is that of the newest release's page.
	LatestPath string
	// LatestChanges counts that release's changes, worst first.
	LatestChanges []tally
	// LatestFlags and LatestGaps count what else it needs a reader for.
	LatestFlags, LatestGaps int
	Releases                int
	reference.Overview
	// History is the section on the package's releases.
	History template.HTML
}

type tally struct {
	Severity model.Severity
	Count    int
}

// Finish writes all of a site but the pages of pairs.
func (s *Site) Finish(sink output.Sink, packages []Package) error {
	written := &output.Recorder{Sink: sink}
	// Search and the packages each have steps that use one processor, which the other can fill.
	var searching errgroup.Group
	searching.Go(func() error { return s.writeSearch(written, packages) })
	if err := cmp.Or(s.writePages(written, packages), searching.Wait()); err != nil {
		return err
	}
	if err := s.writeSitemap(sink, packages, written.Pages()); err != nil {
		return err
	}
	return s.theme.WriteAssets(sink)
}

func (s *Site) writePages(sink output.Sink, packages []Package) error {
	var overviews []*overview
	for _, pkg := range packages {
		o, err := s.writePackage(sink, pkg)
		if err != nil {
			return err
		}
		overviews = append(overviews, o)
	}
	return s.writeContent(sink, packages, overviews)
}

func (s *Site) writePackage(sink output.Sink, pkg Package) (*overview, error) {
	renderer := markup.New(s.linkBases[pkg.Name])
	o := newOverview(pkg, renderer)
	var err error
	o.Overview, err = reference.Write(sink, s.theme, reference.Package{
		Name: pkg.Name, History: pkg.History, Changelog: pkg.mainReports(), Markup: renderer,
		Store: s.store, Key: s.theme.Digest() + s.linkBases[pkg.Name], ReleaseKeys: pkg.Keys,
	})
	if err != nil {
		return nil, err
	}
	history, err := s.writeReleases(sink, pkg)
	if err != nil {
		return nil, err
	}
	o.History = history.HTML
	return o, s.theme.Write(sink, theme.Page{
		Path: o.Path, Title: pkg.Name, Description: o.Summary, Template: "package", Data: o, Package: pkg.Name,
		Styles: append([]string{changelog.Style}, reference.Styles...), Scripts: []string{"markup.js"}, Feed: history.Feed,
	})
}

func newOverview(pkg Package, renderer *markup.Renderer) *overview {
	h := pkg.History
	latest := h.Releases[len(h.Releases)-1]
	o := &overview{
		Name: pkg.Name, Path: route.Package(pkg.Name), Releases: len(h.Releases),
		Summary: markup.Summary(h.Description), Description: template.HTML(renderer.HTML(h.Description)),
		Latest: latest, LatestPath: route.Release(pkg.Name, latest.Version),
	}
	for _, report := range pkg.mainReports() {
		if report.New.Version == latest.Version {
			o.LatestChanges, o.LatestFlags, o.LatestGaps = tallies(report.Changes), len(report.Flags), len(report.Gaps)
		}
	}
	return o
}

// tallies counts changes that are sorted by severity.
func tallies(changes []model.Change) []tally {
	var counts []tally
	for i := range changes {
		if i == 0 || changes[i].Severity != changes[i-1].Severity {
			counts = append(counts, tally{Severity: changes[i].Severity})
		}
		counts[len(counts)-1].Count++
	}
	return counts
}

// mainReports returns the reports that give the releases' changelogs.
func (p Package) mainReports() []*model.Report {
	var reports []*model.Report
	for _, pair := range p.Pairs {
		if pair.Main {
			reports = append(reports, pair.Report)
		}
	}
	return reports
}
