// Package flag points at what is new in a release and deserves a look. Start at [Scan].
//
// Flags are heuristics: they say where to read first, and their absence proves nothing. Each changed
// file is tokenized once. Its old side, and then the rest of the old release, are read only to see whether
// something found was there before.
package flag

import (
	"cmp"
	"slices"
	"strings"

	"deltadoc/internal/diff/respell"
	"deltadoc/internal/model"
	"deltadoc/internal/text"
)

// Scan returns the flags of a pair of releases, in the order of [model.Checks] and then by place.
func Scan(old, new *model.Release, files []model.FileChange) ([]model.Flag, error) {
	p := &pair{old: old, new: new, files: files, version: respell.Release(old.Version, new.Version)}
	flags := []model.Flag{}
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

func arrange(flags []model.Flag) []model.Flag {
	rank := map[model.Signal]int{}
	for i, check := range model.Checks() {
		rank[check.Signal] = i
	}
	slices.SortStableFunc(flags, func(a, b model.Flag) int {
		return cmp.Or(rank[a.Signal]-rank[b.Signal], strings.Compare(a.Path, b.Path), a.Line-b.Line)
	})
	return slices.Compact(flags)
}

// quote makes text from a release fit for a message: short, on one line, and without credentials.
func quote(s string) string {
	const limit = 100
	s = text.WithoutCredentials(s)
	if len(s) > limit {
		s = strings.ToValidUTF8(s[:limit], "") + "…"
	}
	return `"` + text.Visible(s) + `"`
}
