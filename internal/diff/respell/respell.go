// Package respell puts one version in place of another in a text, so that folds and flags can tell a
// difference that only follows the version. Start at [Release].
package respell

import (
	"bytes"
	"regexp"
	"strings"

	"deltadoc/internal/version"
)

// Rule replaces whole occurrences of a version. The zero Rule replaces nothing.
type Rule struct{ spellings []spelling }

type spelling struct{ old, new []byte }

// A release chooses its own version, and "1.1+process.pid" is code wherever "1.0" was. So a version here has
// only numbers, the customary words and a commit's hash.
var versionText = regexp.MustCompile(`^\d+[.-]\d([-.+_]?(\d|a|b|c|rc|alpha|beta|dev|post|pre|preview|next|canary|nightly|g?[0-9a-f]{7,}))*$`)

// Release returns the rule that turns one release's version into another's.
func Release(old, new string) Rule {
	old, new = strings.TrimPrefix(old, "v"), strings.TrimPrefix(new, "v")
	if old == new || !versionText.MatchString(old) || !versionText.MatchString(new) {
		return Rule{}
	}
	return Rule{[]spelling{{[]byte(old), []byte(new)}}}
}

// API returns the rule that turns one API version into another, spelled as given or as a date.
func API(old, new string) Rule {
	if !version.Valid(old) || !version.Valid(new) {
		return Rule{}
	}
	rule := Rule{[]spelling{{[]byte(old), []byte(new)}}}
	if date := version.NormalAPI(old); date != old {
		rule.spellings = append(rule.spellings, spelling{[]byte(date), []byte(version.NormalAPI(new))})
	}
	return rule
}

// Apply returns text with the new version in place of the old. It may return text itself.
func (r Rule) Apply(text []byte) []byte {
	for _, s := range r.spellings {
		text = s.apply(text)
	}
	return text
}

// Turns reports whether new is old with the new version in place of some or all occurrences of the old one.
func (r Rule) Turns(old, new []byte) bool {
	for i := 0; i < len(old); {
		if s := r.at(old, i, new); s != nil {
			i, new = i+len(s.old), new[len(s.new):]
		} else if len(new) > 0 && old[i] == new[0] {
			i, new = i+1, new[1:]
		} else {
			return false
		}
	}
	return len(new) == 0
}

// at returns the spelling that stands whole at old[i] and that new starts by replacing, or nil.
func (r Rule) at(old []byte, i int, new []byte) *spelling {
	for k := range r.spellings {
		s := &r.spellings[k]
		if old[i] == s.old[0] && bytes.HasPrefix(old[i:], s.old) && bytes.HasPrefix(new, s.new) && startsWhole(old[:i]) && endsWhole(old[i+len(s.old):]) {
			return s
		}
	}
	return nil
}

// Numeric reports whether the old version also reads as a number, as 1.0 does.
func (r Rule) Numeric() bool {
	return len(r.spellings) > 0 && decimal.Match(r.spellings[0].old)
}

var decimal = regexp.MustCompile(`^\d+\.\d+$`)

func (s spelling) apply(text []byte) []byte {
	var out []byte
	copied := 0
	for from := 0; ; {
		i := bytes.Index(text[from:], s.old)
		if i < 0 {
			break
		}
		start := from + i
		from = start + len(s.old)
		if startsWhole(text[:start]) && endsWhole(text[from:]) {
			out = append(append(out, text[copied:start]...), s.new...)
			copied = from
		}
	}
	if copied == 0 {
		return text
	}
	return append(out, text[copied:]...)
}

// startsWhole reports whether a version after before is not the tail of a longer number or word.
func startsWhole(before []byte) bool {
	before = bytes.TrimSuffix(before, []byte("v"))
	n := len(before)
	return n == 0 || !isAlphanumeric(before[n-1]) && (before[n-1] != '.' || n == 1 || !isDigit(before[n-2]))
}

// endsWhole reports whether a version before after is not the head of a longer number or word.
func endsWhole(after []byte) bool {
	return len(after) == 0 || !isAlphanumeric(after[0]) && (after[0] != '.' || len(after) == 1 || !isDigit(after[1]))
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isAlphanumeric(c byte) bool { return isDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'z' }
