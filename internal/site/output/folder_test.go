package output

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"deltadoc/internal/must"
	"deltadoc/internal/parallel"
)

// In these sites a file's content lists the files that it refers to.
var (
	oldSite = files{
		"index.html": "a/kept.html a/gone.html old/deep/page.html packs/1.js catalog.js", "catalog.js": "packs/1.js",
		"a/kept.html": "packs/2.js", "a/gone.html": "packs/1.js", "old/deep/page.html": "index.html",
		"packs/1.js": "", "packs/2.js": "",
	}
	newSite = files{
		"index.html": "a/kept.html a/new.html new/deep/page.html packs/3.js catalog.js", "catalog.js": "packs/3.js",
		"a/kept.html": "packs/2.js", "a/new.html": "packs/3.js", "new/deep/page.html": "packs/3.js",
		"packs/2.js": "", "packs/3.js": "",
	}
)

func TestFirstBuildWritesTheSiteAndItsManifest(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "made", "public")
	site := files{"index.html": "home", "a/b/c.html": "deep"}
	site.build(t, dir)
	wantFiles(t, dir, site.with(files{
		".nojekyll":  "",
		manifestName: "{\n\"formatVersion\": 1,\n\"files\": [\n\".nojekyll\",\n\"a/b/c.html\",\n\"index.html\"\n]\n}\n",
	}))
}

func TestRebuildTouchesOnlyWhatChanged(t *testing.T) {
	dir := t.TempDir()
	own := files{"CNAME": "docs.example.com", ".git/HEAD": "ref"}
	own.put(t, dir)
	oldSite.build(t, dir)
	later := files{"a/mine.txt": "mine", "old/mine.txt": "mine"}
	later.put(t, dir)
	before, err := os.Stat(filepath.Join(dir, "a/kept.html"))
	must.OK(t, err)

	stats := newSite.build(t, dir)
	if stats.Written != 5 || stats.Unchanged != 3 || stats.Deleted != 3 {
		t.Errorf("got %v", stats)
	}
	wantFiles(t, dir, newSite.clean(t).with(own).with(later))
	after, err := os.Stat(filepath.Join(dir, "a/kept.html"))
	must.OK(t, err)
	if !os.SameFile(before, after) || !before.ModTime().Equal(after.ModTime()) {
		t.Error("an unchanged file was written again")
	}
}

func TestRebuildRepairsEditedAndDeletedFiles(t *testing.T) {
	dir, outside := t.TempDir(), t.TempDir()
	oldSite.build(t, dir)
	files{"target": "outside"}.put(t, outside)
	files{"a/kept.html": "packs/X.js", "index.html": "-> " + filepath.Join(outside, "target")}.put(t, dir)
	must.OK(t, os.RemoveAll(filepath.Join(dir, "packs")))
	oldSite.build(t, dir)
	wantFiles(t, dir, oldSite.clean(t))
	wantFiles(t, outside, files{"target": "outside"})
}

func TestFilesAndFoldersCanTradePlaces(t *testing.T) {
	dir := t.TempDir()
	for _, site := range []files{{"a": "file", "b/c/d": "deep"}, {"a/b": "deep", "b": "file"}, {"A/b": "case", "B": "case"}} {
		site.build(t, dir)
		wantFiles(t, dir, site.clean(t))
	}
}

func TestForeignFolderIsRefusedUntouched(t *testing.T) {
	for want, content := range map[string]files{
		`holds "index.html"`:    {"index.html": "mine", "CNAME": "x"},
		`holds ".env"`:          {".env": "secret"},
		"is damaged":            {manifestName: `{"formatVersion": 1, "files": [`, "index.html": "x"},
		"cannot be told":        {manifestName: `{}`},
		"from a newer deltadoc": {manifestName: `{"formatVersion": 2, "files": {}}`},
		"json is not a regular": {manifestName: "-> elsewhere"},
		"lock is not a regular": {lockName: "-> elsewhere"},
	} {
		dir := t.TempDir()
		content.put(t, dir)
		_, err := newSite.tryBuild(dir)
		wantError(t, err, want)
		wantFiles(t, dir, content)
	}
}

func TestUsersFileIsNeverOverwritten(t *testing.T) {
	outside := t.TempDir()
	for _, own := range []files{
		{"a/new.html": "mine"}, {"new": "mine"}, {"a/new.html/inside": "mine"}, {"new": "-> " + outside}, {"a": "-> " + outside},
	} {
		dir := t.TempDir()
		oldSite.build(t, dir)
		own.put(t, dir)
		before := snapshot(t, dir)
		_, err := newSite.tryBuild(dir)
		wantError(t, err, "deltadoc did not write it")
		wantFiles(t, dir, before)
		wantFiles(t, outside, files{})
	}
}

func TestManifestCannotReachBeyondTheSite(t *testing.T) {
	top := t.TempDir()
	own := files{
		"outside/victim": "kept", "site/CNAME": "kept", "site/.git/HEAD": "kept", "site/folder/mine": "kept",
		"site/link": "-> ../outside", "site/inner": "-> folder",
	}
	own.put(t, top)
	listed := fmt.Sprintf(`{"formatVersion": 1, "files": ["../outside/victim", %q, "link/victim", "link", "inner/mine",
		"CNAME", "cname", ".git/HEAD", "folder", "folder/../CNAME", "", "."]}`, filepath.Join(top, "outside/victim"))
	files{"site/" + manifestName: listed, "site/" + stagingName: "-> ../outside"}.put(t, top)
	newSite.build(t, filepath.Join(top, "site"))
	for path, content := range newSite.clean(t) {
		own["site/"+path] = content
	}
	wantFiles(t, top, own)
}

func TestSinksRefuseWhatAHostCannotServe(t *testing.T) {
	folder, err := Open(t.TempDir())
	must.OK(t, err)
	defer folder.Close()
	for _, sink := range []Sink{folder, &Memory{}} {
		must.OK(t, sink.Write("kite.html", []byte("one")))
		must.OK(t, sink.Write("kite.html", []byte("one")))
		for path, want := range map[string]string{
			"kite.html": "two different files", "Kite.html": "differ only in case", "_inputs.html": "hosts drop",
			"a/.hidden": "hosts drop", "a/_private/x": "hosts drop", "../x": "not a portable", "/x": "not a portable",
			`a\b`: "not a portable", "": "not a portable", manifestName: "reserved", stagingName + "/x": "reserved",
		} {
			wantError(t, sink.Write(path, []byte("two")), want)
		}
	}
	if _, err := folder.Commit(); err == nil {
		t.Error("a site that lacks a file was committed")
	}
}

func TestFailedFirstBuildLeavesNoFolder(t *testing.T) {
	top := t.TempDir()
	f, err := Open(filepath.Join(top, "public"))
	must.OK(t, err)
	must.OK(t, f.Write("a/b.html", nil))
	must.OK(t, f.Close())
	wantFiles(t, top, files{})
}

func TestStatsNameTheLargestPartsAndTheLimit(t *testing.T) {
	stats := files{
		"index.html": "12345", "packs/1.js": string(make([]byte, 1_500_000)),
		"packages/toy/releases/1/index.html": string(make([]byte, 2000)), "packages/toy/releases/2/index.html": string(make([]byte, 500)),
	}.build(t, t.TempDir())
	want := "1.5 MB in 5 files (5 written, 0 unchanged, 0 deleted)\n    1.5 MB  packs/\n    2.5 kB  packages/toy/releases/\n       5 B  ./"
	if stats.String() != want {
		t.Errorf("got\n%s\nwant\n%s", stats, want)
	}
	must.OK(t, stats.Check(1_502_505))
	wantError(t, stats.Check(1_000_000), "1.5 MB, which is 502.5 kB over the limit of 1.0 MB")
}

func BenchmarkFolder(b *testing.B) {
	build := func(dir string) {
		f, err := Open(dir)
		must.OK(b, err)
		page := make([]byte, 5000)
		must.OK(b, parallel.For(20_000, func(i int) error { return f.Write(fmt.Sprintf("packages/toy/%d/%d.html", i%4, i), page) }))
		_, err = f.Commit()
		must.OK(b, err)
	}
	b.Run("first", func(b *testing.B) {
		for b.Loop() {
			build(b.TempDir())
		}
	})
	b.Run("unchanged", func(b *testing.B) {
		dir := b.TempDir()
		build(dir)
		for b.Loop() {
			build(dir)
		}
	})
}
