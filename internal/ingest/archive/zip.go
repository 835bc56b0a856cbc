package archive

import (
	"bytes"
	"compress/bzip2"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"strings"
	"sync"

	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/zip"

	"deltadoc/internal/model"
)

const zipBzip2 = 12

// readZip keeps each entry compressed, and inflates it on use. Entries share a blob when their compressed
// bytes are equal: a CRC alone can be forged.
func (l *listing) readZip(file *io.SectionReader) error {
	in := &window{file: file}
	directory, err := zip.NewReader(in, file.Size())
	if errors.Is(err, zip.ErrFormat) {
		return errors.New("the archive is truncated or corrupt: its zip directory cannot be read")
	}
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return damaged(err)
	}
	unclaimed := uint64(file.Size())
	for _, entry := range directory.File {
		if err := l.admit(entry.Name, int64(entry.UncompressedSize64)); err != nil {
			return err
		}
		if entry.CompressedSize64 > unclaimed {
			return damaged(errors.New("its entries overlap or pass its end"))
		}
		unclaimed -= entry.CompressedSize64
	}
	for _, entry := range directory.File {
		if err := l.addZipEntry(entry, in); err != nil {
			return fmt.Errorf("%q: %w", entry.Name, err)
		}
	}
	l.unwrap(model.Zip)
	return nil
}

func (l *listing) addZipEntry(entry *zip.File, in *window) error {
	const encrypted = 1
	// Some Windows tools write their own separator.
	name := strings.ReplaceAll(entry.Name, `\`, "/")
	mode := entry.Mode()
	switch {
	// Installers go by the name, so an entry with content is a file whatever its mode claims.
	case strings.HasSuffix(name, "/"), mode.IsDir() && entry.UncompressedSize64 == 0:
		return nil
	case mode&(fs.ModeDevice|fs.ModeNamedPipe|fs.ModeSocket) != 0 && entry.UncompressedSize64 == 0:
		l.addSpecial(name)
		return nil
	case entry.Flags&encrypted != 0:
		return errors.New("the entry is encrypted")
	case entry.Method != zip.Store && entry.Method != zip.Deflate && entry.Method != zipBzip2:
		return fmt.Errorf("zip compression method %d is not supported", entry.Method)
	}
	offset, err := entry.DataOffset()
	if err != nil {
		return damaged(err)
	}
	stored, err := in.slice(offset, int(entry.CompressedSize64))
	if err != nil {
		return damaged(err)
	}
	key := blobKey{stored: model.IDOf(stored), method: entry.Method, crc: entry.CRC32, size: int64(entry.UncompressedSize64)}
	l.add(name, modeOf(mode), l.lease.share(key, func() *model.Blob {
		packed := &packedEntry{archive: l.label, name: name, key: key, stored: bytes.Clone(stored)}
		return model.LazyBlob(int(key.size), packed.unpack)
	}))
	return nil
}

// packedEntry is a zip entry's compressed content.
type packedEntry struct {
	archive, name string
	key           blobKey
	stored        []byte
}

var inflaters = sync.Pool{New: func() any { return flate.NewReader(nil) }}

func (p *packedEntry) unpack(dst []byte) error {
	if err := p.inflate(dst); err != nil {
		return fmt.Errorf("%s: %q: the archive is corrupt: %w", p.archive, p.name, err)
	}
	return nil
}

func (p *packedEntry) inflate(dst []byte) error {
	var in io.Reader = bytes.NewReader(p.stored)
	switch p.key.method {
	case zip.Deflate:
		inflater := inflaters.Get().(io.ReadCloser)
		defer inflaters.Put(inflater)
		if err := inflater.(flate.Resetter).Reset(in, nil); err != nil {
			return err
		}
		in = inflater
	case zipBzip2:
		in = bzip2.NewReader(in)
	}
	if _, err := io.ReadFull(in, dst); err != nil {
		return err
	}
	if n, _ := in.Read(make([]byte, 1)); n > 0 {
		return errors.New("the entry is longer than it declares")
	}
	if crc32.ChecksumIEEE(dst) != p.key.crc {
		return zip.ErrChecksum
	}
	return nil
}

// window reads ahead in a file, so that a run of small entries costs one system call.
type window struct {
	file   *io.SectionReader
	offset int64
	data   []byte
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
	data, err := w.slice(offset, len(dst))
	return copy(dst, data), err
}
