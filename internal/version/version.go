// Package version orders release versions and API versions. Start at [Order] and [CompareAPI].
package version

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/Masterminds/semver/v3"
	pep440 "github.com/aquasecurity/go-pep440-version"
)

// Order returns the versions oldest first: by semver if all of them parse, else by PEP 440, else as API
// versions. Versions that rank equal, such as 1.0 and 1.0.0, are ordered by their text.
func Order(versions []string) ([]string, error) {
	sorted, notSemver := sortBy(versions, parseSemver, (*semver.Version).Compare)
	if notSemver < 0 {
		return sorted, nil
	}
	sorted, notPEP440 := sortBy(versions, parsePEP440, pep440.Version.Compare)
	if notPEP440 < 0 {
		return sorted, nil
	}
	sorted, notAPI := sortBy(versions, parseAPI, apiVersion.compare)
	if notAPI < 0 {
		return sorted, nil
	}
	return nil, fmt.Errorf("cannot order the versions: %q is not semver, %q is not PEP 440 and %q is not an API version",
		versions[notSemver], versions[notPEP440], versions[notAPI])
}

// sortBy sorts under one scheme. It returns the index of the first version that does not parse, or -1.
func sortBy[T any](versions []string, parse func(string) (T, bool), compare func(T, T) int) ([]string, int) {
	parsed := make(map[string]T, len(versions))
	for i, v := range versions {
		value, ok := parse(v)
		if !ok {
			return nil, i
		}
		parsed[v] = value
	}
	return slices.SortedFunc(slices.Values(versions), func(a, b string) int {
		return cmp.Or(compare(parsed[a], parsed[b]), strings.Compare(a, b))
	}), -1
}

// Valid reports whether v is a version under any scheme.
func Valid(v string) bool {
	_, err := Order([]string{v})
	return err == nil
}

// Canonical returns one spelling for all that PEP 440 takes for the same version, such as 1.0 and 1.0.0, or
// 1.0.0-rc.1 and 1.0.0rc1. It returns anything else unchanged.
func Canonical(v string) string {
	parsed, ok := parsePEP440(v)
	if !ok {
		return v
	}
	base := parsed.BaseVersion()
	rest := strings.TrimPrefix(parsed.String(), base)
	for strings.HasSuffix(base, ".0") {
		base = strings.TrimSuffix(base, ".0")
	}
	return base + rest
}

// Prerelease reports whether v is marked as coming before a stable release.
func Prerelease(v string) bool {
	if parsed, ok := parseSemver(v); ok {
		return parsed.Prerelease() != ""
	}
	if parsed, ok := parsePEP440(v); ok {
		return parsed.IsPreRelease()
	}
	return PreviewAPI(v)
}

// dotted keeps dates out of semver, which would read 2031-04-01 as a pre-release of 2031.
var dotted = regexp.MustCompile(`^v?\d+\.\d`)

func parseSemver(v string) (*semver.Version, bool) {
	if !dotted.MatchString(v) {
		return nil, false
	}
	parsed, err := semver.NewVersion(v)
	return parsed, err == nil
}

func parsePEP440(v string) (pep440.Version, bool) {
	parsed, err := pep440.Parse(v)
	return parsed, err == nil
}
