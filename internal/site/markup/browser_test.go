package markup_test

import (
	"fmt"
	"html/template"
	"slices"
	"testing"

	"deltadoc/internal/site/markup"
	"deltadoc/internal/site/output"
	"deltadoc/internal/site/sitetest"
	"deltadoc/internal/site/theme"
)

const example = "Set <span pulumi-lang-python=\"`tail_size`\">`tailSize`</span>.\n\n~> **Note:** Mind the wind.\n\n" +
	"<!--Start PulumiCodeChooser -->\n```typescript\nconst a\n```\n```python\ndef a\n```\n```go\nfunc a\n```\n<!--End PulumiCodeChooser -->"

func TestDescriptionsFollowTheLanguage(t *testing.T) {
	html := markup.New("").HTML(example)
	page := sitetest.FileURL(t, sitetest.Build(t, func(sink output.Sink) error {
		look, err := theme.New(theme.Options{Title: "Toys", Standalone: true})
		if err != nil {
			return err
		}
		if err := look.WriteAssets(sink); err != nil {
			return err
		}
		return look.Write(sink, theme.Page{
			Path: "index.html", Body: template.HTML(html), Styles: []string{"markup.css", "highlight.css"}, Scripts: []string{"markup.js"},
		})
	})) + "index.html"
	b := sitetest.NewBrowser(t)
	want := func(texts ...string) {
		t.Helper()
		if got := b.Texts("main code"); !slices.Equal(got, texts) {
			t.Errorf("got %q, want %q", got, texts)
		}
	}
	b.Open(page)
	want("tailSize", "const a")
	b.Click(`button[value="python"]`)
	want("tail_size", "def a")
	b.Open(page)
	want("tail_size", "def a")
	sitetest.Eval[bool](b, fmt.Sprintf("!document.querySelector('main').insertAdjacentHTML('beforeend', %q)", html))
	want("tail_size", "def a", "tail_size", "def a")
	b.Click(`button[value="go"]`)
	want("tailSize", "func a", "tailSize", "func a")
	b.DisableScripts()
	b.Open(page)
	want("tailSize", "const a", "def a", "func a")
	t.Run("accessible", func(t *testing.T) {
		b := sitetest.NewBrowser(t)
		b.Open(page)
		b.Audit("description")
	})
}
