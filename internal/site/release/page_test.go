package release_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"deltadoc/internal/model"
	"deltadoc/internal/site/route"
	"deltadoc/internal/site/sitetest"
)

// busyReport has something in every part of the page, and more changes and files than the page holds at first.
func busyReport(t *testing.T) *model.Report {
	old, new := tree{"kite.py": numbered(900, nil), "old.py": "bye\n"}, tree{"kite.py": numbered(900, map[int]string{700: "eval(x)"})}
	for i := range 300 {
		path := fmt.Sprintf("sky/v%03d/reel.py", i)
		old[path], new[path] = fmt.Sprintf("aliases = ['a%d']\n", i), fmt.Sprintf("aliases = ['a%d', 'b']\n", i)
	}
	r := compare(t, old, new, nil)
	for i := 3; i < 300; i++ {
		fileOf(r, fmt.Sprintf("sky/v%03d/reel.py", i)).Folds = []model.Fold{model.FoldAliases}
	}
	repeated := fileOf(r, "sky/v003/reel.py")
	repeated.Folds, repeated.SameAs = []model.Fold{model.FoldRepeated}, "sky/v000/reel.py"

	r.API, r.New.Date, r.New.Yanked, r.New.Deprecated = model.Pulumi, "2031-04-05T10:00:00Z", "It tangles.", "Use 1.2."
	r.Flags = []model.Flag{{Signal: model.SignalDynamicCode, Path: "kite.py", Line: 700, Message: "eval runs text as code."}}
	r.Gaps = []model.Gap{{Path: "tail.py", Line: 3, Reason: "It does not parse.", Side: "new"}}
	r.Warnings = []model.Warning{{Path: "b.js", Message: "It is a hard link."}}
	r.Changes = []model.Change{
		{Rule: "resource-removed", Severity: model.Breaking, Symbol: "toy:sky:Old", Message: "It was removed.", Path: "old.py", Line: 1, Side: "old", Accepted: "Nobody flew it."},
		{Rule: "default-changed", Severity: model.Caution, Symbol: "toy:sky:Tail", Field: "span", Message: "Its default changed.", UsedAt: []string{"main.py:4"}, Reaches: []string{"toy:sky:Kite"}},
	}
	for i := 1; i <= 600; i++ {
		field := fmt.Sprint("f", i)
		r.Changes = append(r.Changes, model.Change{
			Rule: "field-added", Severity: model.Compatible, Symbol: "toy:sky:Kite", Field: field, Message: field + " was added.", Path: "kite.py", Line: i,
		})
	}
	r.Changes = append(r.Changes, model.Change{Rule: "description-changed", Severity: model.Docs, Symbol: "toy:sky:Kite", Message: "Reworded.", Old: "A kite.", New: "A fine kite."})
	r.Steps = []model.Step{{Module: "sky", Status: model.Added, Old: "v1", New: "v2", Changes: []model.Change{
		{Rule: "field-removed", Severity: model.Breaking, Symbol: "toy:sky/v2:Kite", Field: "bow", Message: "bow was removed."},
	}}, {Module: "sky", Status: model.Added, New: "v1alpha1"}}
	return r
}

func TestPageReadsFromMostToLeastUrgent(t *testing.T) {
	dir := publish(t, busyReport(t))
	sitetest.Crawl(t, dir)
	p := openAt(t, sitetest.FileURL(t, dir))
	p.lists("main :is(h1, h2, h3)", "toy 1.0.0 → 1.1.0", "1 flag: look at this first", "Not compared (1)", "Breaking changes (1)",
		"Changes that may break (1)", "Compatible changes (600)", "Wording changes (1)", "API versions (2)", "Files changed (302)",
		"To read (4)", "Removed (1)", "Folded (297)", "What was compared", "Old", "New", "Warnings (1)")
	p.shows(".byline", "yanked", "deprecated", "2031-04-05")
	p.shows(".notices", "provider plugin", "It tangles.")
	p.shows("#breaking", "accepted", "Nobody flew it.")
	p.shows("#caution", "used at", "main.py:4", "Reaches 1: Kite")
	p.shows(".file-group:has([data-group='2'])", "296 files: aliases", model.FoldAliases.Reason())
	p.shows("#compared", strings.Repeat("1", 64))
	p.Click("#api-versions summary")
	p.shows("#api-versions", "Against v1: 1 breaking", "bow was removed.", "No earlier API version")

	p.DisableScripts()
	p.Open(p.url)
	p.shows("main", "It was removed.", "kite.py +1 −1")
}

func TestFragmentLeadsToTheFiles(t *testing.T) {
	r := compare(t, tree{}, tree{"a": strings.Repeat("a\n", 99), "b": "b\n", "c": "c\n", "d": "d\n", "e": "e\n"}, nil)
	b := sitetest.NewBrowser(t)
	b.Open(sitetest.FileURL(t, publish(t, r)) + "index.html#files")
	b.Wait(`document.querySelector(".row") && document.getElementById("files").getBoundingClientRect().top < 20`)
}

func TestWithoutFlagsThePageSaysWhatWasChecked(t *testing.T) {
	p := open(t, compare(t, tree{"a": "a\n"}, tree{"a": "a\n"}, nil))
	p.Click(".notices summary")
	p.shows("main", "No flag was raised", model.Checks()[0].Subject, "No API was compared", "No file differs.")
	if text := p.Text("main"); strings.Contains(text, "safe") {
		t.Errorf("the page speaks of safety: %s", text)
	}
}

func TestChangesAndHunksLinkBothWays(t *testing.T) {
	p := open(t, busyReport(t))
	p.Click("#flags a")
	p.shows(".row.pointed", "eval(x)")
	p.shows(".row.pointed + .remark", "eval runs text as code.")
	p.Click("#breaking .source")
	p.shows(".row.pointed", "bye")
	sitetest.Eval[bool](p.Browser, "history.back(), true")
	p.shows(".row.pointed", "eval(x)")

	// This change lies three loads deep in its list.
	p.visit("?file=kite.py&line=555")
	p.Click(".row.pointed + .remark a")
	p.shows("#compatible .pointed", "f555 was added.")
	p.Click("#compatible .pointed .source")
	p.shows(".row.pointed", "line_555")
}

func TestFilterKeysAndViewedMarks(t *testing.T) {
	p := open(t, busyReport(t))
	p.lists("#file-tree a", "kite.py", "old.py", "reel.py", "reel.py", "reel.py")
	p.Press("j")
	p.shows(".pointed h4", "kite.py")
	p.Press("vjjk")
	p.shows(".pointed h4", "sky/v000/reel.py")
	p.Click(".pointed summary")
	p.Click(".pointed details a")
	p.shows(".pointed", "sky/v003/reel.py", "The same edit as in sky/v000/reel.py")

	p.Open(p.url)
	p.shows("#file-progress", "1 of 4 viewed")
	p.lists("#file-tree .viewed, .file:has(:checked) [aria-expanded=false]", "kite.py", "kite.py")
	p.Press("f")
	// Unlike a keyboard, chromedp types a letter even when its key press was cancelled.
	p.Press(kb.Backspace + "V29 reel")
	p.shows("#file-matches", "10 matching files")
	p.Click(".file-group:has([data-group='2']) summary")
	p.shows(".file-group[open]", "10 of 296 files", "sky/v299/reel.py")
	p.Click("#file-tree-toggle")
	p.lists("#file-tree a")

	p.visit("?file=sky/v200/reel.py")
	p.shows(".file-group[open]", "196 earlier files", "90 more files")
	p.Open(p.url + "?file=none.py")
	p.shows("#file-matches", "No file named none.py")
}

func TestMarkupStaysText(t *testing.T) {
	const markup = `<img src=x onerror="window.ran=1">'"&amp;`
	path := "a" + markup + "/b" + markup + ".py"
	r := compare(t, tree{path: "class K" + markup + ":\n" + numbered(9, nil)}, tree{path: "class K" + markup + ":\n" + numbered(9, map[int]string{8: markup})}, nil)
	r.API, r.Files[0].Note = model.OpenAPI, markup
	r.New = model.ReleaseInfo{Name: markup, Version: markup, Source: markup, Yanked: markup, Publisher: markup, Date: markup}
	r.Flags, r.Gaps = []model.Flag{{Signal: markup, Path: path, Line: 9, Message: markup}}, []model.Gap{{Path: path, Symbol: markup, Reason: markup}}
	for i := range 20 {
		r.Changes = append(r.Changes, model.Change{
			Rule: markup, Severity: model.Docs, Symbol: fmt.Sprint(markup, i%5), Family: markup, APIVersion: fmt.Sprint(markup, i%5), Message: fmt.Sprint(markup, i/5),
			Old: markup, New: markup, Path: path, Line: 9, Accepted: markup, UsedAt: []string{markup}, Reaches: []string{markup},
		})
	}
	r.Steps = []model.Step{{Module: markup, Status: model.Added, Old: markup, New: markup, Changes: r.Changes}}
	p := open(t, r)
	p.visit(route.Line(path, 9, false))
	p.lists(".pointed code", markup)
	p.shows("h1", markup)
	p.Wait(`(() => { const closed = document.querySelectorAll("details:not([open])"); closed.forEach(d => d.open = true);
		document.querySelector("[data-item] button")?.click(); return !closed.length && !document.querySelector("[data-item]") })()`)
	if n := p.count("img"); n > 0 || sitetest.Eval[bool](p.Browser, "'ran' in window") {
		t.Errorf("markup from the input became %d elements", n)
	}
}

func TestPageIsAccessible(t *testing.T) {
	p := open(t, busyReport(t))
	p.Audit("release")
	p.visit("?file=kite.py&line=700")
	p.Audit("release-diff")
	p.Press("sj")
	p.WaitFor(".pointed .split mark")
	p.Audit("release-split")
}
