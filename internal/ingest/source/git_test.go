package source

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	at "deltadoc/internal/ingest/archive/archivetest"
	"deltadoc/internal/model"
	"deltadoc/internal/must"
)

func TestParseGitSpec(t *testing.T) {
	dir := at.Write(t, t.TempDir(), "git/a=", "node/@toy/kite/a=")
	for address, want := range map[string]string{
		".@v1":                          ". | v1 | ",
		".@@toy/kite@1.0:packages/@a/":  ". | @toy/kite@1.0 | packages/@a",
		".@HEAD@{1}:./sdk":              ". | HEAD@{1} | sdk",
		".@v1:packages/@a":              ". | v1 | packages/@a",
		"node/@toy/kite@v1":             "node/@toy/kite | v1 | ",
		"./git@v1:sdk":                  "git | v1 | sdk",
		"git@git.example:toy/kite@v1:a": "git.example:toy/kite | v1 | a",
		"https://me:p@ss@git.example:8443/kite.git@>=1 <2:a": "https://git.example:8443/kite.git | >=1 <2 | a",
		"//git.example/kite@main":                            "git://git.example/kite | main | ",
		"file:///srv/kite.git@v1":                            "kite.git | v1 | ",
	} {
		spec, err := parseGitSpec(address, dir)
		must.OK(t, err)
		same(t, spec.shown+" | "+spec.ref+" | "+spec.subdir, want)
	}
	for _, address := range []string{".", ".@", "@v1", ".@--output=x", "https://me:hunter2@git.example/kite", "https://me:hunter2/x@git.example/kite@v1"} {
		fails(t, newOpener(t, Options{}), "git:"+address, dir, "git source")
	}
}

func TestGitGivesBlobsAsCommitted(t *testing.T) {
	dir := t.TempDir()
	at.Release(t, dir, "v1.0.0", "sdk/größe.py=a\n", "sdk/a#b?.py=$Format:%H$", "sdk/run.sh*=x", "sdk/latest -> build/a", `sdk/package.json={"name":"kite","version":"0.0.1"}`)
	at.Release(t, dir, "v1.1.0", ".gitattributes=* eol=crlf export-subst\nrun.sh export-ignore")
	o := newOpener(t, Options{})
	old, new := open(t, o, "git:.@v1.0.0:sdk", dir), open(t, o, "git:.@v1.1.0:sdk", dir)
	same(t, at.Files(t, new.Release), `a#b?.py=$Format:%H$, größe.py=a`+"\n"+`, latest -> build/a, package.json={"name":"kite","version":"0.0.1"}, run.sh*=x`)
	same(t, new.ReleaseInfo, model.ReleaseInfo{
		Name: "kite", Version: "1.1.0", Commit: at.Git(t, dir, "rev-parse", "HEAD"), Source: "git:.@v1.1.0:sdk",
		Container: model.GitTree, Date: "2031-04-01T10:00:00Z",
	})
	same(t, old.File("run.sh").Blob, new.File("run.sh").Blob)
	same(t, open(t, o, "git:.@main~1:sdk", dir).Version, "0.0.1")
	fails(t, o, "git:"+dir+"@v9", "", "@v9: the repository has no such tag")
	fails(t, o, "git:.@v1.0.0:gone", dir, "git:.@v1.0.0:gone", "does not exist in this revision")
	fails(t, o, "git:"+t.TempDir()+"@v1", "", "not a git repository")
}

func TestAGitTreeIsHeldToTheLimits(t *testing.T) {
	dir, o := t.TempDir(), NewOpener(Options{Limits: model.Limits{Entries: 2, FileBytes: 9, UnpackedBytes: 99}})
	at.Release(t, dir, "v1", "a/b/c=1", "large=0123456789")
	fails(t, o, "git:.@v1", dir, "limits.entries")
	fails(t, o, "git:.@v1:large", dir, "limits.fileBytes")
}

func TestASubmoduleNamesItsCommit(t *testing.T) {
	dir, commit := t.TempDir(), strings.Repeat("1", 40)
	at.Release(t, dir, "v1")
	at.Git(t, dir, "update-index", "--add", "--cacheinfo", "160000,"+commit+",vendor")
	at.Git(t, dir, "commit", "--message", "Add")
	same(t, at.Files(t, open(t, newOpener(t, Options{}), "git:.@HEAD", dir).Release), "vendor=Subproject commit "+commit+"\n")
}

func TestTagPatterns(t *testing.T) {
	dir := t.TempDir()
	for _, tag := range []string{"v1.0.0", "v1.1.0", "v2.0.0-rc.1", "sdk/v3.0.0", "nightly", "build-5"} {
		at.Release(t, dir, tag)
	}
	at.Git(t, dir, "tag", "v1", "v1.1.0")
	at.Git(t, dir, "tag", "v1.1", "v1.1.0")
	o := newOpener(t, Options{})
	same(t, labels(t, o, "git:.@*", dir, false), "git:.@v1.0.0 git:.@v1.1.0")
	same(t, labels(t, o, "git:.@v* !=1.0.0", dir, true), "git:.@v1.1.0 git:.@v2.0.0-rc.1")
	same(t, labels(t, o, "git:.@<1.1", dir, false), "git:.@v1.0.0")
	same(t, labels(t, o, "git:.@sdk/*", dir, false), "git:.@sdk/v3.0.0")
	same(t, labels(t, o, "git:.@build-*", dir, false), "git:.@build-5")
	fails(t, o, "git:.@v2*", dir, "pre-releases aside")
	_, err := o.Resolve(t.Context(), "git:.@v*", dir, false, "git:.@v0.9.0", "git:.@v0.8.0:other", "npm:kite@0.7.0")
	at.WantError(t, err, ": git:.@v0.9.0 was on the site")
}

func TestRemoteRepository(t *testing.T) {
	dir, cache := filepath.Join(t.TempDir(), "kite"), t.TempDir()
	at.Release(t, dir, "v1.0.0", "a=1")
	first := at.Git(t, dir, "rev-parse", "HEAD")
	at.Release(t, dir, "v1.1.0", "a=2")
	remote := "git:file://" + filepath.ToSlash(dir) + "@"
	o, offline := newOpener(t, Options{CacheDir: cache}), newOpener(t, Options{CacheDir: cache, Offline: true})
	versions, err := o.Versions(t.Context(), remote+"*", "")
	must.OK(t, err)
	same(t, strings.Join(versions, " "), "1.0.0 1.1.0")
	fails(t, offline, remote+"v1.0.0", "", "git:kite@v1.0.0", "--offline")
	for ref, want := range map[string]string{"HEAD": "a=2", "main": "a=2", "v1.0.0": "a=1", first: "a=1", first[:8]: "a=1", "main~1": "a=1"} {
		fresh := t.TempDir()
		same(t, at.Files(t, open(t, newOpener(t, Options{CacheDir: fresh}), remote+ref, "").Release), want)
		same(t, at.Files(t, open(t, newOpener(t, Options{CacheDir: fresh, Offline: true}), remote+ref, "").Release), want)
	}
	same(t, labels(t, o, remote+"v*", "", false), "git:kite@v1.0.0 git:kite@v1.1.0")
	fails(t, o, remote+"v9", "", "no such tag")

	at.Release(t, dir, "v1.2.0", "a=3")
	at.Git(t, dir, "tag", "--delete", "v1.0.0")
	same(t, labels(t, offline, remote+"v*", "", false), "git:kite@v1.0.0 git:kite@v1.1.0")
	same(t, labels(t, o, remote+"v*", "", false), "git:kite@v1.0.0! git:kite@v1.1.0 git:kite@v1.2.0")
	same(t, at.Files(t, open(t, o, remote+"v1.0.0", "").Release), "a=1")

	packs, err := filepath.Glob(filepath.Join(cache, "sources/git/*/objects/pack/*.pack"))
	must.OK(t, err)
	must.OK(t, os.Remove(packs[0]))
	same(t, at.Files(t, open(t, o, remote+"v1.1.0", "").Release), "a=2")
	fails(t, o, "git:file://"+filepath.ToSlash(dir)+"-gone@v1", "", "git:kite-gone@v1")
}
