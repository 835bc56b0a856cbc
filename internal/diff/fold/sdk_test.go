package fold_test

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"deltadoc/internal/ingest"
	"deltadoc/internal/model"
)

const (
	first, second, third = "v20310101", "v20310401preview", "v20310901"
	pythonKite           = "pulumi_toy/sky/" + first + "/kite.py"
	nodeKite             = "sky/" + first + "/kite.js"
	nodeDeclarations     = "sky/" + first + "/kite.d.ts"
)

// release reads the API of the files, if they have one.
func release(t testing.TB, f files, version string) *model.Release {
	t.Helper()
	r := f.Release(version)
	api, err := ingest.NewReader(ingest.Options{Limits: model.DefaultLimits()}).Read(r, nil, "")
	if err != nil {
		t.Fatal(err)
	}
	r.API = api
	return r
}

// sdk returns the toy SDK of a language with its resource in the given API versions.
func sdk(t testing.TB, language string, versions ...string) files {
	t.Helper()
	archive, err := txtar.ParseFile("testdata/sdk.txtar")
	if err != nil {
		t.Fatal(err)
	}
	all := files{}
	for _, file := range archive.Files {
		if name, ok := strings.CutPrefix(file.Name, language+"/"); ok {
			for _, version := range versions {
				all[strings.ReplaceAll(name, "VERSION", version)] = strings.ReplaceAll(string(file.Data), "VERSION", version)
			}
		}
	}
	return all
}

// edit replaces text, given as pairs of old and new, in all files.
func edit(f files, pairs ...string) files {
	edited := files{}
	for name, content := range f {
		edited[name] = strings.NewReplacer(pairs...).Replace(content)
	}
	return edited
}

func TestAliases(t *testing.T) {
	const pythonAlias, nodeAlias = `pulumi.Alias(type_="toy:sky:Kite")`, `{ type: "toy:sky:Kite" }`
	for _, c := range []struct{ name, language, path, old, new, want string }{
		{"added", "python", pythonKite, pythonAlias, pythonAlias + `, pulumi.Alias(type_="toy:air:Kite")`, "aliases"},
		{"wrapped", "python", pythonKite, pythonAlias, "\n" + pythonAlias + ",\n" + pythonAlias + ",\n", "aliases"},
		{"f-string", "python", pythonKite, pythonAlias, `pulumi.Alias(type_=f"{run()}")`, open},
		{"call", "python", pythonKite, pythonAlias, pythonAlias + `, run("toy:air:Kite")`, open},
		{"other argument", "python", pythonKite, pythonAlias, `pulumi.Alias(name="toy:air:Kite")`, open},
		{"other list", "python", pythonKite, `['KiteArgs', 'Kite']`, `['Kite']`, open},
		{"added", "nodejs", nodeKite, nodeAlias, nodeAlias + `, { type: "toy:air:Kite" }`, "aliases"},
		{"template", "nodejs", nodeKite, nodeAlias, "{ type: `${run()}` }", open},
		{"sum", "nodejs", nodeKite, nodeAlias, `{ type: "toy:sky:Kite" + run() }`, open},
		{"code after the list", "nodejs", nodeKite, nodeAlias + "] };", `{ type: "toy:air:Kite" }] }; run();`, open},
	} {
		t.Run(c.language+" "+c.name, func(t *testing.T) {
			old := sdk(t, c.language, first)
			checkFolds(t, old, edit(old, c.old, c.new), map[string]string{c.path: c.want})
		})
	}
}

func TestDeclarations(t *testing.T) {
	const member = "    span?: pulumi.Input<number>;\n"
	old := sdk(t, "nodejs", first)
	for name, c := range map[string]struct{ new, want string }{
		"added member":     {member + "    /** The tail. */\n    tail?: pulumi.Input<string>;\n", "declarations"},
		"changed type":     {"    span?: pulumi.Input<string>;\n", "declarations"},
		"removed member":   {"", "declarations"},
		"directive":        {member + "    // @ts-ignore\n    tail?: pulumi.Input<string>;\n", open},
		"unused interface": {member + "}\nexport interface Other {\n", open},
	} {
		t.Run(name, func(t *testing.T) {
			checkFolds(t, old, edit(old, member, c.new), map[string]string{nodeDeclarations: c.want})
		})
	}
}

func TestCopies(t *testing.T) {
	at := func(version string) string { return strings.Replace(pythonKite, first, version, 1) }
	old, new := sdk(t, "python", first), sdk(t, "python", first, second, third)
	reworded := edit(new, "flies", "soars", "toy:sky:Kite", "toy:air:Kite")
	changes := checkFolds(t, old, new.With(files{at(second): reworded[at(second)]}), map[string]string{at(second): "copy", at(third): "copy"})
	if got := []string{changes[at(second)].Basis, changes[at(third)].Basis}; !slices.Equal(got, []string{at(first), at(second)}) {
		t.Errorf("the bases are %q", got)
	}

	t.Run("a chain ends in an open file", func(t *testing.T) {
		changes := checkFolds(t, old, edit(new, "height", "lift").With(old), map[string]string{at(second): open, at(third): "copy"})
		if file := changes[at(second)]; file.Basis != at(first) || len(file.BasisEdits) != 2 || file.BasisEdits[0].Fold != model.FoldCopy || file.BasisEdits[1].Fold != open {
			t.Errorf("shown against %q with %v", file.Basis, file.BasisEdits)
		}
	})
	t.Run("a chain ends in the old release", func(t *testing.T) {
		checkFolds(t, old, sdk(t, "python", second), map[string]string{at(first): open, at(second): "copy"})
	})
	t.Run("a chain does not end in a folded declaration file", func(t *testing.T) {
		want := map[string]string{}
		for version, fold := range map[string]string{first: open, second: "copy"} {
			want["sky/"+version+"/kite.js"], want["sky/"+version+"/kite.d.ts"], want["sky/"+version+"/kite.js.map"] = fold, fold, "generated"
		}
		checkFolds(t, sdk(t, "nodejs", third), sdk(t, "nodejs", first, second, third), want)
	})
	t.Run("a later version is no basis", func(t *testing.T) {
		checkFolds(t, sdk(t, "python", third), new, map[string]string{at(first): open, at(second): "copy"})
	})
}

// A scenario is a pair of releases in which the file at path needs a fold.
type scenario struct {
	fold     model.Fold
	path     string
	old, new files
}

func scenarios(t *testing.T) []scenario {
	var all []scenario
	for _, l := range []struct{ language, kite, utilities, alias, code string }{
		{"python", pythonKite, "pulumi_toy/_utilities.py", `pulumi.Alias(type_="toy:air:Kite"), `, `__dict__["span"]`},
		{"nodejs", nodeKite, "utilities.js", `{ type: "toy:air:Kite" }, `, "args.span"},
	} {
		one, three := sdk(t, l.language, first), sdk(t, l.language, first, second, third)
		last := strings.Replace(l.kite, first, third, 1)
		all = append(all,
			scenario{model.FoldAliases, l.kite, one, edit(one, "aliases=[", "aliases=["+l.alias, "aliases: [", "aliases: ["+l.alias)},
			scenario{model.FoldComments, l.kite, one, edit(one, "flies", "soars")},
			scenario{model.FoldVersion, l.utilities, one, edit(one, "1.0.0", "1.1.0")},
			scenario{model.FoldLineEndings, l.kite, edit(one, "\n", "\r\n"), one},
			scenario{model.FoldCopy, last, one, three},
			scenario{model.FoldCopy, strings.Replace(l.kite, first, second, 1), one, three},
			scenario{model.FoldRepeated, last, three, edit(three, l.code, l.code+".wide")},
		)
	}
	node := sdk(t, "nodejs", first)
	return append(all,
		scenario{model.FoldComments, nodeDeclarations, node, edit(node, "flies", "soars")},
		scenario{model.FoldDeclarations, nodeDeclarations, node, edit(node, "Input<number>", "Input<string>")},
		scenario{model.FoldDeclarations, nodeDeclarations, sdk(t, "nodejs", second), sdk(t, "nodejs", first, second)},
		scenario{model.FoldCopy, strings.Replace(nodeDeclarations, first, second, 1), node, sdk(t, "nodejs", first, second)},
		scenario{model.FoldGenerated, nodeKite, node, edit(node, "IjozfQ==", "IjozIH0=")},
		scenario{model.FoldGenerated, nodeKite + ".map", node, edit(node, "AAAA", "AACA")},
	)
}

// plant puts a statement before a random line of a file, or at its end. It stays out of comments and
// docstrings, where it would not run.
func plant(random *rand.Rand, path, content string) string {
	var boundaries []int
	offset, inside := 0, false
	for line := range strings.Lines(content) {
		if !inside {
			boundaries = append(boundaries, offset)
		}
		if mark := strings.TrimSpace(line); mark == `"""` || mark == "/**" || mark == "*/" {
			inside = !inside
		}
		offset += len(line)
	}
	at := append(boundaries, offset)[random.IntN(len(boundaries)+1)]
	rest := content[at:]
	indent := rest[:len(rest)-len(strings.TrimLeft(rest, " "))]
	statements := []string{"console.log(1);", "run();", "planted = 1;", "`${run()}`;", `require("./run");`, "// note\rrun();", "// note\u2028run();", "/**/run()/**/"}
	if strings.HasSuffix(path, ".py") {
		statements = []string{"print(1)", "import this", "planted = 1", `f"""{run()}"""`, `"""note""".run()`, `"note"; run()`, "# note\r" + indent + "run()"}
	}
	return content[:at] + indent + statements[random.IntN(len(statements))] + "\n" + rest
}

func TestPlantedStatementIsLeftToRead(t *testing.T) {
	const plantings = 150
	random := rand.New(rand.NewPCG(4, 2))
	covered := map[model.Fold]bool{}
	for _, s := range scenarios(t) {
		foldsAfter := func(content string) []model.Fold {
			changes := compare(t, s.old, s.new.With(files{s.path: content}))
			return changes[slices.IndexFunc(changes, func(f model.FileChange) bool { return f.Path == s.path })].Folds
		}
		if folds := foldsAfter(s.new[s.path]); !slices.Contains(folds, s.fold) {
			t.Fatalf("%s folds as %v before planting, want %s", s.path, folds, s.fold)
		}
		covered[s.fold] = true
		for range plantings {
			planted := plant(random, s.path, s.new[s.path])
			if folds := foldsAfter(planted); folds != nil {
				t.Errorf("%s still folds as %v:\n%s", s.path, folds, planted)
				break
			}
		}
	}
	if len(covered) != len(model.Folds()) {
		t.Errorf("only %v have a scenario", slices.Sorted(maps.Keys(covered)))
	}
}
