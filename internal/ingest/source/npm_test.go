package source

import (
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"deltadoc/internal/corpus"
	at "deltadoc/internal/ingest/archive/archivetest"
	"deltadoc/internal/model"
	"deltadoc/internal/must"
)

// TestNPM runs the real npm program against a registry on loopback, which only the project's .npmrc names.
func TestNPM(t *testing.T) {
	if _, err := exec.LookPath("npm"); err != nil {
		corpus.Skip(t, "npm is not on PATH")
	}
	type object = map[string]any
	versions, tarballs := object{}, map[string][]byte{}
	var mu sync.Mutex
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		mu.Lock()
		defer mu.Unlock()
		switch {
		case r.Header.Get("Authorization") != "Bearer hunter2" || r.URL.Path == "/@toy/private":
			w.WriteHeader(http.StatusForbidden)
		case r.URL.Path == "/@toy/kite":
			_ = json.NewEncoder(w).Encode(object{"name": "@toy/kite", "versions": versions, "dist-tags": object{"latest": "1.1.0"},
				"time": object{"1.1.0": "2031-04-01T10:00:00.000Z"}})
		case tarballs[path.Base(r.URL.Path)] != nil:
			_, _ = w.Write(tarballs[path.Base(r.URL.Path)])
		default:
			http.NotFound(w, r)
		}
	}))
	defer server.Close()
	dir := at.Write(t, t.TempDir(), fmt.Sprintf(".npmrc=@toy:registry=%s/\n%s/:_authToken=hunter2\n", server.URL, strings.TrimPrefix(server.URL, "http:")))
	t.Setenv("npm_config_cache", t.TempDir())
	mark := filepath.Join(dir, "ran")
	publish := func(v string, manifest, dist object) {
		mu.Lock()
		defer mu.Unlock()
		manifest["name"], manifest["version"], manifest["dist"] = "@toy/kite", v, dist
		data := at.Gzip(t, at.Tar(t, fmt.Sprintf(`package/package.json={"name": "@toy/kite", "version": %q, "scripts": {"prepack": "touch %s", "prepare": "touch %[2]s"}}`, v, mark)))
		dist["tarball"], dist["shasum"] = server.URL+"/"+v, fmt.Sprintf("%x", sha1.Sum(data))
		if sum := sha512.Sum512(data); dist["attestations"] != nil {
			dist["integrity"] = "sha512-" + base64.StdEncoding.EncodeToString(sum[:])
		}
		versions[v], tarballs[v] = manifest, data
	}
	publish("1.0.0", object{"deprecated": true}, object{})
	publish("1.1.0", object{"deprecated": "Use reel.", "_npmUser": object{"name": "toy-bot", "email": "bot@example.com"}},
		object{"attestations": object{"provenance": object{"predicateType": "x"}}})
	publish("2.0.0-rc.1", object{}, object{})
	cache := t.TempDir()
	o := newOpener(t, Options{CacheDir: cache})

	want := model.ReleaseInfo{
		Name: "@toy/kite", Version: "1.1.0", SHA256: fmt.Sprintf("%x", sha256.Sum256(tarballs["1.1.0"])), Source: "npm:@toy/kite@1.1.0",
		Container: model.NPMTarball, Date: "2031-04-01T10:00:00Z", Deprecated: "Use reel.", Publisher: "toy-bot", Provenance: true, Registry: "npm",
	}
	same(t, open(t, o, "npm:@toy/kite@latest", dir).ReleaseInfo, want)
	same(t, open(t, o, "npm:@toy/kite@^1", dir).Deprecated, "No reason was given.")
	same(t, open(t, newOpener(t, Options{CacheDir: cache, Offline: true}), "npm:@toy/kite@1.1.0", dir).ReleaseInfo, want)
	mu.Lock()
	delete(versions, "1.0.0")
	mu.Unlock()
	same(t, labels(t, o, "npm:@toy/kite", dir, true), "npm:@toy/kite@1.0.0! npm:@toy/kite@1.1.0 npm:@toy/kite@2.0.0-rc.1")
	// Another project's registry may hold another package of that name.
	settings, err := os.ReadFile(filepath.Join(dir, ".npmrc"))
	must.OK(t, err)
	other := at.Write(t, t.TempDir(), ".npmrc="+string(settings))
	same(t, labels(t, o, "npm:@toy/kite", other, false), "npm:@toy/kite@1.1.0")
	same(t, labels(t, newOpener(t, Options{CacheDir: cache, Offline: true}), "npm:@toy/kite", other, false), "npm:@toy/kite@1.1.0")
	refs, err := o.Resolve(t.Context(), "npm:@toy/kite", other, false, "npm:@toy/kite@1.0.0")
	must.OK(t, err)
	same(t, refs[0].Label, "npm:@toy/kite@1.0.0")
	fails(t, o, "npm:@toy/kite@9.0.0", dir, "npm:@toy/kite@9.0.0: the registry has no such release")
	fails(t, o, "npm:@toy/private@1.0.0", dir, "npm:@toy/private@1.0.0", "403")

	for patch := range 6 {
		publish(fmt.Sprint("3.0.", patch), object{}, object{})
	}
	mu.Lock()
	delete(tarballs, "3.0.5")
	mu.Unlock()
	refs, err = o.Resolve(t.Context(), "npm:@toy/kite@^3", dir, false)
	must.OK(t, err)
	at.WantError(t, o.Fetch(t.Context(), refs), "npm:@toy/kite@3.0.5: ")
	for _, ref := range refs[:5] {
		same(t, open(t, newOpener(t, Options{CacheDir: cache, Offline: true}), ref.Label, dir).Version, ref.NameVersion)
	}
	if _, err := os.Stat(mark); err == nil {
		t.Error("a package script ran")
	}
}

func TestNPMIsGivenOnlyRegistryPackages(t *testing.T) {
	t.Setenv("PATH", "")
	for _, address := range []string{"--prefix=x@1.0.0", "toy/kite@1.0.0", "./kite", "kite.tgz", "kite@1.0.0-a.tgz"} {
		fails(t, newOpener(t, Options{}), "npm:"+address, "", "no npm package")
	}
	for _, address := range []string{"kite@file:..", "kite@toy/kite", "kite@"} {
		fails(t, newOpener(t, Options{}), "npm:"+address, "", "neither a version nor a range")
	}
	fails(t, newOpener(t, Options{}), "npm:kite@1.0.0", "", "needs the npm program")
}
