package diff

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"deltadoc/internal/model"
)

type tree = map[string]string

// release makes a folder. A name that ends in "*" is executable, and one in "@" a link, as ls shows them.
func release(files tree) *model.Release {
	r := &model.Release{ReleaseInfo: model.ReleaseInfo{Container: model.Folder}}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		mode, special := map[byte]model.Mode{'*': model.Executable, '@': model.Symlink}[name[len(name)-1]]
		if !special {
			mode = model.Regular
		}
		r.Files = append(r.Files, &model.File{Path: strings.TrimRight(name, "*@"), Mode: mode, Blob: model.NewBlob([]byte(files[name]))})
	}
	return r
}

func describe(t *testing.T, old, new *model.Release) string {
	t.Helper()
	files, err := Files(old, new)
	if err != nil {
		t.Fatal(err)
	}
	var lines []string
	for _, f := range files {
		line := fmt.Sprintf("%s %s %s +%d -%d %s %s", f.Status, f.OldPath, f.Path, f.Added, f.Removed, f.OldMode, f.NewMode)
		if f.Binary {
			line += " binary"
		}
		lines = append(lines, strings.Join(strings.Fields(line), " "))
	}
	return strings.Join(lines, "; ")
}

func TestFiles(t *testing.T) {
	for name, c := range map[string]struct {
		old, new tree
		want     string
	}{
		"equal":       {tree{"a": "x\n", "b*": "\x00", "c@": "a"}, tree{"a": "x\n", "b*": "\x00", "c@": "a"}, ""},
		"mode only":   {tree{"run.sh": "x\n"}, tree{"run.sh*": "x\n"}, "changed run.sh +0 -0 100644 100755"},
		"link target": {tree{"latest@": "build/a"}, tree{"latest@": "build/b"}, "changed latest +1 -1 120000 120000"},
		"binary":      {tree{"a": "\x00a"}, tree{"a": "\x00b", "b": "\x00"}, "changed a +0 -0 binary; added b +0 -0 binary"},
		"same bytes":  {tree{"a.py": "x\n"}, tree{"b.py": "x\n"}, "renamed a.py b.py +0 -0"},
		"two candidates": {
			tree{"a": "x\n"}, tree{"b": "x\n", "c": "x\n"}, "removed a +0 -1; added b +1 -0; added c +1 -0",
		},
		"empty files":   {tree{"a": ""}, tree{"b": ""}, "removed a +0 -0; added b +0 -0"},
		"file and link": {tree{"a": "x"}, tree{"b@": "x"}, "removed a +0 -1; added b +1 -0 120000"},
		"metadata folder": {
			tree{"Box.Kite-1.0.dist-info/METADATA": "N\nV: 1.0\n", "Box.Kite-1.0.dist-info/WHEEL": "w\n"},
			tree{"box_kite-1.1.dist-info/METADATA": "N\nV: 1.1\n", "box_kite-1.1.dist-info/WHEEL": "w\n"},
			"renamed Box.Kite-1.0.dist-info/METADATA box_kite-1.1.dist-info/METADATA +1 -1; renamed Box.Kite-1.0.dist-info/WHEEL box_kite-1.1.dist-info/WHEEL +0 -0",
		},
		"another project's metadata": {
			tree{"a-1.dist-info/M": "1\n"}, tree{"b-1.dist-info/M": "2\n"}, "removed a-1.dist-info/M +0 -1; added b-1.dist-info/M +1 -0",
		},
	} {
		if got := describe(t, release(c.old), release(c.new)); got != c.want {
			t.Errorf("%s:\ngot  %s\nwant %s", name, got, c.want)
		}
	}
}

func TestSingleFilesAlwaysPair(t *testing.T) {
	old, new := release(tree{"1.json": "a\n"}), release(tree{"2.yaml": "b\n"})
	old.Container, new.Container = model.SingleFile, model.SingleFile
	if got, want := describe(t, old, new), "changed 1.json 2.yaml +1 -1"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestWhatAGapHidesIsNotRemoved(t *testing.T) {
	new := release(tree{})
	new.Gaps = []model.Gap{{Path: "sky", Reason: "permission denied"}}
	if got, want := describe(t, release(tree{"sky/a": "a\n", "skyline": "b\n"}), new), "removed skyline +0 -1"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestUnreadableContentIsAnError(t *testing.T) {
	corrupt := errors.New("corrupt")
	new := release(tree{"a": ""})
	new.Files[0].Blob = model.LazyBlob(2, func([]byte) error { return corrupt })
	if _, err := Files(release(tree{"a": "x\n"}), new); !errors.Is(err, corrupt) {
		t.Errorf("got %v, want the blob's error", err)
	}
}
