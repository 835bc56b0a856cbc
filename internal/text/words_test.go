package text

import (
	"bytes"
	"strings"
	"testing"

	"deltadoc/internal/model"
)

// marked shows a line's marks between guillemets, and a line with no partner as "-".
func marked(line string, spans []model.Span) string {
	if spans == nil {
		return "-"
	}
	out, pos := "", int32(0)
	for _, s := range spans {
		out, pos = out+line[pos:s.Start]+"«"+line[s.Start:s.End]+"»", s.End
	}
	return out + line[pos:]
}

func TestWords(t *testing.T) {
	many := strings.Repeat(`{ type: "toy:sky/v1:Kite" }, `, 200)
	for name, c := range map[string]struct{ old, new, wantOld, wantNew string }{
		"whole words": {"let tailSize = 10;", "let tailSpan = 10;", "let «tailSize» = 10;", "let «tailSpan» = 10;"},
		"characters":  {"name = größe + 1", "name = grüße + 1", "name = «größe» + 1", "name = «grüße» + 1"},
		"two places":  {"a(one, fixed, text, two)", "a(uno, fixed, text, dos)", "a(«one», fixed, text, «two»)", "a(«uno», fixed, text, «dos»)"},
		"one alias": {
			"[" + many + `{ type: "toy:sky/v3:Kite" }]`, "[" + many + `{ type: "toy:sky/v2:Kite" }, { type: "toy:sky/v3:Kite" }]`,
			"[" + many + `{ type: "toy:sky/v3:Kite" }]`, "[" + many + `«{ type: "toy:sky/v2:Kite" }, »{ type: "toy:sky/v3:Kite" }]`,
		},
		"an alias moves": {
			`[{ t: "a:sky/v1:Kite" }, { t: "a:sky/v2:Kite" }, { t: "a:sky/v3:Kite" }, { t: "a:sky/v4:Kite" }]`,
			`[{ t: "a:sky/v2:Kite" }, { t: "a:sky/v3:Kite" }, { t: "a:sky/v4:Kite" }, { t: "a:sky/v1:Kite" }]`,
			`[«{ t: "a:sky/v1:Kite" }, »{ t: "a:sky/v2:Kite" }, { t: "a:sky/v3:Kite" }, { t: "a:sky/v4:Kite" }]`,
			`[{ t: "a:sky/v2:Kite" }, { t: "a:sky/v3:Kite" }, { t: "a:sky/v4:Kite" }«, { t: "a:sky/v1:Kite" }»]`,
		},
		"unrelated lines stay unpaired": {"import reel\nsize = fly(kite, 1)", "# note\nreturn\nsize = fly(kite, 2)", "-\nsize = fly(kite, «1»)", "-\n-\nsize = fly(kite, «2»)"},
	} {
		oldMarks, newMarks := Words(bytes.Split([]byte(c.old), []byte("\n")), bytes.Split([]byte(c.new), []byte("\n")))
		show := func(text string, marks [][]model.Span) string {
			lines := strings.Split(text, "\n")
			for i := range lines {
				lines[i] = marked(lines[i], marks[i])
			}
			return strings.Join(lines, "\n")
		}
		if old, new := show(c.old, oldMarks), show(c.new, newMarks); old != c.wantOld || new != c.wantNew {
			t.Errorf("%s: got\n%s\n%s", name, old, new)
		}
	}
}
