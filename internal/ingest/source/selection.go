package source

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"deltadoc/internal/version"
)

// query is what the caller of Resolve said besides the source.
type query struct {
	baseDir     string
	prereleases bool
	built       []string
}

// selection says which versions of a package a source asks for.
type selection struct {
	// exact is the one version or npm tag that was asked for, and empty for a range.
	exact    string
	contains version.Range
}

// narrow returns within, less the pre-releases unless they were asked for.
func (q query) narrow(within version.Range) version.Range {
	return func(v string) bool { return within(v) && (q.prereleases || !version.Prerelease(v)) }
}

// checkNoneLost fails if a release on the earlier site is still asked for, but is not among refs. The labels
// of the source's releases are prefix + NAME + suffix, and wanted judges NAME.
func (q query) checkNoneLost(refs []Ref, prefix, suffix string, wanted func(name string) bool) error {
	var lost []string
	for _, label := range q.built {
		name, hasPrefix := strings.CutPrefix(label, prefix)
		name, hasSuffix := strings.CutSuffix(name, suffix)
		if hasPrefix && hasSuffix && !strings.Contains(name, ":") && wanted(name) &&
			!slices.ContainsFunc(refs, func(r Ref) bool { return r.Label == label }) {
			lost = append(lost, label)
		}
	}
	if lost == nil {
		return nil
	}
	slices.Sort(lost)
	return fmt.Errorf("%s was on the site, but has vanished from its source and is not in the cache; "+
		"to drop it, leave it out of the range with !=VERSION", strings.Join(slices.Compact(lost), ", "))
}

func (q query) nothingMatches(what string, offline bool) error {
	switch {
	case offline:
		return errOffline
	case q.prereleases:
		return fmt.Errorf("no %s matches", what)
	}
	return fmt.Errorf("no %s matches, pre-releases aside", what)
}

var errOffline = errors.New("is not in the cache; run once without --offline")
