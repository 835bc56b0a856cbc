package version

import (
	"regexp"
	"slices"
	"strconv"
)

// Level is how much change a step between two version numbers announces.
type Level uint8

// The levels, from least to most.
const (
	// Unknown is a step backwards, or one between versions that are not dotted numbers.
	Unknown Level = iota
	// None leaves the numbers as they are, as from a pre-release to its release.
	None
	Patch
	Minor
	Major
)

func (l Level) String() string { return [...]string{"unknown", "none", "patch", "minor", "major"}[l] }

// Bump returns the level of the step from old to new. Below 1.0 a minor step counts as major.
func Bump(old, new string) Level {
	from, to := numbers(old), numbers(new)
	switch {
	case from == nil || to == nil || slices.Compare(from, to) > 0:
		return Unknown
	case from[0] != to[0], from[0] == 0 && from[1] != to[1]:
		return Major
	case from[1] != to[1]:
		return Minor
	case from[2] != to[2]:
		return Patch
	}
	return None
}

var leadingNumbers = regexp.MustCompile(`^v?(\d+)\.(\d+)(?:\.(\d+))?`)

// numbers returns the major, minor and patch number, or nil.
func numbers(v string) []int {
	match := leadingNumbers.FindStringSubmatch(v)
	if match == nil {
		return nil
	}
	parts := make([]int, 3)
	for i, digits := range match[1:] {
		var err error
		if parts[i], err = strconv.Atoi("0" + digits); err != nil {
			return nil
		}
	}
	return parts
}
