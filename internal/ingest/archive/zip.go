package archive

import (
	"bytes"
	"compress/bzip2"
	"encoding/binary"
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
	offset, err := locate(entry, in)
	if err != nil {
		return damaged(err)
	}
	// Some Windows tools write their own separator.
	name := strings.ReplaceAll(entry.Name, `\`, "/")
	mode := entry.Mode()
	switch {
	// Installers go by the name, so an entry with content is a file whatever its mode claims.
	case strings.HasSuffix(name, "/") && entry.UncompressedSize64 > 0:
		l.gap(name, "the entry is named like a folder, but has content")
		return nil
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

// locate returns the offset of an entry's content. The header in front of that must have the name that the
// directory gives, since an installer that streams the archive goes by the header.
func locate(entry *zip.File, in *window) (int64, error) {
	const headerSize, nameSizeAt = 30, 26
	offset, err := entry.DataOffset()
	if err != nil {
		return 0, err
	}
	// The zip package keeps the header's offset to itself, but has just read it.
	header, err := in.slice(in.lastRead, headerSize+len(entry.Name))
	if err != nil {
		return 0, err
	}
	if int(binary.LittleEndian.Uint16(header[nameSizeAt:])) != len(entry.Name) || string(header[headerSize:]) != entry.Name {
		return 0, errors.New("the entry has another name in its own header than in the directory")
	}
	return offset, nil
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
