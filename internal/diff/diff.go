// Package diff compares two releases. It does no I/O beyond opening their files' contents.
//
// Start at [Compare]. This package pairs the files; api, fold and flag do the rest.
package diff

import (
	"fmt"
	"slices"
	"sync"

	"deltadoc/internal/diff/api"
	"deltadoc/internal/diff/flag"
	"deltadoc/internal/diff/fold"
	"deltadoc/internal/model"
)

// Compare returns the whole report on two releases whose APIs have been read.
func Compare(old, new *model.Release) (*model.Report, error) {
	r := newReport(old, new)
	var comparing sync.WaitGroup
	defer comparing.Wait()
	comparing.Go(func() { addAPI(r, old.API, new.API, api.Compare(old.API, new.API)) })
	return r, addFiles(r, old, new)
}

// CompareLast is Compare for APIs that have no further use. It takes their symbols away before it turns
// to the files, which frees a third of a large SDK's memory.
func CompareLast(old, new *model.Release) (*model.Report, error) {
	r := newReport(old, new)
	addAPI(r, old.API, new.API, api.Compare(old.API, new.API))
	for _, a := range []*model.API{old.API, new.API} {
		if a != nil {
			a.Symbols = nil
		}
	}
	return r, addFiles(r, old, new)
}

func addFiles(r *model.Report, old, new *model.Release) (err error) {
	if r.Files, err = Files(old, new); err != nil {
		return err
	}
	if r.Flags, err = flag.Scan(old, new, r.Files); err != nil {
		return err
	}
	return fold.Apply(old, new, r.Files)
}

// CompareFiles returns a report that has only the files, with no folds. It needs no API.
func CompareFiles(old, new *model.Release) (r *model.Report, err error) {
	r = newReport(old, new)
	r.Files, err = Files(old, new)
	return r, err
}

// CompareVersions returns a report on one API version of old against one of new, which may be the same release.
func CompareVersions(old, new *model.Release, versions model.VersionPair) (*model.Report, error) {
	for _, release := range []*model.Release{old, new} {
		if release.API == nil {
			return nil, fmt.Errorf("%s: no API was recognised, so it has no API versions", release.Source)
		}
	}
	result, err := api.CompareVersions(old.API, new.API, versions.Old, versions.New)
	if err != nil {
		return nil, err
	}
	r := newReport(old, new)
	r.APIVersions = &versions
	addAPI(r, old.API, new.API, result)
	return r, nil
}

func newReport(old, new *model.Release) *model.Report {
	r := &model.Report{FormatVersion: model.FormatVersion, Old: old.ReleaseInfo, New: new.ReleaseInfo}
	addGaps(r, "old", old.Gaps)
	addGaps(r, "new", new.Gaps)
	addWarnings(r, warnings(old), warnings(new))
	return r
}

// warnings returns a release's own warnings, and one per irregular entry.
func warnings(release *model.Release) []model.Warning {
	list := slices.Clone(release.Warnings)
	for _, oddity := range release.Oddities {
		list = append(list, model.Warning{Path: oddity.Path, Message: oddity.Message})
	}
	return list
}

func addGaps(r *model.Report, side string, gaps []model.Gap) {
	for _, gap := range gaps {
		gap.Side = side
		r.Gaps = append(r.Gaps, gap)
	}
}

// addWarnings adds those of both releases, once each.
func addWarnings(r *model.Report, old, new []model.Warning) {
	seen := map[model.Warning]bool{}
	for _, warning := range slices.Concat(old, new) {
		if !seen[warning] {
			seen[warning] = true
			r.Warnings = append(r.Warnings, warning)
		}
	}
}

// addAPI adds the result of comparing two APIs. Its gaps may repeat those of the releases.
func addAPI(r *model.Report, old, new *model.API, result api.Result) {
	own := len(r.Gaps)
	for _, gap := range result.Gaps {
		if !slices.ContainsFunc(r.Gaps[:own], func(known model.Gap) bool { return known.Path == gap.Path && known.Reason == gap.Reason }) {
			r.Gaps = append(r.Gaps, gap)
		}
	}
	if old != nil && new != nil && old.Format == new.Format {
		r.API, r.Changes, r.Steps = new.Format, result.Changes, result.Steps
		addWarnings(r, old.Warnings, new.Warnings)
	}
}
