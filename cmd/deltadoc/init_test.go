package main

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"deltadoc/internal/corpus"
	"deltadoc/internal/ingest/archive/archivetest"
	"deltadoc/internal/must"
	"deltadoc/internal/site/sitetest"
)

func tagSchema(t *testing.T, tag, resource string) {
	archivetest.Release(t, ".", tag, `schema.json={"name": "toy", "resources": {"toy:sky:`+resource+`": {}}}`)
}

func TestANewTagAppearsAndEarlierLinksLast(t *testing.T) {
	t.Chdir(t.TempDir())
	archivetest.Write(t, ".", ".gitignore=public")
	tagSchema(t, "v1.0.0", "Kite")
	tagSchema(t, "v1.1.0", "Reel")
	succeed(t, "init")
	succeed(t, "build")
	before := snapshot(t, "public")
	tagSchema(t, "v2.0.0", "Peg")
	succeed(t, "build")
	after := snapshot(t, "public")
	for name := range before {
		if _, kept := after[name]; !kept && (strings.HasSuffix(name, ".html") || strings.HasSuffix(name, "report.json")) {
			t.Errorf("%s is gone", name)
		}
	}
	if !strings.Contains(after["/index.html"], "2.0.0") {
		t.Error("the home page lacks the new release")
	}
	sitetest.Crawl(t, "public")

	archivetest.Git(t, ".", "tag", "--delete", "v1.1.0")
	if _, stderr, status := deltadoc(t, "build"); status != exitError || !strings.Contains(stderr, "git:.@v1.1.0 was on the site") {
		t.Errorf("without a tag that was on the site: exit %d\n%s", status, stderr)
	}
}

func TestInitStartsALongHistoryAtItsRecentReleases(t *testing.T) {
	t.Chdir(t.TempDir())
	tagSchema(t, "v1.0.0", "Kite")
	for minor := 1; minor <= 21; minor++ {
		archivetest.Git(t, ".", "tag", fmt.Sprintf("v1.%d.0", minor))
	}
	succeed(t, "init", "git:.")
	if config := snapshot(t, ".")["deltadoc.yaml"]; !strings.Contains(config, `- "git:.@>=1.2.0"`) {
		t.Errorf("got the config\n%s", config)
	}
}

func TestInitOverwritesNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	archivetest.Write(t, ".", "content/index.md=Mine.", ".github/workflows/deltadoc.yml -> elsewhere")
	succeed(t, "init")
	first := snapshot(t, ".")
	if _, stderr, _ := deltadoc(t, "init", "dist/*.whl"); strings.Count(stderr, "Kept") != 3 || !maps.Equal(first, snapshot(t, ".")) {
		t.Errorf("the second run changed something:\n%s", stderr)
	}
	if len(first) != 3 || !strings.HasSuffix(first["content/index.md"], " Mine.") {
		t.Errorf("got %v", first)
	}
	succeed(t, "build")
}

func TestWorkflowsPassActionlint(t *testing.T) {
	if _, err := exec.LookPath("actionlint"); err != nil {
		corpus.Skip(t, "actionlint is not on PATH")
	}
	root, err := filepath.Abs("../..")
	must.OK(t, err)
	workflows, _ := filepath.Glob(filepath.Join(root, ".github/workflows/*"))
	guide, err := os.ReadFile(filepath.Join(root, "content/guides/gate.md"))
	must.OK(t, err)
	_, example, _ := strings.Cut(string(guide), "```yaml\n")
	example, _, _ = strings.Cut(example, "```")
	workflows = append(workflows, filepath.Join(archivetest.Write(t, t.TempDir(), "guide.yml="+example), "guide.yml"))
	for _, args := range [][]string{{"init"}, {"init", "--action", "example/deltadoc@v1"}} {
		dir := t.TempDir()
		t.Chdir(dir)
		succeed(t, args...)
		workflows = append(workflows, filepath.Join(dir, ".github/workflows/deltadoc.yml"))
	}
	if out, err := exec.Command("actionlint", workflows...).CombinedOutput(); err != nil {
		t.Errorf("actionlint: %v\n%s", err, out)
	}
}
