package archive

import "io"

// window reads ahead in a file, so that a run of small entries costs one system call.
type window struct {
	file   *io.SectionReader
	offset int64
	data   []byte
	// lastRead is the offset of the latest ReadAt.
	lastRead int64
}

// slice returns size bytes at offset, valid until the next call. At the end of the file it returns fewer, and io.EOF.
func (w *window) slice(offset int64, size int) ([]byte, error) {
	const readAhead = 64 << 10
	if offset < w.offset || offset-w.offset > int64(len(w.data)-size) {
		want := max(size, readAhead)
		if cap(w.data) < want {
			w.data = make([]byte, want)
		}
		n, err := w.file.ReadAt(w.data[:want], offset)
		w.offset, w.data = offset, w.data[:n]
		if n < size {
			return w.data, err
		}
	}
	return w.data[offset-w.offset:][:size], nil
}

func (w *window) ReadAt(dst []byte, offset int64) (int, error) {
	w.lastRead = offset
	data, err := w.slice(offset, len(dst))
	return copy(dst, data), err
}
