package highlight

import (
	"html"
	"regexp"
	"strings"
	"testing"
)

var span = regexp.MustCompile(`<span class="(\w+)">([^<]*)</span>`)

type example struct{ language, code, want string }

func checkExamples(t *testing.T, paint func([]byte, string, string) []byte, examples []example) {
	t.Helper()
	for _, e := range examples {
		got := string(paint(nil, e.language, e.code))
		if strings.Contains(span.ReplaceAllString(got, ""), "<") {
			t.Errorf("%s: unescaped markup in %q", e.language, got)
		}
		if got = html.UnescapeString(span.ReplaceAllString(got, "$1[$2]")); got != e.want {
			t.Errorf("%s: got %q, want %q", e.language, got, e.want)
		}
	}
}

func TestCode(t *testing.T) {
	checkExamples(t, Code, []example{
		{"Python", "def fly(): # up", "k[def] nf[fly](): c[# up]"},
		{"go", "func fly() {}\r\n// größe\r\n", "k[func] nf[fly]() {}\r\nc[// größe]\r\n"},
		{"yaml", "span: 3", "nt[span]: m[3]"},
		{"no-such-language", "if <b>", "if <b>"},
		{"go", "var \xff", "k[var] \xff"},
	})
}

func TestRough(t *testing.T) {
	checkExamples(t, Rough, []example{
		{"python", "def fly(x=None): # up\n  return 'a' + x.pass_", "k[def] nf[fly](x=m[None]): c[# up]\n  k[return] s['a'] + x.pass_"},
		{"TypeScript", "class Kite { n = a.delete(1) }", "k[class] nf[Kite] { n = a.delete(m[1]) }"},
		{"json", `{"tail": "long"}`, `{nt["tail"]: s["long"]}`},
		{"csharp", "using A; var n = a.type; // one", "k[using] A; k[var] n = a.type; c[// one]"},
		{"yaml", "- span: 3\r\n\n  /kites/{id}:\n  a: 'b' # <c>", "- nt[span]: m[3]\r\n\n  nt[/kites/{id}]:\n  nt[a]: s['b'] c[# <c>]"},
		{"yaml", "It's at https://example.com/#top, isn't it", "It's at https://example.com/#top, isn't it"},
		{"toml", `name = "a\" # b"`, `nt[name] = s["a\" # b"]`},
		{"sh", `echo $# "open # on`, `echo $# "open # on`},
		{"md", "## Kites\n#1 <b>", "nf[## Kites]\n#1 <b>"},
		{"no-such-language", "if <b>", "if <b>"},
	})
}

func TestFile(t *testing.T) {
	tests := []struct {
		name, src string
		at        int
		want      Class
	}{
		{"src/größe.py", "'''\nif\n'''\nif", 4, String},
		{"a#b?.py", "'''\nif\n'''\nif", 11, Keyword},
		{"kite.YAML", "a: 1\nb: 2\n", 8, Literal},
		{"kite.yaml", strings.Repeat(strings.Repeat("[", 2000)+"\n", 1000) + "b: 2", 2_001_000, Key},
		{"sdk/Makefile", "# all", 2, Comment},
		{"kite.go", "x // up", 3, Comment},
		{"kite.txt", "x // up", 3, Plain},
	}
	for _, test := range tests {
		if got, _ := File(test.name, []byte(test.src), nil).At(test.at); got != test.want {
			t.Errorf("%s at %d: got %q, want %q", test.name, test.at, got.Name(), test.want.Name())
		}
	}
}
