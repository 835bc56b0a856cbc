package fold_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"deltadoc/internal/diff/difftest"
	"deltadoc/internal/model"
	"deltadoc/internal/syntax"
)

type files = difftest.Files

// open stands for no fold.
const open = ""

func compare(t testing.TB, old, new files) []model.FileChange {
	t.Helper()
	return difftest.Compare(t, release(t, old, "1.0.0"), release(t, new, "1.1.0")).Files
}

func foldsOf(file model.FileChange) string {
	return strings.Trim(fmt.Sprint(file.Folds), "[]")
}

func checkFolds(t *testing.T, old, new files, want map[string]string) map[string]model.FileChange {
	t.Helper()
	got, changes := map[string]string{}, map[string]model.FileChange{}
	for _, file := range compare(t, old, new) {
		got[file.Path], changes[file.Path] = foldsOf(file), file
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("folds (-want +got):\n%s", diff)
	}
	return changes
}

const (
	inlineMap  = "//# sourceMappingURL=data:application/json;base64,eyJ2ZXJzaW9uIjoz"
	sourceMap  = `{"version":3,"sources":["a.ts"],"mappings":"AAAA"}`
	sourceMap2 = `{"version":3,"sources":["a.ts"],"mappings":"AACA"}`
)

var oneFileCases = []struct{ name, path, old, new, want string }{
	{"comment", "a.py", "a()  # one\n", "a()  # two\n", "comments"},
	{"docstrings", "a.py", "class A:\n  def f(x):\n    return 1\n", "'m'\nclass A:\n  'c'\n  def f(x):\n    '''f\n'''\n    return 1\n", "comments"},
	{"attribute docstring", "a.py", "class A:\n  B = 1\n  '''one'''\n", "class A:\n  B = 1\n  '''two'''\n", "comments"},
	{"wider indentation", "a.py", "if a:\n  b(1,\n 2)\nc()\n", "if a:\n    b(1, 2)\n\nc()\n", "comments"},
	{"statement leaves its block", "a.py", "if a:\n  b()\n  c()\n", "if a:\n  b()\nc()\n", open},
	{"unchanged line changes block", "a.py", "if a:\n    if b:\n      if c:\n        x\n        y\n    z\n", "if a:\n  if b:\n    if c:\n        x\n        y\n    z\n", open},
	{"docstring repairs a file", "a.py", "def f():\nrun()\n", "def f():\n  'f'\nrun()\n", open},
	{"f-string for a docstring", "a.py", "def f():\n  'a'\n  b()\n", "def f():\n  f'{a()}'\n  b()\n", open},
	{"string that is called on", "a.py", "def f():\n  'a'.b()\n", "def f():\n  'c'.b()\n", open},
	{"lone string", "a.py", "def f():\n  b()\n  '''a'''\n", "def f():\n  b()\n  '''c'''\n", open},
	{"string in a list", "a.py", "a = [\n'''b'''\n]\n", "a = [\n'''c'''\n]\n", open},
	{"docstring that is run", "a.py", "'a'\nexec(__doc__)\n", "'b'\nexec(__doc__)\n", open},
	{"comment inside a string", "a.py", "a = '''\n# b\n'''\n", "a = '''\n# c\n'''\n", open},
	{"code after a lone CR", "a.py", "# a\n", "# a\rb()\n", open},
	{"coding line", "a.py", "# coding: utf-8\n", "# coding: latin-1\n", open},
	{"coding line moves up", "a.py", "#\n#\n# coding: latin-1\n", "#\n# coding: latin-1\n", open},
	{"comment under UTF-7", "a.py", "# coding: utf-7\n# a\n", "# coding: utf-7\n# +AAo-b()\n", open},
	{"script metadata", "a.py", "# /// script\n# dependencies = []\n# ///\n", "# /// script\n# dependencies = ['b']\n# ///\n", open},
	{"shebang", "a.py", "#!/bin/python\n", "#!/bin/sh\n", open},
	{"shebang moves up", "a.py", "\n#!/bin/sh\n", "#!/bin/sh\n", open},

	{"block comment", "a.js", "/**\n * one\n */\na();\n", "/**\n * two\n */\na(); // b\n", "comments"},
	{"layout", "a.js", "a({b: 1}).c();\n", "a({\n  b: 1\n})\n  .c();\n", "comments"},
	{"line break after return", "a.js", "function f() { return a() }\n", "function f() { return\n a() }\n", open},
	{"line break inside a comment", "a.js", "function f() { return /* \n */ a() }\n", "function f() { return /* */ a() }\n", open},
	{"line break before an increment", "a.js", "a ++\nb\n", "a\n++ b\n", open},
	{"operators join", "a.js", "a + +b\n", "a ++b\n", open},
	{"shift joins", "a.js", "a > > b\n", "a >> b\n", open},
	{"code after U+2028", "a.js", "// a\n", "// a\u2028b()\n", open},
	{"code is commented in", "a.js", "/*\na();\n*/\nb();\n", "a();\nb();\n", open},
	{"comment inside a template", "a.js", "a(`\n// b\n`);\n", "a(`\n// c\n`);\n", open},
	{"comment mark inside a regexp", "a.js", "a = /[/*]/; b(); // */\n", "a = /[/*]/; c(); // */\n", open},
	{"after a doubtful slash", "a.js", "x = {}\n/ 1; '/ /*'; b(); '*/'\n", "x = {}\n/ 1; '/ /*'; c(); '*/'\n", open},
	{"text of JSX", "a.jsx", "a(<b>\n// c\n</b>);\n", "a(<b>\n// {c()}\n</b>);\n", open},
	{"JSX in a comparison", "a.jsx", "a < <b>\n// c\nd</b>;\n", "a < <b>\n// {c()}\nd</b>;\n", open},
	{"after an HTML comment", "a.js", "<!-- /*\nb()\n// */\n", "<!-- /*\nc()\n// */\n", open},
	{"triple-slash directive", "a.ts", "a();\n", "/// <reference path=\"b\" />\na();\n", open},
	{"ts-ignore", "a.ts", "a();\n", "// @ts-ignore\na();\n", open},
	{"comment beside a directive", "a.ts", "// a\n// @ts-ignore\na();\n", "// b\n// @ts-ignore\na();\n", "comments"},

	{"inline source map", "a.js", "a();\n" + inlineMap + "AAAA", "a();\n" + inlineMap + "BBBB", "generated"},
	{"own source map", "a.js", "a();\n", "a();\n//# sourceMappingURL=a.js.map\n", "generated"},
	{"source map elsewhere", "a.js", "a();\n" + inlineMap, "a();\n//# sourceMappingURL=https://example.com/a.js.map", open},
	{"code after a source map", "a.js", "a();\n" + inlineMap, "a();\n" + inlineMap + "\rb()", open},
	{"map file", "a.js.map", sourceMap, sourceMap2, "generated"},
	{"map file that is code", "a.js.map", sourceMap, sourceMap + ";b()", open},
	{"map file that is other data", "a.js.map", sourceMap, `{"version":3,"mappings":"","run":"b()"}`, open},
	{"build info", "a.tsbuildinfo", `{"version":"5"}`, `{"version":"6"}`, "generated"},
	{"declaration file that is code", "a.d.ts", "a();\n", "b();\n", open},

	{"version in code", "a.py", "v = 'v1.0.0'  # a\n", "v = 'v1.1.0'  # b\n", "comments version"},
	{"version in a manifest", "package.json", `{"version":"1.0.0"}`, `{"version":"1.1.0"}`, "version"},
	{"version in an f-string", "a.py", "a(f'toy/1.0.0 {b}')\n", "a(f'toy/1.1.0 {b}')\n", "version"},
	{"version and code in a template", "a.js", "a(`toy/1.0.0 ${b}`)\n", "a(`toy/1.1.0 ${c}`)\n", open},
	{"version beside an equal one that stays", "package.json", `{"version":"1.0.0","dependencies":{"b":"1.0.0"}}`, `{"version":"1.1.0","dependencies":{"b":"1.0.0"}}`, "version"},
	{"version of a dependency", "package.json", `{"dependencies":{"b":"1.0.0"}}`, `{"dependencies":{"b":"1.1.0"}}`, open},
	{"version of a requirement", "PKG-INFO", "Requires-Dist: b==1.0.0\n", "Requires-Dist: b==1.1.0\n", open},
	{"version inside an address", "a.js", "a('21.0.0.1');\n", "a('21.1.0.1');\n", open},
	{"another version", "a.js", "a('1.0.0');\n", "a('1.2.0');\n", open},

	{"line endings", "a.txt", "a\r\nb\r\n", "a\nb\n", "line-endings"},
	{"line endings and a comment", "a.js", "a(`\r\n`); // b\r\n", "a(`\n`); // c\n", "comments line-endings"},
	{"line endings of a continued line", "a.sh", "a \\\r\nb\r\n", "a \\\nb\n", open},
	{"lone CR for LF", "a.txt", "a\nb\n", "a\rb\n", open},
	{"final newline", "a.txt", "a", "a\n", open},
	{"comment in an unknown language", "a.sh", "# a\n", "# b\n", open},
}

func TestOneFile(t *testing.T) {
	for _, c := range oneFileCases {
		t.Run(c.name, func(t *testing.T) {
			checkFolds(t, files{c.path: c.old}, files{c.path: c.new}, map[string]string{c.path: c.want})
		})
	}
}

func TestPlaceAndModeKeepAFileOpen(t *testing.T) {
	checkFolds(t,
		files{"mode.py": "# a\n", "link.py@": "#a", "was.py": "moved()\n", "v1.0.0.txt@": "v1.0.0", "gone.js.map": sourceMap},
		files{"mode.py*": "# b\n", "link.py@": "#b", "is.py": "moved()\n", "v1.0.0.txt@": "v1.1.0", "new.map*": sourceMap2, "empty.py": ""},
		map[string]string{"mode.py": open, "link.py": open, "is.py": open, "v1.0.0.txt": open, "new.map": open, "empty.py": open, "gone.js.map": "generated"})
}

func TestInvisibleDifferencesAreExplained(t *testing.T) {
	changes := checkFolds(t,
		files{"crlf": "a\r\nb\r\n", "bom": "a\n", "both": "\uFEFFa\nb\n", "word": "a\r\n"},
		files{"crlf": "a\nb\n", "bom": "\uFEFFa\n", "both": "a\r\nc\r\n", "word": "b\r\n"},
		map[string]string{"crlf": "line-endings", "bom": "line-endings", "both": open, "word": open})
	for path, want := range map[string]string{
		"crlf": "line endings changed from CRLF to LF",
		"bom":  "byte order mark (BOM) added",
		"both": "byte order mark (BOM) removed; line endings changed from LF to CRLF",
		"word": "",
	} {
		if got := changes[path].Note; got != want {
			t.Errorf("%s: note %q, want %q", path, got, want)
		}
	}
}

func TestMechanicalEditsOfAnOpenFile(t *testing.T) {
	old := "// one\na();\nb(1);\nc();\nd('1.0.0');\ne();\nf();\ng();\n" + inlineMap + "AAAA"
	new := "// two\na();\nb(2);\nc();\nd('1.1.0');\ne();\n/*\nf();\n*/\ng();\n" + inlineMap + "BBBB"
	var got []model.Fold
	for _, edit := range checkFolds(t, files{"a.js": old}, files{"a.js": new}, map[string]string{"a.js": open})["a.js"].Edits {
		got = append(got, edit.Fold)
	}
	if want := []model.Fold{"comments", open, "version", open, open, "generated"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestRecord(t *testing.T) {
	const metadata, record = "toy-1.1.0.dist-info/METADATA", "toy-1.1.0.dist-info/RECORD"
	old := files{"a.py": "a()\n", "toy-1.0.0.dist-info/METADATA": "Version: 1.0.0\n"}.Recorded("1.0.0")
	new := files{"a.py": "b()\n", metadata: "Version: 1.1.0\n"}.Recorded("1.1.0")
	checkFolds(t, old, new, map[string]string{"a.py": open, metadata: "version", record: "generated"})
	checkFolds(t, old, new.With(files{"a.py": "c()\n"}), map[string]string{"a.py": open, metadata: "version", record: open})
}

func TestRepeated(t *testing.T) {
	old := files{"a_quoted.py": "a('''\n''')\n", "b.py": "b()\n", "c.py": "c()\n", "d.py": "# one\nd()\n", "e.js": "e()\n", "f.js": "f()\n"}
	new := files{
		"a_quoted.py": "a('''\nmore()\n''')\n", "b.py": "b()\nmore()\n", "c.py": "c()\nmore()\n", "d.py": "# two\nd()\nmore()\n",
		"e.js": "e()\nmore()\n", "f.js": "f()\nmore()\n",
	}
	changes := checkFolds(t, old, new, map[string]string{
		"a_quoted.py": open, "b.py": open, "c.py": "repeated", "d.py": "repeated comments", "e.js": open, "f.js": open,
	})
	if got := changes["d.py"].SameAs; got != "b.py" {
		t.Errorf("d.py is the same as %q", got)
	}
}

func TestWhatCountsAsTheSameEdit(t *testing.T) {
	type change struct{ old, new string }
	for name, c := range map[string]struct {
		// The first two files have the usual change, and the third the other one.
		usual, other change
		path, want   string
	}{
		"before a line that starts alike": {change{"a();\n", "const b = 1;\na();\n"}, change{"const c = 2;\n", "const b = 1;\nconst c = 2;\n"}, "c.js", "repeated"},
		"beside another comment":          {change{"// a\nb(1);\n", "// c\nb(2);\n"}, change{"// d\nb(1);\n", "// e\nb(2); // f\n"}, "c.js", "repeated comments"},
		"beside a directive":              {change{"b(1);\n", "b(2);\n"}, change{"b(1);\n", "// @ts-ignore\nb(2);\n"}, "c.js", open},
		"before code that hides":          {change{"b(1);\n", "b(2);\n"}, change{"b(1);\n", "b(2); // a\u2028run();\n"}, "c.js", open},
		"of another name":                 {change{"b = true;\n", "b = false;\n"}, change{"c = true;\n", "c = false;\n"}, "c.js", open},
		"half of a move":                  {change{"a();\nb();\nc();\n", "b();\nc();\na();\n"}, change{"a();\nb();\nc();\n", "b();\nc();\n"}, "c.js", open},
		"that wakes other code":           {change{"/*\na();\n// */\n", "a();\n// */\n"}, change{"/*\nrun();\n// */\n", "run();\n// */\n"}, "c.js", open},
		"that silences other code":        {change{"a(1);\n// */\na(2);\n", "/*\na(1);\n// */\na(2);\n"}, change{"a(3);\n// */\na(2);\n", "/*\na(3);\n// */\na(2);\n"}, "c.js", open},
		"inside a template":               {change{"a;\nb;\n", "a;\nc;\nb;\n"}, change{"a`\n`;\n", "a`\nc;\n`;\n"}, "c.js", open},
		"in part inside other comments":   {change{"a(1);\n/*\nb\n*/\n", "a(2);\n/*\nb\nc\n*/\n"}, change{"a(1);\n/*\nd\n*/\n", "a(2);\n/*\nd\nc\n*/\n"}, "c.js", "repeated"},
		"in part outside the comment":     {change{"a(1);\n/*\nb\n*/\n", "a(2);\n/*\nb\nc\n*/\n"}, change{"a(1);\n/*\n*/\n", "a(2);\n/*\n*/\nc\n"}, "c.js", open},
		"in another kind of file":         {change{"a();\n", "b();\n"}, change{"a();\n", "b();\n"}, "c.ts", open},
	} {
		t.Run(name, func(t *testing.T) {
			want := map[string]string{"a.js": open, "b.js": open, c.path: c.want}
			if c.want != open {
				want["b.js"] = "repeated"
			}
			checkFolds(t, files{"a.js": c.usual.old, "b.js": c.usual.old, c.path: c.other.old}, files{"a.js": c.usual.new, "b.js": c.usual.new, c.path: c.other.new}, want)
		})
	}
	t.Run("in a script and in documents", func(t *testing.T) {
		checkFolds(t, files{"A": "a\n", "B": "b\n", "run": "#!/bin/sh\n"}, files{"A": "a\nyes\n", "B": "b\nyes\n", "run": "#!/bin/sh\nyes\n"},
			map[string]string{"A": open, "B": open, "run": open})
	})
}

func TestAVersionThatIsANumberFoldsOnlyWhereItIsNamed(t *testing.T) {
	at := func(v string) *model.Release {
		return files{"PKG-INFO": "Version: " + v, "a.js": "a(`${" + v + "}`)", "a.sh": "sleep " + v}.Release(v)
	}
	for _, file := range difftest.Compare(t, at("1.0"), at("1.1")).Files {
		if (file.Folds != nil) != (file.Path == "PKG-INFO") {
			t.Errorf("%s folds as %v", file.Path, file.Folds)
		}
	}
}

// FuzzFoldsKeepCode checks the proof against the plain one of comparing all tokens.
func FuzzFoldsKeepCode(f *testing.F) {
	for _, c := range oneFileCases {
		f.Add(c.old, c.new)
	}
	f.Fuzz(func(t *testing.T, old, new string) {
		for _, path := range []string{"a.py", "a.js"} {
			report := difftest.Compare(t, files{path: old}.Release(""), files{path: new}.Release(""))
			if len(report.Files) > 0 && report.Files[0].Folds != nil && !slices.Equal(codeOf(path, old), codeOf(path, new)) {
				t.Errorf("%s folds as %v", path, report.Files[0].Folds)
			}
		}
	})
}

// codeOf returns the tokens that no fold may change: all but comments, line ends and Python's strings.
func codeOf(path, src string) []string {
	var code []string
	lang := syntax.LanguageOf(path)
	for _, t := range syntax.Tokenize(nil, lang, []byte(src)) {
		if t.Kind != syntax.Comment && t.Kind != syntax.Newline && (t.Kind != syntax.String || lang != syntax.Python) {
			code = append(code, strings.ReplaceAll(src[t.Start:t.End], "\r", ""))
		}
	}
	return code
}
