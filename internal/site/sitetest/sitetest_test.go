package sitetest

import (
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"deltadoc/internal/site/output"
)

func TestCrawlFindsEachKindOfProblem(t *testing.T) {
	site := fstest.MapFS{
		"404.html":  {Data: []byte(`<html data-root="/docs/"><a href="/docs/a/b.html#top">`)},
		"a/b.html":  {Data: []byte(`<p id="top"><a href="../index.html?q=1"><a href="#top"><a href="https://example.com/">`)},
		"latest":    {Mode: fs.ModeSymlink},
		"style.css": {},
		"index.html": {Data: []byte(`<link href="style.css"><a href="gone.html"><a href="a/b.html#low"><a href="/a/b.html">
			<img src="https://example.com/i.png"><a href="javascript:x"><p id="p" style="x"><p id="p"><script>x</script>
			<meta http-equiv="refresh" content="0; url=../out.html">`)},
	}
	got, err := crawl(site)
	if err != nil {
		t.Fatal(err)
	}
	want := []string{
		"latest: not a regular file",
		"index.html: /a/b.html does not work under a sub-path",
		"index.html: refers to https://example.com/i.png",
		"index.html: refers to javascript:x",
		"index.html: inline style attribute",
		"index.html: repeated ID p",
		"index.html: inline <script>",
		"index.html: broken link to gone.html",
		"index.html: broken anchor a/b.html#low",
		"index.html: broken link to ../out.html",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

// recorder keeps the errors of a check that is meant to fail.
type recorder struct {
	testing.TB
	failures int
}

func (r *recorder) Errorf(string, ...any) { r.failures++ }

func TestBrowserNoticesFaults(t *testing.T) {
	dir := Build(t, func(sink output.Sink) error {
		return sink.Write("index.html", []byte(`<!doctype html><link rel="icon" href="data:,"><a href="index.html?next">next</a>
			<script src="gone.js"></script><script>console.error("logged"); throw Error("thrown")</script>`))
	})
	r := &recorder{TB: t}
	b := NewBrowser(r)
	root := Serve(t, dir)
	if size := b.Transferred(func() { b.Open(root) }); size < 200 || size > 2000 {
		t.Errorf("transferred %d bytes", size)
	}
	if b.Follow("a"); b.URL() != root+"index.html?next" {
		t.Errorf("the link led to %s", b.URL())
	}
	logged := strings.Join(b.Errors(), "\n")
	for _, want := range []string{"gone.js", "logged", "thrown"} {
		if !strings.Contains(logged, want) {
			t.Errorf("no error mentions %s:\n%s", want, logged)
		}
	}
	if b.Audit("untitled"); r.failures == 0 {
		t.Error("a page with no title or language passed the audit")
	}
}
