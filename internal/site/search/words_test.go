package search

import (
	"strings"
	"testing"
)

// cuts has "-" between the words of an identifier. The browser test holds the script to it too.
var cuts = map[string]string{
	"BoxKite":                 "box-kite",
	"box_kite __private_ _":   "box-kite private",
	"Kite.tailSize":           "kite tail-size",
	"toy:sky/kite:Kite":       "toy sky kite kite",
	"IPAddress kiteID S3Url":  "ip-address kite-id s3-url",
	"v20310401preview 2a 2A":  "v20310401preview 2a 2-a",
	"GET /kites/{id}":         "get kites id",
	"Größe ÉTÉ e\u0301te İı":  "grosse ete ete ii",
	"ΟΔΟΣ οδός ВоздушныйЗмей": "οδοσ οδοσ воздушныи-змеи",
	"凧のKite糸 ＡＢ ガ":            "凧 の kite 糸 ab カ",
	"a_凧_b 🪁 \xff":            "a 凧 b",
	"":                        "",
}

func TestCut(t *testing.T) {
	for text, want := range cuts {
		var p phrase
		p.cut(text)
		var got strings.Builder
		for i, w := range p.words {
			if w.joined {
				got.WriteByte('-')
			} else if i > 0 {
				got.WriteByte(' ')
			}
			got.Write(p.letters[w.start:w.end])
		}
		if got.String() != want {
			t.Errorf("%q is cut into %q, want %q", text, got.String(), want)
		}
	}
}
