package serve

import (
	"context"
	"fmt"
	"hash/fnv"
	"io"
	"io/fs"
	"os"
	"sync"
	"time"

	"github.com/bmatcuk/doublestar/v4"
)

// minPause is the time between looks at a small project.
const minPause = 200 * time.Millisecond

// watcher notices changes to files, folders and globs. It polls, since that works on every file system and
// has no limit on folders, and spends a tenth of its time doing so.
type watcher struct {
	inputs func() []string
	cache  string
	// seen is the inputs' fingerprint.
	seen uint64
	// added has the fingerprint of each path that the last build came across.
	added sync.Map
}

func newWatcher(inputs func() []string, cache string) *watcher {
	w := &watcher{inputs: inputs, cache: cache}
	w.seen = w.fingerprint(inputs()...)
	return w
}

// add watches path too, until the next change.
func (w *watcher) add(path string) { w.added.LoadOrStore(path, w.fingerprint(path)) }

// awaitChange returns true once something has changed, and false if ctx ends first.
func (w *watcher) awaitChange(ctx context.Context) bool {
	for pause := minPause; ; {
		select {
		case <-ctx.Done():
			return false
		case <-time.After(pause):
		}
		start := time.Now()
		now := w.fingerprint(w.inputs()...)
		changed := now != w.seen
		for path, seen := range w.added.Range {
			changed = changed || w.fingerprint(path.(string)) != seen
		}
		if changed {
			w.seen = now
			w.added.Clear()
			return true
		}
		pause = max(minPause, 10*time.Since(start))
	}
}

// fingerprint digests the name, size, mode and time of each file that the inputs name or hold.
// What cannot be read is left out: the build reports it.
func (w *watcher) fingerprint(inputs ...string) uint64 {
	hash := fnv.New64a()
	for _, input := range inputs {
		matches, _ := doublestar.FilepathGlob(input)
		for _, root := range append(matches, input) {
			w.list(hash, root)
		}
	}
	return hash.Sum64()
}

func (w *watcher) list(out io.Writer, root string) {
	note := func(path string, info fs.FileInfo) {
		fmt.Fprintln(out, root, path, info.Size(), info.Mode(), info.ModTime().UnixNano())
	}
	if info, err := os.Stat(root); err == nil && !info.IsDir() {
		note("", info)
		return
	}
	cache, _ := os.Stat(w.cache)
	_ = fs.WalkDir(os.DirFS(root), ".", func(path string, entry fs.DirEntry, err error) error {
		var info fs.FileInfo
		if err == nil {
			info, err = entry.Info()
		}
		switch {
		case err != nil:
		case !entry.IsDir():
			note(path, info)
		case entry.Name() == ".git" || os.SameFile(info, cache):
			return fs.SkipDir
		}
		return nil
	})
}
