// Package sitetest checks built sites in tests: [Crawl] follows every link, and a [Browser] uses the pages in Chromium.
package sitetest

import (
	"compress/gzip"
	"io/fs"
	"mime"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"deltadoc/internal/site/output"
)

// subPath is where Serve puts a site, so that a link from the host's root breaks.
const subPath = "/toys/docs/"

// Build returns a temporary folder that holds what write has written.
func Build(t testing.TB, write func(output.Sink) error) string {
	t.Helper()
	dir := t.TempDir()
	folder, err := output.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = folder.Close() }()
	if err := write(folder); err != nil {
		t.Fatal(err)
	}
	if _, err := folder.Commit(); err != nil {
		t.Fatal(err)
	}
	return dir
}

// FileURL returns the file:// address of the site in dir, with a final slash.
func FileURL(t testing.TB, dir string) string {
	t.Helper()
	abs, err := filepath.Abs(dir)
	if err != nil {
		t.Fatal(err)
	}
	return (&url.URL{Scheme: "file", Path: path.Join("/", filepath.ToSlash(abs)) + "/"}).String()
}

// Serve serves dir on loopback under a sub-path until the test ends, and returns its address with a final slash. Like
// GitHub Pages, it compresses what it sends and lets the browser keep it.
func Serve(t testing.TB, dir string) string {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name, inside := strings.CutPrefix(r.URL.Path, subPath)
		if name == "" || strings.HasSuffix(name, "/") {
			name += "index.html"
		}
		data, err := fs.ReadFile(os.DirFS(dir), name)
		if !inside || err != nil {
			http.NotFound(w, r)
			return
		}
		w.Header().Set("Content-Type", mime.TypeByExtension(path.Ext(name)))
		w.Header().Set("Content-Encoding", "gzip")
		w.Header().Set("Cache-Control", "max-age=600")
		// A browser hangs up on what it no longer needs.
		zipped := gzip.NewWriter(w)
		_, _ = zipped.Write(data)
		_ = zipped.Close()
	}))
	t.Cleanup(server.Close)
	return server.URL + subPath
}

// EachHost runs a subtest with the site in dir opened from file://, and one with it served under a sub-path.
func EachHost(t *testing.T, dir string, test func(t *testing.T, root string)) {
	t.Run("file", func(t *testing.T) { test(t, FileURL(t, dir)) })
	t.Run("server", func(t *testing.T) { test(t, Serve(t, dir)) })
}
