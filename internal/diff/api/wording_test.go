package api

import (
	"strings"
	"testing"
	"unicode/utf8"
)

func TestExcerptsShowTheFirstDifference(t *testing.T) {
	for _, filler := range []string{"", "a kite ", "ü"} {
		before, after := strings.Repeat(filler, 200), strings.Repeat(filler, 300)
		old, new := excerpts(before+"é red"+after, before+"è gold"+after)
		for part, want := range map[string]string{old: "é red", new: "è gold"} {
			if !strings.Contains(part, want) || !utf8.ValidString(part) || len(part) > excerptBytes+2*len(ellipsis) {
				t.Errorf("excerpt %q of %q amid %q", part, want, filler)
			}
		}
	}
}
