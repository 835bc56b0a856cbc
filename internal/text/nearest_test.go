package text

import "testing"

func TestNearest(t *testing.T) {
	for _, c := range []struct {
		word, want string
		near       bool
	}{{"TITEL", "title", true}, {"kind", "king", true}, {"aeroplanes", "reel", false}} {
		if got, near := Nearest(c.word, []string{"", "title", "kink", "king", "reel"}); got != c.want || near != c.near {
			t.Errorf("%+v: got %q, %v", c, got, near)
		}
	}
}
