package pulumi

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"deltadoc/internal/corpus"
	"deltadoc/internal/ingest/source/sourcetest"
	"deltadoc/internal/model"
)

func npmFiles(t testing.TB, name, version string) []*model.File {
	t.Helper()
	return sourcetest.NewOpener(t)(corpus.NPM(t, "@pulumi/"+name, version)).Files
}

func corpusSchema(t testing.TB, name, version string) string {
	t.Helper()
	data, err := os.ReadFile(corpus.Path(t, "pulumi-schema/"+name+"/"+version+".json"))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// surface lists what a program can use: each symbol that is no type, and each type in the directions in
// which it travels. It leaves out what the manual says that a Node.js SDK cannot express.
func surface(api *model.API) map[string]string {
	lines := map[string]string{}
	var visit func(s *model.Symbol, dir model.Direction)
	visit = func(s *model.Symbol, dir model.Direction) {
		key := fmt.Sprint(s.Kind, " ", s.ID, " ", dir)
		if lines[key] != "" {
			return
		}
		lines[key] = fmt.Sprint(s.Module, s.Aliases, s.Deprecated != "", len(s.Shape.Enum))
		for _, f := range s.Shape.Fields {
			if f.Direction&dir == 0 {
				continue
			}
			f.Required = f.Required && s.Kind != model.KindConfig
			lines[key+" "+f.Name] = fmt.Sprint(strings.ReplaceAll(signature(&f), "integer", "number"), f.Deprecated != "")
			f.Type.Walk(dir, func(t *model.Type, _ model.Direction) {
				if t.Kind == model.Ref {
					visit(api.Symbol(model.Key{Kind: model.KindType, ID: t.Name}), dir)
				}
			})
		}
	}
	for _, s := range api.Symbols {
		if s.Kind != model.KindType {
			visit(s, model.Input)
			visit(s, model.Output)
		}
	}
	return lines
}

func TestPublishedSDKsAgreeWithTheirSchemas(t *testing.T) {
	for name, versions := range map[string][]string{
		"random":  {"2.3.1", "4.0.0", "4.8.2", "4.13.0", "4.16.0", "4.18.0", "4.19.2", "4.20.0", "4.21.1"},
		"azuread": {"5.47.2", "6.8.0", "6.9.1"},
	} {
		for _, version := range versions {
			t.Run(name+"@"+version, func(t *testing.T) {
				schema := readSchema(t, "schema.json", corpusSchema(t, name, version))
				sdk := readWith(t, NewSDKReader(model.DefaultLimits()), npmFiles(t, name, version))
				if len(schema.Gaps)+len(sdk.Gaps) > 0 {
					t.Fatalf("gaps: %v, %v", schema.Gaps, sdk.Gaps)
				}
				if diff := cmp.Diff(surface(schema), surface(sdk)); diff != "" {
					t.Errorf("-schema +SDK:\n%s", diff)
				}
			})
		}
	}
}

func TestLargeReleasesGainAndLoseResources(t *testing.T) {
	onlyIn := func(one, other *model.API) (count int) {
		for _, s := range one.Symbols {
			if s.Kind == model.KindResource && other.Symbol(s.Key) == nil {
				count++
			}
		}
		return count
	}
	for _, test := range []struct {
		name, old, new string
		added, removed int
	}{
		{"azure", "6.30.0", "6.31.0", 6, 11},
		{"azure-native", "2.83.0", "2.87.0", 202, 4},
	} {
		t.Run(test.name, func(t *testing.T) {
			r := NewSDKReader(model.DefaultLimits())
			old, new := readWith(t, r, npmFiles(t, test.name, test.old)), readWith(t, r, npmFiles(t, test.name, test.new))
			checkInvariants(t, new)
			if added, removed := onlyIn(new, old), onlyIn(old, new); added != test.added || removed != test.removed {
				t.Errorf("%d added and %d removed, want %d and %d", added, removed, test.added, test.removed)
			}
			if len(old.Gaps)+len(new.Gaps) > 0 {
				t.Errorf("gaps: %v, %v", old.Gaps, new.Gaps)
			}
		})
	}
}

func BenchmarkNodeSDK(b *testing.B) {
	for name, version := range map[string]string{"azure": "6.31.0", "azure-native": "2.87.0"} {
		b.Run(name, func(b *testing.B) { benchmarkSDK(b, npmFiles(b, name, version)) })
	}
}

// BenchmarkPythonSDK reads the toy provider with 2,000 API versions.
func BenchmarkPythonSDK(b *testing.B) {
	files := tree{}
	for path, text := range fixture(b, "python") {
		for i := range 2000 {
			version := strings.NewReplacer("v20310401", fmt.Sprint("v", 20310000+i))
			files[version.Replace(path)] = version.Replace(text)
		}
	}
	benchmarkSDK(b, files.files())
}

func benchmarkSDK(b *testing.B, files []*model.File) {
	size := 0
	for _, file := range files {
		size += file.Size()
	}
	b.SetBytes(int64(size))
	b.ReportAllocs()
	for b.Loop() {
		readWith(b, NewSDKReader(model.DefaultLimits()), files)
	}
}

func BenchmarkSchema(b *testing.B) {
	text := corpusSchema(b, "azuread", "6.9.1")
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		readSchema(b, "schema.json", text)
	}
}
