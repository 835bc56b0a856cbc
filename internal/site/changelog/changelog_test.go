package changelog

import (
	"encoding/xml"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"deltadoc/internal/model"
	"deltadoc/internal/site/output"
	"deltadoc/internal/site/route"
	"deltadoc/internal/site/sitetest"
	"deltadoc/internal/site/theme"
)

const markup = `<img src=x>"&`

// toy has a pre-release, a backport, a gap, and a release with no date.
func toy() Package {
	pkg := Package{Name: "toy" + markup, Releases: []model.ReleaseInfo{
		{Version: "1.0.0", Date: "2031-01-05"}, {Version: "1.1.0", Date: "2031-09-01T12:00:00+02:00", Yanked: "It tangles."},
		{Version: "2.0.0-rc.1"}, {Version: "2.0.0", Date: "2031-06-01T00:00:00Z"}, {Version: "2.1.0+" + markup},
	}}
	compare := func(old, new int, main bool, changes ...model.Change) *model.Report {
		r := &model.Report{API: model.Pulumi, Old: pkg.Releases[old], New: pkg.Releases[new], Changes: changes}
		path := route.Release(pkg.Name, r.New.Version)
		if !main {
			path = route.Pair(pkg.Name, r.Old.Version, r.New.Version)
		}
		pkg.Pairs = append(pkg.Pairs, Pair{Report: r, Path: path, Main: main})
		return r
	}
	change := func(rule string, severity model.Severity, name string) model.Change {
		return model.Change{Rule: rule, Severity: severity, Kind: model.KindResource, Symbol: name, Message: rule + "."}
	}
	compare(0, 1, true, change("resource-added", model.Compatible, "Reel"), change("alias-added", model.Compatible, ""))
	compare(1, 2, true, change("resource-removed", model.Breaking, "Kite"), change("resource-removed", model.Breaking, "Tail"))
	compare(2, 3, false, change("resource-added", model.Compatible, "Tail"))
	compare(1, 3, true, change("resource-removed", model.Breaking, "Kite"))
	compare(3, 4, true, change("default-changed", model.Caution, markup)).Gaps = []model.Gap{{Reason: "unread"}}
	return pkg
}

// write writes a package's files, with a page of its own that holds only the history.
func write(sink output.Sink, baseURL string, pkg Package) error {
	t, err := theme.New(theme.Options{Title: "Toys", BaseURL: baseURL, Standalone: true})
	if err != nil {
		return err
	}
	pkg.ReleaseKeys = make([]string, len(pkg.Releases))
	history, err := Write(sink, t, pkg)
	if err != nil {
		return err
	}
	if err := t.Write(sink, theme.Page{Path: route.Package(pkg.Name), Body: history.HTML, Styles: []string{Style}, Feed: history.Feed}); err != nil {
		return err
	}
	if err := t.Write(sink, theme.Page{Path: route.Release(pkg.Name, pkg.Releases[len(pkg.Releases)-1].Version), Body: "<h1>Newest</h1>"}); err != nil {
		return err
	}
	return t.WriteAssets(sink)
}

func publish(t *testing.T, pkg Package) (*sitetest.Browser, string) {
	return sitetest.NewBrowser(t), sitetest.Serve(t, sitetest.Build(t, func(sink output.Sink) error { return write(sink, "", pkg) }))
}

func TestRangeListsEachChangeOnce(t *testing.T) {
	pkg := toy()
	b, root := publish(t, pkg)
	for query, want := range map[string][]string{
		"":                          {"Breaking changes (1)", "Changes that may break (1)", "Compatible changes (2)"},
		"?from=1.1.0&to=2.0.0":      {"Breaking changes (1)"},
		"?from=1.1.0&to=2.0.0-rc.1": {"Breaking changes (2)"},
		"?from=2.0.0-rc.1":          {"Changes that may break (1)", "Compatible changes (1)"},
		"?from=2.0.0&to=1.0.0":      {},
	} {
		b.Open(root + route.Changelog(pkg.Name) + query)
		if diff := cmp.Diff(want, b.Texts("h2")); diff != "" {
			t.Errorf("%q: %s", query, diff)
		}
	}

	b.Open(root + route.Changelog(pkg.Name) + "?from=0.9&to=2.0.0")
	if status := b.Text("#range"); !strings.Contains(status, "no release 0.9") || len(b.Texts(".notice")) > 0 {
		t.Errorf("got the status %q and the notices %q", status, b.Texts(".notice"))
	}
	sitetest.Eval[bool](b, `from.selectedIndex = 3, to.selectedIndex = 4, to.dispatchEvent(new Event("change"))`)
	b.Open(b.URL())
	if got := b.Text("#caution a:has(code)"); got != markup {
		t.Errorf("got the symbol %q", got)
	}
	if notice := b.Text(".notice"); !strings.Contains(notice, "1 gap could not be compared") {
		t.Errorf("got the notice %q", notice)
	}
	if status := b.Text("#range"); !strings.Contains(status, "could not all be compared") {
		t.Errorf("over a gap, the status is %q", status)
	}
	b.Audit("changelog")
}

func TestHistoryCountsAndCharts(t *testing.T) {
	pkg := toy()
	b, root := publish(t, pkg)
	b.Open(root + route.Package(pkg.Name))
	var rows []string
	for _, row := range b.Texts("tbody tr") {
		rows = append(rows, strings.Join(strings.Fields(row), " "))
	}
	want := []string{
		"2.1.0+" + markup + " 1 gap 0 1 0 0 1", "2.0.0 from 2.0.0-rc.1 2031-06-01 1 0 0 1 1", "2.0.0-rc.1 2 0 0 2 2",
		"1.1.0 yanked 2031-09-01 0 0 1 0 2", "1.0.0 2031-01-05 the earliest release here",
	}
	if diff := cmp.Diff(want, rows); diff != "" {
		t.Error(diff)
	}
	bars := sitetest.Eval[[]int](b, `[...document.querySelectorAll("rect.breaking")].map(bar => bar.getBBox().height)`)
	if len(bars) != 4 || bars[0] != stub || bars[1] <= bars[2] || bars[2] <= stub {
		t.Errorf("0, 2, 1 and 0 breaking changes have bars of %v", bars)
	}
	b.Audit("history")

	b.Open(root + route.Latest(pkg.Name))
	b.Wait(`document.querySelector("h1")?.textContent === "Newest"`)
}

func TestLongHistoryKeepsItsLabelsApart(t *testing.T) {
	var releases []release
	for i := range 100 {
		releases = append(releases, release{Report: &model.Report{}, tally: tally{Additions: 1 + i*i*i}})
		releases[i].Version = fmt.Sprint(100 - i)
	}
	c := newChart(releases)
	if c.Columns[0].Bars[0].Y != chartTop || c.Columns[99].Bars[0].Height < 5 {
		t.Errorf("the tallest bar is %+v and the least %+v", c.Columns[0].Bars, c.Columns[99].Bars)
	}
	labelled := slices.DeleteFunc(c.Columns, func(c column) bool { return !c.Labelled })
	if last := labelled[len(labelled)-1]; len(labelled) > maxLabels || last.Version != "100" || last.Minor {
		t.Errorf("%d columns have labels, the last %+v", len(labelled), last)
	}
}

func TestFeedHasDatedReleasesByDate(t *testing.T) {
	pkg := toy()
	for baseURL, root := range map[string]string{"": "../../", "https://docs.example/toys": "https://docs.example/toys/"} {
		var sink output.Memory
		if err := write(&sink, baseURL, pkg); err != nil {
			t.Fatal(err)
		}
		var feed atomFeed
		if err := xml.Unmarshal(sink.File(route.Feed(pkg.Name)), &feed); err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, entry := range feed.Entries {
			got = append(got, entry.Updated.Format(time.RFC3339)+" "+entry.Summary)
		}
		want := []string{
			"2031-09-01T10:00:00Z 1.1.0: 1 addition, 0 removals, 0 breaking changes.\nYanked: It tangles.",
			"2031-06-01T00:00:00Z 2.0.0: 0 additions, 1 removal, 1 breaking change.\nBreaking: Kite: resource-removed.",
			"2031-01-05T00:00:00Z 1.0.0: the earliest release here.",
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Fatal(diff)
		}
		if first := feed.Entries[0]; first.Link.Href != root+route.Release(pkg.Name, "1.1.0") || !feed.Updated.Equal(first.Updated) {
			t.Errorf("the feed of %v starts with %+v", feed.Updated, first)
		}
	}
}

func TestNoDatesMeanNoFeed(t *testing.T) {
	var sink output.Memory
	if err := write(&sink, "", Package{Name: "toy", Releases: []model.ReleaseInfo{{Version: "1.0.0"}}}); err != nil {
		t.Fatal(err)
	}
	if page := string(sink.File(route.Package("toy"))); sink.File(route.Feed("toy")) != nil || strings.Contains(page, "feed.xml") {
		t.Errorf("there is a feed, or a link to one:\n%s", page)
	}
}
