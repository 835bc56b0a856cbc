package site_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"deltadoc/internal/build"
	"deltadoc/internal/build/config"
	"deltadoc/internal/model"
	"deltadoc/internal/must"
	"deltadoc/internal/site/output"
	"deltadoc/internal/site/route"
	"deltadoc/internal/site/sitetest"
)

// demo is the config of the project's own site.
const demo = "../../deltadoc.yaml"

func load(t testing.TB, path string) *config.Config {
	t.Helper()
	c, err := config.Load(path)
	must.OK(t, err)
	return c
}

// example returns the demo's packages without its manual.
func example(t testing.TB) *config.Config {
	t.Helper()
	c := load(t, demo)
	c.Content = ""
	return c
}

func write(t testing.TB, c *config.Config, sink output.Sink) error {
	ignore := func(string) {}
	return build.Site(t.Context(), build.Env{Progress: ignore, Warn: ignore}, c, sink, nil)
}

func inFolder(t testing.TB, c *config.Config) string {
	t.Helper()
	return sitetest.Build(t, func(sink output.Sink) error { return write(t, c, sink) })
}

// project writes files to a new folder, and loads the config among them.
func project(t testing.TB, files map[string]string) *config.Config {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		path := filepath.Join(dir, name)
		must.OK(t, os.MkdirAll(filepath.Dir(path), fs.ModePerm))
		must.OK(t, os.WriteFile(path, []byte(text), 0o644))
	}
	return load(t, filepath.Join(dir, "deltadoc.yaml"))
}

// fixture returns the files of an archive in testdata, without its expectations.
func fixture(t testing.TB, name string) map[string]string {
	t.Helper()
	archive, err := txtar.ParseFile(filepath.Join("testdata", name+".txtar"))
	must.OK(t, err)
	files := map[string]string{}
	for _, file := range archive.Files {
		if !strings.HasPrefix(file.Name, wantPrefix) {
			files[file.Name] = string(file.Data)
		}
	}
	return files
}

// oneRelease returns the config of a package named toy.
func oneRelease(source string) string {
	return "title: Toys\npackages:\n  - name: toy\n    releases: [{source: '" + source + "', version: 1.0.0}]\n"
}

func page(pkg string, kind model.Kind, id string) string {
	return route.Family(pkg, model.Key{Kind: kind, ID: id})
}

// openFamily opens a reference page and waits until its script has shown what the address names.
func openFamily(b *sitetest.Browser, url string) {
	b.Open("about:blank")
	b.Open(url)
	b.WaitFor("#view[data-ready]")
}

func choose(b *sitetest.Browser, picker, value string) {
	sitetest.Eval[bool](b, `{ const select = document.querySelector('select[name="`+picker+`"]'); select.value = "`+value+`"; select.dispatchEvent(new Event("change")) }`)
}

func wantTexts(t *testing.T, b *sitetest.Browser, selector string, want ...string) {
	t.Helper()
	got := b.Texts(selector)
	for i := range got {
		got[i] = strings.Join(strings.Fields(got[i]), " ")
	}
	if !slices.Equal(got, want) {
		t.Errorf("%s: %s shows\n%q, want\n%q", b.URL(), selector, got, want)
	}
}
