package output

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

const manifestVersion = 1

// A manifest lists the files that builds have written into a folder: the only ones that a build replaces or deletes.
// It travels with the site, so that a fresh checkout of a Pages branch can be rebuilt in place.
type manifest struct {
	FormatVersion int `json:"formatVersion"`
	// Files is sorted.
	Files []string `json:"files"`
}

// readManifest returns the sorted paths that builds have written into dir, or an error if dir is not deltadoc's to
// write. Anyone may have edited the manifest, so a path that no build could have written is left out.
func readManifest(dir string) ([]string, error) {
	path := filepath.Join(dir, manifestName)
	info, err := os.Lstat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, checkUnused(dir)
	} else if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a regular file; build into a new folder", path)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var m manifest
	err = json.Unmarshal(data, &m)
	switch {
	case m.FormatVersion > manifestVersion:
		return nil, fmt.Errorf("%s has format version %d, from a newer deltadoc; upgrade, or build into a new folder", path, m.FormatVersion)
	case err != nil || m.FormatVersion != manifestVersion:
		return nil, fmt.Errorf("%s is damaged, so the site's files cannot be told from yours; restore it, or build into a new folder", path)
	}
	files := slices.DeleteFunc(m.Files, func(file string) bool { return checkPath(file) != nil })
	slices.Sort(files)
	return slices.Compact(files), nil
}

// checkUnused accepts a folder that holds no more than userNames and what an interrupted first build leaves.
func checkUnused(dir string) error {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if name := entry.Name(); !slices.Contains(userNames, name) && name != lockName && name != stagingName {
			return fmt.Errorf("%s holds %q, which deltadoc did not write; choose a new or empty folder", dir, name)
		}
	}
	return nil
}

// saveManifest replaces the manifest in one step, unless it lists these sorted paths already.
func (f *Folder) saveManifest(files []string) error {
	if slices.Equal(files, f.listed) {
		return nil
	}
	data, err := json.MarshalIndent(manifest{manifestVersion, files}, "", "")
	if err != nil {
		return err
	}
	if err := f.disk.writeFile(f.staged(manifestName), append(data, '\n'), 0o666); err != nil {
		return err
	}
	if err := f.disk.rename(f.staged(manifestName), f.live(manifestName)); err != nil {
		return err
	}
	f.listed = files
	return nil
}

func (f *Folder) isListed(path string) bool {
	_, ok := slices.BinarySearch(f.listed, path)
	return ok
}
