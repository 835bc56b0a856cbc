package source

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"deltadoc/internal/ingest/archive"
)

// resolveLocal resolves a path or, if nothing has that very name, a glob.
func (o *Opener) resolveLocal(spec, baseDir string) ([]Ref, error) {
	if spec == "" {
		return nil, errors.New("a release's source is empty")
	}
	names := []string{spec}
	if _, err := os.Lstat(under(baseDir, spec)); err != nil && strings.ContainsAny(spec, "*?[{") {
		if names, err = o.glob(spec, baseDir); err != nil {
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
func (o *Opener) glob(spec, baseDir string) ([]string, error) {
	fixed, pattern := doublestar.SplitPattern(filepath.ToSlash(filepath.Clean(spec)))
	names, err := doublestar.Glob(os.DirFS(under(baseDir, fixed)), pattern, doublestar.WithNoHidden(), doublestar.WithFailOnIOErrors())
	if err != nil {
		return nil, archive.Pathless(err)
	}
	own := o.ownBelow(under(baseDir, fixed))
	names = slices.DeleteFunc(names, func(name string) bool {
		return slices.ContainsFunc(own, func(folder string) bool { return strings.HasPrefix(name+"/", folder+"/") })
	})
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
