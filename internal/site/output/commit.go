package output

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A move takes a file, or a whole new folder, from the staging tree into the site.
type move struct {
	path   string
	folder bool
	// replaces says that the site has a file at path.
	replaces bool
}

// rank orders moves so that the site works between any two: nothing links to what is new until a replaced file does,
// and pages come after what they load.
func (m move) rank() int {
	rank := 0
	if m.replaces {
		rank += 3
	}
	if isPage(m.path) {
		rank += 2
	} else if m.folder {
		rank++
	}
	return rank
}

func isPage(path string) bool { return strings.HasSuffix(path, ".html") }

// Commit makes the folder hold the files that were written, deletes those that only an earlier build wrote, and closes
// the Folder. It must not run alongside Write.
//
// Wherever it is interrupted, the manifest lists every file of either build and no link from the earlier site breaks.
func (f *Folder) Commit() (Stats, error) {
	stats, err := f.commit()
	return stats, errors.Join(err, f.Close())
}

func (f *Folder) commit() (Stats, error) {
	if !f.lock.Locked() {
		return Stats{}, fs.ErrClosed
	}
	if err := f.Write(noJekyll, nil); err != nil || f.failed != nil {
		return Stats{}, f.failed
	}
	current, stale := f.inventory()
	moves := slices.SortedFunc(maps.Keys(f.moves), func(a, b move) int {
		return cmp.Or(cmp.Compare(a.rank(), b.rank()), strings.Compare(a.path, b.path))
	})
	obstacles, err := f.obstacles(moves)
	if err != nil {
		return Stats{}, err
	}

	both := slices.Concat(current, stale)
	slices.Sort(both)
	if err := f.saveManifest(both); err != nil {
		return Stats{}, err
	}
	for _, path := range slices.Backward(obstacles) {
		if err := f.disk.remove(path); err != nil {
			return Stats{}, err
		}
	}
	for _, m := range moves {
		if err := f.disk.rename(f.staged(m.path), f.live(m.path)); err != nil {
			return Stats{}, err
		}
	}
	stats := f.ledger.stats(f.written)
	if stats.Deleted, err = f.deleteStale(stale); err != nil {
		return Stats{}, err
	}
	return stats, f.saveManifest(current)
}

// inventory returns, sorted, the paths of this build and those that only an earlier one wrote.
func (f *Folder) inventory() (current, stale []string) {
	for _, file := range f.ledger.files {
		current = append(current, file.path)
	}
	slices.Sort(current)
	for _, path := range f.listed {
		if f.ledger.files[strings.ToLower(path)].path != path {
			stale = append(stale, path)
		}
	}
	return current, stale
}

// obstacles returns what an earlier build left where a file is now to be a folder, or a folder a file, parents first.
// It fails if a move would destroy something that no build wrote.
func (f *Folder) obstacles(moves []move) ([]string, error) {
	var obstacles []string
	for _, m := range moves {
		if m.replaces && f.isListed(m.path) {
			continue
		}
		root := f.live(m.path)
		err := filepath.WalkDir(root, func(onDisk string, entry fs.DirEntry, err error) error {
			if errors.Is(err, fs.ErrNotExist) {
				return nil
			} else if err != nil {
				return err
			}
			if !entry.IsDir() && !f.owns(m.path+filepath.ToSlash(onDisk[len(root):])) {
				return fmt.Errorf("%s is in the way of the site's %s, and deltadoc did not write it; move it away", onDisk, m.path)
			}
			obstacles = append(obstacles, onDisk)
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return obstacles, nil
}

// owns reports whether a build wrote the file at path, be it under a spelling that differs in case.
func (f *Folder) owns(path string) bool {
	return f.isListed(path) || slices.ContainsFunc(f.listed, func(listed string) bool {
		return strings.EqualFold(listed, path) && f.sameFile(listed, path)
	})
}

// sameFile reports whether two paths are one file, as they can be where the file system ignores case.
func (f *Folder) sameFile(a, b string) bool {
	infoA, errA := os.Lstat(f.live(a))
	infoB, errB := os.Lstat(f.live(b))
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// deleteStale deletes files, pages before what they load, and then the folders that this leaves empty.
func (f *Folder) deleteStale(stale []string) (deleted int, err error) {
	folders := map[string]bool{}
	for _, pages := range []bool{true, false} {
		for _, path := range stale {
			if isPage(path) != pages {
				continue
			}
			for folder := parent(path); folder != ""; folder = parent(folder) {
				folders[folder] = true
			}
			if !f.isDeletable(path) {
				continue
			}
			if err := f.disk.remove(f.live(path)); err != nil {
				return deleted, err
			}
			deleted++
		}
	}
	for _, folder := range slices.Backward(slices.Sorted(maps.Keys(folders))) {
		if !f.isFolder(folder) {
			continue
		}
		// A folder that a file has just replaced cannot be listed.
		if entries, err := os.ReadDir(f.live(folder)); err == nil && len(entries) == 0 {
			if err := f.disk.remove(f.live(folder)); err != nil {
				return deleted, err
			}
		}
	}
	return deleted, nil
}

// isDeletable reports whether a stale path is still a regular file, and no other name for one of this build.
func (f *Folder) isDeletable(path string) bool {
	if !f.isFolder(parent(path)) {
		return false
	}
	if namesake, ok := f.ledger.files[strings.ToLower(path)]; ok && f.sameFile(path, namesake.path) {
		return false
	}
	info, err := os.Lstat(f.live(path))
	return err == nil && info.Mode().IsRegular()
}
