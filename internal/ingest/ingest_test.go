package ingest

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"deltadoc/internal/model"
)

type files map[string]string

func release(container model.Container, texts files) *model.Release {
	r := &model.Release{ReleaseInfo: model.ReleaseInfo{Container: container}}
	for _, name := range slices.Sorted(maps.Keys(texts)) {
		r.Files = append(r.Files, &model.File{Path: name, Mode: model.Regular, Blob: model.NewBlob([]byte(texts[name]))})
	}
	return r
}

func openAPI(path string) string {
	return `{"openapi": "3.0.3", "paths": {"` + path + `": {"get": {}}}}`
}

const (
	pulumiSchema = `{"name": "toy", "resources": {"toy:index:Kite": {"inputProperties": {}}}}`
	definition   = "kind: CustomResourceDefinition\nspec:\n  group: toy.example\n  names: {kind: Kite}\n" +
		"  versions: [{name: v1, schema: {openAPIV3Schema: {type: object}}}]\n"
)

// outline lists the symbols that were read, and the files that gaps and warnings name.
func outline(api *model.API, err error) string {
	if err != nil {
		return "error " + err.Error()
	}
	if api == nil {
		return "no API"
	}
	var parts []string
	for _, s := range api.Symbols {
		parts = append(parts, s.ID)
	}
	for _, gap := range api.Gaps {
		parts = append(parts, fmt.Sprintf("gap %s:%d", gap.Path, gap.Line))
	}
	for _, warning := range api.Warnings {
		parts = append(parts, strings.TrimSpace("warning "+warning.Path))
	}
	return strings.Join(parts, "; ")
}

func TestChoosingAmongFiles(t *testing.T) {
	for _, c := range []struct {
		name    string
		files   files
		include []string
		want    string
	}{
		{name: "content decides, not the name", want: "GET /kites",
			files: files{"openapi.json": `{"name": "x"}`, "data/KITE.JSON": openAPI("/kites")}},
		{name: "mentions are no schema", want: "no API", files: files{
			"package.json": `{"name": "x", "dependencies": {"openapi": "3.0.0"}, "swagger": "docs/api.json", "typeName": "x"}`,
			"values.yaml":  "resources: {}\nimage: example:index\nrules:\n  - kind: CustomResourceDefinition\n",
			"pods.yaml":    "kind: List\nitems: [{kind: Pod, note: CustomResourceDefinition}]\n",
			"README.md":    "openapi: 3.0.3\n", "tsconfig.json": "{ // comment\n}"}},
		{name: "the mark may come last", want: "GET /kites",
			files: files{"a.json": "\uFEFF" + `{"paths": {"/kites": {"get": {}}}, "swagger": "2.0"}`}},
		{name: "YAML may be indented and quoted", want: "GET /kites",
			files: files{"a.yml": "# kites\r\n---\r\n  'openapi': \"3.0.3\" # new\r\n  paths: {/kites: {get: {}}}\r\n"}},
		{name: "lines may end in CR", want: "toy.example/v1/Kite", files: files{"a.yaml": "---\r" + strings.ReplaceAll(definition, "\n", "\r")}},
		{name: "YAML may be in flow style", want: "GET /kites", files: files{"a.yaml": "{openapi: 3.0.3, paths: {/kites: {get: {}}}}"}},
		{name: "a Pulumi schema", want: "pulumi:providers:toy; toy:index:Kite", files: files{"provider/schema.json": pulumiSchema}},
		{name: "disjoint documents are one API", want: "GET /kites; GET /reels",
			files: files{"a.json": openAPI("/kites"), "b.json": openAPI("/reels")}},
		{name: "an overlapping document is a gap", want: "GET /kites; gap api.deref.json:0; gap b.yaml:0", files: files{
			"api.json": openAPI("/kites"), "api.deref.json": openAPI("/kites"), "b.yaml": "openapi: 3.0.3\npaths:\n  /a: {}\n  /kites:\n    put: {}\n"}},
		{name: "another spelling is a warning", want: "GET /kites; warning a.yaml",
			files: files{"a.json": openAPI("/kites"), "a.yaml": openAPI("/kites")}},
		{name: "the shallowest format wins", want: "GET /kites; gap chart/crd.yaml:0",
			files: files{"api.json": openAPI("/kites"), "chart/crd.yaml": definition}},
		{name: "equal definitions are one", want: "toy.example/v1/Kite", files: files{"a.yaml": definition, "b/a.yaml": definition}},
		{name: "samples yield", want: "GET /kites; warning",
			files: files{"spec/v1/a.json": openAPI("/kites"), "tests/b.json": openAPI("/reels")}},
		{name: "samples alone are read", want: "GET /reels; warning", files: files{"examples/b.json": openAPI("/reels")}},
		{name: "other packages are not", want: "no API", files: files{"node_modules/x/b.json": openAPI("/reels")}},
		{name: "a damaged schema is a gap", want: "GET /kites; gap b.json:2",
			files: files{"a.json": openAPI("/kites"), "b.json": "{\"openapi\": \"3.0.3\",\n\"info\": {"}},
		{name: "a damaged schema is a gap though its mark is lost", want: "gap a.json:2; gap :0",
			files: files{"a.json": "{\"definitions\": {\"Kite\": {\"properties\": {\"tail\":\n{\"$ref\": \"#/definitions/Ta"}},
		{name: "YAML that stops early is a gap", want: "gap a.yaml:1", files: files{"a.yaml": "openapi: 3.0.3\ninfo: {}\n"}},
		{name: "include picks by name", want: "GET /reels", include: []string{"b.*"},
			files: files{"a.json": openAPI("/kites"), "tests/b.json": openAPI("/reels")}},
		{name: "include picks a folder", want: "GET /reels", include: []string{"./v2/"},
			files: files{"v1/a.json": openAPI("/kites"), "v2/spec": openAPI("/reels")}},
		{name: "include matches nothing", want: "error include b.json matches no schema; the release has a.json", include: []string{"b.json"},
			files: files{"a.json": openAPI("/kites")}},
		{name: "include is no glob", want: `error include: "[" is not a valid glob`, include: []string{"["}},
	} {
		reader := NewReader(Options{Limits: model.DefaultLimits(), Include: c.include})
		if got := outline(reader.Read(release(model.Folder, c.files), nil, "")); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestSingleFile(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"spec", openAPI("/kites"), "GET /kites"},
		{"spec.txt", definition, "toy.example/v1/Kite"},
		{"schema.json", `{"name": "toy", "resources": {"toy:sky:Kite": {}}}`, "pulumi:providers:toy; toy:sky:Kite"},
		{"kite.py", "kind: {", "no API"},
		{"other.json", `{"a": 1}`, "no API"},
		{"cut.json", "{\n\"defini", "error cut.json:2: invalid JSON: the file ends in the middle of a value"},
		{"cut", `{"openapi": "3.0.3", `, "error cut:1: invalid JSON: the file ends in the middle of a value"},
		{"empty.json", "", "error empty.json: the file is empty"},
		{"page.yaml", "<html>Not Found</html>", "error page.yaml:1: the file holds plain text, where a YAML mapping is expected"},
		{"page.json", "404: Not Found", "error page.json:1: invalid JSON: an object is expected"},
	} {
		reader := NewReader(Options{Limits: model.DefaultLimits()})
		if got := outline(reader.Read(release(model.SingleFile, files{c.name: c.text}), nil, "")); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestReferencesStayInsideTheRoot(t *testing.T) {
	around := fstest.MapFS{"common/tail.yaml": {Data: []byte("type: string")}}
	for ref, want := range map[string]string{
		"../common/tail.yaml":        "",
		"../../common/tail.yaml":     "--ref-root",
		"%2E%2E/%2E%2E/tail.yaml":    "--ref-root",
		"/common/tail.yaml":          "only relative paths",
		"file:///common/tail.yaml":   "only relative paths",
		"https://example.com/t.yaml": "nothing is fetched",
	} {
		text := `{"swagger": "2.0", "definitions": {"Kite": {"properties": {"tail": {"$ref": "` + ref + `"}}}}}`
		api, err := NewReader(Options{Limits: model.DefaultLimits()}).Read(release(model.SingleFile, files{"a.json": text}), around, "spec/a.json")
		if err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprint(api.Gaps); (want == "") != (len(api.Gaps) == 0) || !strings.Contains(got, want) {
			t.Errorf("%s: got gaps %s, want %q", ref, got, want)
		}
	}
}

// definitions returns a document with the schemas T0 to Tn. Each is the pattern with {next} as a reference to the one after it.
func definitions(n int, pattern string) string {
	var text strings.Builder
	text.WriteString(`{"swagger": "2.0", "definitions": {`)
	for i := range n {
		fmt.Fprintf(&text, `"T%d": %s, `, i, strings.ReplaceAll(pattern, "{next}", fmt.Sprintf(`{"$ref": "#/definitions/T%d"}`, i+1)))
	}
	fmt.Fprintf(&text, `"T%d": {"properties": {"end": {}}}}}`, n)
	return text.String()
}

func TestMergingIsLimited(t *testing.T) {
	const extended = `{"allOf": [{next}, {"required": ["x"]}]}`
	limits := model.DefaultLimits()
	limits.AliasNodes, limits.Nesting = 50_000, 60
	for text, setting := range map[string]string{
		definitions(40, `{"properties": {"a": `+extended+`, "b": `+extended+`}}`): "limits.aliasNodes",
		definitions(20_000, extended):                          "limits.aliasNodes",
		definitions(70, `{"properties": {"a": `+extended+`}}`): "limits.nesting",
	} {
		_, err := NewReader(Options{Limits: limits}).Read(release(model.Folder, files{"a.json": text}), nil, "")
		if err == nil || !strings.HasPrefix(err.Error(), "a.json:1: ") || !strings.Contains(err.Error(), setting) {
			t.Errorf("got %v, want an error that names %s", err, setting)
		}
	}
}
