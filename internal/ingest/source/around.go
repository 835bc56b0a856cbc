package source

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"deltadoc/internal/ingest/archive"
)

// surround gives a single file the root that its references may read.
func (o *Opener) surround(opened *Opened, path string) error {
	path, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	dir, err := o.referenceRoot(path)
	if err != nil {
		return err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	inside, err := filepath.Rel(dir, path)
	opened.Around = withoutGit{root.FS(), func(name string) { o.consult(filepath.Join(dir, name)) }}
	opened.AroundPath, opened.closeAround = filepath.ToSlash(inside), root.Close
	return err
}

// referenceRoot returns the folder that the setting names if that holds the file, else the file's git work
// tree, else its folder.
func (o *Opener) referenceRoot(file string) (string, error) {
	if o.options.RefRoot != "" {
		dir, err := filepath.Abs(o.options.RefRoot)
		if err == nil {
			dir, err = filepath.EvalSymlinks(dir)
		}
		if err != nil {
			return "", fmt.Errorf("the root for references, %s: %v", localLabel(o.options.RefRoot), archive.Pathless(err))
		}
		if inside, err := filepath.Rel(dir, file); err == nil && filepath.IsLocal(inside) {
			return dir, nil
		}
	}
	if top := workTreeOf(filepath.Dir(file)); top != "" {
		return top, nil
	}
	return filepath.Dir(file), nil
}

// withoutGit hides .git, whose config may hold a credential.
type withoutGit struct {
	files   fs.FS
	consult func(name string)
}

func (w withoutGit) Open(name string) (fs.File, error) {
	if slices.Contains(strings.Split(strings.ToLower(name), "/"), ".git") {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	}
	w.consult(name)
	// Opening a pipe would wait for ever.
	stat, err := fs.Stat(w.files, name)
	if err == nil && !stat.Mode().IsRegular() && !stat.IsDir() {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrInvalid}
	}
	return w.files.Open(name)
}
