package fold_test

import (
	"strings"
	"testing"

	"deltadoc/internal/diff/difftest"
)

// Work that is quadratic in any of these shapes would take minutes.
func TestAwkwardShapesEnd(t *testing.T) {
	const size = 1 << 18
	for _, unit := range []string{
		"\n", "#\r", "//\r", "(", "`${", `f"{`, "eval(", "import a,", "a.", "'a'+", "/", "://", "\\", "\u200B", " 1.0.0", "\"a\"\n", "if a:\n ",
	} {
		body := strings.Repeat(unit, size/len(unit))
		for _, frame := range [][2]string{{"", ""}, {"a(`", "`)"}} {
			for _, path := range []string{"a.js", "setup.py"} {
				old, new := files{path: "a()\n" + frame[0] + body + frame[1]}, files{path: "b()\n" + frame[0] + body + " " + frame[1]}
				if report := difftest.Compare(t, old.Release("1.0.0"), new.Release("1.1.0")); report.Files[0].Folds != nil {
					t.Errorf("%s of %q folds as %v", path, unit, report.Files[0].Folds)
				}
			}
		}
	}
}
