package main

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"deltadoc/internal/must"
	"deltadoc/internal/report"
	"deltadoc/internal/site/route"
	"deltadoc/internal/site/sitetest"
)

// project makes a folder with a config and a schema per version, each with one more field, and enters it.
func project(t *testing.T, settings string, versions ...string) {
	t.Chdir(t.TempDir())
	write(t, "deltadoc.yaml", "title: Toys\npackages:\n  - name: toy\n    releases: [schemas/*.json]\n"+settings)
	for i, version := range versions {
		addRelease(t, version, i+1)
	}
}

func addRelease(t *testing.T, version string, fields int) {
	var members []string
	for i := range fields {
		members = append(members, fmt.Sprintf(`"f%d": {"type": "string"}`, i))
	}
	write(t, "schemas/"+version+".json", `{"name": "toy", "resources": {"toy:sky:Kite": {"inputProperties": {`+strings.Join(members, ",\n")+"}}}}\n")
}

// equalsCleanBuild checks public against a build that has no cache, no earlier site and one processor.
func equalsCleanBuild(t *testing.T) {
	t.Helper()
	t.Run("clean", func(t *testing.T) {
		t.Setenv("DELTADOC_CACHE", t.TempDir())
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
		clean := t.TempDir()
		succeed(t, "build", "-o", clean)
		if diff := cmp.Diff(snapshot(t, clean), snapshot(t, "public")); diff != "" {
			t.Errorf("the site differs from a clean build:\n%.2000s", diff)
		}
	})
}

func TestTheCacheNeverChangesAResult(t *testing.T) {
	cache := t.TempDir()
	t.Setenv("DELTADOC_CACHE", cache)
	project(t, "", "1.0.0", "1.1.0", "1.2.0")
	succeed(t, "build")
	spoil := func(change func(data []byte) []byte) func() {
		return func() {
			entries, _ := filepath.Glob(cache + "/results/*")
			if len(entries) == 0 {
				t.Fatal("nothing was cached")
			}
			for _, entry := range entries {
				data, err := os.ReadFile(entry)
				must.OK(t, err)
				write(t, entry, string(change(data)))
			}
		}
	}
	for _, step := range []func(){
		func() { addRelease(t, "1.3.0", 5) },
		func() { addRelease(t, "1.1.1", 7) },
		func() { addRelease(t, "1.1.0", 9) },
		func() { must.OK(t, os.Remove("schemas/1.0.0.json")) },
		func() {
			write(t, "deltadoc.yaml", "title: Other\npackages: [{name: toy, releases: [schemas/*.json]}]\n")
		},
		spoil(func(data []byte) []byte { data[len(data)/2] ^= 1; return data }),
		spoil(func(data []byte) []byte { return data[:len(data)/2] }),
	} {
		step()
		succeed(t, "build")
		equalsCleanBuild(t)
	}
}

func TestWhichReleasesAreCompared(t *testing.T) {
	project(t, "    compare: [[1.0.0, 2.1.0], [2.0.0, 2.1.0]]\n", "1.0.0", "2.0.0-rc.2", "2.0.0-rc.10", "2.0.0", "2.1.0")
	succeed(t, "build")
	want := map[string]string{
		route.Release("toy", "2.0.0-rc.2"):        "1.0.0",
		route.Release("toy", "2.0.0-rc.10"):       "2.0.0-rc.2",
		route.Release("toy", "2.0.0"):             "1.0.0",
		route.Pair("toy", "2.0.0-rc.10", "2.0.0"): "2.0.0-rc.10",
		route.Release("toy", "2.1.0"):             "2.0.0",
		route.Pair("toy", "1.0.0", "2.1.0"):       "1.0.0",
	}
	got := map[string]string{}
	for path := range snapshot(t, "public") {
		if filepath.Base(path) == "report.json" {
			data, err := os.ReadFile("public" + path)
			must.OK(t, err)
			r, err := report.ReadJSON(data)
			must.OK(t, err)
			got[filepath.Dir(path[1:])+"/index.html"] = r.Old.Version
		}
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	sitetest.Crawl(t, "public")
}

func TestAFailedBuildLeavesTheSite(t *testing.T) {
	project(t, "", "1.0.0", "1.1.0")
	succeed(t, "build")
	before := snapshot(t, "public")
	addRelease(t, "1.1.0", 4)
	write(t, "schemas/1.2.0.json", `{"name": "toy", "resources": {`)
	if _, stderr, status := deltadoc(t, "build"); status != exitError || !strings.Contains(stderr, "1.2.0.json:1") {
		t.Errorf("exit %d: %s", status, stderr)
	}
	if diff := cmp.Diff(before, snapshot(t, "public")); diff != "" {
		t.Error(diff)
	}
}

func TestASiteOverItsLimit(t *testing.T) {
	for settings, want := range map[string]int{"sizeLimit: 1000\n": exitDone, "sizeLimit: 1000\nfailOverSizeLimit: true\n": exitError} {
		project(t, settings, "1.0.0")
		if _, stderr, status := deltadoc(t, "build"); status != want || !strings.Contains(stderr, "limit") || !strings.Contains(stderr, "assets") {
			t.Errorf("%q: exit %d: %s", settings, status, stderr)
		}
	}
}

func TestAConfigMayBeSavedAnyWay(t *testing.T) {
	project(t, "", "1.0.0", "1.1.0")
	succeed(t, "build")
	for _, config := range []string{
		"\ufefftitle: Toys\r\npackages:\r\n- name: toy\r\n  releases: schemas/*.json\r\n",
		`{"title": "Toys", "theme": null, "packages": [{"name": "toy", "releases": [{"source": "schemas/*.json"}]}]}`,
	} {
		write(t, "deltadoc.yaml", config)
		equalsCleanBuild(t)
	}
}

func TestOutputAndCacheAreNoPartOfARelease(t *testing.T) {
	for _, release := range []string{"{source: ., version: 2.0.0}", `"*.0"`} {
		t.Chdir(t.TempDir())
		t.Setenv("DELTADOC_CACHE", "cache-3.0")
		write(t, "1.0/a.txt", "a")
		write(t, "2.0/a.txt", "b")
		write(t, "deltadoc.yaml", "packages: [{name: toy, releases: [{source: '1.0', version: 0.1.0}, "+release+"]}]")
		succeed(t, "build", "-o", "site-4.0")
		first := snapshot(t, "site-4.0")
		succeed(t, "build", "-o", "site-4.0")
		if diff := cmp.Diff(first, snapshot(t, "site-4.0")); diff != "" {
			t.Errorf("%s: the second build differs:\n%.2000s", release, diff)
		}
		for path, data := range first {
			if strings.HasSuffix(path, ".json") && (strings.Contains(data, "cache-3") || strings.Contains(data, "site-4")) {
				t.Errorf("%s: %s names the cache or the output", release, path)
			}
		}
	}
}

func TestALinkDoesNotLeadOutOfATheme(t *testing.T) {
	project(t, "theme: theme\n", "1.0.0")
	write(t, "private/key.txt", "hunter2")
	must.OK(t, os.Mkdir("theme", 0o755))
	must.OK(t, os.Symlink("../private", "theme/assets"))
	if _, stderr, status := deltadoc(t, "build"); status != exitError || !strings.Contains(stderr, "assets") {
		t.Errorf("exit %d: %s", status, stderr)
	}
}

func TestErrorsOnTheOutputHoldNoAbsolutePath(t *testing.T) {
	project(t, "", "1.0.0")
	dir, err := os.Getwd()
	must.OK(t, err)
	for _, output := range []string{"schemas", "deltadoc.yaml", "deltadoc.yaml/a/b"} {
		_, stderr, status := deltadoc(t, "build", "-o", filepath.Join(dir, output))
		if name, _, _ := strings.Cut(output, "/"); status != exitError || strings.Contains(stderr, dir) || !strings.Contains(stderr, name) {
			t.Errorf("exit %d: %s", status, stderr)
		}
	}
}
