package site_test

import (
	"fmt"
	"strings"
	"testing"

	"deltadoc/internal/site/route"
	"deltadoc/internal/site/sitetest"
)

func TestPackageWithNoAPIClaimsNothingOfOne(t *testing.T) {
	const name, old, new = "@Toys/Größe <b>", "Spring 2031/A", "<img src=x>"
	dir := inFolder(t, project(t, map[string]string{
		"deltadoc.yaml": fmt.Sprintf("title: Toys\npackages:\n  - name: %q\n    order: [%[2]q, %[3]q]\n"+
			"    releases: [{source: a, version: %[2]q}, {source: b, version: %[3]q}]\n", name, old, new),
		"a/gone.js": "fly()\n", "b/new.js": "eval(kite)\n",
	}))
	sitetest.Crawl(t, dir)
	b, root := sitetest.NewBrowser(t), sitetest.FileURL(t, dir)
	b.Open(root + route.Home)
	wantTexts(t, b, ".latest > *", new, "1 flag")
	b.Follow(".packages h2 a")
	wantTexts(t, b, ".history :is(header a, tr)", "Release", new+" 1 flag", old)
	b.Follow(".history tbody a")
	wantTexts(t, b, "h1, .tiles a", name+" "+old+" → "+new, "1 flag", "1 of 2 files to read", "1 file removed")
	b.Open(root + route.Changelog(name))
	if status := b.Text("#range"); !strings.Contains(status, "could not all be compared") {
		t.Errorf("the changelog says %q", status)
	}
}

func TestHomeWithNoTextListsThePages(t *testing.T) {
	dir := inFolder(t, project(t, map[string]string{
		"deltadoc.yaml": "title: Toys\ncontent: content\n", "content/fly.md": "# Flying", "content/Care Kit/mend.md": "# Mending",
	}))
	sitetest.Crawl(t, dir)
	b := sitetest.NewBrowser(t)
	b.Open(sitetest.FileURL(t, dir) + route.Home)
	wantTexts(t, b, "main a", "Mending", "Flying")
}

func TestOnlyModuleIsListedOnThePackagePage(t *testing.T) {
	var resources []string
	for i := range 150 {
		resources = append(resources, fmt.Sprintf(`"toy:index:Kite%d": {}`, i))
	}
	site := inMemory(t, project(t, map[string]string{
		"deltadoc.yaml": oneRelease("schema.json"),
		"schema.json":   `{"name": "toy", "functions": {"toy:index:Kite0": {}}, "resources": {` + strings.Join(resources, ",") + `}}`,
	}))
	for _, want := range []string{">Kite149</a></dt>", ">Kite0</a> <small>function</small>"} {
		if !strings.Contains(string(site.File(route.Package("toy"))), want) {
			t.Errorf("the page lacks %s", want)
		}
	}
}
