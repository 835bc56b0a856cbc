package content

import (
	"encoding/xml"
	"fmt"
	"html"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"deltadoc/internal/model"
	"deltadoc/internal/must"
	"deltadoc/internal/site/output"
	"deltadoc/internal/site/route"
	"deltadoc/internal/site/sitetest"
	"deltadoc/internal/site/theme"
)

var manual = map[string]string{
	"index.md":                  "# Welcome\n\nStart [here](guides/).",
	"search.md":                 "---\ntitle: Finding\nweight: 2\ntags: [a]\n---\n# How to find a kite\n\n## Search\n\n### Größe\n\n#### Deep",
	"faq.md":                    "No heading.",
	"guides/_index.md":          "---\ntitle: How to\n---",
	"guides/Getting Started.md": "---\nweight: 1\n---",
	"later/launch.markdown":     "# 4.20",
	"draft.md":                  "---\ndraft: true\n---\n[broken](gone.md)",
	"images/My Kite.PNG":        "pixels",
	"images/unused.png":         "pixels",
	".private/notes.md":         "[broken](gone.md)",
}

func TestPagesAreOrderedByWeightAndTitle(t *testing.T) {
	site := &output.Memory{}
	c, home, err := writeSite(site, manual)
	must.OK(t, err)
	var got []string
	for _, page := range c.Pages() {
		got = append(got, page.Title+" at "+page.Path)
	}
	want := []string{
		"Welcome at index.html", "How to at docs/guides/index.html", "Getting Started at " + route.Content("guides/Getting Started.html"),
		"Finding at docs/search.html", "Faq at docs/faq.html", "4.20 at docs/later/launch.html",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	if diff := cmp.Diff(Home{Title: "Welcome", Summary: "Start here.", HTML: `<p>Start <a href="docs/guides/index.html">here</a>.</p>`}, home); diff != "" {
		t.Error(diff)
	}
	wantIn(t, site.File("docs/search.html"), "<title>Finding · Toys", "<h1>How to find a kite</h1>", `<h2 id="h.search">`,
		`<a href="#h.search">Search</a>`, `aria-current="page">Finding`, `<span>Later</span>`, `rel="next" href="../docs/faq.html"`)
	if slices.ContainsFunc(site.Paths(), func(path string) bool { return strings.Contains(path, "images") }) {
		t.Errorf("a file that no page links to is published: %q", site.Paths())
	}
}

func withPage(text string) map[string]string {
	files := maps.Clone(manual)
	files["guides/fly.md"] = text
	return files
}

func TestLinks(t *testing.T) {
	page := func(kind model.Kind, id string) string { return route.Family("toy", model.Key{Kind: kind, ID: id}) }
	kite := page(model.KindResource, "toy:sky:Kite")
	for link, want := range map[string]string{
		"../faq.md": "docs/faq.html", "../faq": "docs/faq.html", "/faq.html": "docs/faq.html", "..": "index.html",
		"../search.md#search":             "docs/search.html#h.search",
		"../search.md#Größe":              "docs/search.html#gr%C3%B6%C3%9Fe",
		"../search.md#how-to-find-a-kite": "docs/search.html",
		"/search.html?q=kite":             "search.html?q=kite",
		"Getting%20Started.md":            route.Content("guides/Getting Started.html"),
		"</images/My Kite.PNG>":           route.Content("images/My Kite.PNG"),
		"/packages/toy/changelog.html":    "packages/toy/changelog.html",
		"symbol:Kite":                     kite,
		"symbol:toy:sky:Kite#tailSize":    kite + "?field=tailSize",
		"symbol:toy:sky/v1:Kite1":         kite + "?api=v1",
		"symbol:Kite?kind=type":           page(model.KindType, "toy:sky:Kite"),
		"<symbol:GET /kites/{id}>":        page(model.KindOperation, "GET /kites/{id}"),
	} {
		site := &output.Memory{}
		_, _, err := writeSite(site, withPage("[it]("+link+")"))
		must.OK(t, err)
		wantIn(t, site.File("docs/guides/fly.html"), `<a href="../../`+html.EscapeString(want)+`">it</a>`)
	}
}

func TestFaultsNameTheFileAndLine(t *testing.T) {
	for text, want := range map[string]string{
		"---\ntitle: A\n---\n\n[a](../fqa.md)": `5: the link to "fqa.md" is broken; did you mean "faq.md"?`,
		"[a](../draft.md)":                     `1: the link to "draft.md" is broken`,
		"[a](../../README.md)":                 `1: the link to "../README.md" is broken`,
		"[a](../.private/notes.md)":            `1: the link to ".private/notes.md" is broken`,
		"## Wind\n[a](#wnid)":                  `2: guides/fly.md has no heading "#wnid"; did you mean "wind"?`,
		"![a](gone.png)":                       `1: the content folder has no image "guides/gone.png"`,
		"[a](symbol:Kyte)":                     `1: no symbol is named "Kyte"; did you mean "Kite"?`,
		"[a](symbol:Kite#tail_size)":           `1: toy:sky:Kite has no field "tail_size"; did you mean "tailSize"?`,
		"[a](symbol:Reel)":                     `1: 2 symbols are named "Reel"; use symbol:toy:sky:Reel?package=toy&kind=resource or`,
		"[a](symbol:Kite?package=other)":       `1: "Kite" is not of that package and kind`,
		"---\ntitle: A\n":                      `1: the front matter has no closing`,
		"---\n\ntitle: A: b\n---":              `3: the front matter is not YAML`,
		"---\njust text\n---":                  `2: the front matter must be settings`,
		"---\ntitle: [a]\n---":                 `2: title must be a single value`,
		"---\ntitle: a\nTitle: b\n---":         `3: title is set twice`,
		"---\nweight: heavy\n---":              `2: weight must be a number`,
		"---\ndraft: maybe\n---":               `2: draft must be true or false`,
		"+++\ntitle = 'A'\n+++":                `1: the front matter is TOML`,
		"A\n\nGr\xf6\xdfe":                     `3: the text is not UTF-8`,
		"-> ../../secret.md":                   `1: not a regular file`,
	} {
		_, _, err := writeSite(&output.Memory{}, withPage(text))
		if err == nil || !strings.HasPrefix(err.Error(), "content: guides/fly.md:"+want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestAnyWayOfSavingAPageGivesTheSameHTML(t *testing.T) {
	const clean = "---\ntitle: Größe\nweight: 1\n---\n\n## Wind\n\n```sh\nfly\n```\n"
	render := func(text string) string {
		site := &output.Memory{}
		_, _, err := writeSite(site, withPage(text))
		must.OK(t, err)
		return string(site.File("docs/guides/fly.html"))
	}
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	must.OK(t, err)
	for _, text := range []string{
		"\ufeff" + clean, strings.ReplaceAll(clean, "\n", "\r\n"), strings.ReplaceAll(clean, "\n", "\r"), utf16,
		"\n" + clean, strings.ReplaceAll(clean, "---", "--- "), strings.Replace(clean, "title", "Title", 1),
	} {
		if diff := cmp.Diff(render(clean), render(text)); diff != "" {
			t.Errorf("%q:\n%s", text, diff)
		}
	}
}

func TestReleaseNotes(t *testing.T) {
	site := &output.Memory{}
	c, _, err := writeSite(site, map[string]string{
		"releases/toy/v1.0.0.md": "# Lift-off\n\n## Files\n\n[Kite](symbol:Kite) [up](#files) ![shot](shot.png)",
		"releases/toy/2.0.0.md":  "[Not yet](symbol:Glider)",
		"releases/toy/shot.png":  "pixels",
	})
	must.OK(t, err)
	forward := route.Forward("symbol:Kite")
	wantIn(t, c.Notes("toy", "1.0.0", route.Release("toy", "1.0.0")), "<h2>Lift-off</h2>", `<h2 id="h.files">`, `href="#h.files"`,
		`href="../../../../`+forward, `src="../../../../docs/releases/toy/shot.png"`)
	wantIn(t, site.File(forward), "url=../"+route.Family("toy", toy[0].History.Families[0].Key))
	wantIn(t, site.File("docs/releases/toy/shot.png"), "pixels")
	if c.Notes("toy", "1.1.0", "") != "" || c.Nav() != nil {
		t.Error("notes turned up elsewhere")
	}

	_, _, err = writeSite(&output.Memory{}, map[string]string{"releases/tyo/1.0.0.md": "", "releases/toy/1.0.0.md": "[a](symbol:Glider)"})
	wantIn(t, fmt.Sprint(err), `no package "tyo"; did you mean "toy"?`, `1.0.0.md:1: no symbol is named "Glider"`)
}

func TestSitemapNeedsABaseURLAndSplitsWhenFull(t *testing.T) {
	write := func(baseURL string, pages []string) *output.Memory {
		look, err := theme.New(theme.Options{Title: "Toys", BaseURL: baseURL})
		must.OK(t, err)
		site := &output.Memory{}
		must.OK(t, WriteSitemap(site, look, pages))
		return site
	}
	if paths := write("", []string{"index.html"}).Paths(); len(paths) > 0 {
		t.Errorf("wrote %q", paths)
	}
	site := write("https://example.com/a&b", []string{"index.html", "docs/a.html", "index.html"})
	var sitemap struct {
		Locations []string `xml:"url>loc"`
	}
	must.OK(t, xml.Unmarshal(site.File(route.Sitemap), &sitemap))
	if want := []string{"https://example.com/a&b/docs/a.html", "https://example.com/a&b/index.html"}; !slices.Equal(sitemap.Locations, want) {
		t.Errorf("got %q", sitemap.Locations)
	}
	wantIn(t, site.File(route.NotFound), `href="/a&amp;b/search.html"`)

	many := make([]string, maxLocations+1)
	for i := range many {
		many[i] = fmt.Sprintf("%05d.html", i)
	}
	site = write("https://example.com/", many)
	wantIn(t, site.File(route.Sitemap), "<sitemap><loc>https://example.com/sitemap-2.xml</loc></sitemap>")
	wantIn(t, site.File("sitemap-2.xml"), "/50000.html</loc></url>\n</urlset>")
}

func TestPageWorksOnAPhone(t *testing.T) {
	dir := sitetest.Build(t, func(sink output.Sink) error {
		_, _, err := writeSite(sink, manual)
		return err
	})
	b := sitetest.NewBrowser(t)
	b.Resize(sitetest.Phone)
	b.Open(sitetest.FileURL(t, dir) + "docs/faq.html")
	if links := b.Texts(".pages a"); len(links) > 0 {
		t.Errorf("the list of pages comes before the text: %q", links)
	}
	b.Click(".pages summary")
	b.Follow(`.pages a[href$="search.html"]`)
	b.Click(".contents summary")
	if got := b.Texts(".contents a"); !slices.Equal(got, []string{"Search", "Größe"}) {
		t.Errorf("the table of contents is %q", got)
	}
	b.Audit("content")
}
