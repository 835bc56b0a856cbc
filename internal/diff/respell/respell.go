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

// A release names its own version, so one that could pass for code or for any small number is no version here.
var versionText = regexp.MustCompile(`^\d+[.-]\d[0-9A-Za-z.+_-]*$`)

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

// Turns reports whether the rule turns old into new.
func (r Rule) Turns(old, new []byte) bool { return bytes.Equal(r.Apply(old), new) }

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
