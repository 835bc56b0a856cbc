package respell

import "testing"

func TestApply(t *testing.T) {
	release, api := Release("v1.2.0", "1.3.0"), API("v20310101", "v20310401preview")
	for _, c := range []struct {
		rule       Rule
		text, want string
	}{
		{release, "1.2.0, v1.2.0 and toy-1.2.0.tgz.", "1.3.0, v1.3.0 and toy-1.3.0.tgz."},
		{release, "11.2.0 0.1.2.0 1.2.01 1.2.0.1 1.2.0rc1", "11.2.0 0.1.2.0 1.2.01 1.2.0.1 1.2.0rc1"},
		{api, "sky.v20310101.Kite at 2031-01-01", "sky.v20310401preview.Kite at 2031-04-01-preview"},
		{api, "v20310101preview", "v20310101preview"},
		{Release("1", "2"), "retries = 1", "retries = 1"},
		{Release("1.2.0", "1.3.0; run"), "get 1.2.0", "get 1.2.0"},
	} {
		if got := string(c.rule.Apply([]byte(c.text))); got != c.want {
			t.Errorf("%q: got %q, want %q", c.text, got, c.want)
		}
	}
}
