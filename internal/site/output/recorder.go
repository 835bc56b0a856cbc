package output

import (
	"slices"
	"sync"
)

// A Recorder is a Sink that passes files on to another, and notes which of them are pages.
type Recorder struct {
	Sink  Sink
	mu    sync.Mutex
	pages []string
}

// Write implements Sink.
func (r *Recorder) Write(path string, data []byte) error {
	if isPage(path) {
		r.mu.Lock()
		r.pages = append(r.pages, path)
		r.mu.Unlock()
	}
	return r.Sink.Write(path, data)
}

// Pages returns the paths of the HTML files written so far, sorted.
func (r *Recorder) Pages() []string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Sorted(slices.Values(r.pages))
}
