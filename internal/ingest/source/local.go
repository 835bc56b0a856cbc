package source

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"deltadoc/internal/ingest/archive"
	"deltadoc/internal/model"
)

// resolveLocal resolves a path or, if nothing has that very name, a glob.
func resolveLocal(spec, baseDir string) ([]Ref, error) {
	if spec == "" {
		return nil, errors.New("a release's source is empty")
	}
	names := []string{spec}
	if _, err := os.Lstat(under(baseDir, spec)); err != nil && strings.ContainsAny(spec, "*?[{") {
		if names, err = glob(spec, baseDir); err != nil {
			return nil, fmt.Errorf("%s: %w", localLabel(spec), err)
		}
	}
	refs := make([]Ref, len(names))
	for i, name := range names {
		var err error
		if refs[i], err = localRef(name, baseDir); err != nil {
			return nil, fmt.Errorf("%s: %w", localLabel(name), archive.Pathless(err))
		}
	}
	return refs, nil
}

func under(baseDir, name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(baseDir, name)
}

// glob matches as a shell does: a wildcard passes over hidden files, such as .DS_Store and .gitkeep.
func glob(spec, baseDir string) ([]string, error) {
	fixed, pattern := doublestar.SplitPattern(filepath.ToSlash(filepath.Clean(spec)))
	names, err := doublestar.Glob(os.DirFS(under(baseDir, fixed)), pattern, doublestar.WithNoHidden(), doublestar.WithFailOnIOErrors())
	if err != nil {
		return nil, archive.Pathless(err)
	}
	if len(names) == 0 {
		return nil, errors.New("the pattern matches no file or folder")
	}
	slices.Sort(names)
	for i, name := range names {
		names[i] = filepath.Join(fixed, name)
	}
	return names, nil
}

func localRef(name, baseDir string) (Ref, error) {
	path, err := filepath.Abs(under(baseDir, name))
	if err != nil {
		return Ref{}, err
	}
	stat, err := os.Stat(path)
	if err != nil {
		return Ref{}, err
	}
	ref := Ref{Label: localLabel(name), Path: path, NameVersion: nameVersion(path, stat.IsDir())}
	if ref.Label == "." || ref.Label == ".." {
		ref.Label = filepath.Base(path)
	}
	switch {
	case stat.IsDir():
		ref.origin = localFolder{}
	case stat.Mode().IsRegular():
		ref.origin = localFile{}
	default:
		return Ref{}, errors.New("is neither a file nor a folder; save it to a file first")
	}
	return ref, nil
}

// localLabel keeps a path that stays below its base, which tells old/api.json from new/api.json. Of any
// other it keeps only the last element, so as to say nothing of the machine.
func localLabel(name string) string {
	if filepath.IsLocal(name) {
		return filepath.ToSlash(filepath.Clean(name))
	}
	return filepath.Base(name)
}

type localFolder struct{}

func (localFolder) open(ctx context.Context, o *Opener, ref Ref) (*Opened, error) {
	var warnings []model.Warning
	contents, err := o.reader.Folder(ctx, ref.Path, ref.Label, func(dir string) ([]string, error) {
		ignored, remark, err := gitIgnored(ctx, dir)
		if remark != "" {
			warnings = append(warnings, model.Warning{Message: remark})
		}
		return ignored, err
	})
	if err != nil {
		return nil, err
	}
	contents.Warnings = warnings
	// Generators write 0.0.0 into a source tree, for the release process to replace.
	if contents.Version == "0.0.0" && ref.NameVersion != "" {
		contents.Version = ""
	}
	return newOpened(contents, ref), nil
}

func (f localFolder) describe(ctx context.Context, o *Opener, ref Ref) (model.ReleaseInfo, string, error) {
	opened, err := f.open(ctx, o, ref)
	if err != nil {
		return model.ReleaseInfo{}, "", err
	}
	key, err := treeKey(opened.Release)
	return opened.ReleaseInfo, key, errors.Join(err, opened.Close())
}

type localFile struct{}

func (localFile) open(ctx context.Context, o *Opener, ref Ref) (*Opened, error) {
	opened, err := o.openFile(ctx, ref.Path, ref)
	if err != nil || opened.Container != model.SingleFile {
		return opened, err
	}
	if err := o.surround(opened, ref.Path); err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", ref.Label, archive.Pathless(err)), opened.Close())
	}
	return opened, nil
}

func (localFile) describe(ctx context.Context, o *Opener, ref Ref) (model.ReleaseInfo, string, error) {
	return o.describeFile(ctx, ref.Path, ref)
}

func (o *Opener) openFile(ctx context.Context, path string, ref Ref) (*Opened, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", ref.Label, archive.Pathless(err))
	}
	defer file.Close()
	contents, err := o.reader.File(ctx, file, ref.Label)
	if err != nil {
		return nil, err
	}
	return newOpened(contents, ref), nil
}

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
	opened.Around, opened.AroundPath, opened.closeAround = withoutGit{root.FS()}, filepath.ToSlash(inside), root.Close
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
type withoutGit struct{ files fs.FS }

func (w withoutGit) Open(name string) (fs.File, error) {
	if slices.Contains(strings.Split(strings.ToLower(name), "/"), ".git") {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	}
	// Opening a pipe would wait for ever.
	stat, err := fs.Stat(w.files, name)
	if err == nil && !stat.Mode().IsRegular() && !stat.IsDir() {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrInvalid}
	}
	return w.files.Open(name)
}
