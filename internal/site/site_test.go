package site_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"deltadoc/internal/build/config"
	"deltadoc/internal/model"
	"deltadoc/internal/must"
	"deltadoc/internal/site/output"
	"deltadoc/internal/site/route"
	"deltadoc/internal/site/sitetest"
)

func inMemory(t testing.TB, c *config.Config) *output.Memory {
	t.Helper()
	site := new(output.Memory)
	must.OK(t, write(t, c, site))
	return site
}

func TestDemoHasNoBrokenLink(t *testing.T) { sitetest.Crawl(t, inFolder(t, load(t, demo))) }

func TestOutputDoesNotDependOnCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	one := inMemory(t, example(t))
	runtime.GOMAXPROCS(4)
	four := inMemory(t, example(t))
	for _, path := range append(one.Paths(), four.Paths()...) {
		if !bytes.Equal(one.File(path), four.File(path)) {
			t.Errorf("%s differs", path)
		}
	}
}

func TestNewReleaseLeavesOtherPagesAlone(t *testing.T) {
	c := example(t)
	after := inMemory(t, c)
	c.Packages[0].Releases, c.Packages[0].Compare = c.Packages[0].Releases[:3], nil
	before := inMemory(t, c)
	for path, same := range map[string]bool{
		page("kite", model.KindFunction, "kite:ground:getWind"): true,
		route.Release("kite", "1.1.0"):                          true,
		kite:                                                    false,
	} {
		if before.File(path) == nil || bytes.Equal(before.File(path), after.File(path)) != same {
			t.Errorf("%s: want it in both sites, and the same: %t", path, same)
		}
	}
}

// tangle returns a project of n resources and n types, in which every resource reaches every type.
func tangle(t testing.TB, n int) *config.Config {
	var resources, types []string
	for i := range n {
		refs := func(steps ...int) string {
			var fields []string
			for _, step := range steps {
				fields = append(fields, fmt.Sprintf(`"to%d": {"$ref": "#/types/toy:sky:T%d"}`, step, (i+step)%n))
			}
			return "{" + strings.Join(fields, ",") + "}"
		}
		resources = append(resources, fmt.Sprintf(`"toy:sky:R%d": {"inputProperties": %s}`, i, refs(0)))
		types = append(types, fmt.Sprintf(`"toy:sky:T%d": {"type": "object", "properties": %s}`, i, refs(1, 2, 3, 5, 8, 13)))
	}
	return project(t, map[string]string{
		"deltadoc.yaml": oneRelease("schema.json"),
		"schema.json":   fmt.Sprintf(`{"name": "toy", "resources": {%s}, "types": {%s}}`, strings.Join(resources, ","), strings.Join(types, ",")),
	})
}

func TestCyclicTypesCostTheirNumber(t *testing.T) {
	size := func(n int) (total int) {
		site := inMemory(t, tangle(t, n))
		for _, path := range site.Paths() {
			total += len(site.File(path))
		}
		return total
	}
	if small, large := size(100), size(1000); large > 11*small {
		t.Errorf("ten times the types take %d bytes against %d", large, small)
	}
}

func TestExpandAllEndsOnCyclicTypes(t *testing.T) {
	const types = 40
	b := sitetest.NewBrowser(t)
	openFamily(b, sitetest.FileURL(t, inFolder(t, tangle(t, types)))+page("toy", model.KindResource, "toy:sky:R0"))
	b.Click(".expand")
	b.Wait(fmt.Sprintf(`document.querySelectorAll("details[open] > .fields").length === %d`, types))
	if n := sitetest.Eval[int](b, `document.querySelectorAll("details[open]").length`); n != types {
		t.Errorf("%d types are open, want each of the %d once", n, types)
	}
}

// Some hosts refuse an upload that holds a link.
func TestLinkInTheInputIsNoLinkInTheSite(t *testing.T) {
	c := project(t, map[string]string{
		"deltadoc.yaml": "title: Toys\npackages:\n  - name: toy\n    releases: [1.0.0, 1.1.0]\n",
		"1.0.0/a.txt":   "a\n", "1.1.0/a.txt": "b\n",
	})
	must.OK(t, os.Symlink("build/missing", filepath.Join(c.Path("1.1.0"), "latest")))
	dir := inFolder(t, c)
	sitetest.Crawl(t, dir)

	b := sitetest.NewBrowser(t)
	b.Open(sitetest.FileURL(t, dir) + route.Latest("toy"))
	b.Wait(`location.pathname.endsWith("` + route.Release("toy", "1.1.0") + `")`)
}
