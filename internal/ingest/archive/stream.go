package archive

import (
	"bufio"
	"compress/bzip2"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"

	"deltadoc/internal/model"
)

// readSize is the size of one read from disk.
const readSize = 256 << 10

// stream is the content of a file after any compression is undone.
type stream struct {
	*bufio.Reader
	compressed bool
	close      func()
}

func openStream(file *io.SectionReader) (*stream, error) {
	var in io.Reader = bufio.NewReaderSize(io.NewSectionReader(file, 0, file.Size()), readSize)
	s := &stream{compressed: true, close: func() {}}
	switch {
	case hasMagic(file, "\x1f\x8b"):
		inflater, err := gzip.NewReader(in)
		if err != nil {
			return nil, damaged(err)
		}
		in = inflater
	case hasMagic(file, "BZh") && hasMagic(io.NewSectionReader(file, 4, 6), "1AY&SY"):
		in = bzip2.NewReader(in)
	case hasMagic(file, "\x28\xb5\x2f\xfd"):
		decoder, err := zstd.NewReader(in)
		if err != nil {
			return nil, damaged(err)
		}
		in, s.close = decoder, decoder.Close
	case hasMagic(file, "\xfd7zXZ\x00"):
		return nil, errors.New("xz compression is not supported; run unxz on the file first")
	default:
		s.compressed = false
	}
	// The buffer is only for peeking: a small one lets file contents pass it by.
	s.Reader = bufio.NewReaderSize(in, tarBlock)
	return s, nil
}

// readStream reads a tar archive or a single file, either of which may be compressed.
func (l *listing) readStream(file *io.SectionReader, name string) error {
	s, err := openStream(file)
	if err != nil {
		return err
	}
	defer s.close()
	head, err := s.Peek(tarBlock)
	if err != nil && err != io.EOF {
		return damaged(err)
	}
	if isTar(head) {
		return l.readTar(s, file)
	}
	// Content decides what a file is, but a failed download must not pass for a release of one file.
	if TrimArchiveSuffix(name) != name {
		return errors.New("is named like an archive, but its content is no zip or tar archive")
	}
	l.release.Container = model.SingleFile
	size := file.Size()
	if s.compressed {
		name = strings.TrimSuffix(name, path.Ext(name))
		if size, err = l.measure(file); err != nil {
			return err
		}
	}
	return l.addFrom(name, model.Regular, size, s)
}

// addFrom admits and lists a file whose content is the next size bytes of in.
func (l *listing) addFrom(name string, mode model.Mode, size int64, in io.Reader) error {
	if err := l.admit(name, size); err != nil {
		return err
	}
	blob, err := l.lease.read(size, fillFrom(in))
	if err != nil {
		return fmt.Errorf("%q: %w", name, damaged(err))
	}
	l.add(name, mode, blob)
	return nil
}

func fillFrom(in io.Reader) func([]byte) error {
	return func(dst []byte) error {
		_, err := io.ReadFull(in, dst)
		return err
	}
}

// measure returns the size of a compressed file's content, or any size past the limit for one file.
func (l *listing) measure(file *io.SectionReader) (int64, error) {
	s, err := openStream(file)
	if err != nil {
		return 0, err
	}
	defer s.close()
	size, err := io.Copy(io.Discard, io.LimitReader(s, l.budget.limits.FileBytes+1))
	if err != nil {
		return 0, damaged(err)
	}
	return size, nil
}

var archiveSuffixes = []string{".whl", ".zip", ".tgz", ".tar", ".tar.gz", ".tar.bz2", ".tar.zst"}

// TrimArchiveSuffix returns a file name without the ending that marks an archive.
func TrimArchiveSuffix(name string) string {
	for _, suffix := range archiveSuffixes {
		if cut := len(name) - len(suffix); cut >= 0 && strings.EqualFold(name[cut:], suffix) {
			return name[:cut]
		}
	}
	return name
}

func damaged(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return errors.New("the archive is truncated")
	}
	return fmt.Errorf("the archive is corrupt: %w", Pathless(err))
}
