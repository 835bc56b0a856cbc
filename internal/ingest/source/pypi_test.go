package source

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/bmatcuk/doublestar/v4"

	at "deltadoc/internal/ingest/archive/archivetest"
	"deltadoc/internal/model"
	"deltadoc/internal/must"
)

// index is a Python package index on loopback. It needs a password, and its files are on another server.
type index struct {
	options Options

	mu    sync.Mutex
	files []map[string]any
	data  map[string][]byte
	// faults answer, one each, the next requests whose path has the key's prefix.
	faults map[string][]http.HandlerFunc
	store  string
}

func newIndex(t *testing.T) *index {
	x := &index{data: map[string][]byte{}, faults: map[string][]http.HandlerFunc{}}
	store := httptest.NewServer(x.faulty("/files/", func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "" {
			t.Error("the index's password went to another server")
		}
		_, _ = w.Write(x.data[filepath.Base(r.URL.Path)])
	}))
	server := httptest.NewServer(x.faulty("/simple/", func(w http.ResponseWriter, r *http.Request) {
		switch _, password, _ := r.BasicAuth(); {
		case password != "hunter2":
			w.WriteHeader(http.StatusUnauthorized)
		case r.URL.Path == "/provenance":
			fmt.Fprint(w, `{"attestation_bundles": [{"publisher": {"kind": "GitHub", "repository": "toy/kite"}}]}`)
		case r.URL.Path == "/simple/toy-kite/" && r.Header.Get("Accept") == simpleJSON:
			_ = json.NewEncoder(w).Encode(map[string]any{"files": x.files})
		default:
			http.NotFound(w, r)
		}
	}))
	t.Cleanup(store.Close)
	t.Cleanup(server.Close)
	x.store = store.URL
	x.options = Options{CacheDir: t.TempDir(), PyPIIndex: strings.Replace(server.URL, "://", "://me:hunter2@", 1) + "/simple"}
	return x
}

func (x *index) faulty(prefix string, serve http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		x.mu.Lock()
		handle := serve
		if faults := x.faults[prefix]; len(faults) > 0 {
			handle, x.faults[prefix] = faults[0], faults[1:]
		}
		x.mu.Unlock()
		handle(w, r)
	}
}

func (x *index) publish(t *testing.T, name string) map[string]any {
	x.data[name] = at.Zip(t, "kite.py="+name, "k.dist-info/METADATA=Version: "+fileVersion("toy-kite", name))
	file := map[string]any{
		"filename": name, "url": x.store + "/files/" + name + "?token=hunter2", "yanked": false, "provenance": nil,
		"hashes": map[string]string{"sha256": fmt.Sprintf("%x", sha256.Sum256(x.data[name]))}, "upload-time": "2031-04-01T10:00:00.123456Z",
	}
	x.files = append(x.files, file)
	return file
}

func (x *index) downloads(t *testing.T) []string {
	found, err := doublestar.FilepathGlob(filepath.Join(x.options.CacheDir, "sources/{downloads,staging}/*"))
	must.OK(t, err)
	return found
}

func wheel(v string) string { return "toy_kite-" + v + "-py3-none-any.whl" }

func status(code int, retryAfter string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Retry-After", retryAfter)
		w.WriteHeader(code)
	}
}

func cut(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Length", "1000")
	fmt.Fprint(w, `{"files"`)
}

func wrongBytes(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "something else") }

func always(fault http.HandlerFunc) []http.HandlerFunc {
	return slices.Repeat([]http.HandlerFunc{fault}, defaultRetry.attempts)
}

func TestPyPIReleases(t *testing.T) {
	x := newIndex(t)
	x.publish(t, wheel("1.10.0"))["yanked"] = "Broken."
	x.publish(t, "toy-kite-1.2.tar.gz")
	x.publish(t, wheel("1.2.0"))["provenance"] = "/provenance"
	x.publish(t, "toy_kite-1.2.0-cp312-cp312-win_amd64.whl")
	x.publish(t, wheel("2.0rc1"))["yanked"] = true
	x.publish(t, "toy_kite-3.0-py2.7.egg")
	o := newOpener(t, x.options)
	same(t, labels(t, o, "pypi:Toy.Kite", "", false), "pypi:Toy.Kite@1.10.0 pypi:Toy.Kite@1.2.0")
	same(t, labels(t, o, "pypi:toy-kite@>1.2", "", true), "pypi:toy-kite@1.10.0 pypi:toy-kite@2.0rc1")
	opened := open(t, o, "pypi:toy-kite@1.2", "")
	same(t, opened.ReleaseInfo, model.ReleaseInfo{
		Name: "toy-kite", Version: "1.2.0", SHA256: fmt.Sprintf("%x", sha256.Sum256(x.data[wheel("1.2.0")])), Source: "pypi:toy-kite@1.2.0",
		Container: model.Wheel, Date: "2031-04-01T10:00:00Z", Publisher: "GitHub toy/kite", Provenance: true, Registry: "pypi",
	})
	same(t, opened.Warnings[0].Message, "Of this release's 3 files, only "+wheel("1.2.0")+" was read. pip may install another.")
	same(t, open(t, o, "pypi:toy-kite@1.10.0", "").Yanked, "Broken.")
	same(t, open(t, o, "pypi:toy-kite@2.0rc1", "").Yanked, "No reason was given.")
	fails(t, o, "pypi:toy-kite@9", "", "pypi:toy-kite@9: the registry has no such release")
	fails(t, o, "pypi:reel@1", "", "pypi:reel@1: the registry has no such release")
	fails(t, o, "pypi:../admin@1", "", "no PyPI project")

	must.OK(t, filepath.WalkDir(x.options.CacheDir, func(path string, _ os.DirEntry, err error) error {
		if data, _ := os.ReadFile(path); strings.Contains(path+string(data), "hunter2") {
			t.Errorf("%s holds a credential", path)
		}
		return err
	}))
}

func TestPyPISurvivesPassingFaults(t *testing.T) {
	x := newIndex(t)
	x.publish(t, wheel("1.0"))
	stall := func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }
	x.faults["/simple/"] = []http.HandlerFunc{status(429, "1"), status(500, ""), cut}
	x.faults["/files/"] = []http.HandlerFunc{status(503, "soon"), cut, wrongBytes, stall}
	t.Setenv("PIP_INDEX_URL", x.options.PyPIIndex)
	var said []string
	o := newOpener(t, Options{Progress: func(status string) { said = append(said, status) }})
	o.retry.silence = time.Second
	start := time.Now()
	same(t, open(t, o, "pypi:toy-kite@1.0", "").Version, "1.0")
	progress := strings.Join(said, "\n")
	if time.Since(start) < 2*time.Second || !strings.Contains(progress, "429 Too Many Requests; trying again in 1s") ||
		!strings.Contains(progress, "Downloading pypi:toy-kite@1.0 (1 of 1)") || strings.Contains(progress, "hunter2") {
		t.Errorf("after %v, the progress was:\n%s", time.Since(start), progress)
	}
}

func TestPyPINeverCachesABadDownload(t *testing.T) {
	for want, faults := range map[string][]http.HandlerFunc{
		"but the registry gives":              always(wrongBytes),
		"the connection was cut":              always(cut),
		"Internal Server Error (tried 5":      always(status(500, "")),
		"asks for a wait of 1h0m0s":           {status(429, "3600")},
		"403 Forbidden":                       {status(403, "")},
		"Service Unavailable, and asks for a": {status(503, time.Now().Add(time.Hour).UTC().Format(http.TimeFormat))},
	} {
		x := newIndex(t)
		x.publish(t, wheel("1.0"))
		x.faults["/files/"] = faults
		o := newOpener(t, x.options)
		fails(t, o, "pypi:toy-kite@1.0", "", "pypi:toy-kite@1.0", want)
		same(t, len(x.downloads(t)), 0)
		same(t, open(t, o, "pypi:toy-kite@1.0", "").Version, "1.0")
	}
}

func TestPyPIRefusals(t *testing.T) {
	x := newIndex(t)
	delete(x.publish(t, wheel("1.0")), "hashes")
	x.publish(t, wheel("2.0"))["url"] = "file:///etc/passwd"
	o := newOpener(t, x.options)
	fails(t, o, "pypi:toy-kite@1.0", "", "gives no hash")
	fails(t, o, "pypi:toy-kite@2.0", "", "not http or https")
	x.faults["/simple/"] = []http.HandlerFunc{func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<html></html>") }}
	fails(t, o, "pypi:toy-kite@1.0", "", "JSON simple API")
	fails(t, newOpener(t, Options{PyPIIndex: "https://me:hunter2 @index.example"}), "pypi:toy-kite@1.0", "", "PIP_INDEX_URL")
}

func TestTheCacheServesOfflineAndVanishedReleases(t *testing.T) {
	x := newIndex(t)
	x.publish(t, wheel("1.0"))
	x.publish(t, wheel("1.1"))["yanked"] = "Broken."
	o := newOpener(t, x.options)
	x.options.Offline = true
	offline := newOpener(t, x.options)
	fails(t, offline, "pypi:toy-kite@1.1", "", "pypi:toy-kite@1.1", "--offline")
	online := open(t, o, "pypi:toy-kite@1.1", "")
	same(t, open(t, offline, "pypi:toy-kite@1.1", "").ReleaseInfo, online.ReleaseInfo)

	must.OK(t, os.WriteFile(x.downloads(t)[0], []byte("damaged"), 0o666))
	fails(t, offline, "pypi:toy-kite@1.1", "", "--offline")
	same(t, open(t, o, "pypi:toy-kite@1.1", "").ReleaseInfo, online.ReleaseInfo)

	x.files = x.files[:1]
	same(t, labels(t, o, "pypi:toy-kite", "", false), "pypi:toy-kite@1.0 pypi:toy-kite@1.1!")
	same(t, open(t, o, "pypi:toy-kite@1.1", "").ReleaseInfo, online.ReleaseInfo)
	must.OK(t, os.WriteFile(x.downloads(t)[0], []byte("damaged"), 0o666))
	fails(t, o, "pypi:toy-kite@>1.0", "", "pypi:toy-kite@1.1: has vanished")

	must.OK(t, os.RemoveAll(x.options.CacheDir))
	_, err := o.Resolve(t.Context(), "pypi:toy-kite", "", false, "pypi:toy-kite@1.0", "pypi:toy-kite@1.1")
	at.WantError(t, err, ": pypi:toy-kite@1.1 was on the site")
	_, err = o.Resolve(t.Context(), "pypi:toy-kite@!=1.1", "", false, "pypi:toy-kite@1.0", "pypi:toy-kite@1.1")
	must.OK(t, err)
}
