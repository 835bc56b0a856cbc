package flag

import (
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"deltadoc/internal/model"
	"deltadoc/internal/parallel"
)

// fact is something that code does or holds, apart from where.
type fact struct {
	signal model.Signal
	key    string
}

// releaseWide reports whether a fact is old news once any old file had it. The others count at each use.
func (f fact) releaseWide() bool {
	return f.signal != model.SignalDynamicCode && f.signal != model.SignalHiddenText
}

// finding is a fact at its place in a file.
type finding struct {
	fact
	offset  int
	message string
}

// candidate is a finding that its file did not have before.
type candidate struct {
	fact
	flag model.Flag
}

// code flags what the changed files do that the old release did not.
func (p *pair) code() ([]model.Flag, error) {
	perFile := make([][]candidate, len(p.files))
	if err := parallel.For(len(p.files), func(i int) (err error) {
		perFile[i], err = newInFile(&p.files[i])
		return err
	}); err != nil {
		return nil, err
	}
	candidates := slices.Concat(perFile...)
	known, err := p.knownBefore(candidates)
	if err != nil {
		return nil, err
	}
	return group(slices.DeleteFunc(candidates, func(c candidate) bool { return known[c.fact] })), nil
}

// newInFile returns one candidate for each fact that a file has more often than before.
func newInFile(file *model.FileChange) (candidates []candidate, err error) {
	if file.New == nil || !mayBeCode(file.New) {
		return nil, nil
	}
	err = file.New.View(func(src []byte) error {
		findings := inspect(file.Path, src)
		if len(findings) == 0 {
			return nil
		}
		before, err := inspectFile(file.Old)
		lines := lineCounter{src: src}
		for _, f := range surplus(findings, before, file.Edits) {
			candidates = append(candidates, candidate{f.fact, model.Flag{Signal: f.signal, Path: file.Path, Line: lines.at(f.offset), Message: f.message}})
		}
		return err
	})
	return candidates, err
}

func inspectFile(file *model.File) (findings []finding, err error) {
	if file == nil || !mayBeCode(file) {
		return nil, nil
	}
	err = file.View(func(src []byte) error {
		findings = inspect(file.Path, src)
		return nil
	})
	return findings, err
}

// surplus returns, in order of place, a finding for each fact that has become more frequent. It prefers
// one in a changed line, though deleting a comment's marks brings unchanged lines to life.
func surplus(findings, before []finding, edits []model.Edit) []finding {
	gained := map[fact]int{}
	for _, f := range findings {
		gained[f.fact]++
	}
	for _, f := range before {
		if gained[f.fact]--; f.releaseWide() {
			gained[f.fact] = 0
		}
	}
	var kept []finding
	for _, anywhere := range []bool{false, true} {
		for _, f := range findings {
			if gained[f.fact] > 0 && (anywhere || edited(edits, f.offset)) {
				kept, gained[f.fact] = append(kept, f), 0
			}
		}
	}
	slices.SortStableFunc(kept, func(a, b finding) int { return a.offset - b.offset })
	return kept
}

// knownBefore returns the candidates' facts that the old release had: anywhere if they are release-wide,
// and otherwise in a file that is gone, from which they may have moved. It stops once it has found them all.
func (p *pair) knownBefore(candidates []candidate) (map[fact]bool, error) {
	known, anyWide := map[fact]bool{}, false
	for _, c := range candidates {
		known[c.fact], anyWide = false, anyWide || c.releaseWide()
	}
	var (
		mu      sync.Mutex
		missing atomic.Int64
	)
	missing.Store(int64(len(known)))
	err := parallel.For(len(p.old.Files), func(i int) error {
		if missing.Load() == 0 {
			return nil
		}
		file := p.old.Files[i]
		gone := p.new.File(file.Path) == nil
		if !gone && !anyWide {
			return nil
		}
		findings, err := inspectFile(file)
		mu.Lock()
		defer mu.Unlock()
		for _, f := range findings {
			if found, wanted := known[f.fact]; wanted && !found && (gone || f.releaseWide()) {
				known[f.fact] = true
				missing.Add(-1)
			}
		}
		return err
	})
	return known, err
}

// group makes one flag of a new host or import however many files have it, and one of all the blobs, uses
// of eval or hidden characters in a file.
func group(candidates []candidate) []model.Flag {
	var (
		flags  []model.Flag
		others []int
		index  = map[fact]int{}
	)
	for _, c := range candidates {
		if !groupsByKey(c.signal) {
			c.key = c.flag.Path
		}
		if i, ok := index[c.fact]; ok {
			others[i]++
			continue
		}
		index[c.fact] = len(flags)
		flags, others = append(flags, c.flag), append(others, 0)
	}
	for i, n := range others {
		if n > 0 && groupsByKey(flags[i].Signal) {
			flags[i].Message += fmt.Sprintf(" Other files that do: %d.", n)
		} else if n > 0 {
			flags[i].Message += fmt.Sprintf(" Others in this file: %d.", n)
		}
	}
	return flags
}

func groupsByKey(signal model.Signal) bool {
	return signal == model.SignalCapability || signal == model.SignalNetworkHost || signal == model.SignalPluginSource
}
