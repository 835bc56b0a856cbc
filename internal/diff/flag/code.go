package flag

import (
	"cmp"
	"slices"
	"sync"
	"sync/atomic"

	"deltadoc/internal/model"
	"deltadoc/internal/parallel"
	"deltadoc/internal/summary"
	"deltadoc/internal/text"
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

// finding says how often a file has a fact, and names one place.
type finding struct {
	count, offset int
	message       string
}

// findings are those of one file.
type findings map[fact]finding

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
		found := inspect(file.Path, src, file.Edits)
		if len(found) == 0 {
			return nil
		}
		before, err := inspectFile(file.Old)
		lines := lineCounter{src: src}
		for _, f := range gained(before, found) {
			candidates = append(candidates, candidate{f, model.Flag{Signal: f.signal, Path: file.Path, Line: lines.at(found[f].offset), Message: found[f].message}})
		}
		return err
	})
	return candidates, err
}

func inspectFile(file *model.File) (found findings, err error) {
	if file == nil || !mayBeCode(file) {
		return nil, nil
	}
	err = file.View(func(src []byte) error {
		found = inspect(file.Path, src, nil)
		return nil
	})
	return found, err
}

// gained returns, in order of place, the facts that are new or have become more frequent. Whole files
// are compared, since deleting the marks of a comment brings unchanged lines to life.
func gained(before, after findings) []fact {
	var facts []fact
	for f, now := range after {
		if then := before[f].count; then == 0 || now.count > then && !f.releaseWide() {
			facts = append(facts, f)
		}
	}
	slices.SortFunc(facts, func(a, b fact) int {
		return cmp.Or(after[a].offset-after[b].offset, cmp.Compare(a.signal, b.signal), cmp.Compare(a.key, b.key))
	})
	return facts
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
		found, err := inspectFile(file)
		mu.Lock()
		defer mu.Unlock()
		for f := range found {
			if seen, wanted := known[f]; wanted && !seen && (gone || f.releaseWide()) {
				known[f] = true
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
		others [][]string
		index  = map[fact]int{}
	)
	for _, c := range candidates {
		if !groupsByKey(c.signal) {
			c.key = c.flag.Path
		}
		if i, ok := index[c.fact]; ok {
			others[i] = append(others[i], text.Visible(summary.Place(c.flag.Path, c.flag.Line)))
			continue
		}
		index[c.fact] = len(flags)
		flags, others = append(flags, c.flag), append(others, nil)
	}
	const named = 5
	for i, places := range others {
		if len(places) > 0 {
			flags[i].Message += " Also at " + summary.List(places, named) + "."
		}
	}
	return flags
}

func groupsByKey(signal model.Signal) bool {
	return signal == model.SignalCapability || signal == model.SignalNetworkHost || signal == model.SignalPluginSource
}
