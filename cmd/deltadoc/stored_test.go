package main

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"deltadoc/internal/must"
	"deltadoc/internal/report"
)

// TestWhatUsersStoredStillOpens uses the samples of each format version, as the release that wrote them left them.
func TestWhatUsersStoredStillOpens(t *testing.T) {
	versions, err := filepath.Glob("testdata/stored/*")
	if err != nil || len(versions) == 0 {
		t.Fatal("no samples found", err)
	}
	for _, version := range versions {
		t.Run(filepath.Base(version), func(t *testing.T) {
			dir := t.TempDir()
			must.OK(t, os.CopyFS(dir, os.DirFS(version)))
			t.Chdir(dir)
			succeed(t, "diff", "1.0.0.json", "next.json", "--fail-on", "breaking", "--accept", "accept.yaml")
			checkStoredReport(t)
			checkStoredSite(t)
		})
	}
}

func checkStoredReport(t *testing.T) {
	stored, err := os.ReadFile("report.json")
	must.OK(t, err)
	r, err := report.ReadJSON(stored)
	must.OK(t, err)
	var rewritten bytes.Buffer
	must.OK(t, report.WriteJSON(&rewritten, r))
	var want, got any
	must.OK(t, json.Unmarshal(stored, &want))
	must.OK(t, json.Unmarshal(rewritten.Bytes(), &got))
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("the report was not read whole:\n%s", diff)
	}
}

// checkStoredSite builds over the stored folder, and checks that every address that a user may link to is written anew.
func checkStoredSite(t *testing.T) {
	data, err := os.ReadFile("site/deltadoc-manifest.json")
	must.OK(t, err)
	var manifest struct{ Files []string }
	must.OK(t, json.Unmarshal(data, &manifest))
	succeed(t, "build", "-o", "site")
	for _, file := range manifest.Files {
		if _, err := os.Stat("site/" + file); err != nil && !strings.HasPrefix(file, "assets/") && !strings.HasSuffix(file, ".js") {
			t.Errorf("%s has moved", file)
		}
	}
}
