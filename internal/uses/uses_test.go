package uses

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"deltadoc/internal/diff/api"
	at "deltadoc/internal/ingest/archive/archivetest"
	"deltadoc/internal/ingest/document"
	"deltadoc/internal/ingest/pulumi"
	"deltadoc/internal/model"
	"deltadoc/internal/must"
	"deltadoc/internal/syntax"
)

func readAPI(t *testing.T, name string) *model.API {
	data, err := os.ReadFile(filepath.Join("testdata", name))
	must.OK(t, err)
	file, err := document.Parse(name, data, model.DefaultLimits())
	must.OK(t, err)
	read, err := pulumi.ReadSchema(name, file.Root())
	must.OK(t, err)
	return read
}

// narrowed compares the two schemas in testdata, and narrows that to the paths in dir.
func narrowed(t *testing.T, dir string, paths ...string) *model.Report {
	for i, path := range paths {
		paths[i] = filepath.Join(dir, path)
	}
	usage, err := Read(paths, model.DefaultLimits())
	must.OK(t, err)
	old, new := readAPI(t, "old.yaml"), readAPI(t, "new.yaml")
	result := api.Compare(old, new)
	r := &model.Report{API: model.Pulumi, Changes: result.Changes, Steps: result.Steps}
	total := len(r.Changes)
	if usage.Narrow(r, old, new); r.Uses.Omitted+len(r.Changes) != total {
		t.Errorf("%d changes are kept and %d left out, of %d", len(r.Changes), r.Uses.Omitted, total)
	}
	return r
}

// TestNarrow gives the paths in each archive's comment to Read, and expects the changes in its file "want".
func TestNarrow(t *testing.T) {
	names, _ := filepath.Glob("testdata/*.txtar")
	if len(names) == 0 {
		t.Fatal("no fixtures")
	}
	for _, name := range names {
		t.Run(filepath.Base(name), func(t *testing.T) {
			fixture, err := txtar.ParseFile(name)
			must.OK(t, err)
			dir, last := t.TempDir(), len(fixture.Files)-1
			for _, file := range fixture.Files[:last] {
				at.Write(t, dir, file.Name+"="+string(file.Data))
			}
			r := narrowed(t, dir, strings.Fields(string(fixture.Comment))...)
			var lines []string
			for _, c := range r.Changes {
				lines = append(lines, fmt.Sprintf("%s %s: %s\n", c.Rule, cmp.Or(c.Symbol, c.Old), cmp.Or(strings.Join(c.UsedAt, ", "), "not checkable")))
			}
			for _, step := range r.Steps {
				lines = append(lines, fmt.Sprintf("step from %s with %d changes\n", step.Old, len(step.Changes)))
			}
			for _, warning := range r.Warnings {
				lines = append(lines, "warning: "+warning.Message+"\n")
			}
			slices.Sort(lines)
			if got, want := strings.Join(lines, ""), string(fixture.Files[last].Data); got != want {
				t.Errorf("got:\n%s\nwant:\n%s", got, want)
			}
			if all, err := json.Marshal(r); err != nil || strings.Contains(string(all), "hunter2") || strings.Contains(string(all), dir) {
				t.Errorf("the report leaks: %s, %v", all, err)
			}
		})
	}
}

func TestSpellingsOfOneUse(t *testing.T) {
	for _, code := range []string{
		"a.py=import pulumi_toy\npulumi_toy.sky.Reel('a')",
		"a.py=import os, pulumi_toy.sky as s\ns.Reel.get('a')",
		"a.py=from pulumi_toy.sky import (\n  Quiet as Q,\n  ReelArgs,\n)",
		"a.py=from pulumi_toy.sky.reel import Reel",
		"a.py=from pulumi_toy.sky import *\nReel('a')",
		"a.py=import pulumi_toy as t\nx = f'{t.sky.Reel(1)}'",
		"a.py=import pulumi_toy as t\ngetattr(t.sky, name)('a')",
		"a.py=importlib.import_module('pulumi_toy.sky')",
		"a.py=\uFEFFimport pulumi_toy as t\r\nt \\\r\n .sky.Reel('a')",
		`a.ts=import * as t from "@pulumi/toy"; new t?.sky.Reel("a")`,
		`a.ts=import t, { type Provider } from "@acme/pulumi-toy"; new t.sky["Reel"]("a")`,
		`a.ts=import { Reel as R } from "@pulumi/toy/sky/reel"`,
		`a.ts=import t = require("@pulumi/toy"); const { Reel } = t.sky`,
		`a.ts=export * from "@pulumi/toy/sky"`,
		`a.js=const { sky: s } = require("@pulumi/toy"); new s.Reel("a")`,
		`a.js=const { sky: { Reel } } = require("@pulumi/toy")`,
		`a.js=new (await import("@pulumi/toy")).sky.Reel("a")`,
		`a.js=if (type === "toy:sky/reel:Reel") {}`,
		"Pulumi.yaml=resources: {a: {type: 'toy:sky:Reel'}}",
		`Pulumi.json={"resources": {"a": {"type": "toy:sky:Reel"}}}`,
		"a.py=import pulumi_toy.sky.reel",
		`a.ts=import * as t from "./sdks/toy"; new t.sky.Reel("a")`,
		`a.ts=export { sky } from "@pulumi/toy" | b.ts=import { sky } from "./a"; const { Reel } = sky`,
		`a.ts=export { sky } from "@pulumi/toy" | b.ts=export { sky as air } from "./a"`,
		`a.ts=export { sky } from "@pulumi/toy" | b.js=const { sky: air } = require("./a")`,
		`a.ts=export { sky } from "@pulumi/toy" | b.js=new (require("./a").sky.Reel)("a")`,
		`a.ts=export * as default from "@pulumi/toy"`,
		"a.py=from pulumi_toy import sky | b.py=from . import a\nair = a.sky",
		"a.py=from pulumi_toy import sky | b.py=from a import *\ngetattr(sky, name)",
		"a.py=from pulumi_toy.sky import * | b.py=import a\na.Reel('a')",
	} {
		r := narrowed(t, at.Write(t, t.TempDir(), strings.Split(code, " | ")...), ".")
		if !slices.ContainsFunc(r.Changes, func(c model.Change) bool { return c.Symbol == "toy:sky/reel:Reel" }) {
			t.Errorf("no use was found in %s", code)
		}
	}
}

func TestAVariableIsNotAnotherFilesModule(t *testing.T) {
	r := narrowed(t, at.Write(t, t.TempDir(), "a.py=from pulumi_toy import sky\nsky.Quiet('a')", "b.py=import os\nsky = 1\nprint(sky)"), ".")
	if slices.ContainsFunc(r.Changes, func(c model.Change) bool { return c.Symbol == "toy:sky/reel:Reel" }) {
		t.Error("all of the module counts as used")
	}
}

func TestCodeThatWasNotReadIsAGap(t *testing.T) {
	dir := at.Write(t, t.TempDir(), "lib/index.ts=1", "images/a.png=", "app/Pulumi.yaml=runtime: nodejs\nmain: ../lib/", "app/own.ts=1",
		"app/index.ts=import './own'\nimport a from '../lib'\nrequire('../package.json')\nBuffer.from('../a')")
	must.OK(t, os.Symlink("../lib", filepath.Join(dir, "app", "linked")))
	must.OK(t, os.Symlink("../images", filepath.Join(dir, "app", "images")))
	for paths, want := range map[string]string{
		"app":                                  "app/Pulumi.yaml:2 app/index.ts:2 app/linked:0",
		"app lib":                              "",
		"app/index.ts":                         "index.ts:1 index.ts:2",
		"app/index.ts app/own.ts lib/index.ts": "",
	} {
		var got []string
		for _, gap := range narrowed(t, dir, strings.Fields(paths)...).Gaps {
			got = append(got, fmt.Sprintf("%s:%d", gap.Path, gap.Line))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("--uses %s: got the gaps %q, want %q", paths, got, want)
		}
	}
}

func TestAnEmptyPathIsAnError(t *testing.T) {
	_, err := Read([]string{""}, model.DefaultLimits())
	at.WantError(t, err, "needs a path")
}

func TestWhatCannotBeReadIsAnError(t *testing.T) {
	for entry, want := range map[string]string{
		`stack.json={"deployment": {"resources": [{"type": hunter2}]}}`: "--uses stack.json: line 1 is not valid JSON",
		`stack.json={"password": "hunter2"}`:                            "no deployment",
		`stack.json=`:                                                   "no deployment",
		`stack.json={"deployment": {"resources": "hunter2"}}`:           "not a list",
		`stack.json={"deployment": {"resources": [{"id": "hunter2"}]}}`: "has no type",
		"app/main.go=package main":                                      "no Pulumi program",
		"app/Pulumi.yaml=runtime: go":                                   "a go program cannot be read",
		"app/Pulumi.yaml=resources: [":                                  "Pulumi.yaml:",
	} {
		dir := at.Write(t, t.TempDir(), entry)
		_, err := Read([]string{filepath.Join(dir, entry[:strings.IndexAny(entry, "/=")])}, model.DefaultLimits())
		if at.WantError(t, err, want); err != nil && (strings.Contains(err.Error(), "hunter2") || strings.Contains(err.Error(), dir)) {
			t.Errorf("the error leaks: %v", err)
		}
	}
}

func TestOtherFormatsKeepEveryChange(t *testing.T) {
	r := &model.Report{API: model.OpenAPI, Changes: make([]model.Change, 1)}
	if new(Usage).Narrow(r, &model.API{}, &model.API{}); len(r.Changes) != 1 || len(r.Warnings) != 1 {
		t.Errorf("got %+v", r)
	}
}

func FuzzScan(f *testing.F) {
	f.Add("from pulumi_toy.sky import (A as b,)\nimport pulumi_toy as t\nf'{t.sky}'")
	f.Add(`import a, {type b as c} from "@pulumi/toy"; const {d: e} = require("@pulumi/toy").sky`)
	f.Fuzz(func(t *testing.T, code string) {
		p := &program{files: []*codeFile{newCodeFile("a", syntax.Python, []byte(code)), newCodeFile("a", syntax.JavaScript, []byte(code))}}
		toy := &model.API{Symbols: []*model.Symbol{{Key: model.Key{Kind: model.KindResource, ID: "toy:sky:Kite"}}}}
		found := (&Usage{programs: []*program{p}}).find(newIndex(&model.Report{}, toy, toy))
		if found.first != "" && !strings.HasPrefix(found.first, "a:") {
			t.Errorf("got the place %q", found.first)
		}
	})
}
