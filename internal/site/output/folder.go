package output

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/gofrs/flock"
)

// A Folder is a Sink that updates a folder on disk. Files that differ from what is there are staged in a tree of their
// own, and the site changes only in Commit. It never follows a link inside the folder.
type Folder struct {
	dir     string
	created bool
	lock    *flock.Flock
	disk    disk
	// listed is the content of the manifest on disk.
	listed []string
	ledger ledger
	// folders remembers the answers of isFolder.
	folders sync.Map
	// stagedFolders holds the folders that have been made in the staging tree.
	stagedFolders sync.Map

	mu      sync.Mutex
	moves   map[move]bool
	written int
	failed  error
}

// disk holds the operations that change a site, so that tests can interrupt a build at each.
type disk struct {
	writeFile func(path string, data []byte, perm fs.FileMode) error
	rename    func(from, to string) error
	remove    func(path string) error
}

// Open locks dir for one build, and makes it if need be. It refuses a folder that no build has made and that holds
// anything but CNAME and .git.
func Open(dir string) (*Folder, error) {
	_, err := os.Lstat(dir)
	f := &Folder{
		dir: dir, created: errors.Is(err, fs.ErrNotExist),
		disk: disk{os.WriteFile, os.Rename, os.Remove}, moves: map[move]bool{},
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	if f.lock, err = lock(dir); err != nil {
		return nil, err
	}
	if f.listed, err = readManifest(dir); err != nil {
		return nil, errors.Join(err, unlock(f.lock))
	}
	// An interrupted build leaves its staging tree behind.
	if err := os.RemoveAll(f.staged("")); err != nil {
		return nil, errors.Join(err, f.Close())
	}
	if err := os.Mkdir(f.staged(""), 0o777); err != nil {
		return nil, errors.Join(err, f.Close())
	}
	return f, nil
}

// Close discards what has not been committed and releases the folder. A second call does nothing.
func (f *Folder) Close() error {
	if !f.lock.Locked() {
		return nil
	}
	err := errors.Join(os.RemoveAll(f.staged("")), unlock(f.lock))
	if f.created {
		// This takes away only the empty folder of a first build that failed.
		_ = os.Remove(f.dir)
	}
	return err
}

func (f *Folder) live(path string) string   { return filepath.Join(f.dir, path) }
func (f *Folder) staged(path string) string { return filepath.Join(f.dir, stagingName, path) }

// Write implements Sink. After an error, Commit fails too.
func (f *Folder) Write(path string, data []byte) error {
	isNew, err := f.ledger.add(path, data)
	if isNew {
		err = f.update(path, data)
	}
	if err != nil {
		f.mu.Lock()
		defer f.mu.Unlock()
		f.failed = cmp.Or(f.failed, err)
	}
	return err
}

func (f *Folder) keep(file receipt) bool {
	if checkPath(file.Path) != nil || !f.isFolder(parent(file.Path)) {
		return false
	}
	info, err := os.Lstat(f.live(file.Path))
	return err == nil && hasContent(f.live(file.Path), info, file.Size, func(data []byte) bool {
		if sha256.Sum256(data) != file.Sum {
			return false
		}
		// Write meets the same error, and reports it.
		_, err := f.ledger.add(file.Path, data)
		return err == nil
	})
}

// update stages a file unless the site has it already. It compares the bytes on disk, so an edited file is repaired.
func (f *Folder) update(path string, data []byte) error {
	// A folder that the site lacks moves into it whole, which makes a first build a handful of renames.
	top := path
	for !f.isFolder(parent(top)) {
		top = parent(top)
	}
	if top != path {
		return f.stage(path, data, move{path: top, folder: true})
	}
	info, err := os.Lstat(f.live(path))
	if err != nil {
		return f.stage(path, data, move{path: path})
	}
	if hasContent(f.live(path), info, len(data), func(live []byte) bool { return bytes.Equal(live, data) }) {
		return nil
	}
	return f.stage(path, data, move{path: path, replaces: !info.IsDir()})
}

func (f *Folder) stage(path string, data []byte, m move) error {
	if _, made := f.stagedFolders.Load(parent(path)); !made {
		if err := os.MkdirAll(f.staged(parent(path)), 0o777); err != nil {
			return fmt.Errorf("writing %s: %w", path, err)
		}
		f.stagedFolders.Store(parent(path), true)
	}
	if err := f.disk.writeFile(f.staged(path), data, 0o666); err != nil {
		return fmt.Errorf("writing %s: %w", path, err)
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	f.moves[m] = true
	f.written++
	return nil
}

// isFolder reports whether path was a folder when the build began, with no link on the way to it.
func (f *Folder) isFolder(path string) bool {
	if path == "" {
		return true
	}
	if known, ok := f.folders.Load(path); ok {
		return known.(bool)
	}
	isFolder := f.isFolder(parent(path))
	if isFolder {
		info, err := os.Lstat(f.live(path))
		isFolder = err == nil && info.Mode().Type() == fs.ModeDir
	}
	f.folders.Store(path, isFolder)
	return isFolder
}

var buffers = sync.Pool{New: func() any { return new([]byte) }}

// hasContent reports whether path is a regular file of the given size, whose bytes can be read and are right.
func hasContent(path string, info fs.FileInfo, size int, isRight func(data []byte) bool) bool {
	if !info.Mode().IsRegular() || info.Size() != int64(size) {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	buffer := buffers.Get().(*[]byte)
	defer buffers.Put(buffer)
	*buffer = slices.Grow((*buffer)[:0], size)[:size]
	_, err = io.ReadFull(file, *buffer)
	return err == nil && isRight(*buffer)
}
