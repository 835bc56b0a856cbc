package main

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"

	"deltadoc/internal/must"
)

var update = flag.Bool("update", false, "rewrite the expected output in testdata")

// TestMain keeps the tests out of the user's cache.
func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "deltadoc")
	if err != nil || os.Setenv("DELTADOC_CACHE", dir) != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	m.Run()
}

func deltadoc(t *testing.T, args ...string) (stdout, stderr string, status int) {
	t.Helper()
	var out, errs bytes.Buffer
	status = run(t.Context(), args, &out, &errs)
	return out.String(), errs.String(), status
}

// succeed runs a command that must exit with 0, and returns its output.
func succeed(t *testing.T, args ...string) string {
	t.Helper()
	stdout, stderr, status := deltadoc(t, args...)
	if status != exitDone {
		t.Fatalf("deltadoc %s: exit %d\n%s", strings.Join(args, " "), status, stderr)
	}
	return stdout
}

func write(t *testing.T, path, content string) {
	t.Helper()
	must.OK(t, os.MkdirAll(filepath.Dir(path), 0o755))
	must.OK(t, os.WriteFile(path, []byte(content), 0o644))
}

// TestTranscripts runs each txtar file in a folder of its files. A section named "$ ARGS" is a command with
// its output, errors and exit status. One named "! ARGS" leaves out the output.
func TestTranscripts(t *testing.T) {
	paths, err := filepath.Glob("testdata/*.txtar")
	if err != nil || len(paths) == 0 {
		t.Fatal("no transcripts found", err)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			path, err := filepath.Abs(path)
			must.OK(t, err)
			transcript, err := txtar.ParseFile(path)
			must.OK(t, err)
			t.Chdir(t.TempDir())
			for i, section := range transcript.Files {
				args := strings.Fields(section.Name)
				if args[0] != "$" && args[0] != "!" {
					write(t, section.Name, string(section.Data))
					continue
				}
				stdout, stderr, status := deltadoc(t, args[1:]...)
				if args[0] == "!" {
					stdout = ""
				}
				got := fmt.Sprintf("%s%sexit %d\n", stdout, stderr, status)
				if diff := cmp.Diff(string(section.Data), got); diff != "" && !*update {
					t.Errorf("%s (-want +got):\n%s", section.Name, diff)
				}
				transcript.Files[i].Data = []byte(got)
			}
			if *update {
				write(t, path, string(txtar.Format(transcript)))
			}
		})
	}
}
