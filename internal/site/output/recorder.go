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
	r.note(path)
	return r.Sink.Write(path, data)
}

func (r *Recorder) keep(file receipt) bool {
	r.note(file.Path)
	return keepAll(r.Sink, []receipt{file})
}

func (r *Recorder) note(path string) {
	if isPage(path) {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.pages = append(r.pages, path)
	}
}

// Pages returns the paths of the HTML files written so far, sorted.
func (r *Recorder) Pages() []string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Compact(slices.Sorted(slices.Values(r.pages)))
}
