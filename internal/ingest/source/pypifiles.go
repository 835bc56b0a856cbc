package source

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"deltadoc/internal/ingest/archive"
	"deltadoc/internal/model"
	"deltadoc/internal/version"
)

// pypiRelease is the files of one version, the one to read first.
type pypiRelease struct {
	version string
	files   []pypiFile
}

// groupByVersion returns the selected versions that have a wheel or an sdist.
func groupByVersion(project string, files []pypiFile, wanted selection) []pypiRelease {
	byVersion := map[string][]pypiFile{}
	for _, file := range files {
		if v := fileVersion(project, file.Name); v != "" && wanted.contains(v) {
			// A wheel's name may spell the version otherwise than its sdist's does.
			canonical := version.Canonical(v)
			byVersion[canonical] = append(byVersion[canonical], file)
		}
	}
	var releases []pypiRelease
	for _, v := range slices.Sorted(maps.Keys(byVersion)) {
		files := byVersion[v]
		slices.SortFunc(files, func(a, b pypiFile) int {
			return cmp.Or(cmp.Compare(a.rank(), b.rank()), strings.Compare(b.Name, a.Name))
		})
		releases = append(releases, pypiRelease{fileVersion(project, files[0].Name), files})
	}
	return releases
}

// fileVersion returns the version in the name of a wheel or sdist, and "" for any other file.
func fileVersion(project, name string) string {
	stem := archive.TrimArchiveSuffix(name)
	if stem == name {
		return ""
	}
	if v, ok := wheelVersion(name); ok {
		return v
	}
	// An old sdist's project name may itself hold hyphens.
	for i, c := range stem {
		if c == '-' && normalName(stem[:i]) == normalName(project) && version.Valid(stem[i+1:]) {
			return stem[i+1:]
		}
	}
	return ""
}

func (f pypiFile) isWheel() bool { return strings.HasSuffix(f.Name, ".whl") }

// rank puts first what pip would install anywhere, then the source of platform wheels, then such a wheel.
func (f pypiFile) rank() int {
	preferred := []bool{
		strings.HasSuffix(f.Name, "py3-none-any.whl"),
		strings.HasSuffix(f.Name, "-none-any.whl"),
		!f.isWheel(),
		strings.Contains(f.Name, "manylinux") && strings.Contains(f.Name, "x86_64"),
		true,
	}
	rank := slices.Index(preferred, true)
	if reason(f.Yanked) != "" {
		rank += len(preferred)
	}
	return rank
}

func (r pypiRelease) published(project string) *published {
	file := r.files[0]
	release := &published{
		File:   file.Name,
		Digest: bestDigest(file.Hashes),
		Info: model.ReleaseInfo{
			Name: project, Version: r.version, Container: model.Sdist, Registry: "pypi",
			Date: normalDate(file.UploadTime), Yanked: reason(file.Yanked), Provenance: file.Provenance != "",
		},
	}
	if file.isWheel() {
		release.Info.Container = model.Wheel
	}
	if slices.ContainsFunc(r.files[1:], pypiFile.isWheel) {
		release.Warnings = []model.Warning{{
			Message: fmt.Sprintf("Of this release's %d files, only %s was read. pip may install another.", len(r.files), file.Name),
		}}
	}
	return release
}
