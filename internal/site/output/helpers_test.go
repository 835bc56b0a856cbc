package output

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"deltadoc/internal/must"
)

// files maps a path to its content. In a snapshot, an empty folder ends in a slash and a link's content is "-> TARGET".
type files map[string]string

func (site files) writeTo(f *Folder) (Stats, error) {
	for _, path := range slices.Sorted(maps.Keys(site)) {
		if err := f.Write(path, []byte(site[path])); err != nil {
			return Stats{}, err
		}
	}
	return f.Commit()
}

func (site files) tryBuild(dir string) (Stats, error) {
	f, err := Open(dir)
	if err != nil {
		return Stats{}, err
	}
	stats, err := site.writeTo(f)
	return stats, errors.Join(err, f.Close())
}

func (site files) build(t testing.TB, dir string) Stats {
	t.Helper()
	stats, err := site.tryBuild(dir)
	must.OK(t, err)
	return stats
}

// clean returns what a first build leaves.
func (site files) clean(t *testing.T) files {
	t.Helper()
	dir := t.TempDir()
	site.build(t, dir)
	return snapshot(t, dir)
}

// put makes the files as a user would.
func (site files) put(t *testing.T, dir string) {
	t.Helper()
	for name, content := range site {
		path := filepath.Join(dir, name)
		must.OK(t, os.MkdirAll(filepath.Dir(path), 0o777))
		must.OK(t, os.RemoveAll(path))
		if target, ok := strings.CutPrefix(content, "-> "); ok {
			must.OK(t, os.Symlink(target, path))
		} else {
			must.OK(t, os.WriteFile(path, []byte(content), 0o666))
		}
	}
}

func (site files) with(more files) files {
	all := maps.Clone(site)
	maps.Copy(all, more)
	return all
}

func snapshot(t *testing.T, dir string) files {
	t.Helper()
	found, root := files{}, os.DirFS(dir)
	must.OK(t, fs.WalkDir(root, ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || path == ".":
			return err
		case entry.IsDir():
			entries, err := fs.ReadDir(root, path)
			if len(entries) == 0 {
				found[path+"/"] = ""
			}
			return err
		case entry.Type() == fs.ModeSymlink:
			target, err := fs.ReadLink(root, path)
			found[path] = "-> " + target
			return err
		default:
			data, err := fs.ReadFile(root, path)
			found[path] = string(data)
			return err
		}
	}))
	return found
}

func wantFiles(t *testing.T, dir string, want files) {
	t.Helper()
	if diff := cmp.Diff(want, snapshot(t, dir)); diff != "" {
		t.Errorf("the folder differs (-want +got):\n%s", diff)
	}
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got the error %v, want one with %q", err, want)
	}
}
