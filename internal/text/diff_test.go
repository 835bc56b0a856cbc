package text

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"deltadoc/internal/model"
)

// check verifies that edits are well formed and turn old into new, and returns their line counts.
func check(t testing.TB, old, new []byte) (removed, added int) {
	t.Helper()
	var out []byte
	var pos, oldLine, newLine int32
	for i, e := range Diff(old, new) {
		same := old[pos:e.Old.Start]
		if (i > 0 && len(same) == 0) || e.Old.Lines+e.New.Lines == 0 {
			t.Fatalf("edit %d is empty or touches the one before: %+v", i, e)
		}
		out = append(out, same...)
		oldLine, newLine = oldLine+int32(CountLines(same)), newLine+int32(CountLines(same))
		want := model.Edit{
			Old: model.Range{Span: e.Old.Span, Line: oldLine, Lines: int32(CountLines(old[e.Old.Start:e.Old.End]))},
			New: model.Range{Span: model.Span{Start: int32(len(out)), End: e.New.End}, Line: newLine, Lines: int32(CountLines(new[e.New.Start:e.New.End]))},
		}
		if e != want || (len(out) > 0 && out[len(out)-1] != '\n') {
			t.Fatalf("edit %d is %+v, want %+v at a line's start", i, e, want)
		}
		out = append(out, new[e.New.Start:e.New.End]...)
		pos, oldLine, newLine = e.Old.End, oldLine+e.Old.Lines, newLine+e.New.Lines
		removed, added = removed+int(e.Old.Lines), added+int(e.New.Lines)
	}
	if out = append(out, old[pos:]...); !bytes.Equal(out, new) {
		t.Fatalf("edits of %.200q give %.200q, want %.200q", old, out, new)
	}
	return removed, added
}

func numbered(from, to int) string {
	var b strings.Builder
	for i := from; i <= to; i++ {
		fmt.Fprintf(&b, "k%d\n", i)
	}
	return b.String()
}

func TestLineCounts(t *testing.T) {
	same := strings.Repeat("same\n", 500_000)
	for name, c := range map[string]struct {
		old, new       string
		removed, added int
	}{
		"equal":                    {"kite", "kite", 0, 0},
		"final newline added":      {"kite", "kite\n", 1, 1},
		"no final newline":         {"kite", "reel", 1, 1},
		"line endings":             {"a\r\nb\r\n", "a\nb\n", 2, 2},
		"byte order mark":          {"a\n", "\ufeffa\n", 1, 1},
		"invalid bytes differ":     {"a\n\xff\nb\n\xfd\n", "a\n\xfe\nb\n\xfc\n", 2, 2},
		"one huge line":            {strings.Repeat("a", 500_000), strings.Repeat("b", 500_000), 1, 1},
		"past the surrogates":      {numbered(1, 70_000), "", 70_000, 0},
		"past the last rune":       {numbered(1, 1_200_000), numbered(2, 1_200_001), 1, 1},
		"nothing in common":        {numbered(1, 12), "reel\n", 12, 1},
		"much, nothing in common":  {numbered(1, 9000), numbered(9001, 12_000), 9000, 3000},
		"a million equal lines":    {"a\n" + same + same + "b\n", "c\n" + same + "d\n" + same + "e\n", 2, 3},
		"a block moves":            {numbered(1, 5000), numbered(101, 5000) + numbered(1, 100), 100, 100},
		"no line is unique":        {"a\n" + strings.Repeat(numbered(1, 2000), 2), strings.Repeat(numbered(1, 2000), 2) + "b\n", 1, 1},
		"a long unrelated opening": {same[:10_000] + "a\n", numbered(1, 3000) + same[:10_000] + "b\n", 1, 3001},
	} {
		t.Run(name, func(t *testing.T) {
			if removed, added := check(t, []byte(c.old), []byte(c.new)); removed != c.removed || added != c.added {
				t.Errorf("got -%d +%d, want -%d +%d", removed, added, c.removed, c.added)
			}
		})
	}
}

func TestAHugeFileWithScatteredEdits(t *testing.T) {
	var old, new strings.Builder
	for i := range 100_000 {
		line := fmt.Sprintf("    property%d: string;\n", i%30_000)
		if old.WriteString(line); i%1000 == 7 {
			line = "    changed: number;\n    added: number;\n"
		}
		new.WriteString(line)
	}
	if removed, added := check(t, []byte(old.String()), []byte(new.String())); removed != 100 || added != 200 {
		t.Errorf("got -%d +%d, want -100 +200", removed, added)
	}
}

func TestEditsRoundTrip(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 3000 {
		size, alphabet := 40, "ab\n\n \r\xff}"
		if round%100 == 0 {
			size = 20_000
		}
		old := make([]byte, random.IntN(size))
		for i := range old {
			old[i] = alphabet[random.IntN(len(alphabet))]
		}
		new := bytes.Clone(old)
		for range random.IntN(size/8) + 1 {
			at, from := random.IntN(len(new)+1), random.IntN(len(old)+1)
			new = bytes.Join([][]byte{new[:at], old[from:min(len(old), from+random.IntN(6))], new[min(len(new), at+random.IntN(6)):]}, nil)
		}
		check(t, old, new)
	}
}

func FuzzDiff(f *testing.F) {
	f.Add([]byte("a\nb\nc"), []byte("a\nc\nc\n"))
	f.Add([]byte("f(a, b)\n\n"), []byte("f(a, c, b)\n"))
	f.Fuzz(func(t *testing.T, old, new []byte) {
		check(t, old, new)
		oldMarks, newMarks := Words([][]byte{old}, [][]byte{new})
		marked(string(old), oldMarks[0])
		marked(string(new), newMarks[0])
	})
}

func TestInsertionStartsAtItsBlock(t *testing.T) {
	for _, c := range []struct{ before, inserted, after string }{
		{"{\n", "  /**\n   * A.\n   */\n  a: string;\n", "  /**\n   * B.\n   */\n  b: string;\n}\n"},
		{"x\n\n", "@property\ndef a():\n    pass\n\n", "@property\ndef b():\n    pass\n"},
	} {
		new := c.before + c.inserted + c.after
		edits := Diff([]byte(c.before+c.after), []byte(new))
		if len(edits) != 1 || new[edits[0].New.Start:edits[0].New.End] != c.inserted {
			t.Errorf("edits are %+v, want the insertion of %q", edits, c.inserted)
		}
	}
}

func TestHunksJoinWhereContextMeets(t *testing.T) {
	old := numbered(1, 30)
	new := strings.NewReplacer("k2\n", "", "k9\n", "x\n", "k17\n", "y\ny\n").Replace(old)
	var got []string
	for _, h := range Hunks([]byte(old), []byte(new), Diff([]byte(old), []byte(new)), 3) {
		got = append(got, fmt.Sprint(h.Old.Line, h.Old.Lines, h.New.Line, h.New.Lines, len(h.Edits)))
	}
	if want := "0 12 0 11 2|13 7 12 8 1"; strings.Join(got, "|") != want {
		t.Errorf("hunks are %q, want %q", got, want)
	}
}

func TestHeadings(t *testing.T) {
	for source, want := range map[string]string{
		"class Kite(dict):\n    def fly(self,\n    ) -> None:\n        if a:\n§            pass\n": "class Kite > def fly",
		"class Kite:\n    def fly(self):\n        pass\n\n§    size = 1\n":                         "class Kite",
		"class Kite:\n    pass\n§x = 1\n":                                                          "",
		"export namespace sky {\n    interface Tail {\n        a: string;\n§    }\n}\n":            "export namespace sky > interface Tail",
		"{\n  \"paths\": {\n    \"/kites\": {\n§      \"a\": 1\n":                                  `"paths" > "/kites"`,
		"spec:\n  names:\n§    kind: Kite\n":                                                       "spec > names",
	} {
		before, after, _ := strings.Cut(source, "§")
		if got := NewHeadings([]byte(before + after)).At(int32(len(before))); got != want {
			t.Errorf("heading in %q is %q, want %q", source, got, want)
		}
	}
}
