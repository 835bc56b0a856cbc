package serve

import (
	"context"
	"path/filepath"
	"testing"

	at "deltadoc/internal/ingest/archive/archivetest"
)

func TestWhatIsWatched(t *testing.T) {
	for entry, want := range map[string]bool{"site/a.md=new": true, "common.yaml=new": true, "site/cache/entry=new": false, "other.yaml=new": false} {
		dir := at.Write(t, t.TempDir(), "site/index.md=text")
		w := newWatcher(func() []string { return []string{filepath.Join(dir, "site")} }, filepath.Join(dir, "site", "cache"))
		w.add(filepath.Join(dir, "common.yaml"))
		at.Write(t, dir, entry)
		ctx, cancel := t.Context(), func() {}
		if !want {
			ctx, cancel = context.WithTimeout(ctx, 2*minPause)
		}
		if got := w.awaitChange(ctx); got != want {
			t.Errorf("%s: noticed is %v", entry, got)
		}
		cancel()
	}
}
