package document

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"deltadoc/internal/model"
)

func mustParse(t *testing.T, name, text string) *File {
	t.Helper()
	file, err := Parse(name, []byte(text), model.DefaultLimits())
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func TestParse(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"plain.json", `{"b": [1.0, 1e2, true, null], "a": "\u00e9\n"}`, `{"a":"é\n","b":[1,100,true,null]}`},
		{"long integer.json", `[9223372036854775809]`, `[9223372036854775809]`},
		{"mark.json", "\uFEFF{\"a\": 1}\r\n", `{"a":1}`},
		{"utf16.json", "\xFF\xFE[\x001\x00]\x00", `[1]`},
		{"latin1.json", "[\"\xE9\"]", "[\"\uFFFD\"]"},
		{"stream.json", "{}\n[]", `{} []`},
		{"yaml.json", "a: 1", `{"a":1}`},
		{"flow.YAML", "{a: 1}", `{"a":1}`},
		{"scalars.yaml", "[2031-04-05, 0x10, 1_000, True, ~, no, '1']", `["2031-04-05",16,1000,true,null,"no","1"]`},
		{"keys.yaml", "200: a\n1.10: b", `{"1.10":"b","200":"a"}`},
		{"documents.yaml", "---\na: up --- down\n---\n---\nb: 2\n---\n", `{"a":"up --- down"} {"b":2}`},
		{"merge.yaml", "a: &a {x: 1, y: 1}\nb: &b {y: 2, z: 2}\nc: {<<: [*a, *b], x: 3}",
			`{"a":{"x":1,"y":1},"b":{"y":2,"z":2},"c":{"x":3,"y":1,"z":2}}`},
		{"empty.yaml", "# nothing\n", ""},
	} {
		var got []string
		for _, root := range mustParse(t, c.name, c.text).Roots {
			got = append(got, root.Canonical())
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

func TestNodesKeepLinesAndSpelling(t *testing.T) {
	for name, text := range map[string]string{
		"a.json": "{\n\"info\":\n{\"version\": 4.20}}",
		"a.yaml": "# kite\r\ninfo:\r\n  version: 4.20\r\n",
	} {
		info := mustParse(t, name, text).Root().Get("info")
		if version := info.Get("version"); info.Line != 2 || version.Line != 3 || version.Text != "4.20" {
			t.Errorf("%s: got %+v", name, info)
		}
	}
}

func TestTheLastRepeatedKeyCounts(t *testing.T) {
	for _, text := range []string{"{\"a\": 1,\n\"a\": 2}", "a: 1\na: 2"} {
		file := mustParse(t, "a", text)
		if file.Root().Canonical() != `{"a":2}` || len(file.Warnings) != 1 || file.Warnings[0].Line != 2 {
			t.Errorf("%q: got %s, %v", text, file.Root().Canonical(), file.Warnings)
		}
	}
}

func TestErrorsNameFileLineAndCause(t *testing.T) {
	bomb := "a0: &a0 [x, x, x, x]\n"
	for i := range 30 {
		bomb += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d, *a%[2]d]\n", i+1, i)
	}
	limits := model.Limits{Nesting: 50, AliasNodes: 1000}
	for _, c := range []struct{ name, text, place, cause string }{
		{"a.json", "{\n\"a\": 1,\n}", "a.json:2:", "invalid character ','"},
		{"a.json", "{\n\"a\": [1", "a.json:2:", "ends in the middle"},
		{"a.json", "{\n\"a\": ", "a.json:2:", "ends in the middle"},
		{"a.json", "// note\n{\n\"a\": 1}", "a.json:1:", "invalid JSON"},
		{"a.json", "{}\n}", "a.json:2:", "invalid character '}'"},
		{"a.json", strings.Repeat("[", 1e6), "a.json:1:", "limits.nesting"},
		{"a.yaml", "a: 1\nb: c: d", "a.yaml:2:", "mapping values"},
		{"a.yaml", "a: 1\nb: \x00", "a.yaml:2:", "control characters"},
		{"a.yaml", "a: " + strings.Repeat("[", 1e6), "a.yaml:1:", "limits.nesting"},
		{"a.yaml", "a: &a [*a]", "a.yaml:1:", "contains itself"},
		{"a.yaml", bomb, "a.yaml:", "limits.aliasNodes"},
		{"a.yaml", "a: &a " + strings.Repeat("x", 9000) + "\nb: [*a, *a, *a, *a]", "a.yaml:", "limits.aliasNodes"},
		{"a.yaml", "a: &a " + strings.Repeat("x", 9000) + "\nb: [{*a : 1}, {*a : 1}, {*a : 1}, {*a : 1}]", "a.yaml:", "limits.aliasNodes"},
		{"a.yaml", "a: &a {? " + strings.Repeat("x", 9000) + ": 1}\nb: [*a, *a, *a, *a]", "a.yaml:", "limits.aliasNodes"},
	} {
		_, err := Parse(c.name, []byte(c.text), limits)
		fault, ok := errors.AsType[*Error](err)
		if !ok || !strings.HasPrefix(err.Error(), c.place) || !strings.Contains(fault.Reason, c.cause) ||
			fault.Limit != strings.HasPrefix(c.cause, "limits.") {
			t.Errorf("%.30q: got %v, want %s … %s", c.text, err, c.place, c.cause)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(`{"a": [1, "b\n", null]}`)
	f.Add("a: &a {b: 2031-04-05}\nc: {<<: *a}\n---\n- 1")
	f.Fuzz(func(t *testing.T, text string) {
		_, err := Parse("a", []byte(text), model.Limits{Nesting: 50, AliasNodes: 1000})
		if _, ok := errors.AsType[*Error](err); err != nil && !ok {
			t.Errorf("error without a place: %v", err)
		}
	})
}
