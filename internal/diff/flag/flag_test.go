package flag_test

import (
	"encoding/base64"
	"fmt"
	"slices"
	"strings"
	"testing"

	"deltadoc/internal/diff/difftest"
	"deltadoc/internal/model"
)

type files = difftest.Files

// places spells flags as "signal path:line", joined by commas.
func places(flags []model.Flag) string {
	spelled := make([]string, len(flags))
	for i, f := range flags {
		spelled[i] = fmt.Sprintf("%s %s:%d", f.Signal, f.Path, f.Line)
	}
	return strings.Join(spelled, ", ")
}

func scan(t testing.TB, old, new files) []model.Flag {
	t.Helper()
	return difftest.Compare(t, old.Release("1.0.0"), new.Release("1.1.0")).Flags
}

func js(code string) files     { return files{"a.js": code} }
func py(code string) files     { return files{"a.py": code} }
func npm(members string) files { return files{"package.json": "{\n" + members + "\n}"} }

func setup(code string) files {
	return files{"setup.py": "from setuptools import setup, find_packages\n" + code}
}

func metadata(headers string) files { return files{"toy.egg-info/PKG-INFO": "Name: toy\n" + headers} }

func inlineMap(content string) files {
	return js("//# sourceMappingURL=data:application/json;base64," + base64.StdEncoding.EncodeToString([]byte(content)))
}

const silent = ""

var (
	// encoded is a harmless sentence in base64.
	encoded = strings.Repeat("QSBraXRlIG5lZWRzIHdpbmQsIGEgbGluZSBhbmQgYSB0YWlsLiAx", 5)
	wheel   = files{"a.py": "a()\n", "b.py": "b()\n"}
)

var cases = []struct {
	name     string
	old, new files
	want     string
}{
	{"postinstall", npm(""), npm(`"scripts": {"postinstall": "echo"}`), "install-script package.json:2"},
	{"changed hook", npm(`"scripts": {"install": "a"}`), npm(`"scripts": {"install": "b"}`), "install-script package.json:2"},
	{"escaped hook name", nil, npm(`"scripts": {"\u0069nstall": "a"}`), "install-script package.json:2"},
	{"script that a hook runs", npm(`"scripts": {"install": "npm run b", "b": "c"}`), npm(`"scripts": {"install": "npm run b", "b": "d"}`), "install-script package.json:2"},
	{"file that a hook runs", npm(`"scripts": {"install": "node ./a"}`).With(js("b()")), npm(`"scripts": {"install": "node ./a"}`).With(js("c()")), "install-script a.js:1"},
	{"binding.gyp", nil, files{"binding.gyp": "{}"}, "install-script binding.gyp:1"},
	{"code in setup.py", setup("setup()\n"), setup("print(1)\nprint(2)\nsetup()\n"), "install-script setup.py:2"},
	{"call in an argument of setup", setup("setup(name='a')"), setup("setup(name=a())"), "install-script setup.py:2"},
	{"statement of setup.py leaves its block", setup("if a:\n b()\n c()\n"), setup("if a:\n b()\nc()\n"), "install-script setup.py:4"},
	{"in-tree build backend", nil, files{"pyproject.toml": "[build-system]\nbackend-path = ['.']"}, "install-script pyproject.toml:2"},
	{"build script", npm(""), npm(`"scripts": {"build": "tsc"}`), silent},
	{"hook with the new version", npm(`"scripts": {"install": "get v1.0.0"}`), npm(`"scripts": {"install": "get v1.1.0"}`), silent},
	{"hook of a test fixture", nil, files{"test/a/package.json": `{"scripts": {"install": "a"}}`}, silent},
	{"setup.py that only describes", nil, setup("setup(name='a', url='https://example.com', packages=find_packages(exclude=['b']))"), silent},
	{"setup.py with the new version", setup("V = '1.0.0'\nsetup(version=V)"), setup("V = \"1.1.0\"  # c\nsetup(version=V)"), silent},

	{"pth file", nil, files{"a.pth": "import a"}, "startup-file a.pth:1"},
	{"sitecustomize", nil, files{"sitecustomize/__init__.py": "a()"}, "startup-file sitecustomize/__init__.py:1"},
	{"page on sitecustomize", nil, files{"sitecustomize.md": "a", "site.py": "a()"}, silent},
	{"removed pth file", files{"a.pth": "import a"}, nil, silent},

	{"npm dependency", npm(""), npm(`"optionalDependencies": {"b": "1"}`), "dependency package.json:2"},
	{"dependency moves to git", npm(`"dependencies": {"b": "1"}`), npm(`"dependencies": {"b": "someone/b"}`), "dependency package.json:2"},
	{"dependency becomes an alias", npm(`"dependencies": {"b": "1"}`), npm(`"dependencies": {"b": "npm:c@1"}`), "dependency package.json:2"},
	{"development dependency is promoted", npm(`"devDependencies": {"b": "1"}`), npm(`"dependencies": {"b": "1"}`), "dependency package.json:2"},
	{"shrinkwrap", nil, files{"npm-shrinkwrap.json": `{"packages": {"node_modules/@b/c": {"resolved": "https://example.com/d.tgz"}}}`}, "dependency npm-shrinkwrap.json:1"},
	{"Python requirement", metadata(""), metadata("requires-dist:\n b>=1\n"), "dependency toy.egg-info/PKG-INFO:2"},
	{"requirement moves to a URL", metadata("Requires-Dist: b\n"), metadata("Requires-Dist: b @ https://example.com/b.zip\n"), "dependency toy.egg-info/PKG-INFO:2"},
	{"requirement in pyproject.toml", nil, files{"pyproject.toml": "[project]\ndependencies = [\n'b>=1']"}, "dependency pyproject.toml:3"},
	{"requirement in setup.py", setup("setup()"), setup("setup(\ninstall_requires=['b'])"), "dependency setup.py:3"},
	{"requirement in setup.cfg", nil, files{"setup.cfg": "[options]\ninstall_requires =\n  b>=1\n"}, "dependency setup.cfg:3"},
	{"manifest that does not parse", npm(""), npm(","), "dependency package.json:0"},
	{"new range", npm(`"dependencies": {"b": "^1"}`), npm(`"dependencies": {"b": "^2"}, "devDependencies": {"c": "1"}`), silent},
	{"requirement respelled and moved", setup("setup(install_requires=['B_c'])"), metadata("Requires-Dist: b-c (>=2)\n"), silent},
	{"default build requirement", nil, files{"pyproject.toml": "[build-system]\nrequires = ['setuptools>=61']"}, silent},
	{"requirement for tests", metadata(""), metadata("Requires-Dist: b; extra == 'test'\n\nRequires-Dist: prose\n"), silent},

	{"program", nil, files{"a.node": "\x7FELF\x00"}, "executable a.node:0"},
	{"program named as an image", nil, files{"a.png": "MZ\x00"}, "executable a.png:0"},
	{"changed binary", files{"a.pyc": "\x00a"}, files{"a.pyc": "\x00b"}, "executable a.pyc:0"},
	{"mode", files{"a.sh": "a"}, files{"a.sh*": "a"}, "executable a.sh:0"},
	{"npm command", npm(""), npm(`"bin": {"a": "a.js"}`), "executable package.json:2"},
	{"entry point", nil, files{"toy.dist-info/entry_points.txt": "[console_scripts]\na = b:c\n"}, "executable toy.dist-info/entry_points.txt:2"},
	{"image", nil, files{"a.png": "\x89PNG\r\n\x1A\n\x00"}, silent},
	{"mode dropped or kept", files{"a.sh*": "a", "b.sh*": "b"}, files{"a.sh": "a", "b.sh*": "c"}, silent},

	{"blob", nil, js("\na('" + encoded + "')"), "encoded-blob a.js:2"},
	{"hexadecimal blob", nil, py("a = '" + strings.Repeat("6b697465", 30) + "'"), "encoded-blob a.py:1"},
	{"blob in pieces", nil, py("a = (\n" + strings.Repeat("b'"+encoded[:52]+"'\n", 5) + ")"), "encoded-blob a.py:2"},
	{"wrapped blob", nil, js("a(`" + strings.Repeat(encoded[:52]+"\n", 5) + "`)"), "encoded-blob a.js:1"},
	{"blob in a shell script", nil, files{"a.sh": "a <<END\n" + strings.Repeat(encoded[:52]+"\n", 5)}, "encoded-blob a.sh:2"},
	{"escapes", nil, js(`a("` + strings.Repeat(`\x61`, 40) + `")`), "encoded-blob a.js:1"},
	{"blob that poses as a source map", nil, js("//# sourceMappingURL=data:application/json;base64," + encoded), "encoded-blob a.js:1"},
	{"blob that opens as a source map", nil, js("//# sourceMappingURL=data:application/json;base64,eyJ2" + encoded), "encoded-blob a.js:1"},
	{"other JSON as a source map", nil, inlineMap(`{"version":3,"run":"` + encoded + `"}`), "encoded-blob a.js:1"},
	{"blob after a source map", nil, inlineMap(`{"version":3,"mappings":""}` + encoded), "encoded-blob a.js:1"},
	{"blob in a docstring", py("'a'"), py("\n'''" + encoded + "'''"), "encoded-blob a.py:2"},
	{"blob in JSDoc", nil, js("/** " + encoded + " */"), "encoded-blob a.js:1"},
	{"source map", nil, inlineMap(`{"version":3,"mappings":"` + encoded + `"}`), silent},
	{"hash, rule and example", nil, py("'''```\n" + encoded + "\n```'''\na('" + strings.Repeat("6b697465", 16) + "', '" + strings.Repeat("-", 200) + "')"), silent},
	{"moved blob", files{"b.js": "b('" + encoded + "')"}, js("a('" + encoded + "')"), silent},

	{"eval", js("a()\n"), js("a()\neval(b)\neval(c)"), "dynamic-code a.js:2"},
	{"eval of something else", js("eval(a)"), js("eval(b)"), "dynamic-code a.js:1"},
	{"eval comes to life", js("/*\neval(a)\n*/\n"), js("eval(a)\n"), "dynamic-code a.js:1"},
	{"eval in a template", nil, js("`${eval(a)}`"), "dynamic-code a.js:1"},
	{"indirect eval", nil, js(`(0, \u0065val)(a)`), "dynamic-code a.js:1"},
	{"eval by its name", nil, js(`globalThis["eval"](a)`), "dynamic-code a.js:1"},
	{"eval in a condition", nil, js(`a ? eval(b) : c`), "dynamic-code a.js:1"},
	{"Function", nil, js("new Function(a)"), "dynamic-code a.js:1"},
	{"data loaded as code", nil, js("require('./a.js.map')"), "dynamic-code a.js:1"},
	{"decoded module name", nil, js("require(atob('YQ=='))"), "dynamic-code a.js:1"},
	{"exec in an f-string", nil, py("f'{exec(a)}'"), "dynamic-code a.py:1"},
	{"exec in styled letters", nil, py("ｅｘｅｃ(a)"), "dynamic-code a.py:1"},
	{"script with no extension", nil, files{"run": "#!/usr/bin/env node\neval(a)"}, "dynamic-code run:2"},
	{"resource class named Function", nil, js("class Function { static get(name) { return new Function(name) } }\nnew exports.Function(a)"), silent},
	{"other things named eval or exec", nil, js("a.eval(b); /c/.exec(d); x = {eval: 1, eval(e) {}}; 'eval(f)' // eval(g)").With(py("def exec(a): b.eval(c, exec=1)")), silent},
	{"types of functions", nil, py("from types import CodeType\nisinstance(a, types.FunctionType)"), silent},
	{"eval as before", js("eval(a)"), js("b()\neval( a )"), silent},

	{"require", nil, js("require('node:child_process')"), "capability a.js:1"},
	{"import", nil, js("import {\na\n} from 'fs/promises'"), "capability a.js:3"},
	{"name in pieces", nil, js("require('n' + `et`)"), "capability a.js:1"},
	{"fetch", nil, js("await fetch(a)"), "capability a.js:1"},
	{"Python import", nil, py("import a, subprocess as b"), "capability a.py:1"},
	{"import from a package", nil, py("if a: from urllib import (parse, request)"), "capability a.py:1"},
	{"import by call", nil, py("__import__('socket')"), "capability a.py:1"},
	{"process through os", py("import os\n"), py("import os\nos.system(a)"), "capability a.py:2"},
	{"import that another file made", files{"b.js": "require('fs')"}, files{"b.js": "require('fs')", "a.js": "import 'node:fs'"}, silent},
	{"own modules and types", nil, py("from . import socket\nfrom .os import a\nimport urllib.parse").With(files{"a.ts": "import type { A } from 'net'; require('./fs'); b.fetch(c)"}), silent},

	{"host", nil, js("a(`https://a.example/${b}`)"), "network-host a.js:1"},
	{"host after a user name", js("a('https://a.example')"), js("a('https://a.example@b.example')"), "network-host a.js:1"},
	{"host in a command", nil, py("a('cd b && curl -s -o c https://a.example')"), "network-host a.py:1"},
	{"bare host", nil, py("a.connect(('192.0.2.1', 80))"), "network-host a.py:1"},
	{"host in a shell script", nil, files{"a.sh": "# https://b.example\nget https://a.example\n"}, "network-host a.sh:2"},
	{"host that only a comment had", js("// https://a.example\n"), js("a('https://a.example')"), "network-host a.js:1"},
	{"hosts in documentation", nil, py("'https://a.example'\n# https://b.example\nwarn('This is deprecated, please see '\n'https://c.example')").With(files{"a.md": "https://d.example"}), silent},
	{"link to a manual", nil, py("a(see='https://docs.python.org/3/')"), silent},
	{"host that is named like a manual's", nil, py("a('https://docs.python.org.example')"), "network-host a.py:1"},
	{"known and local hosts", files{"b.js": "b('https://a.example/b')"}, js("a('https://A.example/c', 'http://localhost:80', 'a.txt')"), silent},

	{"override in a comment", js("// a\n"), js("// a\u202E\n"), "hidden-text a.js:1"},
	{"invisible name", nil, js("const \u3164 = 1"), "hidden-text a.js:1"},
	{"invisible character in a string", nil, py("a == 'admin\u200B'"), "hidden-text a.py:1"},
	{"data in variation selectors", nil, js("a('😀\uFE00\uFE01\uFE02')"), "hidden-text a.js:1"},
	{"comment that ends unseen", nil, js("// a\u2028b()"), "hidden-text a.js:1"},
	{"invisible character in a regular expression", nil, js("a = /b\u200B/"), "hidden-text a.js:1"},
	{"invisible data in a comment", nil, js("// " + strings.Repeat("\U000E0041", 20)), "hidden-text a.js:1"},
	{"UTF-7", nil, py("# coding: utf-7\n"), "hidden-text a.py:1"},
	{"emoji, scripts and prose", nil, js("\uFEFFa('❤\uFE0F\u200D🔥', 'می\u200Cرود') // b\u200B\r\n").With(files{"a.md": "\u202E"}), silent},

	{"file differs from RECORD", wheel.Recorded("1.0.0"), wheel.Recorded("1.1.0").With(py("c()\n")), "archive a.py:0"},
	{"file missing from RECORD", wheel.Recorded("1.0.0"), wheel.Recorded("1.1.0").With(files{"c.py": ""}), "archive c.py:0"},
	{"RECORD differs from a file", wheel.Recorded("1.0.0"), wheel.With(py("c()\n")).Recorded("1.1.0").With(wheel), "archive a.py:0"},
	{"RECORD lists a missing file", nil, files{"toy-1.dist-info/RECORD": "a.py,,\n"}, "archive toy-1.dist-info/RECORD:1"},
	{"link out of the release", nil, files{"a/b@": "../../c"}, "archive a/b:1"},
	{"RECORD that matches", wheel.Recorded("1.0.0"), wheel.With(py("c()\n")).Recorded("1.1.0"), silent},
	{"link inside the release", nil, files{"a/b@": "../c"}, silent},

	{"plugin address", npm(`"pulumi": {}`), npm(`"pulumi": {"server": "https://a.example"}`), "plugin-source package.json:2"},
	{"plugin address dropped", files{"a/pulumi-plugin.json": `{"server": "https://a.example"}`}, files{"a/pulumi-plugin.json": `{}`}, "plugin-source a/pulumi-plugin.json:0"},
	{"plugin address with the new version", npm(`"pulumi": {"pluginDownloadURL": "https://a.example/v1.0.0"}`), npm(`"pulumi": {"server": "https://a.example/v1.1.0"}`), silent},
	{"plugin address in code", js("a({ pluginDownloadURL: 'github://a.example/b' })"), js("a({ pluginDownloadURL: 'github://a.example/c' })"), "plugin-source a.js:1"},
	{"plugin address in Python", nil, py("def get_plugin_download_url():\n\treturn 'github://a.example/b'"), "plugin-source a.py:2"},
	{"plugin address in code with the new version", py("a(plugin_download_url='s3://b/v1.0.0')"), py("a(plugin_download_url='s3://b/v1.1.0')"), silent},
	{"another server", npm(""), npm(`"server": "a.js", "config": {"server": "b"}`), silent},
}

func TestSignals(t *testing.T) {
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			if flags := scan(t, c.old, c.new); places(flags) != c.want {
				t.Errorf("got %q, want %q\n%v", places(flags), c.want, flags)
			}
			if flags := scan(t, c.new, c.new); len(flags) > 0 {
				t.Errorf("what both releases have raises %v", flags)
			}
		})
	}
}

func TestWhatIsKnownOfARelease(t *testing.T) {
	registry := func(publisher string, provenance bool) model.Release {
		return model.Release{ReleaseInfo: model.ReleaseInfo{Registry: "npm", Publisher: publisher, Provenance: provenance}}
	}
	odd := func(kind model.OddityKind) model.Release {
		return model.Release{Oddities: []model.Oddity{{Kind: kind, Path: "a", Message: "Odd."}}}
	}
	plugin := func(source string) model.Release {
		return model.Release{API: &model.API{Traits: model.Traits{{Key: model.TraitPluginSource, Value: source}}}}
	}
	for name, c := range map[string]struct {
		old, new model.Release
		want     string
	}{
		"new publisher":        {registry("a", false), registry("b", false), "publisher :0"},
		"lost provenance":      {registry("a", true), registry("a", false), "provenance :0"},
		"gained provenance":    {registry("a", false), registry("a", true), silent},
		"not from a registry":  {registry("a", true), model.Release{}, silent},
		"duplicate entry":      {model.Release{}, odd(model.DuplicateEntry), "archive a:0"},
		"escaping entry":       {model.Release{}, odd(model.EscapingEntry), "archive a:0"},
		"hard link":            {model.Release{}, odd(model.HardLinkEntry), silent},
		"schema's plugin":      {plugin("github://a.example"), plugin("github://b.example"), "plugin-source :0"},
		"schema's same plugin": {plugin("github://a.example"), plugin("github://a.example"), silent},
	} {
		if got := places(difftest.Compare(t, &c.old, &c.new).Flags); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestFoldedFilesAreFlagged(t *testing.T) {
	report := difftest.Compare(t, js("a() // b").Release("1"), js("a() // \u2066b").Release("2"))
	if report.Files[0].Folds == nil || places(report.Flags) != "hidden-text a.js:1" {
		t.Errorf("folds %v, flags %v", report.Files[0].Folds, report.Flags)
	}
}

func TestEveryFileIsNamedAndAnImportIsOneFlag(t *testing.T) {
	many := files{}
	for i := range 500 {
		many[fmt.Sprintf("%03d.js", i)] = fmt.Sprintf("eval(a%d); require('net')", i)
	}
	flags := scan(t, nil, many)
	if len(flags) != 501 || flags[499].Path != "499.js" || !strings.HasSuffix(flags[500].Message, "005.js:1 and 494 more.") {
		t.Errorf("%d flags, ending in %v", len(flags), flags[max(0, len(flags)-2):])
	}
}

func TestMarkingEveryFileExecutableIsOneFlag(t *testing.T) {
	plain, marked := files{}, files{}
	for i := range 20 {
		plain[fmt.Sprint(i)], marked[fmt.Sprint(i, "*")] = "a", "a"
	}
	if got := places(scan(t, plain, marked)); got != "executable :0" {
		t.Errorf("got %q", got)
	}
	if got := places(scan(t, marked, marked.With(files{"b*": "b"}))); got != silent {
		t.Errorf("a release that was always so raises %q", got)
	}
}

func TestAVersionThatIsCodeDoesNotExcuseAHook(t *testing.T) {
	hook := func(version string) *model.Release {
		return npm(`"scripts": {"install": "node -p ` + version + `"}`).Release(version)
	}
	report := difftest.Compare(t, hook("1.0"), hook("1.1+process.pid"))
	if report.Files[0].Folds != nil || places(report.Flags) != "install-script package.json:2" {
		t.Errorf("folds %v, flags %v", report.Files[0].Folds, report.Flags)
	}
}

func TestMessagesHoldNoCredentials(t *testing.T) {
	const url = "https://name:secret@a.example/b?token=secret"
	flags := scan(t, nil, npm(`"scripts": {"install": "get `+url+`"}, "dependencies": {"b": "`+url+`"}, "pulumi": {"server": "`+url+`"}`).With(js("a('"+url+"')")))
	if len(flags) != 4 || slices.ContainsFunc(flags, func(f model.Flag) bool {
		return strings.Contains(f.Message, "secret") || !strings.Contains(f.Message, "a.example")
	}) {
		t.Errorf("got %v", flags)
	}
}

// FuzzScan checks that any content gives flags whose lines exist.
func FuzzScan(f *testing.F) {
	for _, c := range cases {
		for _, content := range c.new {
			f.Add(content)
		}
	}
	f.Fuzz(func(t *testing.T, content string) {
		new := files{}
		for name := range strings.FieldsSeq("a.js a.py a.sh package.json setup.py setup.cfg pyproject.toml PKG-INFO requirements.txt a.dist-info/RECORD") {
			new[name] = content
		}
		for _, flag := range scan(t, nil, new) {
			if flag.Line < 0 || flag.Line > strings.Count(content, "\n")+1 || flag.Message == "" {
				t.Errorf("got %v", flag)
			}
		}
	})
}
