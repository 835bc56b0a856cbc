package pulumi

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"deltadoc/internal/model"
)

var update = flag.Bool("update", false, "rewrite the expected listings")

func checkListing(t *testing.T, name string, api *model.API, rewrite bool) {
	t.Helper()
	path := filepath.Join("testdata", name+".txt")
	if rewrite && *update {
		if err := os.WriteFile(path, []byte(listing(api)), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(string(want), listing(api)); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

func TestSchemaAndSDKsReadAlike(t *testing.T) {
	checkListing(t, "toy", readSchema(t, "schema.yaml", fixture(t, "schema")["schema.yaml"]), true)
	for _, language := range []string{"python", "nodejs"} {
		t.Run(language, func(t *testing.T) {
			api := readSDK(t, fixture(t, language))
			checkListing(t, "toy", api, false)
			if api.Language != language {
				t.Errorf("Language = %q", api.Language)
			}
		})
	}
}

func TestOlderGenerators(t *testing.T) {
	for name, unknown := range map[string]model.Facets{
		"python-untyped":  model.KnowsIntegers | model.KnowsRequired | model.KnowsRequiredArguments,
		"python-keywords": 0,
		"typescript":      model.KnowsIntegers,
	} {
		t.Run(name, func(t *testing.T) {
			api := readSDK(t, fixture(t, name))
			checkListing(t, name, api, true)
			if ^api.Knows != unknown {
				t.Errorf("unknown facets = %b, want %b", ^api.Knows, unknown)
			}
		})
	}
}

func TestGeneratorChurnIsNoChange(t *testing.T) {
	python, nodejs := fixture(t, "python"), fixture(t, "nodejs")
	for name, files := range map[string]tree{
		"builtins":        python.edit(t, kitePy, "[str]", "[builtins.str]", "[float]", "[_builtins.float]", "@property", "@_builtins.property"),
		"Optional inside": python.edit(t, kitePy, "Optional[pulumi.Input[float]]", "pulumi.Input[Optional[float]]"),
		"union operator":  python.edit(t, kitePy, "Optional[pulumi.Input[float]]", "pulumi.Input[float] | None"),
		"dict twins":      python.edit(t, kitePy, "'TailArgs'", "Union['TailArgs', 'TailArgsDict']"),
		"InputType":       python.edit(t, kitePy, "'TailArgs'", "pulumi.InputType['TailArgs']"),
		"type token":      python.edit(t, kitePy, "class Kite(", "@pulumi.type_token(\"toy:sky/v20310401:Kite\")\nclass Kite("),
		"_configure": python.edit(t, kitePy, "        pulumi.set(__self__, \"kind\", 'box')\n", `        KiteArgs._configure(lambda key, value: pulumi.set(__self__, key, value))
    @staticmethod
    def _configure(_setter, kind, span=None, **kwargs):
        if span is None and 'Span' in kwargs:
            span = kwargs['Span']
        _setter("kind", 'box')
`),
		"warning in the getter": python.edit(t, kitePy, "    @_utilities.deprecated(\"\"\"Paint the tail.\"\"\")\n", "",
			`return pulumi.get(self, "tone")`, `warnings.warn("""Paint the tail.""", DeprecationWarning)`),
		"undefined inside": nodejs.edit(t, kiteTS, "pin?: pulumi.Input<string>", "pin?: pulumi.Input<string | undefined>"),
		"readonly inputs":  nodejs.edit(t, kiteTS, "    pin?:", "    readonly pin?:"),
		"nullish operator": nodejs.edit(t, kiteJS, "(_a = (args ? args.span : undefined)) !== null && _a !== void 0 ? _a : 1.5", "(args?.span) ?? 1.5"),
		"inputs variable":  nodejs.edit(t, kiteJS, "resourceInputs", "inputs"),
		"source map":       nodejs.with(kiteJS, nodejs[kiteJS]+"//# sourceMappingURL=data:application/json;base64,e30="),
		"one line":         nodejs.edit(t, "types/output.d.ts", "    namespace v20310401 {\n", "    namespace v20310401 { "),
		"head in a comment": nodejs.edit(t, "types/output.d.ts", "export interface GetWindGust",
			"/*\nexport declare namespace sea {\n*/\nexport interface GetWindGust"),
	} {
		t.Run(name, func(t *testing.T) { checkListing(t, "toy", readSDK(t, files), false) })
	}
}

func TestSavedFormsAndPlacesReadAlike(t *testing.T) {
	for name, change := range map[string]func(path, text string) (string, string){
		"CRLF":           func(path, text string) (string, string) { return path, strings.ReplaceAll(text, "\n", "\r\n") },
		"BOM":            func(path, text string) (string, string) { return path, "\uFEFF" + text },
		"below the root": func(path, text string) (string, string) { return "sdk/toy/" + path, text },
		"package folder": func(path, text string) (string, string) { return strings.TrimPrefix(path, "pulumi_toy/"), text },
		"no utilities": func(path, text string) (string, string) {
			return strings.Replace(path, "utilities.", "notes.txt", 1), text
		},
	} {
		for _, language := range []string{"python", "nodejs"} {
			t.Run(name+"/"+language, func(t *testing.T) {
				files := tree{}
				for path, text := range fixture(t, language) {
					path, text = change(path, text)
					files[path] = text
				}
				checkListing(t, "toy", readSDK(t, files), false)
			})
		}
	}
}

func TestOtherPackagesAreNoSDK(t *testing.T) {
	for name, files := range map[string]tree{
		"empty":          {},
		"python":         {"kite/utilities.py": "import os\n", "kite/outputs.py": "class Tail: pass\n"},
		"pulumi program": {"package.json": `{"dependencies": {"@pulumi/pulumi": "3"}}`, "index.ts": "export const x = 1;\n"},
		"pulumi library": {"pulumi_lint/__init__.py": "import pulumi\n", "pulumi_lint/rules.py": "class Rule:\n    pass\n"},
		"dependency":     {"node_modules/toy/utilities.js": fixture(t, "nodejs")["utilities.js"], "node_modules/toy/provider.js": fixture(t, "nodejs")["provider.js"]},
	} {
		if api, err := NewSDKReader(model.DefaultLimits()).Read(files.files()); api != nil || err != nil {
			t.Errorf("%s: Read = %v, %v", name, api, err)
		}
	}
}

func TestNearestOfSeveralSDKsIsRead(t *testing.T) {
	files := fixture(t, "nodejs")
	for path, text := range fixture(t, "nodejs") {
		files["bin/"+path] = strings.ReplaceAll(text, "Kite", "Copy")
	}
	api := readSDK(t, files)
	checkListing(t, "toy", api, false)
	if len(api.Warnings) != 1 || api.Warnings[0].Path != "bin/" {
		t.Errorf("Warnings = %v", api.Warnings)
	}
}

func TestPythonNameIsReadAndNotDerived(t *testing.T) {
	files := fixture(t, "python")
	for _, name := range []string{"kite_i_ds", "kite_ids"} {
		kite := symbol(t, readSDK(t, files.edit(t, kitePy, "kite_i_ds", name)), model.KindResource, kiteID)
		if got := field(t, kite, "kiteIDs").CodeName; got != name {
			t.Errorf("CodeName = %q, want %q", got, name)
		}
	}
}

func TestNamesAndPositions(t *testing.T) {
	const tailID = "toy:sky/v20310401:Tail"
	for _, test := range []struct {
		language         string
		kind             model.Kind
		id, codeName     string
		field            string
		line, fieldsLine string
	}{
		{"python", model.KindResource, kiteID, "sky.v20310401.Kite", "tags", "class Kite(", "def tags("},
		{"python", model.KindFunction, "toy:index/getWind:getWind", "get_wind", "siteName", "def get_wind(", "site_name: "},
		{"python", model.KindType, tailID, "sky.v20310401.TailArgs", "logo", "class TailArgs:", "def logo("},
		{"nodejs", model.KindResource, kiteID, "sky.v20310401.Kite", "tone", "class Kite ", "tone?: "},
		{"nodejs", model.KindMethod, kiteID + "/land", "sky.v20310401.Kite.land", "intact", " land(", "intact: "},
		{"nodejs", model.KindType, tailID, "types.input.sky.v20310401.TailArgs", "logo", "interface TailArgs", "logo?: "},
	} {
		files := fixture(t, test.language)
		s := symbol(t, readSDK(t, files), test.kind, test.id)
		if s.CodeName != test.codeName {
			t.Errorf("%s: CodeName = %q, want %q", s.ID, s.CodeName, test.codeName)
		}
		for pos, want := range map[model.Pos]string{s.Pos: test.line, s.FieldPos(field(t, s, test.field)): test.fieldsLine} {
			if line := strings.Split(files[pos.File], "\n")[pos.Line-1]; !strings.Contains(line, want) {
				t.Errorf("%s: %v is %q, want %q", s.ID, pos, line, want)
			}
		}
	}
}

func TestTypesAreNamedByTheModuleInTokens(t *testing.T) {
	files := fixture(t, "nodejs").edit(t, kiteJS, "toy:sky/v20310401:", "toy:sky.example/v20310401:")
	api := readSDK(t, files)
	tail := symbol(t, api, model.KindType, "toy:sky.example/v20310401:Tail")
	kite := symbol(t, api, model.KindResource, "toy:sky.example/v20310401:Kite")
	if got := field(t, kite, "tail").Type.Name; got != tail.ID || tail.Family != "toy:sky.example:Tail" || len(api.Gaps) > 0 {
		t.Errorf("tail refers to %s, of family %s, with gaps %v", got, tail.Family, api.Gaps)
	}
}

func TestResourcesAndForeignTypesAreOpaque(t *testing.T) {
	python, nodejs, schema := fixture(t, "python"), fixture(t, "nodejs"), fixture(t, "schema")
	for want, written := range map[string][3]string{
		"toy:index:Provider": {"#/provider", "Provider", "'Provider'"},
		"sea:deep:Boat":      {"/sea/v1.0.0/schema.json#/resources/sea:deep%2Fboat:Boat", "pulumiSea.deep.Boat", "'pulumi_sea.deep.Boat'"},
		"sea:deep:Keel":      {"/sea/v1.0.0/schema.json#/types/sea:deep%2FKeel:Keel", "pulumiSea.types.input.deep.Keel", "'pulumi_sea.deep.KeelArgs'"},
	} {
		for i, api := range []*model.API{
			readSchema(t, "schema.yaml", schema.edit(t, "schema.yaml", "items: {type: string}", `items: {$ref: "`+written[0]+`"}`)["schema.yaml"]),
			readSDK(t, nodejs.edit(t, kiteTS, "<string>[]", "<"+written[1]+">[]",
				"/**\n * A kite", "import { Provider } from \"../../provider\";\nimport * as pulumiSea from \"@pulumi/sea\";\n/**\n * A kite")),
			readSDK(t, python.edit(t, kitePy, "Sequence[pulumi.Input[str]]", "Sequence["+written[2]+"]",
				"__all__", "from ...provider import Provider\n__all__")),
		} {
			got := field(t, symbol(t, api, model.KindResource, kiteID), "kiteIDs").Type.Elem
			if got.Kind != model.Opaque || got.Name != want || len(api.Gaps) > 0 {
				t.Errorf("%s is %s %s with gaps %v, want %s", written[i], got.Kind, got.Name, api.Gaps, want)
			}
		}
	}
}

func TestPartOfAnSDKIsKnownByItsTokens(t *testing.T) {
	for language, folder := range map[string]string{"python": "pulumi_toy/sky/", "nodejs": "sky/"} {
		files := tree{}
		for path, text := range fixture(t, language) {
			if rest, ok := strings.CutPrefix(path, folder); ok {
				files["toy/sky/"+rest] = text
			}
		}
		kite := symbol(t, readSDK(t, files), model.KindResource, kiteID)
		if got := kite.CodeName; got != "sky.v20310401.Kite" {
			t.Errorf("%s: CodeName = %q", language, got)
		}
	}
}

func TestEditsToDeclarationsAreReadAsTypeScriptDoes(t *testing.T) {
	files := fixture(t, "nodejs").edit(t, kiteTS, "    pin?: pulumi.Input<string>", "/** Stray. */ /** The pin. */ pin: pulumi.Input<string | undefined>")
	pin := field(t, symbol(t, readSDK(t, files), model.KindResource, kiteID), "pin")
	if !pin.Required || pin.Description != "The pin." {
		t.Errorf("pin = %+v, want it required and described by the nearest comment", pin)
	}
}

func TestASecretOutputMakesNoSecretInput(t *testing.T) {
	api := readSchema(t, "schema.json", `{"name": "toy", "resources": {"toy:sky:Kite": {
		"inputProperties": {"pin": {"type": "string"}}, "properties": {"pin": {"type": "string", "secret": true}}}}}`)
	if pin := field(t, symbol(t, api, model.KindResource, "toy:sky:Kite"), "pin"); pin.Direction != model.Input || len(pin.Traits) > 0 {
		t.Errorf("pin = %+v", pin)
	}
}
