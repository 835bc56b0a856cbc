package pulumi

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"deltadoc/internal/ingest/document"
	"deltadoc/internal/model"
)

// tree holds the text of a release's files by path.
type tree map[string]string

func fixture(t testing.TB, name string) tree {
	t.Helper()
	archive, err := txtar.ParseFile(filepath.Join("testdata", name+".txtar"))
	if err != nil {
		t.Fatal(err)
	}
	files := tree{}
	for _, file := range archive.Files {
		files[file.Name] = string(file.Data)
	}
	return files
}

// with returns a copy in which one file has other text.
func (tr tree) with(path, text string) tree {
	files := maps.Clone(tr)
	files[path] = text
	return files
}

// edit returns a copy in which each old text of a file is replaced by the new one that follows it.
func (tr tree) edit(t testing.TB, path string, pairs ...string) tree {
	t.Helper()
	text := tr[path]
	for pair := range slices.Chunk(pairs, 2) {
		if !strings.Contains(text, pair[0]) {
			t.Fatalf("%s has no %q", path, pair[0])
		}
		text = strings.ReplaceAll(text, pair[0], pair[1])
	}
	return tr.with(path, text)
}

func (tr tree) files() []*model.File {
	var files []*model.File
	for _, path := range slices.Sorted(maps.Keys(tr)) {
		files = append(files, &model.File{Path: path, Mode: model.Regular, Blob: model.NewBlob([]byte(tr[path]))})
	}
	return files
}

func readSDK(t testing.TB, files tree) *model.API {
	t.Helper()
	return readWith(t, NewSDKReader(model.DefaultLimits()), files.files())
}

func readWith(t testing.TB, r *SDKReader, files []*model.File) *model.API {
	t.Helper()
	api, err := r.Read(files)
	if err != nil || api == nil {
		t.Fatalf("Read = %v, %v", api, err)
	}
	return api
}

func readSchema(t testing.TB, path, text string) *model.API {
	t.Helper()
	file, err := document.Parse(path, []byte(text), model.DefaultLimits())
	if err != nil {
		t.Fatal(err)
	}
	if !IsSchema(file.Root()) {
		t.Fatalf("%s is not recognised", path)
	}
	api, err := ReadSchema(path, file.Root())
	if err != nil {
		t.Fatal(err)
	}
	return api
}

// listing spells all of an API that does not depend on its language, with a line per field and direction.
func listing(api *model.API) string {
	var text strings.Builder
	fmt.Fprintf(&text, "package %s%s\n", api.Name, remarks("", "", api.Traits))
	for _, s := range api.Symbols {
		fmt.Fprintf(&text, "%s %s in %s%s\n", s.Kind, s.ID, s.Module, remarks(s.Description, s.Deprecated, s.Traits))
		if s.APIVersion != "" {
			fmt.Fprintf(&text, "  %s of %s\n", s.APIVersion, s.Family)
		}
		for _, alias := range s.Aliases {
			fmt.Fprintf(&text, "  alias %s\n", alias)
		}
		for _, value := range s.Shape.Enum {
			fmt.Fprintf(&text, "  %s %s%s\n", s.Shape.Kind, value.Value, remarks(value.Description, value.Deprecated, nil))
		}
		for _, f := range s.Shape.Fields {
			fmt.Fprintf(&text, "  %s %s%s\n", f.Direction, signature(&f), remarks(f.Description, f.Deprecated, f.Traits))
		}
	}
	for _, gap := range api.Gaps {
		fmt.Fprintf(&text, "gap %s:%d %s\n", gap.Path, gap.Line, gap.Reason)
	}
	return text.String()
}

func signature(f *model.Field) string {
	text := f.Name + "?"
	if f.Required {
		text = f.Name
	}
	text += ": " + f.Type.String()
	f.Type.Walk(model.Both, func(t *model.Type, _ model.Direction) {
		if t.Kind == model.Ref {
			text += " -> " + t.Name
		}
	})
	return text
}

func remarks(description, deprecated string, traits model.Traits) string {
	var text string
	if description != "" {
		text += fmt.Sprintf(" %q", description)
	}
	if deprecated != "" {
		text += fmt.Sprintf(" [deprecated %q]", deprecated)
	}
	for _, trait := range traits {
		text += " [" + strings.TrimSpace(string(trait.Key)+" "+trait.Value)
		if trait.Described {
			text += ", described"
		}
		text += "]"
	}
	return text
}

const (
	kiteID = "toy:sky/v20310401:Kite"
	kitePy = "pulumi_toy/sky/v20310401/kite.py"
	kiteTS = "sky/v20310401/kite.d.ts"
	kiteJS = "sky/v20310401/kite.js"
)

func symbol(t testing.TB, api *model.API, kind model.Kind, id string) *model.Symbol {
	t.Helper()
	s := api.Symbol(model.Key{Kind: kind, ID: id})
	if s == nil {
		t.Fatalf("there is no %s %s in\n%s", kind, id, listing(api))
	}
	return s
}

func field(t testing.TB, s *model.Symbol, name string) *model.Field {
	t.Helper()
	i := slices.IndexFunc(s.Shape.Fields, func(f model.Field) bool { return f.Name == name })
	if i < 0 {
		t.Fatalf("%s has no field %s", s.ID, name)
	}
	return &s.Shape.Fields[i]
}
