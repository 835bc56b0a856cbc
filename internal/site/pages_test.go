package site_test

import (
	"bytes"
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/net/html"
	"golang.org/x/tools/txtar"

	"deltadoc/internal/model"
	"deltadoc/internal/must"
	"deltadoc/internal/site/route"
	"deltadoc/internal/site/sitetest"
)

var update = flag.Bool("update", false, "rewrite the expectations in testdata")

// wantPrefix starts the name of an expectation: "want KIND ID" or "want module NAME", of the package toy.
const wantPrefix = "want "

// TestPages builds each project in testdata, and compares the text of some pages as it reads without JavaScript.
func TestPages(t *testing.T) {
	paths, err := filepath.Glob("testdata/*.txtar")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no fixtures: %v", err)
	}
	for _, path := range paths {
		name := strings.TrimSuffix(filepath.Base(path), ".txtar")
		t.Run(name, func(t *testing.T) {
			dir := inFolder(t, project(t, fixture(t, name)))
			sitetest.Crawl(t, dir)
			archive, err := txtar.ParseFile(path)
			must.OK(t, err)
			for i, file := range archive.Files {
				subject, ok := strings.CutPrefix(file.Name, wantPrefix)
				if !ok {
					continue
				}
				got := pageText(t, filepath.Join(dir, pathOf(subject)))
				if diff := cmp.Diff(string(file.Data), got); diff != "" && !*update {
					t.Errorf("%s (-want +got):\n%s", subject, diff)
				}
				archive.Files[i].Data = []byte(got)
			}
			if *update {
				must.OK(t, os.WriteFile(path, txtar.Format(archive), 0o644))
			}
		})
	}
}

func pathOf(subject string) string {
	kind, id, _ := strings.Cut(subject, " ")
	if kind == "module" {
		return route.Module("toy", id)
	}
	return page("toy", model.Kind(kind), id)
}

// pageText returns a page's main text: a line per block, indented by its depth in a tree of fields.
func pageText(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	must.OK(t, err)
	_, data, _ = bytes.Cut(data, []byte("<h1>"))
	data, _, _ = bytes.Cut(data, []byte("</main>"))
	var out strings.Builder
	var words []string
	depth := 0
	for tokens := html.NewTokenizer(bytes.NewReader(data)); tokens.Next() != html.ErrorToken; {
		token := tokens.Token()
		if token.Type == html.TextToken {
			words = append(words, strings.Fields(token.Data)...)
		} else if len(words) > 0 && slices.Contains(strings.Fields("h1 h2 h3 p div li ul tr pre summary dl section"), token.Data) || token.Data == "dt" && token.Type == html.StartTagToken && len(words) > 0 {
			out.WriteString(strings.Repeat("  ", depth) + strings.Join(words, " ") + "\n")
			words = nil
		}
		if token.Data == "ul" && token.Type == html.StartTagToken {
			depth++
		} else if token.Data == "ul" && token.Type == html.EndTagToken {
			depth--
		}
	}
	return out.String()
}
