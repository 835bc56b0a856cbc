// Package archivetest makes archives and folders for tests, and prints releases for them to compare.
package archivetest

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"deltadoc/internal/model"
	"deltadoc/internal/must"
)

// An entry is written "PATH=CONTENT" for a file, "PATH*=CONTENT" for an executable one, "PATH -> TARGET"
// for a symbolic link, "PATH => TARGET" for a hard link, and "PATH/" for a folder.
type entry struct {
	name, content string
	kind          byte
	mode          fs.FileMode
}

func parse(text string) entry {
	if name, target, ok := strings.Cut(text, " -> "); ok {
		return entry{name, target, tar.TypeSymlink, fs.ModeSymlink | 0o777}
	}
	if name, target, ok := strings.Cut(text, " => "); ok {
		return entry{name, target, tar.TypeLink, 0o644}
	}
	name, content, isFile := strings.Cut(text, "=")
	if !isFile {
		return entry{name, "", tar.TypeDir, fs.ModeDir | 0o755}
	}
	if name, ok := strings.CutSuffix(name, "*"); ok {
		return entry{name, content, tar.TypeReg, 0o755}
	}
	return entry{name, content, tar.TypeReg, 0o644}
}

// Tar returns a tar archive that starts, as those from git do, with a global header.
func Tar(t testing.TB, entries ...string) []byte {
	var out bytes.Buffer
	w := tar.NewWriter(&out)
	must.OK(t, w.WriteHeader(&tar.Header{Typeflag: tar.TypeXGlobalHeader, Name: "pax_global_header", PAXRecords: map[string]string{"comment": "x"}}))
	for _, text := range entries {
		e := parse(text)
		header := &tar.Header{Name: e.name, Typeflag: e.kind, Mode: int64(e.mode.Perm()), Size: int64(len(e.content))}
		if e.kind != tar.TypeReg {
			header.Linkname, header.Size, e.content = e.content, 0, ""
		}
		must.OK(t, w.WriteHeader(header))
		_, err := w.Write([]byte(e.content))
		must.OK(t, err)
	}
	must.OK(t, w.Close())
	return out.Bytes()
}

// Gzip compresses data.
func Gzip(t testing.TB, data []byte) []byte {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, err := w.Write(data)
	must.OK(t, err)
	must.OK(t, w.Close())
	return out.Bytes()
}

// Zip returns a zip archive.
func Zip(t testing.TB, entries ...string) []byte {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for _, text := range entries {
		e := parse(text)
		header := &zip.FileHeader{Name: e.name, Method: zip.Deflate}
		header.SetMode(e.mode)
		file, err := w.CreateHeader(header)
		must.OK(t, err)
		_, err = file.Write([]byte(e.content))
		must.OK(t, err)
	}
	must.OK(t, w.Close())
	return out.Bytes()
}

// Write puts files and symbolic links into dir, and returns dir.
func Write(t testing.TB, dir string, entries ...string) string {
	t.Helper()
	for _, text := range entries {
		e := parse(text)
		path := filepath.Join(dir, e.name)
		must.OK(t, os.MkdirAll(filepath.Dir(path), 0o777))
		if e.kind == tar.TypeSymlink {
			must.OK(t, os.Symlink(e.content, path))
		} else {
			must.OK(t, os.WriteFile(path, []byte(e.content), e.mode))
		}
	}
	return dir
}

// Git runs git in dir, with no user's settings and at a fixed time, and returns what it prints.
func Git(t testing.TB, dir string, args ...string) string {
	t.Helper()
	cmd := exec.Command("git", append([]string{"-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "init.defaultBranch=main"}, args...)...)
	cmd.Dir = dir
	cmd.Env = append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_COMMITTER_DATE=2031-04-01T12:00:00+02:00")
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("git %v: %v\n%s", args, err, out)
	}
	return strings.TrimSpace(string(out))
}

// Release commits the entries to the repository in dir, which it makes if need be, and tags the commit.
func Release(t testing.TB, dir, tag string, entries ...string) {
	t.Helper()
	Git(t, Write(t, dir, entries...), "init")
	Git(t, dir, "add", "--all")
	Git(t, dir, "commit", "--allow-empty", "--message", tag)
	Git(t, dir, "tag", "--annotate", "--message", tag, tag)
}

// Files returns a release's files as entries, joined by commas.
func Files(t testing.TB, rel *model.Release) string {
	t.Helper()
	separators := map[model.Mode]string{model.Regular: "=", model.Executable: "*=", model.Symlink: " -> "}
	var entries []string
	for _, file := range rel.Files {
		data, err := file.Bytes()
		must.OK(t, err)
		entries = append(entries, file.Path+separators[file.Mode]+string(data))
	}
	return strings.Join(entries, ", ")
}

// WantError fails the test unless err says all of the parts.
func WantError(t testing.TB, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got the error %v, want one that says %q", err, part)
		}
	}
}
