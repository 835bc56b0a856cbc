package pulumi

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"deltadoc/internal/model"
)

func TestUnreadableCodeIsAGap(t *testing.T) {
	python, nodejs := fixture(t, "python"), fixture(t, "nodejs")
	without := func(files tree, path string) tree {
		files = maps.Clone(files)
		delete(files, path)
		return files
	}
	const (
		inputsPy = "pulumi_toy/sky/v20310401/_inputs.py"
		enumsPy  = "pulumi_toy/sky/v20310401/_enums.py"
		enumsTS  = "types/enums/sky/v20310401/index.d.ts"
		tailID   = "toy:sky/v20310401:Tail"
		toneID   = "toy:sky/v20310401:Tone"
	)
	for name, test := range map[string]struct {
		files                       tree
		path, symbol, field, reason string
	}{
		"open string":           {python.edit(t, kitePy, "'box'", "'box"), kitePy, "", "", "does not scan"},
		"open bracket":          {python.edit(t, kitePy, "opts)\n", "opts\n"), kitePy, "", "", "never closed"},
		"stray bracket":         {nodejs.edit(t, kiteTS, "<string>[]", "<string>]"), kiteTS, "", "", "closes nothing"},
		"python type":           {python.edit(t, kitePy, "Output[float]", "Output[Tuple[int, int]]"), kitePy, kiteID, "span", "no known form"},
		"typescript type":       {nodejs.edit(t, kiteTS, "Output<number>", "Output<Set<number>>"), kiteTS, kiteID, "span", "no known form"},
		"union of literals":     {nodejs.edit(t, kiteTS, `Output<"box">`, `Output<"box" | "delta">`), kiteTS, kiteID, "kind", "no known form"},
		"python class":          {python.edit(t, inputsPy, "@pulumi.input_type", "@dataclass"), inputsPy, tailID, "", "no known form"},
		"python constructor":    {python.edit(t, kitePy, "resource_name: str, opts=None, __props__=None", "**props"), kitePy, kiteID, "", "no known form"},
		"typescript class":      {nodejs.edit(t, kiteTS, "name: string, args: KiteArgs, ", ""), kiteTS, "", "", "no known form"},
		"interface with a base": {nodejs.edit(t, "types/output.d.ts", "Tail {", "Tail extends Rope {"), "types/output.d.ts", tailID, "", "no known form"},
		"python enum":           {python.edit(t, enumsPy, `"teal"`, "auto()"), enumsPy, toneID, "", "no known form"},
		"typescript enum":       {nodejs.edit(t, enumsTS, `"teal"`, "string"), enumsTS, toneID, "", "no known form"},
		"no token":              {nodejs.edit(t, kiteJS, "Kite.__pulumiType = 'toy:sky/v20310401:Kite';", ""), kiteTS, "", "", "no token"},
		"no script":             {without(nodejs, kiteJS), kiteTS, "", "", "no token"},
		"no declarations":       {without(nodejs, kiteTS), kiteTS, "", "", "missing"},
		"no enums":              {without(python, enumsPy), kitePy, toneID, "", "was not read"},
		"empty types":           {nodejs.with("types/input.d.ts", ""), "types/input.d.ts", "", "", "empty"},
		"broken twin":           {python.with(inputsPy, "("), "pulumi_toy/sky/v20310401/outputs.py", "", "", "incomplete without"},
		"python noise":          {python.with(kitePy, "def broken(:\n"), kitePy, "", "", "never closed"},
		"python prose":          {python.with(kitePy, "this is not a program\n"), kitePy, "", "", "nothing of a known form"},
		"script noise":          {nodejs.with(kiteJS, strings.Repeat("export \x00 ( ", 100)), kiteJS, "", "", ""},
		"no input twin":         {nodejs.with("types/input.d.ts", "export {};\n"), kiteTS, tailID, "", "was not read"},
		"no python twin":        {without(python, inputsPy), kitePy, tailID, "", "was not read"},
		"two declarations": {
			nodejs.edit(t, "types/output.d.ts", "export declare", "export interface GetWindGust {}\nexport declare"),
			"types/output.d.ts", "toy:index:GetWindGust", "", "declared differently",
		},
	} {
		t.Run(name, func(t *testing.T) {
			api := readSDK(t, test.files)
			if !slices.ContainsFunc(api.Gaps, func(g model.Gap) bool {
				return g.Path == test.path && g.Symbol == test.symbol && g.Field == test.field && strings.Contains(g.Reason, test.reason)
			}) {
				t.Errorf("Gaps = %+v", api.Gaps)
			}
			if info := api.Files[test.path]; info != nil && info.Modelled != nil {
				t.Errorf("a file with a gap is modelled: %v", info.Modelled)
			}
		})
	}
}

func TestUnreadTypesAreOneGapForEachFile(t *testing.T) {
	for language, path := range map[string]string{"python": "pulumi_toy/sky/v20310401/_inputs.py", "nodejs": "types/input.d.ts"} {
		if api := readSDK(t, fixture(t, language).with(path, "(")); len(api.Gaps) != 2 {
			t.Errorf("%s: Gaps = %+v, want the file and its twin", language, api.Gaps)
		}
	}
}

// A file that is cut anywhere before its last field gives a gap, even where what is left still scans.
func TestTruncatedFileIsAGap(t *testing.T) {
	for _, test := range []struct{ language, path, last string }{
		{"python", kitePy, "def tags"},
		{"python", "pulumi_toy/get_wind.py", "def get_wind_output"},
		{"python", "pulumi_toy/outputs.py", "def speed"},
		{"python", "pulumi_toy/sky/v20310401/_inputs.py", "def logo"},
		{"python", "pulumi_toy/sky/v20310401/outputs.py", "def logo"},
		{"nodejs", kiteTS, "intact"},
		{"nodejs", kiteJS, "v20310401:Kite"},
		{"nodejs", "getWind.d.ts", "gusts"},
		{"nodejs", "getWind.js", "opts);"},
		{"nodejs", "types/output.d.ts", "speed"},
	} {
		files := fixture(t, test.language)
		text, r := files[test.path], NewSDKReader(model.DefaultLimits())
		for size := range strings.LastIndex(text, test.last) + len(test.last) {
			if api := readWith(t, r, files.with(test.path, text[:size]).files()); len(api.Gaps) == 0 {
				t.Errorf("%s has no gap when cut after %q", test.path, text[max(size-40, 0):size])
				break
			}
		}
	}
}

func TestNestingPastTheLimitIsRefused(t *testing.T) {
	nest := func(open, inner, end string) string {
		return strings.Repeat(open, 600) + inner + strings.Repeat(end, 600)
	}
	for name, files := range map[string]tree{
		"brackets":       fixture(t, "python").edit(t, kitePy, "Output[float]", "Output["+nest("Sequence[", "float", "]")+"]"),
		"type arguments": fixture(t, "nodejs").edit(t, kiteTS, "Output<number>", "Output<"+nest("pulumi.Input<", "number", ">")+">"),
		"arrays":         fixture(t, "nodejs").edit(t, kiteTS, "Output<number>", "Output<"+nest("", "number", "[]")+">"),
	} {
		if _, err := NewSDKReader(model.DefaultLimits()).Read(files.files()); err == nil || !strings.Contains(err.Error(), "limits.nesting") {
			t.Errorf("%s: err = %v", name, err)
		}
	}
}

func TestMalformedSchemaEntryIsAGap(t *testing.T) {
	for _, test := range []struct{ old, new, field, reason string }{
		{"gently: {type: boolean}", "gently: {type: bool}", "gently", `unknown type "bool"`},
		{"gently: {type: boolean}", "gently: {type: array}", "gently", `must have "items"`},
		{"gently: {type: boolean}", "gently: 1", "gently", `must have "type"`},
		{"gently: {type: boolean}", `gently: {$ref: "#/types/toy:sky:Nope"}`, "gently", "leads nowhere"},
		{"required: [intact]", "required: intact", "", "must be a list"},
		{"{value: teal}", "{name: teal}", "", `must have a "value"`},
		{"  toy:index/getWind:getWind:", "  getWind:", "", "not a token"},
	} {
		api := readSchema(t, "schema.yaml", fixture(t, "schema").edit(t, "schema.yaml", test.old, test.new)["schema.yaml"])
		if len(api.Gaps) != 1 || api.Gaps[0].Field != test.field || !strings.Contains(api.Gaps[0].Reason, test.reason) || api.Gaps[0].Line == 0 {
			t.Errorf("%s: Gaps = %+v", test.new, api.Gaps)
		}
	}
}

func TestTypesThatDifferOnlyByCaseStayApart(t *testing.T) {
	api := readSchema(t, "schema.json", `{"name": "toy", "types": {
		"toy:sky:ipMode": {"type": "object", "description": "lower"},
		"toy:sky:IpMode": {"type": "object", "description": "title"},
		"toy:sky:IPMode": {"type": "object", "description": "upper"}}}`)
	for id, want := range map[string]string{"toy:sky:ipMode": "lower", "toy:sky:IpMode": "title", "toy:sky:IPMode": "upper"} {
		if got := symbol(t, api, model.KindType, id).Description; got != want {
			t.Errorf("%s is %q", id, got)
		}
	}
}
