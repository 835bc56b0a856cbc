package markup

import (
	"flag"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/net/html"
	"golang.org/x/tools/txtar"
)

var update = flag.Bool("update", false, "rewrite the expectations in testdata")

const descriptions = "testdata/descriptions.txtar"

// readDescriptions returns an archive in which each description is followed by its HTML and its text.
func readDescriptions(t testing.TB) *txtar.Archive {
	archive, err := txtar.ParseFile(descriptions)
	if err != nil || len(archive.Files) == 0 {
		t.Fatalf("no fixtures: %v", err)
	}
	return archive
}

func TestDescriptions(t *testing.T) {
	archive := readDescriptions(t)
	for files := range slices.Chunk(archive.Files, 2) {
		t.Run(files[0].Name, func(t *testing.T) {
			description := string(files[0].Data)
			got := New("").HTML(description) + "\ntext: " + Text(description) + "\n"
			if diff := cmp.Diff(string(files[1].Data), got); diff != "" && !*update {
				t.Errorf("(-want +got):\n%s", diff)
			}
			files[1].Data = []byte(got)
			if crlf := strings.ReplaceAll(description, "\n", "\r\n"); New("").HTML(crlf) != New("").HTML(description) {
				t.Errorf("CRLF gives %q", New("").HTML(crlf))
			}
		})
	}
	if *update {
		if err := os.WriteFile(descriptions, txtar.Format(archive), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

func TestRelativeLinksUseTheBase(t *testing.T) {
	const description = "See the [guide](../../guide/#local?a&b)."
	for base, want := range map[string]string{
		"https://example.com/docs/api/sky/": `<p>See the <a href="https://example.com/docs/guide/#local?a&amp;b">guide</a>.</p>`,
		"":                                  "<p>See the guide.</p>",
		"javascript://x/":                   "<p>See the guide.</p>",
	} {
		if got := New(base).HTML(description); got != want {
			t.Errorf("with the base %q: got %s, want %s", base, got, want)
		}
	}
}

func TestSummary(t *testing.T) {
	for description, want := range map[string]string{
		"":                                   "",
		"Flies. Then it lands.":              "Flies.",
		"A kite, e.g. A box kite\n\nSecond.": "A kite, e.g. A box kite",
		"## Overview\n\n> A note.\n\nThe `kite`\nflies.": "The kite flies.",
		"{{% examples %}}\n```go\nx\n```\n":              "",
		"## Import\n\nKites can be imported.":            "",
		strings.Repeat("word ", 100):                     strings.TrimSpace(strings.Repeat("word ", 32)) + "…",
		strings.Repeat("凧", 100):                         strings.Repeat("凧", 53) + "…",
	} {
		if got := Summary(description); got != want {
			t.Errorf("Summary(%q) = %q, want %q", description, got, want)
		}
	}
}

func TestProseLeavesOutAddressesAndCode(t *testing.T) {
	for description, want := range map[string]string{
		"See [the guide](../guide/#top) and [`more`](x).": "See [the guide  and [`more` .",
		"Fly.\n```go\nfly()\n```":                         "Fly.",
		"One<br>two &amp; <b>three</b>":                   "One two & three",
	} {
		if got := Prose(description); got != want {
			t.Errorf("Prose(%q) = %q, want %q", description, got, want)
		}
	}
}

func TestTangledDescriptionIsShownAsItIs(t *testing.T) {
	for _, unit := range []string{"- ", "*a_\n", "[a](", "<b>", "1. "} {
		description := strings.Repeat(unit, 2*maxPunctuation) + "end"
		if got, want := New("").HTML(description), "<p>"+escaper.Replace(description)+"</p>"; got != want {
			t.Errorf("%q gives %.60q", unit, got)
		}
	}
	if got := New("").HTML(strings.Repeat("*a*\n\n", maxPunctuation)); !strings.HasPrefix(got, "<p><em>") {
		t.Errorf("many short paragraphs give %.60q", got)
	}
}

func TestFastPathAgreesWithTheParser(t *testing.T) {
	pieces := strings.Split(`a|B|kite| | |  |.|:|/|_|-|#|>|]|(|)|!|"|'|+|=|1|é|www|http|*|@|&|<`, "|")
	random := rand.New(rand.NewPCG(1, 2))
	plain := 0
	for range 20_000 {
		text := "a"
		for range random.IntN(8) {
			text += pieces[random.IntN(len(pieces))]
		}
		if text = strings.TrimSpace(text); !isPlain(text) {
			continue
		}
		plain++
		if fast, slow := New("").HTML(text), New("").render(text); fast != slow {
			t.Fatalf("%q: the fast path gives %s, the parser %s", text, fast, slow)
		}
	}
	if plain < 5000 {
		t.Errorf("only %d texts were plain", plain)
	}
}

// FuzzHTML checks that no description gives HTML that runs or loads anything, or that reaches beyond its own elements.
func FuzzHTML(f *testing.F) {
	for files := range slices.Chunk(readDescriptions(f).Files, 2) {
		f.Add(string(files[0].Data))
	}
	tags := strings.Fields("blockquote button del div h2 h3 h4 h5 h6 hr pre span")
	attributes := strings.Fields("align aria-label aria-pressed class href role start tabindex title type value")
	f.Fuzz(func(t *testing.T, description string) {
		out := New("https://example.com/a/").HTML(description)
		if strings.ContainsAny(out+Text(description)+Summary(description), chooserStart+chooserEnd+nameStart+nameEnd) {
			t.Fatalf("a marker is left in %q", out)
		}
		var open []string
		for tokens := html.NewTokenizer(strings.NewReader(out)); tokens.Next() != html.ErrorToken; {
			token := tokens.Token()
			_, known := knownTags[token.Data]
			switch {
			case token.Type == html.TextToken || token.String() == "<br>" || token.String() == "<hr>":
			case token.Type == html.StartTagToken && (known || slices.Contains(tags, token.Data)):
				open = append(open, token.Data)
			case token.Type == html.EndTagToken && len(open) > 0 && open[len(open)-1] == token.Data:
				open = open[:len(open)-1]
			default:
				t.Fatalf("unexpected %s in %s", token, out)
			}
			for _, a := range token.Attr {
				scheme, _, _ := strings.Cut(a.Val, ":")
				if !slices.Contains(attributes, a.Key) && !strings.HasPrefix(a.Key, "data-") ||
					a.Key == "href" && !slices.Contains([]string{"http", "https", "mailto"}, scheme) {
					t.Fatalf("unexpected %s=%q in %s", a.Key, a.Val, out)
				}
			}
		}
		if len(open) > 0 {
			t.Fatalf("%v left open in %s", open, out)
		}
	})
}
