//go:build linux

package main

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"
)

// rounds is how often each command is timed. The median counts.
const rounds = 5

// helpers are the functions that a row's setup may call. Both keep what they fetch for later runs.
const helpers = `
pack() {
	local file; file=$(echo "${1#@}" | tr /@ --).tgz
	test -f "$TOOLS/$file" || (cd "$TOOLS" && npm pack --silent --ignore-scripts "$1")
	cp "$TOOLS/$file" "$2"
}
tool() { npm install --silent --ignore-scripts --prefer-offline --prefix "$TOOLS" "$1"; }
`

type result struct{ seconds, memoryMB, outputMB float64 }

func (r result) String() string {
	return fmt.Sprintf("%.2f s, %.0f MB, wrote %.1f MB", r.seconds, r.memoryMB, r.outputMB)
}

func (b *bench) work() string { return filepath.Join(b.scratch, "work") }

// shell runs a script in dir, which it empties first.
func (b *bench) shell(dir, script string) (result, error) {
	if err := cmp.Or(os.RemoveAll(dir), os.Mkdir(dir, 0o755)); err != nil {
		return result{}, err
	}
	path := []string{filepath.Dir(b.program), b.tools + "/bin", b.tools + "/node_modules/.bin", os.Getenv("PATH")}
	cmd := exec.Command("bash", "-ec", script)
	cmd.Dir = dir
	cmd.Env = append(os.Environ(), "PATH="+strings.Join(path, ":"), "TOOLS="+b.tools, "WORK="+b.work(), "DELTADOC_CACHE="+dir+"/cache")
	start := time.Now()
	if out, err := cmd.CombinedOutput(); err != nil {
		return result{}, fmt.Errorf("%w\n%s", err, out)
	}
	seconds := time.Since(start).Seconds()
	// Linux gives the peak of the largest process, in KiB.
	return result{seconds: seconds, memoryMB: float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) * 1024 / 1e6}, nil
}

func (b *bench) prepare(r row) error {
	if _, err := b.shell(b.work(), helpers+r.setup); err != nil || r.prepare == nil {
		return err
	}
	return r.prepare(b.work())
}

// race times our command and the peer's in turn.
func (b *bench) race(r row) (ours, theirs result, err error) {
	var results [2][]result
	for range rounds {
		for side, script := range []string{r.ours, cmp.Or(r.peer, "touch out")} {
			dir := filepath.Join(b.scratch, "run")
			measured, err := b.shell(dir, script)
			if err == nil {
				measured.outputMB, err = megabytes(filepath.Join(dir, "out"))
			}
			if err != nil {
				return ours, theirs, err
			}
			results[side] = append(results[side], measured)
		}
	}
	return summarise(results[0]), summarise(results[1]), nil
}

// summarise takes the median time and the highest peak of memory.
func summarise(results []result) result {
	slices.SortFunc(results, func(a, b result) int { return cmp.Compare(a.seconds, b.seconds) })
	median := results[len(results)/2]
	for _, r := range results {
		median.memoryMB = max(median.memoryMB, r.memoryMB)
	}
	return median
}

func megabytes(root string) (total float64, err error) {
	err = filepath.Walk(root, func(_ string, info fs.FileInfo, err error) error {
		if err == nil && !info.IsDir() {
			total += float64(info.Size()) / 1e6
		}
		return err
	})
	return total, err
}
