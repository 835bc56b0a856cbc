package archive

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"deltadoc/internal/model"
	"deltadoc/internal/parallel"
)

// Ignorer returns the paths below the folder dir, relative to it, that are no part of a release.
type Ignorer func(dir string) ([]string, error)

// Folder reads the files below dir, leaving out .git and what ignore names. It asks ignore about dir, and
// about each repository nested in it. Errors call the folder label.
func (r *Reader) Folder(ctx context.Context, dir, label string, ignore Ignorer) (*Contents, error) {
	return r.collect(ctx, label, func(l *listing) error {
		l.release.Container = model.Folder
		w := &walker{listing: l, root: dir, ignore: ignore, ignored: map[string]bool{}}
		if err := w.walk("."); err != nil {
			return err
		}
		if len(w.found) == 0 && len(w.ignored) > 0 {
			return errors.New("git ignores every file in the folder; copy it out of the work tree to compare it")
		}
		return w.readAll()
	})
}

// walker lists a whole folder before it reads any file, so that one past the limits costs no memory.
type walker struct {
	*listing
	root    string
	ignore  Ignorer
	ignored map[string]bool
	found   []foundFile
}

type foundFile struct {
	path string
	mode model.Mode
	size int64
}

func (w *walker) local(name string) string { return filepath.Join(w.root, filepath.FromSlash(name)) }

func isGitDir(entry fs.DirEntry) bool { return strings.EqualFold(entry.Name(), ".git") }

func (w *walker) walk(folder string) error {
	entries, err := os.ReadDir(w.local(folder))
	if err != nil {
		return fmt.Errorf("%q: %w", folder, Pathless(err))
	}
	if folder == "." || slices.ContainsFunc(entries, isGitDir) {
		ignored, err := w.ignore(w.local(folder))
		if err != nil {
			return err
		}
		for _, name := range ignored {
			w.ignored[path.Join(folder, name)] = true
		}
	}
	for _, entry := range entries {
		if name := path.Join(folder, entry.Name()); !isGitDir(entry) && !w.ignored[name] {
			if err := w.visit(name, entry); err != nil {
				return err
			}
		}
	}
	return nil
}

func (w *walker) visit(name string, entry fs.DirEntry) error {
	if entry.IsDir() {
		if err := w.admit(name, 0); err != nil {
			return err
		}
		return w.walk(name)
	}
	if entry.Type()&^fs.ModeSymlink != 0 {
		w.addSpecial(name)
		return w.admit(name, 0)
	}
	info, err := entry.Info()
	if err != nil {
		return fmt.Errorf("%q: %w", name, Pathless(err))
	}
	w.found = append(w.found, foundFile{name, modeOf(info.Mode()), info.Size()})
	return w.admit(name, info.Size())
}

func (w *walker) readAll() error {
	blobs := make([]*model.Blob, len(w.found))
	err := parallel.For(len(w.found), func(i int) (err error) {
		if blobs[i], err = w.read(w.found[i]); err != nil {
			return fmt.Errorf("%q: %w", w.found[i].path, Pathless(err))
		}
		return w.ctx.Err()
	})
	if err != nil {
		return err
	}
	for i, file := range w.found {
		w.add(file.path, file.mode, blobs[i])
	}
	return nil
}

func (w *walker) read(file foundFile) (*model.Blob, error) {
	if file.mode == model.Symlink {
		target, err := os.Readlink(w.local(file.path))
		if err != nil {
			return nil, err
		}
		return w.lease.read(int64(len(target)), fillFrom(strings.NewReader(target)))
	}
	in, err := os.Open(w.local(file.path))
	if err != nil {
		return nil, err
	}
	defer in.Close()
	blob, err := w.lease.read(file.size, fillFrom(in))
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return nil, errors.New("the file changed while it was read")
	}
	return blob, err
}
