package output

import (
	"crypto/sha256"
	"sync"
)

// A Store keeps values from one build to the next. It may lose any of them.
type Store interface {
	// Get fills value from the entry under key, and reports whether there was one.
	Get(key string, value any) bool
	Put(key string, value any)
}

// A receipt identifies a file that was written.
type receipt struct {
	Path string
	Size int
	Sum  [sha256.Size]byte
}

// A keeper is a Sink that holds the files of an earlier build.
type keeper interface {
	// keep stands for writing a file again. It reports false, and does nothing, unless the file is as it was.
	keep(file receipt) bool
}

// Reuse returns the result of write, which with all that it writes must depend on key alone. It saves the call if an
// earlier build made it, and the sink still has those files byte for byte. The store holds only their digests, so
// a first build pays little for this. A nil store saves nothing.
func Reuse[T any](sink Sink, store Store, key string, write func(Sink) (T, error)) (T, error) {
	if store == nil {
		return write(sink)
	}
	var done struct {
		Result T
		Files  []receipt
	}
	if store.Get(key, &done) && keepAll(sink, done.Files) {
		return done.Result, nil
	}
	issued := &receipts{sink: sink}
	result, err := write(issued)
	if err == nil {
		done.Result, done.Files = result, issued.files
		store.Put(key, done)
	}
	return result, err
}

// keepAll may fail after keeping some files, which is harmless, as writing them again gives the same bytes.
func keepAll(sink Sink, files []receipt) bool {
	k, ok := sink.(keeper)
	for i := 0; ok && i < len(files); i++ {
		ok = k.keep(files[i])
	}
	return ok
}

// receipts is a Sink that passes files on to another, and issues a receipt for each.
type receipts struct {
	sink  Sink
	mu    sync.Mutex
	files []receipt
}

func (r *receipts) Write(path string, data []byte) error {
	file := receipt{path, len(data), sha256.Sum256(data)}
	r.mu.Lock()
	r.files = append(r.files, file)
	r.mu.Unlock()
	return r.sink.Write(path, data)
}
