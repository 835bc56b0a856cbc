package version

import (
	"fmt"

	"github.com/Masterminds/semver/v3"
	pep440 "github.com/aquasecurity/go-pep440-version"
)

// Range reports whether a version is within bounds. It treats a pre-release as any other version.
type Range func(v string) bool

// SemverRange parses a range as npm writes one, such as ">=4.16 <5 !=4.17.0", or else as pip does.
func SemverRange(text string) (Range, error) { return firstRange(text, semverRange, pep440Range) }

// PEP440Range parses a range as pip writes one, such as ">=4.16,<5", or else as npm does. The two read
// ">1.2" differently: for pip it admits 1.2.1.
func PEP440Range(text string) (Range, error) { return firstRange(text, pep440Range, semverRange) }

// judge is a range under one scheme. Known is false for a version that is not of that scheme.
type judge func(v string) (within, known bool)

// firstRange has each version judged by the first scheme that can read both it and the range.
func firstRange(text string, schemes ...func(string) judge) (Range, error) {
	if text == "*" {
		return func(string) bool { return true }, nil
	}
	var judges []judge
	for _, scheme := range schemes {
		if j := scheme(text); j != nil {
			judges = append(judges, j)
		}
	}
	if judges == nil {
		return nil, fmt.Errorf("%q is neither a version nor a range such as \">=1.2, <2\"", text)
	}
	return func(v string) bool {
		for _, j := range judges {
			if within, known := j(v); known {
				return within
			}
		}
		return false
	}, nil
}

func semverRange(text string) judge {
	constraint, err := semver.NewConstraint(text)
	if err != nil {
		return nil
	}
	constraint.IncludePrerelease = true
	return func(v string) (bool, bool) {
		parsed, ok := parseSemver(v)
		return ok && constraint.Check(parsed), ok
	}
}

func pep440Range(text string) judge {
	specifiers, err := pep440.NewSpecifiers(text)
	if err != nil {
		return nil
	}
	return func(v string) (bool, bool) {
		parsed, ok := parsePEP440(v)
		return ok && specifiers.Check(parsed), ok
	}
}
