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

func TestExampleMarkersAreNoWording(t *testing.T) {
	const old = "A kite.\n{{% examples %}}\n{{% example %}}\nfly()\n{{% /example %}}\n{{% /examples %}}"
	const new = "A kite.\n<!--Start PulumiCodeChooser -->\nfly()\n<!--End PulumiCodeChooser -->"
	if _, _, ok := reworded(old, new); ok {
		t.Error("other markers around the same example count as rewording")
	}
	if was, is, _ := reworded(old, new+" Twice."); was != "A kite. fly()" || is != "A kite. fly() Twice." {
		t.Errorf("excerpts = %q, %q", was, is)
	}
}
