package source

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"

	"deltadoc/internal/ingest/archive"
	"deltadoc/internal/model"
)

// localFile is the origin of a release that is an archive or a single file.
type localFile struct{}

func (localFile) open(ctx context.Context, o *Opener, ref Ref) (*Opened, error) {
	opened, err := o.openFile(ctx, ref.Path, filepath.Base(ref.Path), ref)
	if err != nil || opened.Container != model.SingleFile {
		return opened, err
	}
	if err := o.surround(opened, ref.Path); err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", ref.Label, archive.Pathless(err)), opened.Close())
	}
	return opened, nil
}

func (f localFile) describe(ctx context.Context, o *Opener, ref Ref) (model.ReleaseInfo, string, error) {
	sum, err := hashFile(ref.Path)
	if err != nil {
		return model.ReleaseInfo{}, "", fmt.Errorf("%s: %w", ref.Label, err)
	}
	info, err := o.remember(ref, sum, func() (*Opened, error) { return f.open(ctx, o, ref) })
	if err != nil || info.Container != model.SingleFile {
		return info, "archive-" + info.SHA256, err
	}
	opened, err := f.open(ctx, o, ref)
	if err != nil {
		return info, "", err
	}
	key, err := singleFileKey(opened.Release)
	return opened.ReleaseInfo, key, errors.Join(err, opened.Close())
}

// openFile reads the archive or single file at path, which goes by name.
func (o *Opener) openFile(ctx context.Context, path, name string, ref Ref) (*Opened, error) {
	file, content, err := openSection(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", ref.Label, err)
	}
	defer file.Close()
	contents, err := o.reader.File(ctx, content, name, ref.Label)
	if err != nil {
		return nil, err
	}
	return newOpened(contents, ref), nil
}

func openSection(path string) (io.Closer, *io.SectionReader, error) {
	stat, err := os.Stat(path)
	if err != nil {
		return nil, nil, archive.Pathless(err)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, nil, archive.Pathless(err)
	}
	return file, io.NewSectionReader(file, 0, stat.Size()), nil
}

func hashFile(path string) (string, error) {
	file, content, err := openSection(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	return archive.SHA256(content)
}

// outwardReference matches each $ref but those that plainly stay in their file.
var outwardReference = regexp.MustCompile(`\$ref["']?\s*:\s*["']?[^\s"'#{]`)

// singleFileKey covers the file's name too. What a file refers to may change while the file does not, so
// such a file gets a key that never recurs.
func singleFileKey(rel *model.Release) (string, error) {
	data, err := rel.Files[0].Bytes()
	if err != nil {
		return "", err
	}
	if outwardReference.Match(data) {
		return "once-" + rand.Text(), nil
	}
	return fmt.Sprintf("single-%x", sha256.Sum256([]byte(rel.SHA256+rel.Files[0].Path))), nil
}
