package changelog

import (
	"slices"
	"strings"

	"deltadoc/internal/model"
	"deltadoc/internal/site/route"
	"deltadoc/internal/site/theme"
	"deltadoc/internal/summary"
	"deltadoc/internal/text"
)

// recentReleases are listed before the history folds.
const recentReleases = 8

// release is a row of the history.
type release struct {
	model.ReleaseInfo
	// Root leads from the package's page to the site's root, and Path from there to the release's page.
	Root, Path string
	// Report is that of the main pair, and nil for the first release.
	Report *model.Report
	tally
	// Others are the release's other comparisons, titled by their old release.
	Others []theme.Link
}

// tally counts a report's changes. Additions and removals are of symbols, fields and values, not of aliases.
type tally struct{ Breaking, Caution, Additions, Removals, All int }

func tallyOf(changes []model.Change) tally {
	t := tally{All: len(changes)}
	for i := range changes {
		c := &changes[i]
		switch c.Severity {
		case model.Breaking:
			t.Breaking++
		case model.Caution:
			t.Caution++
		}
		switch {
		case !counted(c.Rule):
		case strings.HasSuffix(c.Rule, "-added"):
			t.Additions++
		case strings.HasSuffix(c.Rule, "-removed"):
			t.Removals++
		}
	}
	return t
}

// counted reports whether a rule is about something that a program can use.
func counted(rule string) bool {
	nouns := []string{"resource-", "function-", "operation-", "data-source-", "method-", "type-", "api-version-", "field-", "enum-value-", "variant-"}
	return slices.ContainsFunc(nouns, func(noun string) bool { return strings.HasPrefix(rule, noun) })
}

// Words says what the release changed, in a phrase.
func (r release) Words() string {
	switch {
	case r.Report == nil:
		return "the earliest release here"
	case r.Report.API == "":
		return "no API was compared"
	}
	words := summary.Count(r.Additions, "addition") + ", " + summary.Count(r.Removals, "removal") + ", " + summary.Count(r.Breaking, "breaking change")
	if gaps := len(r.Report.Gaps); gaps > 0 {
		words += ", " + summary.Count(gaps, "gap")
	}
	return words
}

// newReleases returns the releases, newest first.
func newReleases(pkg Package) []release {
	pairs := map[string][]Pair{}
	for _, pair := range pkg.Pairs {
		pairs[pair.Report.New.Version] = append(pairs[pair.Report.New.Version], pair)
	}
	var releases []release
	for _, info := range slices.Backward(pkg.Releases) {
		r := release{ReleaseInfo: info, Root: route.Root(route.Package(pkg.Name)), Path: route.Release(pkg.Name, info.Version)}
		r.Version = text.Visible(info.Version)
		for _, pair := range pairs[info.Version] {
			if pair.Main {
				r.Report, r.tally = pair.Report, tallyOf(pair.Report.Changes)
			} else {
				r.Others = append(r.Others, theme.Link{Title: text.Visible(pair.Report.Old.Version), Path: pair.Path})
			}
		}
		releases = append(releases, r)
	}
	return releases
}

// historyView is the data of the template "history".
type historyView struct {
	Root, Changelog, Feed string
	Count                 int
	// Compared says that some release had its API compared.
	Compared bool
	// Chart is nil if there is too little to draw.
	Chart           *chart
	Recent, Earlier table
}

// table is the data of the template "history-table".
type table struct {
	Releases []release
	// Dated and Counted say which columns there are.
	Dated, Counted bool
}

func newHistoryView(pkg string, releases []release, feed string) historyView {
	recent := len(releases)
	if recent > recentReleases+2 {
		recent = recentReleases
	}
	compared := slices.ContainsFunc(releases, func(r release) bool { return r.Report != nil && r.Report.API != "" })
	tableOf := func(rows []release) table { return table{Releases: rows, Dated: feed != "", Counted: compared} }
	return historyView{
		Root: route.Root(route.Package(pkg)), Changelog: route.Changelog(pkg), Feed: feed, Count: len(releases), Chart: newChart(releases),
		Compared: compared, Recent: tableOf(releases[:recent]), Earlier: tableOf(releases[recent:]),
	}
}
