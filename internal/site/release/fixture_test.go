package release_test

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"deltadoc/internal/diff"
	"deltadoc/internal/model"
	"deltadoc/internal/site"
	"deltadoc/internal/site/output"
	"deltadoc/internal/site/sitetest"
)

// tree maps a path to its content.
type tree map[string]string

// compare returns a report on two trees, with no folds or flags. The modes are those of the new one.
func compare(t *testing.T, old, new tree, modes map[string]model.Mode) *model.Report {
	t.Helper()
	return compareWith(t, diff.CompareFiles, old, new, modes)
}

func compareWith(t *testing.T, differ func(old, new *model.Release) (*model.Report, error), old, new tree, modes map[string]model.Mode) *model.Report {
	t.Helper()
	release := func(version string, files tree, modes map[string]model.Mode) *model.Release {
		r := &model.Release{ReleaseInfo: model.ReleaseInfo{Name: "toy", Version: version, SHA256: strings.Repeat(version[2:3], 64)}}
		for _, path := range slices.Sorted(maps.Keys(files)) {
			r.Files = append(r.Files, &model.File{Path: path, Mode: cmp.Or(modes[path], model.Regular), Blob: model.NewBlob([]byte(files[path]))})
		}
		return r
	}
	r, err := differ(release("1.0.0", old, nil), release("1.1.0", new, modes))
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func fileOf(r *model.Report, path string) *model.FileChange {
	return &r.Files[slices.IndexFunc(r.Files, func(f model.FileChange) bool { return f.Path == path })]
}

// numbered returns n lines that differ from each other, with some replaced.
func numbered(n int, replaced map[int]string) string {
	var out strings.Builder
	for i := 1; i <= n; i++ {
		out.WriteString(cmp.Or(replaced[i], fmt.Sprintf("line_%d = %[1]d", i)) + "\n")
	}
	return out.String()
}

func publish(t *testing.T, r *model.Report) string {
	t.Helper()
	return sitetest.Build(t, func(sink output.Sink) error { return site.WriteDiff(sink, r) })
}

// page is a release page in a browser.
type page struct {
	*sitetest.Browser
	t   *testing.T
	url string
}

func open(t *testing.T, r *model.Report) page {
	t.Helper()
	return openAt(t, sitetest.FileURL(t, publish(t, r)))
}

func openAt(t *testing.T, root string) page {
	t.Helper()
	p := page{Browser: sitetest.NewBrowser(t), t: t, url: root + "index.html"}
	p.Open(p.url)
	return p
}

// visit loads the page afresh with a query, and waits until it has got there.
func (p page) visit(query string) {
	p.t.Helper()
	p.Open(p.url + query)
	p.WaitFor(".pointed")
}

// shows waits until the visible text of the first match of a selector holds each of some words.
func (p page) shows(selector string, words ...string) {
	p.t.Helper()
	for _, word := range words {
		p.Wait(fmt.Sprintf("document.querySelector(%q)?.innerText.includes(%q)", selector, word))
	}
}

// lists waits until the visible matches of a selector have exactly these texts.
func (p page) lists(selector string, texts ...string) {
	p.t.Helper()
	p.Wait(fmt.Sprintf("[...document.querySelectorAll(%q)].filter(e => e.checkVisibility()).map(e => e.innerText).join('|') === %q",
		selector, strings.Join(texts, "|")))
}

// press clicks the first button with the given label inside the first match of a selector.
func (p page) press(selector, label string) {
	p.t.Helper()
	button := fmt.Sprintf("[...document.querySelectorAll(%q)].find(b => b.textContent.startsWith(%q))", selector+" button", label)
	p.Wait(button)
	sitetest.Eval[bool](p.Browser, button+".click(), true")
}

func (p page) count(selector string) int {
	p.t.Helper()
	return sitetest.Eval[int](p.Browser, fmt.Sprintf("document.querySelectorAll(%q).length", selector))
}
