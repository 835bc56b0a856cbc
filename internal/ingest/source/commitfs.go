package source

import (
	"bytes"
	"context"
	"fmt"
	"io/fs"
	"path"
	"strings"
	"time"

	"deltadoc/internal/ingest/archive"
)

// commitFS is the files of a commit, read on demand. It follows links that stay inside, and lists no folders.
type commitFS struct {
	ctx      context.Context
	repo     repository
	commit   string
	maxBytes int64
}

// lookUp finds the file or folder at name, which is empty for the root.
func (c commitFS) lookUp(name string) (object, error) {
	cmd := localGit(c.ctx, c.repo.dir, "cat-file", "--batch-check", "--follow-symlinks")
	cmd.Stdin = strings.NewReader(c.commit + ":" + name + "\n")
	out, err := output(cmd)
	if err != nil {
		return object{}, err
	}
	found, ok := parseObject(string(out))
	if !ok {
		return object{}, fmt.Errorf("%w in this revision", fs.ErrNotExist)
	}
	return found, nil
}

// ReadFile implements [fs.ReadFileFS].
func (c commitFS) ReadFile(name string) ([]byte, error) {
	data, err := c.read(name)
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: err}
	}
	return data, nil
}

func (c commitFS) read(name string) ([]byte, error) {
	if !fs.ValidPath(name) || strings.ContainsAny(name, "\r\n\x00") {
		return nil, fs.ErrInvalid
	}
	found, err := c.lookUp(name)
	switch {
	case err != nil:
		return nil, err
	case found.isTree:
		return nil, fs.ErrInvalid
	case found.size > c.maxBytes:
		return nil, archive.FileTooLarge(name, c.maxBytes)
	}
	return output(localGit(c.ctx, c.repo.dir, "cat-file", "blob", found.name))
}

// Open implements [fs.FS].
func (c commitFS) Open(name string) (fs.File, error) {
	data, err := c.ReadFile(name)
	if err != nil {
		return nil, err
	}
	return commitFile{bytes.NewReader(data), path.Base(name)}, nil
}

// commitFile is an open file, and its own [fs.FileInfo].
type commitFile struct {
	*bytes.Reader
	name string
}

func (f commitFile) Stat() (fs.FileInfo, error) { return f, nil }
func (f commitFile) Name() string               { return f.name }
func (commitFile) Close() error                 { return nil }
func (commitFile) Mode() fs.FileMode            { return 0o444 }
func (commitFile) ModTime() time.Time           { return time.Time{} }
func (commitFile) IsDir() bool                  { return false }
func (commitFile) Sys() any                     { return nil }
