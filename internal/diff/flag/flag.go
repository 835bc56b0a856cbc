// Package flag points at what is new in a release and deserves a look. Start at [Scan].
//
// Flags are heuristics: they say where to read first, and their absence proves nothing. Each changed
// file is tokenized once. Its old side, and then the rest of the old release, are read only to see whether
// something found was there before.
package flag

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"deltadoc/internal/diff/respell"
	"deltadoc/internal/model"
	"deltadoc/internal/text"
)

// Scan returns the flags of a pair of releases, in the order of [model.Checks] and then by place.
func Scan(old, new *model.Release, files []model.FileChange) ([]model.Flag, error) {
	p := &pair{old: old, new: new, files: files, version: respell.Release(old.Version, new.Version)}
	var flags []model.Flag
	for _, check := range []func() ([]model.Flag, error){p.manifests, p.entries, p.code, p.archive, p.registry} {
		found, err := check()
		if err != nil {
			return nil, err
		}
		flags = append(flags, found...)
	}
	return arrange(flags), nil
}

// pair is the two releases under review.
type pair struct {
	old, new *model.Release
	files    []model.FileChange
	version  respell.Rule
}

// maxPerSignal bounds the flags of one signal, so that a flood of one kind does not bury the others.
const maxPerSignal = 20

func arrange(flags []model.Flag) []model.Flag {
	slices.SortStableFunc(flags, func(a, b model.Flag) int { return cmp.Or(strings.Compare(a.Path, b.Path), a.Line-b.Line) })
	arranged := []model.Flag{}
	for _, check := range model.Checks() {
		own := slices.DeleteFunc(slices.Clone(flags), func(f model.Flag) bool { return f.Signal != check.Signal })
		if own = slices.Compact(own); len(own) > maxPerSignal {
			own = append(own[:maxPerSignal-1], summarise(own[maxPerSignal-1:]))
		}
		arranged = append(arranged, own...)
	}
	return arranged
}

// summarise lets the first of several flags speak for the rest.
func summarise(flags []model.Flag) model.Flag {
	const named = 10
	first, rest := flags[0], flags[1:]
	paths := make([]string, len(rest))
	for i, f := range rest {
		paths[i] = text.Visible(f.Path)
	}
	paths = slices.Compact(paths)
	first.Message += fmt.Sprintf(" Flags of this kind not listed: %d, in %s.", len(rest), list(paths, named))
	return first
}

// list names at most limit things, and counts the others.
func list(things []string, limit int) string {
	if len(things) <= limit {
		return strings.Join(things, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(things[:limit], ", "), len(things)-limit)
}

// address captures a URL without its user, password and query, any of which may be a credential.
var address = regexp.MustCompile(`(://)(?:[^/\s]*@)?([^\s?'"]*)(?:\?[^\s'"]*)?`)

// quote makes text from a release fit for a message: short, on one line, and without credentials.
func quote(s string) string {
	const limit = 100
	s = address.ReplaceAllString(s, "$1$2")
	if len(s) > limit {
		s = strings.ToValidUTF8(s[:limit], "") + "…"
	}
	return `"` + text.Visible(s) + `"`
}
