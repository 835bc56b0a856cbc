package output

import (
	"errors"
	"io/fs"
	"os"
	"strings"
	"sync"
	"syscall"
	"testing"

	"deltadoc/internal/must"
)

// failAfter lets a build change the disk so many times. The write that fails leaves half a file.
func failAfter(f *Folder, steps int) {
	step := func(do func() error) error {
		if steps--; steps < 0 {
			return syscall.ENOSPC
		}
		return do()
	}
	f.disk = disk{
		writeFile: func(path string, data []byte, perm fs.FileMode) error {
			return errors.Join(os.WriteFile(path, data[:len(data)/2], perm), step(func() error { return os.WriteFile(path, data, perm) }))
		},
		rename: func(from, to string) error { return step(func() error { return os.Rename(from, to) }) },
		remove: func(path string) error { return step(func() error { return os.Remove(path) }) },
	}
}

// wantWorking checks that each file that the home page leads to is whole, and has all that it refers to.
func wantWorking(t *testing.T, dir string) {
	t.Helper()
	site, seen := snapshot(t, dir), map[string]bool{}
	for queue := []string{"index.html"}; len(queue) > 0; queue = queue[1:] {
		path := queue[0]
		content, ok := site[path]
		if !ok || content != oldSite[path] && content != newSite[path] {
			t.Fatalf("%s is missing or cut short in %q", path, site)
		}
		if !seen[path] {
			seen[path], queue = true, append(queue, strings.Fields(content)...)
		}
	}
}

// kill stops a build of newSite after so many steps as the death of its process would, and reports whether it finished.
func kill(t *testing.T, dir string, steps int) bool {
	f, err := Open(dir)
	must.OK(t, err)
	failAfter(f, steps)
	for path, content := range newSite {
		err = errors.Join(err, f.Write(path, []byte(content)))
	}
	if err == nil {
		_, err = f.commit()
	}
	must.OK(t, f.lock.Close())
	return err == nil
}

func TestKillAtAnyStepLeavesAWorkingSite(t *testing.T) {
	for _, next := range []files{newSite, oldSite, {"index.html": "other"}} {
		clean := next.clean(t)
		steps := 0
		for finished := false; !finished; steps++ {
			rebuilt, first := t.TempDir(), t.TempDir()
			oldSite.build(t, rebuilt)
			finished = kill(t, rebuilt, steps)
			wantWorking(t, rebuilt)
			finished = kill(t, first, steps) && finished
			for _, dir := range []string{rebuilt, first} {
				next.build(t, dir)
				wantFiles(t, dir, clean)
			}
		}
		if steps < len(newSite) {
			t.Fatalf("a build took only %d steps", steps)
		}
	}
}

func TestFullDiskLeavesTheEarlierSiteAsItWas(t *testing.T) {
	// Space runs out while the five changed files and the manifest are staged.
	for steps := range 6 {
		dir := t.TempDir()
		oldSite.build(t, dir)
		f, err := Open(dir)
		must.OK(t, err)
		failAfter(f, steps)
		if _, err := newSite.writeTo(f); !errors.Is(err, syscall.ENOSPC) {
			t.Errorf("after %d steps: got %v", steps, err)
		}
		must.OK(t, f.Close())
		wantFiles(t, dir, oldSite.clean(t))
	}
}

func TestSecondBuildIsTurnedAway(t *testing.T) {
	dir := t.TempDir()
	f, err := Open(dir)
	must.OK(t, err)
	must.OK(t, f.Write("a/kept.html", []byte(oldSite["a/kept.html"])))
	if _, err := newSite.tryBuild(dir); !errors.Is(err, ErrBusy) {
		t.Errorf("got %v", err)
	}
	_, err = oldSite.writeTo(f)
	must.OK(t, err)
	wantFiles(t, dir, oldSite.clean(t))
}

func TestRacingBuildsNeverMix(t *testing.T) {
	dir := t.TempDir()
	var group sync.WaitGroup
	for _, site := range []files{oldSite, newSite, oldSite, newSite} {
		group.Go(func() {
			for built := 0; built < 10; {
				if _, err := site.tryBuild(dir); err == nil {
					built++
				} else if !errors.Is(err, ErrBusy) {
					t.Error(err)
					return
				}
			}
		})
	}
	group.Wait()
	last := oldSite
	if snapshot(t, dir)["index.html"] == newSite["index.html"] {
		last = newSite
	}
	wantFiles(t, dir, last.clean(t))
}
