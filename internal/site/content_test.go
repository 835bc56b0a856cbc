package site_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"deltadoc/internal/model"
	"deltadoc/internal/must"
	"deltadoc/internal/site/route"
	"deltadoc/internal/site/sitetest"
)

func TestContentJoinsTheSite(t *testing.T) {
	const baseURL = "https://example.com/toys/docs/"
	dir := inFolder(t, project(t, map[string]string{
		"deltadoc.yaml": "title: Toys\nbaseURL: " + baseURL + "\ncontent: content\n" +
			"packages: [{name: toy, releases: [{source: old.json, version: 1.0.0}, {source: new.json, version: 2.0.0}]}]\n",
		"old.json":                      `{"name": "toy", "resources": {"toy:sky:Reel": {}}}`,
		"new.json":                      `{"name": "toy", "resources": {"toy:sky:Kite": {}}}`,
		"content/index.md":              "# Welcome\n\n[Fly](fly.md) a [kite](symbol:Kite).",
		"content/fly.md":                "## Search\n\nMind the thunder, and read the [notes](releases/toy/2.0.0.md#files).",
		"content/releases/toy/1.0.0.md": "The first.",
		"content/releases/toy/2.0.0.md": "## Files\n\nThe [reel](symbol:Reel) is gone.",
	}))
	sitetest.Crawl(t, dir)

	sitemap, err := os.ReadFile(filepath.Join(dir, route.Sitemap))
	must.OK(t, err)
	for path, want := range map[string]bool{
		route.Home: true, "docs/fly.html": true, route.Release("toy", "2.0.0"): true, page("toy", model.KindResource, "toy:sky:Reel"): true,
		route.Latest("toy"): false, route.Forward("symbol:Reel"): false, route.NotFound: false,
	} {
		if got := strings.Contains(string(sitemap), ">"+baseURL+path+"<"); got != want {
			t.Errorf("%s is in the sitemap: %t", path, got)
		}
	}

	root := sitetest.Serve(t, dir)
	b := sitetest.NewBrowser(t)
	b.Open(root + route.Release("toy", "1.0.0"))
	wantTexts(t, b, ".notes", "The first.")
	b.Audit("first-release")
	b.Open(root + "search.html?q=thunder")
	b.Follow("#results a")
	b.WaitFor(`link[rel="canonical"][href="` + baseURL + `docs/fly.html"]`)
	b.Follow("article a")
	b.Click(".notes a")
	b.Wait(`document.querySelector("h1")?.textContent.startsWith("Reel")`)
	b.Open(root + route.NotFound)
	b.Audit("not-found")
}
