package version

import (
	"slices"
	"strings"
	"testing"
)

func TestOrder(t *testing.T) {
	for name, want := range map[string]string{
		"semver compares rc10 as text":    "3.0.0-rc10 3.0.0-rc2",
		"dotted pre-releases are numbers": "3.0.0-rc.2 3.0.0-rc.10 3.0.0",
		"short versions":                  "4.2 4.19.1 4.20 4.20.0 v4.21.0",
		"PEP 440":                         "1.0.dev1 1.0a2 1.0a10 1.0rc1 1.0 1.0.post1 1.0.0.1 1!0.1",
		"bare numbers":                    "2 10",
		"API dates":                       "2031-04-01-preview 2031-04-01 2031-09-01-preview",
		"API folders":                     "v20310401preview v20310401 v20310901preview",
		"Kubernetes":                      "v1alpha1 v1beta2 v1beta10 v1 v2alpha1",
	} {
		want := strings.Fields(want)
		given := slices.Clone(want)
		slices.Reverse(given)
		if got, err := Order(given); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: got %v, %v; want %v", name, got, err, want)
		}
	}
	if _, err := Order([]string{"1.0.0", "spring"}); err == nil || !strings.Contains(err.Error(), `"spring"`) {
		t.Errorf("got %v, want an error that names the version", err)
	}
}

func TestCompareAPIIsATotalOrder(t *testing.T) {
	ordered := []string{"", "latest", "v1alpha1", "v1beta1", "v1beta2", "v1", "v2", "v10", "2031-04-01-beta", "2031-04-01-preview",
		"v20310401preview", "2031-04-01-preview2", "2031-04-01", "v20310401", "2031-09-01-preview"}
	for i, a := range ordered {
		for j, b := range ordered {
			if got := CompareAPI(a, b); (got < 0) != (i < j) || (got == 0) != (i == j) {
				t.Errorf("CompareAPI(%q, %q) = %d", a, b, got)
			}
		}
	}
}

func TestSpellings(t *testing.T) {
	for _, c := range []struct {
		v, normal, canonical string
		prerelease, preview  bool
	}{
		{"v20310401preview", "2031-04-01-preview", "20310401rc0", true, true},
		{"2031-04-01-Preview", "2031-04-01-preview", "2031-04-01-Preview", true, true},
		{"2031-04-01", "2031-04-01", "2031-04-01", false, false},
		{"v1beta1", "v1beta1", "1b1", true, true},
		{"1.10.0", "1.10.0", "1.10", false, false},
		{"1.0.0-rc.1", "1.0.0-rc.1", "1rc1", true, false},
		{"1.0.post1", "1.0.post1", "1.post1", false, false},
	} {
		if NormalAPI(c.v) != c.normal || Canonical(c.v) != c.canonical || Prerelease(c.v) != c.prerelease || PreviewAPI(c.v) != c.preview {
			t.Errorf("%s: got %s %s %v %v", c.v, NormalAPI(c.v), Canonical(c.v), Prerelease(c.v), PreviewAPI(c.v))
		}
	}
}

func TestBump(t *testing.T) {
	for step, want := range map[string]string{
		"1.2.3 2.0.0": "major", "1.2.3 1.3.0": "minor", "1.2.3 1.2.4": "patch", "0.2.3 0.3.0": "major", "4.9 4.10": "minor",
		"1.0.0rc1 1.0.0": "none", "2.0.0 1.0.0": "unknown", "2031-04-01 2031-09-01": "unknown", " 1.0.0": "unknown",
	} {
		if old, new, _ := strings.Cut(step, " "); Bump(old, new).String() != want {
			t.Errorf("%s: got %v, want %s", step, Bump(old, new), want)
		}
	}
}

func TestRanges(t *testing.T) {
	all := strings.Fields("1.0.0 1.2.0 1.2.1 1.3.0-rc.1 1.3.0 2.0.0 2.0.post1")
	for _, c := range []struct {
		parse      func(string) (Range, error)
		text, want string
	}{
		{SemverRange, "*", strings.Join(all, " ")},
		{SemverRange, "^1.2.0 !=1.2.1", "1.2.0 1.3.0-rc.1 1.3.0"},
		{SemverRange, "1.2", "1.2.0 1.2.1"},
		{SemverRange, ">=2", "2.0.0 2.0.post1"},
		{PEP440Range, ">1.2,<2", "1.2.1 1.3.0-rc.1 1.3.0"},
		{PEP440Range, "~=1.2.0", "1.2.0 1.2.1"},
		{PEP440Range, "==2.*", "2.0.0 2.0.post1"},
		{PEP440Range, "^2", "2.0.0"},
	} {
		within, err := c.parse(c.text)
		if err != nil {
			t.Fatal(err)
		}
		if got := strings.Join(slices.DeleteFunc(slices.Clone(all), func(v string) bool { return !within(v) }), " "); got != c.want {
			t.Errorf("%s: got %s, want %s", c.text, got, c.want)
		}
	}
	for _, text := range []string{"newest", ""} {
		if _, err := SemverRange(text); err == nil {
			t.Errorf("%q passed for a range", text)
		}
	}
}
