// Package difftest makes releases for the tests of folds and flags, and compares them as the program does.
package difftest

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"deltadoc/internal/diff"
	"deltadoc/internal/model"
)

// Files maps paths to contents. As in ls -F, a path that ends in "*" is executable and one in "@" is a link.
type Files map[string]string

// With returns the files and the others, which take precedence.
func (f Files) With(others Files) Files {
	all := Files{}
	maps.Copy(all, f)
	maps.Copy(all, others)
	return all
}

// Recorded returns the files with a wheel's RECORD that matches them.
func (f Files) Recorded(version string) Files {
	name := "toy-" + version + ".dist-info/RECORD"
	var record strings.Builder
	for _, path := range slices.Sorted(maps.Keys(f)) {
		sum := sha256.Sum256([]byte(f[path]))
		fmt.Fprintf(&record, "%s,sha256=%s,%d\n", path, base64.RawURLEncoding.EncodeToString(sum[:]), len(f[path]))
	}
	return f.With(Files{name: record.String() + name + ",,\n"})
}

// Release returns a release of the files, with no API.
func (f Files) Release(version string) *model.Release {
	release := &model.Release{ReleaseInfo: model.ReleaseInfo{Name: "toy", Version: version, Container: model.Folder}}
	for name, content := range f {
		file := &model.File{Path: strings.TrimRight(name, "*@"), Mode: model.Regular, Blob: model.NewBlob([]byte(content))}
		switch name[len(name)-1] {
		case '*':
			file.Mode = model.Executable
		case '@':
			file.Mode = model.Symlink
		}
		release.Files = append(release.Files, file)
	}
	slices.SortFunc(release.Files, func(a, b *model.File) int { return strings.Compare(a.Path, b.Path) })
	return release
}

// Compare returns the report on two releases.
func Compare(t testing.TB, old, new *model.Release) *model.Report {
	t.Helper()
	report, err := diff.Compare(old, new)
	if err != nil {
		t.Fatal(err)
	}
	return report
}
