package markup

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestPageOutline(t *testing.T) {
	page := ParsePage("# Kites\n\nThey fly. High.\n\n## Set `up`, step 1!\n\n```sh\nmake kite\n```\n\n### Größe\n\n## Größe\n\n# Größe-1\n\n## Kites\n\n## ?",
		func(anchor string) string { return "h-" + anchor })
	want := []Section{
		{Anchor: "kites", Text: "They fly. High."},
		{Level: 2, Heading: "Set up, step 1!", Anchor: "set-up-step-1", ID: "h-set-up-step-1", Text: "make kite"},
		{Level: 3, Heading: "Größe", Anchor: "größe", ID: "h-größe"},
		{Level: 2, Heading: "Größe", Anchor: "größe-1", ID: "h-größe-1"},
		{Level: 2, Heading: "Größe-1", Anchor: "größe-1-1", ID: "h-größe-1-1"},
		{Level: 2, Heading: "Kites", Anchor: "kites-1", ID: "h-kites-1"},
		{Level: 2, Heading: "?", Anchor: "section", ID: "h-section"},
	}
	if diff := cmp.Diff(want, page.Sections); diff != "" || page.Title != "Kites" || page.Summary != "They fly." {
		t.Errorf("title %q, summary %q, sections (-want +got):\n%s", page.Title, page.Summary, diff)
	}
}

func TestPageHandsOverItsOwnLinks(t *testing.T) {
	page := ParsePage("[a](a.md#x)\n[web](https://example.com)\n\n![A \"kite\"](<my kite.png>)\n[](symbol:Kite)", nil)
	got := page.HTML(func(link Link) string { return fmt.Sprint(link.Line, ",", link.Image, ",", link.URL) })
	want := `<p><a href="1,false,a.md#x">a</a>
<a href="https://example.com">web</a></p>
<p><img src="4,true,my%20kite.png" alt="A &quot;kite&quot;">
<a href="5,false,symbol:Kite">Kite</a></p>`
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
