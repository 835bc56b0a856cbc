package route

import (
	"strings"
	"testing"
)

func TestSegmentsAreReadable(t *testing.T) {
	long := strings.Repeat("x", maxSlug)
	for name, want := range map[string]string{
		"1.0.0-rc.1":          "1.0.0-rc.1",
		"Spring 2024/A":       "spring-2024-a",
		"toy:sky/kite:Kite":   "toy-sky-kite",
		"GET /kites/{id}":     "get-kites-id",
		"凧":                   "x",
		"toy:" + long:         long,
		"Y" + long:            long,
		"meadow:" + long[3:]:  long[3:],
		"toy:sky:" + long[4:]: "sky-" + long[4:],
	} {
		if got, _, _ := strings.Cut(segment(name), "--"); got != want {
			t.Errorf("%q starts with %q, want %q", name, got, want)
		}
	}
}
