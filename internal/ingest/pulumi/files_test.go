package pulumi

import (
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"

	"deltadoc/internal/model"
	"deltadoc/internal/syntax"
)

func TestFilesKnowTheirAPIVersionAndAliasLists(t *testing.T) {
	for _, test := range []struct{ language, path, version, unversioned, aliases string }{
		{"nodejs", kiteJS, "v20310401", "sky/kite.js", `[{ type: "toy:sky:Kite" }, { type: "toy:sky/v20300101:Kite" }]`},
		{"nodejs", "sky/v20310401/index.js", "v20310401", "sky/index.js", ""},
		{"nodejs", "types/enums/sky/v20310401/index.d.ts", "v20310401", "types/enums/sky/index.d.ts", ""},
		{"nodejs", "getWind.js", "", "getWind.js", ""},
		{"python", kitePy, "v20310401", "pulumi_toy/sky/kite.py", `[pulumi.Alias(type_="toy:sky:Kite"), pulumi.Alias(type_="toy:sky/v20300101:Kite")]`},
		{"python", "pulumi_toy/sky/v20310401/__init__.py", "v20310401", "pulumi_toy/sky/__init__.py", ""},
	} {
		files := fixture(t, test.language)
		info := readSDK(t, files).Files[test.path]
		aliases := ""
		for _, span := range info.AliasLists {
			aliases += files[test.path][span.Start:span.End]
		}
		if info.APIVersion != test.version || info.Unversioned != test.unversioned || aliases != test.aliases {
			t.Errorf("%s: %q, %q, %q", test.path, info.APIVersion, info.Unversioned, aliases)
		}
	}
}

// unmodelled returns the tokens of a file that lie outside its modelled ranges.
func unmodelled(t *testing.T, files tree, path string) string {
	t.Helper()
	spans, src := readSDK(t, files).Files[path].Modelled, []byte(files[path])
	var outside []string
	for _, token := range syntax.Tokenize(nil, syntax.JavaScript, src) {
		inside := slices.ContainsFunc(spans, func(s model.Span) bool { return s.Start <= token.Start && token.End <= s.End })
		if !inside && token.Kind != syntax.Comment {
			outside = append(outside, string(token.Text(src)))
		}
	}
	return strings.Join(outside, " ")
}

func TestStockDeclarationsAreModelled(t *testing.T) {
	for path, want := range map[string]string{
		"getWind.d.ts": "", "types/input.d.ts": "", "types/output.d.ts": "", "config/vars.d.ts": "",
		"types/enums/sky/v20310401/index.d.ts": "",
		"index.d.ts":                           `export * from "./mixins" ;`,
		kiteTS:                                 "land ( args ? : Kite . LandArgs ) : pulumi . Output < Kite . LandResult > ;",
	} {
		if got := unmodelled(t, fixture(t, "nodejs"), path); got != want {
			t.Errorf("%s: outside is %q, want %q", path, got, want)
		}
	}
}

// Each edit changes what a program may write and leaves the API as it is, so it must not be foldable.
func TestWhatTheAPILacksIsNotModelled(t *testing.T) {
	files := fixture(t, "nodejs")
	for name, edit := range map[string][3]string{
		"plain input":       {kiteTS, "    kiteIDs?: pulumi.Input<pulumi.Input<string>[]>;", "    kiteIDs?: string[];"},
		"plain nested":      {"types/input.d.ts", "pulumi.Input<number>", "number"},
		"state member":      {kiteTS, "    kind?: pulumi.Input<\"box\">;", "    sort?: pulumi.Input<\"box\">;"},
		"state constant":    {kiteTS, "    kind?: pulumi.Input<\"box\">;", "    kind?: pulumi.Input<\"delta\">;"},
		"lost state member": {kiteTS, "    kind?: pulumi.Input<\"box\">;\n", ""},
		"output argument":   {"getWind.d.ts", "height?: pulumi.Input<number>", "height: pulumi.Input<number>"},
		"base class":        {kiteTS, "extends pulumi.CustomResource", "extends pulumi.ComponentResource"},
		"static method":     {kiteTS, "    static isInstance", "    static find(): Kite;\n    static isInstance"},
		"lost static":       {kiteTS, "    static isInstance(obj: any): obj is Kite;\n", ""},
		"optional args":     {kiteTS, "args: KiteArgs", "args?: KiteArgs"},
		"other interface":   {kiteTS, "export interface KiteArgs", "export interface Extra {}\nexport interface KiteArgs"},
		"other import":      {kiteTS, `"../../types/output"`, `"../../types/input"`},
		"global":            {"getWind.d.ts", "export interface GetWindResult", "declare global { var x: 1 }\nexport interface GetWindResult"},
		"lost export":       {"index.d.ts", "export declare const getWind: typeof import(\"./getWind\").getWind;\n", ""},
		"lost module":       {"index.d.ts", "config, sky,", "config,"},
	} {
		t.Run(name, func(t *testing.T) {
			path := edit[0]
			edited := files.edit(t, path, edit[1], edit[2])
			checkListing(t, "toy", readSDK(t, edited), false)
			if outside := unmodelled(t, edited, path); outside == unmodelled(t, files, path) {
				t.Errorf("the edit is hidden; outside is %q", outside)
			}
		})
	}
}

func TestReleasesShareWhatDidNotChange(t *testing.T) {
	old := fixture(t, "nodejs")
	new := old.edit(t, kiteJS, "toy:sky:Kite", "toy:air:Kite").
		edit(t, "types/input.d.ts", "export declare", "export interface BowArgs {\n    size: pulumi.Input<number>;\n}\nexport declare").
		edit(t, "types/output.d.ts", "speed: number", "force: number")
	r := NewSDKReader(model.DefaultLimits())
	before, after := readWith(t, r, old.files()), readWith(t, r, new.files())
	wind := func(api *model.API) *model.Symbol {
		return symbol(t, api, model.KindFunction, "toy:index/getWind:getWind")
	}
	if wind(before) != wind(after) {
		t.Error("an unchanged function was read again")
	}
	if symbol(t, before, model.KindResource, kiteID).Shape != symbol(t, after, model.KindResource, kiteID).Shape {
		t.Error("a new alias had the declarations read again")
	}
	for api, files := range map[*model.API]tree{before: old, after: new} {
		if diff := cmp.Diff(readSDK(t, files), api); diff != "" {
			t.Errorf("the cache changed a result:\n%s", diff)
		}
	}
	readWith(t, r, fixture(t, "python").files())
	readWith(t, r, fixture(t, "python").files())
	if wind(readWith(t, r, old.files())) == wind(before) {
		t.Error("more than the last two releases are remembered")
	}
}

func TestSharedFileIsOpenedOnceByConcurrentReleases(t *testing.T) {
	var opened atomic.Int32
	files := fixture(t, "python").files()
	i := slices.IndexFunc(files, func(f *model.File) bool { return f.Path == kitePy })
	text := fixture(t, "python")[kitePy]
	files[i].Blob = model.LazyBlob(len(text), func(dst []byte) error {
		opened.Add(1)
		copy(dst, text)
		return nil
	})
	r := NewSDKReader(model.DefaultLimits())
	var group sync.WaitGroup
	for range 2 {
		group.Go(func() {
			if _, err := r.Read(files); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	if opened.Load() != 1 {
		t.Errorf("the file was opened %d times", opened.Load())
	}
}

func TestAPIDoesNotPointIntoFiles(t *testing.T) {
	for _, language := range []string{"python", "nodejs"} {
		files := fixture(t, language).files()
		api := readWith(t, NewSDKReader(model.DefaultLimits()), files)
		for _, file := range files {
			data, err := file.Bytes()
			if err != nil {
				t.Fatal(err)
			}
			clear(data)
		}
		checkListing(t, "toy", api, false)
	}
}
