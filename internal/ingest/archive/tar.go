package archive

import (
	"archive/tar"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strconv"
	"strings"

	"deltadoc/internal/model"
)

const tarBlock = 512

// trustedBytes is how much of a tar archive is kept in memory before the rest is checked against the
// limits. It caps what a bomb can cost, while an ordinary release is inflated only once.
const trustedBytes = 640 << 20

// isTar recognises a first block by its magic or, in the oldest format, by its checksum. An archive with
// no entries starts with a block of zeros.
func isTar(head []byte) bool {
	const magicAt, sumAt, sumEnd = 257, 148, 156
	if len(head) > magicAt && (bytes.HasPrefix(head[magicAt:], []byte("ustar\x00")) || bytes.HasPrefix(head[magicAt:], []byte("ustar  \x00"))) {
		return true
	}
	if len(head) < tarBlock {
		return false
	}
	sum := 0
	for i, c := range head {
		if sumAt <= i && i < sumEnd {
			c = ' '
		}
		sum += int(c)
	}
	declared, err := strconv.ParseInt(strings.Trim(string(head[sumAt:sumEnd]), " \x00"), 8, 32)
	return err == nil && int(declared) == sum || allZero(head)
}

func allZero(data []byte) bool { return bytes.Count(data, []byte{0}) == len(data) }

func (l *listing) readTar(in io.Reader, file *io.SectionReader) error {
	var links hardLinks
	checked := false
	trailing, err := walkTar(in, l.budget.limits, func(header *tar.Header, content io.Reader) error {
		if !checked && l.budget.bytes+l.budget.nameBytes+header.Size > trustedBytes {
			checked = true
			if err := checkTar(file, l.budget.limits); err != nil {
				return err
			}
		}
		return l.addTarEntry(header, content, &links)
	})
	if err != nil {
		return err
	}
	l.unwrap(model.Tarball)
	if trailing {
		l.gap("", "data follows the end of the archive, and some installers unpack it")
	}
	return nil
}

// checkTar holds a whole archive to the limits without keeping any of it.
func checkTar(file *io.SectionReader, limits model.Limits) error {
	s, err := openStream(file)
	if err != nil {
		return err
	}
	defer s.close()
	b := budget{limits: limits}
	_, err = walkTar(s, limits, func(header *tar.Header, _ io.Reader) error { return b.admit(header.Name, header.Size) })
	return err
}

func (l *listing) addTarEntry(header *tar.Header, content io.Reader, links *hardLinks) error {
	// A long name may be a slice of a much larger extended header.
	name, mode := strings.Clone(header.Name), modeOf(fs.FileMode(header.Mode)&fs.ModePerm)
	switch header.Typeflag {
	case tar.TypeReg, tar.TypeCont, tar.TypeGNUSparse:
		return l.addFrom(name, mode, header.Size, content)
	case tar.TypeSymlink:
		return l.addFrom(name, model.Symlink, int64(len(header.Linkname)), strings.NewReader(header.Linkname))
	case tar.TypeLink:
		return l.addHardLink(name, links.target(l.release.Files, header.Linkname))
	case tar.TypeDir, tar.TypeXGlobalHeader:
	default:
		l.addSpecial(name)
	}
	return l.admit(name, header.Size)
}

func (l *listing) addHardLink(name string, target *model.File) error {
	if target == nil {
		l.odd(model.HardLinkEntry, name, "The entry is a hard link to something that the archive does not hold.")
		l.gap(name, "the entry is a hard link to something that the archive does not hold")
		return l.admit(name, 0)
	}
	if path := l.add(name, target.Mode, target.Blob); path != "" {
		l.odd(model.HardLinkEntry, path, "The entry is a hard link, shown with its target's content. npm leaves such entries out.")
	}
	return l.admit(name, int64(target.Size()))
}

// hardLinks finds the earlier entries that hard links name. It indexes none until an archive has such a link.
type hardLinks struct {
	byPath  map[string]*model.File
	indexed int
}

func (h *hardLinks) target(files []*model.File, name string) *model.File {
	if h.byPath == nil {
		h.byPath = map[string]*model.File{}
	}
	for _, file := range files[h.indexed:] {
		h.byPath[file.Path] = file
	}
	h.indexed = len(files)
	path, _ := cleanPath(name)
	return h.byPath[path]
}

// walkTar visits each entry, then reads to the end of the stream, where a compressed one has its checksum.
// It reports whether anything but padding follows the archive.
func walkTar(in io.Reader, limits model.Limits, visit func(*tar.Header, io.Reader) error) (trailing bool, err error) {
	// Headers and padding are not file content, but they too must end.
	const overheadPerEntry = 4 * tarBlock
	counted := &io.LimitedReader{R: in, N: limits.UnpackedBytes + int64(limits.Entries)*overheadPerEntry + readSize}
	if counted.N < 0 {
		counted.N = limits.UnpackedBytes
	}
	fail := func(err error) error {
		if counted.N == 0 {
			return (&budget{limits: limits}).tooLarge()
		}
		return damaged(err)
	}
	entries := tar.NewReader(counted)
	for {
		before := counted.N
		header, err := entries.Next()
		if err == io.EOF && before-counted.N >= tarBlock {
			break
		}
		// The tar package accepts a plain end of file in place of the closing blocks, which hides a truncation.
		if err != nil && !errors.Is(err, tar.ErrInsecurePath) {
			return false, fail(err)
		}
		if err := visit(header, entries); err != nil {
			return false, err
		}
		if _, err := io.Copy(io.Discard, entries); err != nil {
			return false, fmt.Errorf("%q: %w", header.Name, fail(err))
		}
	}
	var rest padding
	if _, err := io.Copy(&rest, counted); err != nil || counted.N == 0 {
		return false, fail(err)
	}
	return rest.hasData, nil
}

// padding is a writer that notes whether it got anything but zeros.
type padding struct{ hasData bool }

func (p *padding) Write(data []byte) (int, error) {
	p.hasData = p.hasData || !allZero(data)
	return len(data), nil
}
