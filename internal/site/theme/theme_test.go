package theme_test

import (
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"deltadoc/internal/site/output"
	"deltadoc/internal/site/theme"
)

func folder(files map[string]string) fstest.MapFS {
	fsys := fstest.MapFS{}
	for name, text := range files {
		fsys[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return fsys
}

func load(t *testing.T, options theme.Options) *theme.Theme {
	t.Helper()
	th, err := theme.New(options)
	if err != nil {
		t.Fatal(err)
	}
	return th
}

func TestPage(t *testing.T) {
	deep := theme.Page{Path: "a/b/page.html", Title: "<Kite>", Body: "<p>Hello</p>", Styles: []string{"reference.css"}}
	tests := []struct {
		name       string
		options    theme.Options
		page       theme.Page
		has, lacks []string
	}{
		{
			name: "links are relative", options: theme.Options{Title: "Toys & more"}, page: deep,
			has:   []string{"<title>&lt;Kite&gt; · Toys &amp; more</title>", `href="../../assets/reference.css"`, `action="../../search.html"`, "<p>Hello</p>"},
			lacks: []string{"canonical", "custom.css"},
		},
		{
			name: "base URL", options: theme.Options{BaseURL: "https://example.com/toys"}, page: deep,
			has: []string{`<link rel="canonical" href="https://example.com/toys/a/b/page.html">`},
		},
		{
			name: "served anywhere", options: theme.Options{BaseURL: "https://example.com/toys"}, page: theme.Page{Path: "404.html", Anywhere: true},
			has: []string{`href="/toys/assets/base.css"`}, lacks: []string{"canonical"},
		},
		{
			name: "standalone", options: theme.Options{Standalone: true}, page: deep,
			lacks: []string{"search", "index.html"},
		},
		{
			name: "user's style sheet comes last", page: deep,
			options: theme.Options{Overlay: folder(map[string]string{"assets/custom.css": ""})},
			has:     []string{"reference.css\">\n<link rel=\"stylesheet\" href=\"../../assets/custom.css\">\n<script"},
		},
		{
			name: "bundle", page: theme.Page{Path: "a.html", Bundle: "all"},
			options: theme.Options{Overlay: folder(map[string]string{"assets/custom.css": ""})},
			has:     []string{"assets/all.css", "assets/all.js", "assets/custom.css"}, lacks: []string{"base.css", "pack.js"},
		},
		{
			name: "one template replaced, as Windows saves it", page: deep,
			options: theme.Options{Overlay: folder(map[string]string{
				"templates/footer.html": "\ufeff<footer>{{template \"mine\" .}}\r\n</footer>", "templates/mine.html": "Up: {{.Root}}", "templates/.DS_Store": "{{",
			})},
			has: []string{"</main>\n<footer>Up: ../../\n</footer>", `class="masthead"`}, lacks: []string{"Built with"},
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			var site output.Memory
			if err := load(t, test.options).Write(&site, test.page); err != nil {
				t.Fatal(err)
			}
			html := string(site.File(test.page.Path))
			for _, want := range test.has {
				if !strings.Contains(html, want) {
					t.Errorf("no %q in\n%s", want, html)
				}
			}
			for _, unwanted := range test.lacks {
				if strings.Contains(html, unwanted) {
					t.Errorf("%q in\n%s", unwanted, html)
				}
			}
		})
	}
}

func TestBadThemeIsRefused(t *testing.T) {
	for want, overlay := range map[string]fs.FS{
		"put CSS variables in assets/custom.css":    folder(map[string]string{"custom.css": ""}),
		"templates/footer.html: template: footer:2": folder(map[string]string{"templates/footer.html": "\n{{end}}"}),
		"templates/footer.tmpl: a template's name":  folder(map[string]string{"templates/footer.tmpl": ""}),
		"assets/key: not a regular file":            fstest.MapFS{"assets/key": {Mode: fs.ModeSymlink, Data: []byte("../secret")}, "secret": {}},
	} {
		if _, err := theme.New(theme.Options{Overlay: overlay}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got error %v, want %q", err, want)
		}
	}
}

func TestAssetsAreOverlaid(t *testing.T) {
	var site output.Memory
	th := load(t, theme.Options{Overlay: folder(map[string]string{"assets/icon.svg": "mine", "assets/fonts/a.woff2": "font"})})
	if err := th.WriteAssets(&site); err != nil {
		t.Fatal(err)
	}
	if string(site.File("assets/icon.svg")) != "mine" || string(site.File("assets/fonts/a.woff2")) != "font" || site.File("assets/base.css") == nil {
		t.Errorf("assets are %v", site.Paths())
	}
}

func TestBundleHoldsTheUsersFiles(t *testing.T) {
	var site output.Memory
	th := load(t, theme.Options{Standalone: true, Overlay: folder(map[string]string{
		"assets/base.css": "a", "assets/components.css": "\ufeffb", "assets/reference.css": "c",
	})})
	if err := th.WriteBundle(&site, "all", []string{"reference.css", "base.css"}, nil); err != nil {
		t.Fatal(err)
	}
	if got, want := string(site.File("assets/all.css")), "a\nb\nc\n"; got != want {
		t.Errorf("the bundle is %q, want %q", got, want)
	}
}

func TestDigestCoversWhatPagesDependOn(t *testing.T) {
	seen := map[string]int{}
	for i, options := range []theme.Options{
		{}, {Title: "a"}, {BaseURL: "https://example.com"}, {Nav: []theme.Link{{Title: "a"}}}, {Standalone: true},
		{Overlay: folder(map[string]string{"templates/footer.html": "a"})}, {Overlay: folder(map[string]string{"templates/footer.html": "b"})},
	} {
		digest := load(t, options).Digest()
		if j, ok := seen[digest]; ok {
			t.Errorf("options %d and %d have one digest", j, i)
		}
		seen[digest] = i
	}
}
