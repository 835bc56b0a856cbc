package syntax

import (
	"slices"
	"strings"
	"testing"
)

// spell writes tokens apart, each after a mark for its kind where the text does not show that.
func spell(lang Language, src string) (tokens string, guessed bool) {
	marks := map[Kind]string{Invalid: "bad:", String: "s:", Template: "t:", Regexp: "r:", Comment: "c:"}
	var words []string
	s := NewScanner(lang, []byte(src))
	for t := s.Next(); t.Kind != EOF; t = s.Next() {
		if t.Kind == Newline {
			words = append(words, "NL")
		} else {
			words = append(words, marks[t.Kind]+src[t.Start:t.End])
		}
	}
	return strings.Join(words, " | "), s.Guessed()
}

type scanCase struct {
	name, src, want string
	guessed         bool
}

func checkScans(t *testing.T, lang Language, cases []scanCase) {
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			if got, guessed := spell(lang, c.src); got != c.want || guessed != c.guessed {
				t.Errorf("%q\n got %q, guessed %v\nwant %q, guessed %v", c.src, got, guessed, c.want, c.guessed)
			}
		})
	}
}

var pythonCases = []scanCase{
	{name: "logical lines", src: "a = (1,\n  2)\n\n# c\nb", want: "a | = | ( | 1 | , | 2 | ) | NL | c:# c | b | NL"},
	{name: "continuation", src: "a + \\\r\n b\n", want: "a | + | b | NL"},
	{name: "no continuation in a comment", src: "# a \\\nb\n", want: "c:# a \\ | b | NL"},
	{name: "continuation that starts a line", src: "\\\na", want: "bad:\\ | a | NL", guessed: true},
	{name: "lone CR ends a comment", src: "# a\rb\n", want: "c:# a | b | NL"},
	{name: "form feed and U+2028 do not", src: "# a\fb\u2028c\n", want: "c:# a\fb\u2028c"},
	{name: "byte order mark", src: "\uFEFFa", want: "a | NL"},
	{name: "prefixes", src: `Rb'a' u"b" ab"c"`, want: `s:Rb'a' | s:u"b" | ab | s:"c" | NL`},
	{name: "raw string keeps its quote", src: `r"a\"#" b`, want: `s:r"a\"#" | b | NL`},
	{name: "triple quotes", src: "'''a\n\\''' '' \\\\''' b", want: "s:'''a\n\\''' '' \\\\''' | b | NL"},
	{name: "empty string", src: `"" a`, want: `s:"" | a | NL`},
	{name: "open string", src: "'a\nb", want: "bad:'a | NL | b | NL", guessed: true},
	{name: "nested quotes", src: `f"{a["#"]}" b`, want: `t:f"{a["#"]}" | b | NL`},
	{name: "doubled braces", src: `f"{{" b`, want: `t:f"{{" | b | NL`},
	{name: "format specification", src: `f"{a!r:#'{b}}{{" c`, want: `t:f"{a!r:#'{b}}{{" | c | NL`},
	{name: "backslash before a field", src: `rf"\{"#"}" a`, want: `t:rf"\{"#"}" | a | NL`},
	{name: "named character", src: `f"\N{DIGIT ONE}" t'{a}'`, want: `t:f"\N{DIGIT ONE}" | t:t'{a}' | NL`},
	{name: "operators", src: "a**=b->c:=...", want: "a | **= | b | -> | c | := | ... | NL"},
	{name: "numbers", src: "1e-5 0xE+1 .5 1_0.j", want: "1e-5 | 0xE | + | 1 | .5 | 1_0.j | NL"},
	{name: "stray bracket", src: ")", want: "bad:) | NL", guessed: true},
}

var javaScriptCases = []scanCase{
	{name: "shebang", src: "#!/bin/node\n#a", want: "c:#!/bin/node | #a"},
	{name: "line ends", src: "//a\rb//c\u2028d//e\u2029f", want: "c://a | b | c://c | d | c://e | f"},
	{name: "block comments", src: "/**/a/*/ */b", want: "c:/**/ | a | c:/*/ */ | b"},
	{name: "open comment", src: "a/* b", want: "a | bad:/* b", guessed: true},
	{name: "wide spaces", src: "\uFEFFa\u00A0é", want: "a | é"},
	{name: "escaped name", src: `\u{65}v\u0061l()`, want: `\u{65}v\u0061l | ( | )`},
	{name: "continued string", src: "'a\\\r\n//b'", want: "s:'a\\\r\n//b'"},
	{name: "templates", src: "`a${{b:`}`}.b/*`*/}//`c", want: "t:`a${{b:`}`}.b/*`*/}//` | c"},
	{name: "regexp", src: `a=/[/*]\//g.b`, want: `a | = | r:/[/*]\//g | . | b`},
	{name: "division", src: "a[0]/b/(c)/2", want: "a | [ | 0 | ] | / | b | / | ( | c | ) | / | 2"},
	{name: "regexp after a keyword", src: "return/'/", want: "return | r:/'/"},
	{name: "division after a member", src: "a.in/b/c", want: "a | . | in | / | b | / | c"},
	{name: "regexp after a condition", src: "if(f(a))/'/", want: "if | ( | f | ( | a | ) | ) | r:/'/"},
	{name: "regexp after not", src: "(!/'/)", want: "( | ! | r:/'/ | )"},
	{name: "slash after a brace", src: "}/a/", want: "} | r:/a/", guessed: true},
	{name: "slash after an increment", src: "a++/b", want: "a | ++ | / | b", guessed: true},
	{name: "slash after an assertion", src: "a!/b", want: "a | ! | / | b", guessed: true},
	{name: "slash that starts a line", src: "let a\n/b", want: "let | a | / | b", guessed: true},
	{name: "JSX", src: "(<a>", want: "( | < | a | >", guessed: true},
	{name: "HTML comment", src: "a<!--b", want: "a | < | ! | -- | b", guessed: true},
	{name: "type arguments", src: "A<B<C>>=>", want: "A | < | B | < | C | > | > | =>"},
	{name: "optional chain", src: "a?.b?.5:1..c", want: "a | ?. | b | ? | .5 | : | 1. | . | c"},
}

func TestPython(t *testing.T)     { checkScans(t, Python, pythonCases) }
func TestJavaScript(t *testing.T) { checkScans(t, JavaScript, javaScriptCases) }

func TestDeepTemplatesAreInvalid(t *testing.T) {
	for lang, opening := range map[Language]string{Python: `f"{`, JavaScript: "`${"} {
		if tokens := Tokenize(nil, lang, []byte(strings.Repeat(opening, 1_000_000))); tokens[0].Kind != Invalid {
			t.Errorf("%s: the first token is %v", opening, tokens[0])
		}
	}
}

func TestEmbedded(t *testing.T) {
	for _, c := range []struct {
		lang    Language
		literal string
		want    []string
	}{
		{Python, `f"{{a}} {b[1:]:{c}} {f'{d}'}"`, []string{"b[1:]", "c", "f'{d}'"}},
		{JavaScript, "`\\${a} ${b} ${`${c}`}`", []string{"b", "`${c}`"}},
	} {
		var got []string
		Embedded(c.lang, []byte(c.literal), func(start, end int) { got = append(got, c.literal[start:end]) })
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", c.literal, got, c.want)
		}
	}
}

func TestIndent(t *testing.T) {
	for src, want := range map[string]int{"a": 0, "#\n    a": 4, "  \t a": 9, "    \f  a": 2, "#\r a": 1} {
		if got := Indent([]byte(src), NewScanner(Python, []byte(src)).NextCode()); got != want {
			t.Errorf("%q: got %d, want %d", src, got, want)
		}
	}
}

func TestUnquote(t *testing.T) {
	const fails = "(fails)"
	for lang, cases := range map[Language]map[string]string{
		Python: {
			`'a"b'`: `a"b`, `""`: "", "'''a\r\nb'''": "a\nb", `r'\n'`: `\n`, `"\t\x41\101\u00e9\U0001F600\a"`: "\tAAé😀\a",
			`"\d"`: `\d`, "'a\\\nb'": "ab", `b"\xff\u"`: "\xff\\u",
			`f"a"`: fails, `"\N{DASH}"`: fails, `"\x4"`: fails, `"a`: fails, `"`: fails, `a`: fails, ``: fails,
		},
		JavaScript: {
			`"\d\0\u{1F600}\uD83D\uDE00"`: "d\x00😀😀", "`a\\`$b`": "a`$b", `'\477'`: "'7", "'a\\\u2028b'": "ab",
			"`${a}`": fails, `"\u{110000}"`: fails, `r"a"`: fails,
		},
	} {
		for literal, want := range cases {
			got, ok := Unquote(lang, []byte(literal))
			if !ok {
				got = fails
			}
			if got != want {
				t.Errorf("%s: got %q, want %q", literal, got, want)
			}
		}
	}
}

func TestCoding(t *testing.T) {
	for src, want := range map[string]struct {
		name  string
		plain bool
	}{
		"a = 1\n":                              {"", true},
		"# coding=utf-8\n":                     {"utf-8", true},
		"#!/bin/python\r\n# -*- coding: UTF_7": {"utf-7", false},
		"\n\n# coding: utf-7\n":                {"", true},
	} {
		if name, plain := Coding([]byte(src)); name != want.name || plain != want.plain {
			t.Errorf("%q: got %q, %v", src, name, plain)
		}
	}
}

var samples = map[Language]string{
	Python: `    @property
    @pulumi.getter(name="tailLength")
    def tail_length(self) -> Optional[pulumi.Input[float]]:
        """
        The length of the tail, in metres. A longer tail steadies the kite in a gusty wind.
        """
        return pulumi.get(self, f"tail_{name}")
`,
	JavaScript: `    /**
     * The length of the tail, in metres. A longer tail steadies the kite in a gusty wind.
     */
    readonly tailLength?: pulumi.Input<number>; // ` + "\n`${name}`;\n",
}

func TestScanningAllocatesNothing(t *testing.T) {
	for lang, sample := range samples {
		src, tokens := []byte(sample), make([]Token, 0, len(sample))
		if n := testing.AllocsPerRun(10, func() { Tokenize(tokens, lang, src) }); n > 0 {
			t.Errorf("language %d: %v allocations", lang, n)
		}
	}
}

func BenchmarkScanner(b *testing.B) {
	for name, lang := range map[string]Language{"python": Python, "javascript": JavaScript} {
		b.Run(name, func(b *testing.B) {
			src := []byte(strings.Repeat(samples[lang], 1000))
			b.SetBytes(int64(len(src)))
			for b.Loop() {
				for s := NewScanner(lang, src); s.Next().Kind != EOF; {
				}
			}
		})
	}
}

// FuzzScanner checks that tokens come in order and that nothing but white space lies between them.
func FuzzScanner(f *testing.F) {
	for _, c := range slices.Concat(pythonCases, javaScriptCases) {
		f.Add([]byte(c.src))
	}
	f.Fuzz(func(t *testing.T, src []byte) {
		for _, lang := range []Language{Python, JavaScript} {
			end := int32(0)
			for s := NewScanner(lang, src); ; {
				token := s.Next()
				if token.Start < end || token.End < token.Start || token.End == token.Start && token.Kind != EOF && token.Kind != Newline {
					t.Fatalf("token %v after offset %d", token, end)
				}
				if gap := string(src[end:token.Start]); strings.ContainsFunc(gap, func(r rune) bool {
					return !isWideSpace(r) && !strings.ContainsRune("\t\n\v\f\r\\", r)
				}) {
					t.Fatalf("%q belongs to no token", gap)
				}
				if end = token.End; token.Kind == EOF {
					break
				}
				Unquote(lang, token.Text(src))
			}
			if int(end) != len(src) {
				t.Fatalf("ended at %d of %d", end, len(src))
			}
		}
	})
}
