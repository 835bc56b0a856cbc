package serve

import (
	"context"
	"fmt"
	"hash/fnv"
	"io/fs"
	"os"
	"time"

	"github.com/bmatcuk/doublestar/v4"
)

// minPause is the time between looks at a small project.
const minPause = 200 * time.Millisecond

// awaitChange waits until the inputs' fingerprint differs from seen, which it updates. It polls, since
// that works on every file system and has no limit on folders, and spends a tenth of its time doing so.
func awaitChange(ctx context.Context, inputs func() []string, seen *uint64) bool {
	for pause := minPause; ; {
		select {
		case <-ctx.Done():
			return false
		case <-time.After(pause):
		}
		start := time.Now()
		if now := fingerprint(inputs()); now != *seen {
			*seen = now
			return true
		}
		pause = max(minPause, 10*time.Since(start))
	}
}

// fingerprint digests the name, size, mode and time of each file that the inputs name or hold.
// What cannot be read is left out: the build reports it.
func fingerprint(inputs []string) uint64 {
	hash := fnv.New64a()
	note := func(root, path string, info fs.FileInfo) {
		fmt.Fprintln(hash, root, path, info.Size(), info.Mode(), info.ModTime().UnixNano())
	}
	for _, input := range inputs {
		matches, _ := doublestar.FilepathGlob(input)
		for _, root := range append(matches, input) {
			if info, err := os.Stat(root); err == nil && !info.IsDir() {
				note(root, "", info)
				continue
			}
			_ = fs.WalkDir(os.DirFS(root), ".", func(path string, entry fs.DirEntry, err error) error {
				if err != nil {
					return nil
				}
				if entry.IsDir() && entry.Name() == ".git" {
					return fs.SkipDir
				}
				if info, err := entry.Info(); err == nil && !entry.IsDir() {
					note(root, path, info)
				}
				return nil
			})
		}
	}
	return hash.Sum64()
}
