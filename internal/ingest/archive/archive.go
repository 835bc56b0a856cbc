// Package archive reads the files of a release into memory, without unpacking anything to disk.
//
// Start at [Reader]. Its releases share one [model.Blob] for content that they have in common, so later
// stages recognise an unchanged file by its pointer. Links are entries and are never followed.
package archive

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"

	"golang.org/x/sync/errgroup"

	"deltadoc/internal/model"
)

// Reader opens releases. It is safe for concurrent use.
type Reader struct {
	limits model.Limits
	pool   pool
}

// NewReader returns a Reader that refuses a release past the limits.
func NewReader(limits model.Limits) *Reader {
	return &Reader{limits: limits, pool: pool{slots: map[blobKey]*slot{}}}
}

// Contents is an open release, with its files, container, and the name and version in its metadata.
type Contents struct {
	*model.Release
	lease *lease
}

// Close stops offering the release's content to those opened later, so that its memory can be freed.
// Its files stay readable.
func (c *Contents) Close() { c.lease.end() }

// File reads an archive or a single file, which it tells apart by content. Errors call it label, and a
// single file gets the path name.
func (r *Reader) File(ctx context.Context, file *io.SectionReader, name, label string) (*Contents, error) {
	return r.collect(ctx, label, func(l *listing) error {
		var group errgroup.Group
		group.Go(func() (err error) {
			l.release.SHA256, err = SHA256(file)
			return err
		})
		group.Go(func() error { return l.readFile(file, name) })
		return group.Wait()
	})
}

// SHA256 returns the hexadecimal hash of a whole file.
func SHA256(file *io.SectionReader) (string, error) {
	hash := sha256.New()
	if _, err := io.CopyBuffer(hash, io.NewSectionReader(file, 0, file.Size()), make([]byte, readSize)); err != nil {
		return "", Pathless(err)
	}
	return hex.EncodeToString(hash.Sum(nil)), nil
}

// collect lets fill list the entries of one release, and turns them into its contents.
func (r *Reader) collect(ctx context.Context, label string, fill func(*listing) error) (*Contents, error) {
	l := &listing{ctx: ctx, label: label, budget: budget{limits: r.limits}, lease: &lease{pool: &r.pool}, release: &model.Release{}}
	err := fill(l)
	if err == nil {
		l.finish()
		err = identify(l.release)
	}
	if err != nil {
		l.lease.end()
		return nil, fmt.Errorf("%s: %w", label, err)
	}
	return &Contents{Release: l.release, lease: l.lease}, nil
}

func (l *listing) readFile(file *io.SectionReader, name string) error {
	if isZip(file) {
		return l.readZip(file)
	}
	return l.readStream(file, name)
}

func isZip(file io.ReaderAt) bool {
	return hasMagic(file, "PK\x03\x04") || hasMagic(file, "PK\x05\x06")
}

func hasMagic(file io.ReaderAt, magic string) bool {
	head := make([]byte, len(magic))
	n, _ := file.ReadAt(head, 0) // A file that cannot be read fails when its content is.
	return bytes.Equal(head[:n], []byte(magic))
}
