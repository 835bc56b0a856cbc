package source

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	at "deltadoc/internal/ingest/archive/archivetest"

	"deltadoc/internal/must"
)

func TestNameVersion(t *testing.T) {
	for path, want := range map[string]string{
		"pulumi_kite-1.12.0-py3-none-any.whl": "1.12.0",
		"pulumi-s3-4.20.0-alpha.1.tgz":        "4.20.0-alpha.1",
		"kite-1.0rc1.tar.gz":                  "1.0rc1",
		"4.20.json":                           "4.20",
		"api.v1.2.yaml":                       "1.2",
		"kite-2.json":                         "2",
		"v4.16.0/schema.json":                 "4.16.0",
		"2031-04-01-preview/kites.json":       "2031-04-01-preview",
		"v1beta1/kite.yaml":                   "v1beta1",
		"001/schema.json":                     "",
		"oauth2.json":                         "",
	} {
		if got := nameVersion(filepath.FromSlash(path), false); got != want {
			t.Errorf("%s: got %q, want %q", path, got, want)
		}
	}
}

func TestPathsAndGlobs(t *testing.T) {
	dir := at.Write(t, t.TempDir()+"/[x]", "dist/b.json=1", "dist/a.json=1", "dist/.DS_Store=", "dist/[c].json=1")
	o := newOpener(t, Options{})
	same(t, labels(t, o, "dist/*", dir, false), "dist/[c].json dist/a.json dist/b.json")
	same(t, labels(t, o, "./dist/[c].json", dir, false), "dist/[c].json")
	same(t, labels(t, o, filepath.Join(dir, "dist/a.json"), "", false), "a.json")
	fails(t, o, "dist/*.whl", dir, "dist/*.whl: the pattern matches no file")
	fails(t, o, filepath.Join(t.TempDir(), "gone.whl"), "", "gone.whl: no such file")
	fails(t, o, "https://me:hunter2@files.example/kite.whl", dir, "no source")
}

func TestFoldersLeaveOutWhatGitIgnores(t *testing.T) {
	dir := t.TempDir()
	at.Release(t, dir, "v1", "sdk/tracked.log=1")
	at.Write(t, dir, ".gitignore=.env\n*.log\nbuild/\n/a.js\n", "sdk/.env=secret", "sdk/new/.env=secret", "sdk/new/a.py=1", "sdk/build/x=1",
		"build/a.js=1", "build/.env=secret", "build/.gitignore=b.js", "build/b.js=1")
	at.Release(t, filepath.Join(dir, "sdk/nested"), "v1", ".gitignore=key", "key=secret")
	must.OK(t, os.Symlink("sdk", filepath.Join(dir, "link")))
	o := newOpener(t, Options{})
	for _, spec := range []string{"sdk", "link"} {
		same(t, at.Files(t, open(t, o, spec, dir).Release), "nested/.gitignore=key, new/a.py=1, tracked.log=1")
	}
	ignored := open(t, o, "build", dir)
	same(t, at.Files(t, ignored.Release), ".gitignore=b.js, a.js=1")
	same(t, len(ignored.Warnings), 1)
	fails(t, o, "env", at.Write(t, dir, "env/.gitignore=*", "env/a.py=1"), "env: git ignores every file")
}

func TestAFoldersGitConfigRunsNothing(t *testing.T) {
	dir, mark := t.TempDir(), filepath.Join(t.TempDir(), "ran")
	at.Release(t, dir, "v1", ".gitattributes=* filter=x", "hook*=#!/bin/sh\ntouch "+mark, "sub/a=1")
	for _, key := range []string{"core.fsmonitor", "filter.x.clean", "filter.x.smudge", "core.pager"} {
		at.Git(t, dir, "config", key, filepath.Join(dir, "hook"))
	}
	for _, spec := range []string{".", "sub", "git:.@v1"} {
		open(t, newOpener(t, Options{}), spec, dir)
	}
	if _, err := os.Stat(mark); err == nil {
		t.Error("the folder's program ran")
	}
}

func TestAFoldersGitConfigCannotTurnOffItsIgnoreFiles(t *testing.T) {
	dir := t.TempDir()
	at.Release(t, dir, "v1", ".gitignore=.env", ".env=secret")
	at.Git(t, dir, "config", "core.worktree", t.TempDir())
	same(t, at.Files(t, open(t, newOpener(t, Options{}), ".", dir).Release), ".gitignore=.env")
}

func TestAWorkTreeIsNotReadWithoutGit(t *testing.T) {
	dir := t.TempDir()
	at.Release(t, dir, "v1", ".gitignore=.env", ".env=secret")
	t.Setenv("PATH", "")
	fails(t, newOpener(t, Options{}), ".", dir, "which files git ignores", "not on PATH")
}

func TestWhatASingleFileMayRead(t *testing.T) {
	outer := at.Write(t, t.TempDir(), "far.yaml=far", "plain/api.yaml=1", "plain/out -> ../far.yaml")
	at.Release(t, filepath.Join(outer, "repo"), "v1", "spec/api.yaml=1", "near.yaml=near")
	for _, c := range []struct{ spec, root, path, readable, hidden string }{
		{"plain/api.yaml", "", "api.yaml", "api.yaml", "out"},
		{"repo/spec/api.yaml", "", "spec/api.yaml", "near.yaml", ".git/config"},
		{"repo/spec/api.yaml", outer, "repo/spec/api.yaml", "far.yaml", "repo/.git/config"},
		{"git:repo@v1:spec/api.yaml", "", "spec/api.yaml", "near.yaml", "../far.yaml"},
	} {
		opened := open(t, newOpener(t, Options{RefRoot: c.root}), c.spec, outer)
		same(t, opened.AroundPath, c.path)
		_, err := fs.Stat(opened.Around, c.readable)
		must.OK(t, err)
		if _, err := fs.ReadFile(opened.Around, c.hidden); err == nil {
			t.Errorf("%s can read %s", c.spec, c.hidden)
		}
	}
}

func TestContentKeys(t *testing.T) {
	dir, o := t.TempDir(), newOpener(t, Options{})
	for spec, c := range map[string]struct{ before, after string }{
		"sdk":       {"sdk/a=1", "sdk/a=2"},
		"api.json":  {`api.json={"$ref": "#/a"}`, `api.json={"$ref": "#/b"}`},
		"kite.whl":  {"kite.whl=" + string(at.Zip(t, "a=1")), "kite.whl=" + string(at.Zip(t, "a=2"))},
		"refs.yaml": {"refs.yaml=$ref: part.yaml", "part.yaml=changed"},
	} {
		var keys [3]string
		for i, entry := range []string{c.before, c.before, c.after} {
			var err error
			_, keys[i], err = tryOpen(t, o, spec, at.Write(t, dir, entry))
			must.OK(t, err)
		}
		if keys[1] == keys[2] || keys[0] != keys[1] && spec != "refs.yaml" {
			t.Errorf("%s: got the keys %q", spec, keys)
		}
	}
}

func TestAURLIsNeverTakenForAPath(t *testing.T) {
	for _, scheme := range []string{"https", "HTTPS", "ssh", "git+https"} {
		fails(t, newOpener(t, Options{}), scheme+"://me:hunter2@git.example/kite", t.TempDir(), "a web address is no source")
	}
}
