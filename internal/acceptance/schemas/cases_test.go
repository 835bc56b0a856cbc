// Package schemas tests the schema readers together with the rules: two documents in, changes out.
package schemas

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"

	"deltadoc/internal/diff/api"
	"deltadoc/internal/ingest"
	"deltadoc/internal/model"
)

var update = flag.Bool("update", false, "rewrite the expectations in testdata")

// edit matches «old¦new», which is how a case writes both of its releases as one text.
var edit = regexp.MustCompile(`«([^¦]*)¦([^»]*)»`)

// TestCases runs each folder of each archive in testdata. A folder's files make the release, but for two:
// "changes" is what comparing old with new must give, and "shows", if present, is what the new API holds.
func TestCases(t *testing.T) {
	for _, name := range archives(t) {
		archive, err := txtar.ParseFile(name)
		if err != nil {
			t.Fatal(err)
		}
		cases := map[string]map[string]*txtar.File{}
		for i := range archive.Files {
			title, file, _ := strings.Cut(archive.Files[i].Name, "/")
			if cases[title] == nil {
				cases[title] = map[string]*txtar.File{}
			}
			cases[title][file] = &archive.Files[i]
		}
		for _, title := range slices.Sorted(maps.Keys(cases)) {
			t.Run(path.Base(name)+"/"+title, func(t *testing.T) { runCase(t, cases[title]) })
		}
		save(t, name, archive)
	}
}

func archives(t testing.TB) []string {
	names, err := filepath.Glob("testdata/*.txtar")
	if err != nil || len(names) == 0 {
		t.Fatalf("no cases: %v", err)
	}
	return names
}

func save(t *testing.T, name string, archive *txtar.Archive) {
	if *update {
		if err := os.WriteFile(name, txtar.Format(archive), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func runCase(t *testing.T, files map[string]*txtar.File) {
	changes, shows := files["changes"], files["shows"]
	if changes == nil {
		t.Fatal("the case has no changes file")
	}
	side := func(group string) *model.API {
		texts := map[string]string{}
		for name, file := range files {
			// A file that is empty on one side is absent there.
			if text := edit.ReplaceAllString(string(file.Data), group); file != changes && file != shows && strings.TrimSpace(text) != "" {
				texts[name] = text
			}
		}
		return read(t, model.Folder, texts)
	}
	old, new := side("$1"), side("$2")
	expect(t, changes, describe(api.Compare(old, new), new.Warnings))
	if shows != nil {
		expect(t, shows, outline(new))
	}
	expectSame(t, old, side("$1"))
	expectSame(t, new, side("$2"))
}

func read(t testing.TB, container model.Container, texts map[string]string) *model.API {
	t.Helper()
	release := &model.Release{ReleaseInfo: model.ReleaseInfo{Container: container}}
	for _, name := range slices.Sorted(maps.Keys(texts)) {
		release.Files = append(release.Files, &model.File{Path: name, Mode: model.Regular, Blob: model.NewBlob([]byte(texts[name]))})
	}
	got, err := ingest.NewReader(ingest.Options{Limits: model.DefaultLimits()}).Read(release, nil, "")
	if err != nil || got == nil {
		t.Fatalf("no API was read: %v", err)
	}
	return got
}

func expect(t *testing.T, want *txtar.File, got string) {
	t.Helper()
	if *update {
		want.Data = []byte(got)
	} else if diff := cmp.Diff(string(want.Data), got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", want.Name, diff)
	}
}

func expectSame(t *testing.T, old, new *model.API) {
	t.Helper()
	if changes := api.Compare(old, new).Changes; len(changes) > 0 {
		t.Errorf("%d changes where nothing differs, first %+v", len(changes), changes[0])
	}
}

func words(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " ")
}

// describe leaves out messages, which are the rules' to word.
func describe(result api.Result, warnings []model.Warning) string {
	var text strings.Builder
	for _, c := range result.Changes {
		where, reaches := words(c.In, c.Field), ""
		if where != "" {
			where = "[" + where + "]"
		}
		if c.Reaches != nil {
			reaches = "reaches " + strings.Join(c.Reaches, ", ")
		}
		fmt.Fprintln(&text, words(string(c.Severity), c.Rule, c.Direction.String(), c.Symbol, where, reaches))
	}
	for _, gap := range result.Gaps {
		fmt.Fprintln(&text, words("gap", gap.Side, fmt.Sprintf("%s:%d", gap.Path, gap.Line), gap.Symbol, gap.Field)+": "+gap.Reason)
	}
	for _, warning := range warnings {
		fmt.Fprintf(&text, "warning %s:%d: %s\n", warning.Path, warning.Line, warning.Message)
	}
	return text.String()
}

// outline lists an API's symbols and their fields.
func outline(a *model.API) string {
	var text strings.Builder
	for _, s := range a.Symbols {
		family := ""
		if s.Family != s.ID {
			family = "of " + s.Family
		}
		fmt.Fprintln(&text, words(string(s.Kind), s.ID, family)+": "+words(typeText(s.Shape), traitText(s.Traits), quoted(s.Description)))
		list := func(path string, f *model.Field) {
			place, required := "", ""
			if f.Place != nil {
				place = words(f.Place.Status, f.Place.In, f.Place.Media)
			}
			if f.Required {
				required = "required"
			}
			fmt.Fprintln(&text, "  "+words(place, path)+": "+words(typeText(f.Type), f.Direction.String(), required, traitText(f.Traits), quoted(f.Description)))
		}
		for i := range s.Shape.Fields {
			if body := &s.Shape.Fields[i]; body.Name == "" {
				list("", body)
			}
		}
		s.Shape.WalkFields(list)
	}
	return text.String()
}

func typeText(t *model.Type) string {
	parts := []string{t.String()}
	for _, value := range t.Enum {
		parts = append(parts, "="+value.Value)
	}
	if t.Open {
		parts = append(parts, "open")
	}
	return words(append(parts, traitText(t.Traits))...)
}

func traitText(traits model.Traits) string {
	var parts []string
	for _, trait := range traits {
		parts = append(parts, "("+words(string(trait.Key), trait.Value)+")")
	}
	return words(parts...)
}

func quoted(description string) string {
	if description == "" {
		return ""
	}
	return fmt.Sprintf("%q", description)
}
