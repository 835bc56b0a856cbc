// Package cache keeps a build's results on disk, under keys that cover all that a result depends on.
//
// A missing, corrupt or unwritable entry only costs time, so no method fails.
package cache

import (
	"bytes"
	"crypto/sha256"
	"encoding"
	"encoding/gob"
	"encoding/hex"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"sync"
	"time"
)

// maxIdle is how long an unused entry is kept.
const maxIdle = 30 * 24 * time.Hour

// Dir returns deltadoc's cache folder, or "" if the user has none.
func Dir() string {
	if dir := os.Getenv("DELTADOC_CACHE"); dir != "" {
		return dir
	}
	dir, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(dir, "deltadoc")
}

// Key digests parts, which must print in full and in a fixed order.
func Key(parts ...any) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%#v", parts))
	return hex.EncodeToString(sum[:])
}

// Program identifies the running build of deltadoc, or is empty if it cannot be read.
var Program = sync.OnceValue(func() string {
	path, err := os.Executable()
	if err != nil {
		return ""
	}
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	// Nobody forges the program, so 64 bits of checksum will do. SHA-256 would take a tenth of a small build's time.
	ieee, castagnoli := crc32.NewIEEE(), crc32.New(crc32.MakeTable(crc32.Castagnoli))
	size, err := io.Copy(io.MultiWriter(ieee, castagnoli), file)
	if err != nil {
		return ""
	}
	return fmt.Sprintf("%08x%08x%x", ieee.Sum32(), castagnoli.Sum32(), size)
})

// Cache is a folder of entries. Several processes may use it at once.
type Cache struct{ dir string }

// Open returns the cache below dir. If dir is empty, it stores nothing.
func Open(dir string) *Cache {
	if dir == "" {
		return &Cache{}
	}
	return &Cache{filepath.Join(dir, "results")}
}

// path returns an entry's file, or "" if there can be none.
func (c *Cache) path(key string) string {
	if c.dir == "" || Program() == "" {
		return ""
	}
	return filepath.Join(c.dir, Key(Program(), key))
}

// Get fills value from the entry under key, and reports whether there was a whole one.
func (c *Cache) Get(key string, value any) bool {
	path := c.path(key)
	data, err := os.ReadFile(path)
	if err != nil || len(data) < crc32.Size {
		return false
	}
	payload, stored := data[:len(data)-crc32.Size], data[len(data)-crc32.Size:]
	if !bytes.Equal(checksum(key, payload), stored) || decode(payload, value) != nil {
		return false
	}
	_ = os.Chtimes(path, time.Time{}, time.Now())
	return true
}

// checksum covers the key too, so that an entry under another's name is corrupt.
func checksum(key string, payload []byte) []byte {
	hash := crc32.NewIEEE()
	hash.Write([]byte(key))
	hash.Write(payload)
	return hash.Sum(nil)
}

// Put stores value under key. A reader that meets it half written finds its checksum wrong.
func (c *Cache) Put(key string, value any) {
	path := c.path(key)
	if path == "" {
		return
	}
	data, err := encode(value)
	if err != nil || os.MkdirAll(c.dir, 0o700) != nil {
		return
	}
	if os.WriteFile(path, append(data, checksum(key, data)...), 0o600) != nil {
		_ = os.Remove(path)
	}
}

// encode leaves a large value to its own method, since gob would copy the result several times.
func encode(value any) ([]byte, error) {
	if m, ok := value.(encoding.BinaryMarshaler); ok {
		return m.MarshalBinary()
	}
	var data bytes.Buffer
	err := gob.NewEncoder(&data).Encode(value)
	return data.Bytes(), err
}

// decode lets a value keep data, which nothing else uses.
func decode(data []byte, value any) error {
	if u, ok := value.(encoding.BinaryUnmarshaler); ok {
		return u.UnmarshalBinary(data)
	}
	return gob.NewDecoder(bytes.NewReader(data)).Decode(value)
}

// Trim removes the entries that have not been used for a month.
func (c *Cache) Trim() {
	entries, _ := os.ReadDir(c.dir)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && len(entry.Name()) == 2*sha256.Size && time.Since(info.ModTime()) > maxIdle {
			_ = os.Remove(filepath.Join(c.dir, entry.Name()))
		}
	}
}
