package highlight

import (
	"html"
	"regexp"
	"strings"
	"testing"

	"deltadoc/internal/model"
)

var span = regexp.MustCompile(`<span class="(\w+)">([^<]*)</span>`)

func TestCode(t *testing.T) {
	tests := []struct{ language, code, want string }{
		{"python", "def fly(x=None): # up\n  return 'a' + x.pass_", "k[def] nf[fly](x=m[None]): c[# up]\n  k[return] s['a'] + x.pass_"},
		{"TypeScript", "class Kite { n = a.delete(1) }", "k[class] nf[Kite] { n = a.delete(m[1]) }"},
		{"json", `{"tail": "long"}`, `{nt["tail"]: s["long"]}`},
		{"go", "func fly() {}\r\n// größe\r\n", "k[func] nf[fly]() {}\r\nc[// größe]\r\n"},
		{"yaml", "span: 3", "nt[span]: m[3]"},
		{"no-such-language", "if <b>", "if <b>"},
		{"go", "var " + strings.Repeat("x", maxLine), "var " + strings.Repeat("x", maxLine)},
		{"go", "var \xff", "var \xff"},
	}
	for _, test := range tests {
		got := string(Code(nil, test.language, test.code))
		if strings.Contains(span.ReplaceAllString(got, ""), "<") {
			t.Errorf("%s: unescaped markup in %q", test.language, got)
		}
		if got = html.UnescapeString(span.ReplaceAllString(got, "$1[$2]")); got != test.want {
			t.Errorf("%s: got %q, want %q", test.language, got, test.want)
		}
	}
}

func TestRoughColoursWithoutALexer(t *testing.T) {
	got := span.ReplaceAllString(string(Rough(nil, "csharp", "var n = 1; // one")), "$1[$2]")
	if want := "k[var] n = m[1]; c[// one]"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestFile(t *testing.T) {
	tests := []struct {
		name, src string
		spans     []model.Span
		at        int
		want      Class
	}{
		{"src/größe.py", "'''\nif\n'''\nif", nil, 4, String},
		{"a#b?.py", "'''\nif\n'''\nif", nil, 11, Keyword},
		{"kite.yaml", "a: 1\nb: 2\n", []model.Span{{Start: 5, End: 10}}, 5, Key},
		{"kite.yaml", "a: 1\nb: 2\n", []model.Span{{Start: 5, End: 10}}, 0, Plain},
		{"kite.go", "x // up", nil, 3, Comment},
		{"kite.txt", "x // up", nil, 3, Plain},
	}
	for _, test := range tests {
		if got, _ := File(test.name, []byte(test.src), test.spans).At(test.at); got != test.want {
			t.Errorf("%s at %d: got %q, want %q", test.name, test.at, got.Name(), test.want.Name())
		}
	}
}
