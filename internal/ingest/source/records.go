package source

import (
	"cmp"
	"os"
	"path/filepath"
)

// packageRecords are the folders that keep what registries said of a package's releases. Two projects may
// mean different packages by one name, since each has its own .npmrc, so each has records of its own too.
type packageRecords struct{ project, shared string }

func (c cache) recordsOf(from registry, name, projectDir string) packageRecords {
	key := from.cacheKey(name)
	return packageRecords{project: c.path(from.scheme(), key, physical(projectDir)), shared: c.path(from.scheme(), key)}
}

func (r packageRecords) write(release *published) error {
	name := hashName(release.Info.Version)
	return cmp.Or(writeRecord(filepath.Join(r.project, name), release), writeRecord(filepath.Join(r.shared, name), release))
}

// read returns the selected releases that the project has seen. It adds one that only others have seen if it
// is asked for by version, was on the site, or is all there is to go by offline.
func (r packageRecords) read(wanted selection, offline bool, wasOnSite func(version string) bool) []*published {
	releases := readPublished(r.project, wanted)
	takeAll := wanted.exact != "" || offline && len(releases) == 0
	for _, release := range readPublished(r.shared, wanted) {
		if v := release.Info.Version; (takeAll || wasOnSite(v)) && findVersion(releases, v) == nil {
			releases = append(releases, release)
		}
	}
	return releases
}

// readPublished returns the selected releases among a package's intact records.
func readPublished(records string, wanted selection) (releases []*published) {
	entries, _ := os.ReadDir(records) // A cache that cannot be read holds nothing.
	for _, entry := range entries {
		release := new(published)
		if readRecord(filepath.Join(records, entry.Name()), release) &&
			entry.Name() == hashName(release.Info.Version) && wanted.contains(release.Info.Version) {
			releases = append(releases, release)
		}
	}
	return releases
}
