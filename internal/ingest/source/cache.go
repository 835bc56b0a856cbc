package source

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/go-json-experiment/json"

	"deltadoc/internal/ingest/archive"
)

// cache is the folder that holds downloads and what registries said of them. Nothing in it is trusted: each
// file is checked when it is used, and appears under its name only when it is whole.
type cache struct{ dir string }

func newCache(cacheDir string) cache {
	dir, err := filepath.Abs(cacheDir)
	if cacheDir == "" || err != nil {
		return cache{}
	}
	return cache{dir: filepath.Join(dir, "sources")}
}

// path returns the place of the entry that the keys identify, or "" if there is no cache. Keys are hashed,
// since they come from inputs and may hold a credential.
func (c cache) path(kind string, keys ...string) string {
	if c.dir == "" {
		return ""
	}
	return filepath.Join(c.dir, kind, hashName(keys...))
}

func hashName(keys ...string) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q", keys))
	return hex.EncodeToString(sum[:16])
}

var errNoCache = errors.New("there is no cache folder to download into; set DELTADOC_CACHE")

func cacheError(err error) error {
	return fmt.Errorf("cannot write to the cache: %w", archive.Pathless(err))
}

// stage makes a folder for a download, and clears out those that killed runs left behind.
func (c cache) stage() (string, error) {
	const abandonedAfter = 24 * time.Hour
	parent := filepath.Join(c.dir, "staging")
	if err := os.MkdirAll(parent, 0o777); err != nil {
		return "", cacheError(err)
	}
	entries, _ := os.ReadDir(parent)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > abandonedAfter {
			_ = os.RemoveAll(filepath.Join(parent, entry.Name()))
		}
	}
	dir, err := os.MkdirTemp(parent, "")
	if err != nil {
		return "", cacheError(err)
	}
	return dir, nil
}

// moveInto renames a finished file to its place in the cache.
func moveInto(path, finished string) error {
	err := os.MkdirAll(filepath.Dir(path), 0o777)
	if err == nil {
		err = os.Rename(finished, path)
	}
	if err != nil {
		return cacheError(err)
	}
	return nil
}

// readRecord reports whether path holds an intact record, which it decodes into value.
func readRecord(path string, value any) bool {
	data, err := os.ReadFile(path)
	sum, body, _ := bytes.Cut(data, []byte("\n"))
	return err == nil && string(sum) == hashName(string(body)) && json.Unmarshal(body, value) == nil
}

// writeRecord stores value as JSON behind a checksum, unless that is what path holds already.
func writeRecord(path string, value any) error {
	if path == "" {
		return errNoCache
	}
	body, err := json.Marshal(value)
	if err != nil {
		return err
	}
	data := fmt.Appendf(nil, "%s\n%s", hashName(string(body)), body)
	if held, err := os.ReadFile(path); err == nil && bytes.Equal(held, data) {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return cacheError(err)
	}
	temp, err := os.CreateTemp(filepath.Dir(path), "*.tmp")
	if err != nil {
		return cacheError(err)
	}
	defer func() { _ = os.Remove(temp.Name()) }() // It is gone once it is renamed.
	_, err = temp.Write(data)
	if err = cmp.Or(err, temp.Close()); err != nil {
		return cacheError(err)
	}
	return moveInto(path, temp.Name())
}
