package build

import (
	"context"
	"slices"

	"deltadoc/internal/ingest/source"
	"deltadoc/internal/parallel"
)

// windowSize is the most releases whose contents a build holds.
const windowSize = 2

// window keeps the releases that were last asked for open.
type window struct {
	loader *loader
	// held is in order of use, the latest last.
	held []heldRelease
}

type heldRelease struct {
	*planned
	*source.Opened
}

// open returns at most windowSize releases, and closes others to make room first.
func (w *window) open(ctx context.Context, wanted ...*planned) ([]*source.Opened, error) {
	open := make([]*source.Opened, len(wanted))
	var spare []heldRelease
	for _, h := range w.held {
		if i := slices.Index(wanted, h.planned); i >= 0 {
			open[i] = h.Opened
		} else {
			spare = append(spare, h)
		}
	}
	surplus := max(0, len(spare)+len(wanted)-windowSize)
	for _, h := range spare[:surplus] {
		release(h.Opened)
	}
	w.held = slices.Clone(spare[surplus:])
	err := parallel.For(len(wanted), func(i int) (err error) {
		if open[i] == nil {
			open[i], err = w.loader.load(ctx, wanted[i].ref)
		}
		return err
	})
	for i, r := range open {
		if r != nil {
			w.held = append(w.held, heldRelease{wanted[i], r})
		}
	}
	return open, err
}

func (w *window) close() {
	for _, h := range w.held {
		release(h.Opened)
	}
	w.held = nil
}
