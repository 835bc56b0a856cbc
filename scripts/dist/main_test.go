package main

import (
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"deltadoc/internal/ingest/archive"
	at "deltadoc/internal/ingest/archive/archivetest"
	"deltadoc/internal/model"
	"deltadoc/internal/must"
)

func unpack(t *testing.T, data []byte) *model.Release {
	file := io.NewSectionReader(strings.NewReader(string(data)), 0, int64(len(data)))
	contents, err := archive.NewReader(model.DefaultLimits()).File(t.Context(), file, "dist", "dist")
	must.OK(t, err)
	return contents.Release
}

func TestTheArchiveHoldsAWorkingProgram(t *testing.T) {
	t.Chdir("../..")
	dir := t.TempDir()
	must.OK(t, distribute(dir, "1.2.3", []string{runtime.GOOS + "/" + runtime.GOARCH}))
	sums, err := os.ReadFile(filepath.Join(dir, "checksums.txt"))
	must.OK(t, err)
	sum, name, _ := strings.Cut(strings.TrimSpace(string(sums)), "  ")
	data, err := os.ReadFile(filepath.Join(dir, name))
	must.OK(t, err)
	if got := fmt.Sprintf("%x", sha256.Sum256(data)); got != sum {
		t.Errorf("%s has the hash %s, and is listed with %s", name, got, sum)
	}
	program := unpack(t, data).Files[2]
	binary, err := program.Bytes()
	must.OK(t, err)
	must.OK(t, os.WriteFile(filepath.Join(dir, program.Path), binary, 0o755))
	if out, err := exec.Command(filepath.Join(dir, program.Path), "version").Output(); string(out) != "deltadoc 1.2.3\n" {
		t.Errorf("got %q, %v", out, err)
	}
}

func TestBothFormatsKeepTheExecutableBit(t *testing.T) {
	for _, write := range []func([]entry) ([]byte, error){tarball, zipped} {
		data, err := write([]entry{{"a", 0o755, []byte("1")}, {"b", 0o644, []byte("2")}})
		must.OK(t, err)
		if got := at.Files(t, unpack(t, data)); got != "a*=1, b=2" {
			t.Errorf("got %s", got)
		}
	}
}
