package source

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strconv"
	"strings"
	"time"

	"deltadoc/internal/ingest/archive"
	"deltadoc/internal/model"
)

// revision is the origin of a release in a git repository. Its files are the blobs as they were committed:
// no filter, line-ending rule or export attribute applies.
type revision struct {
	repo           repository
	commit, subdir string
}

func (r *revision) open(ctx context.Context, o *Opener, ref Ref) (*Opened, error) {
	return r.read(ctx, o, ref, func(string) bool { return true })
}

func (r *revision) describe(ctx context.Context, o *Opener, ref Ref) (model.ReleaseInfo, string, error) {
	key := "git-" + hashName(r.commit, r.subdir)
	info, err := o.remember(ref, key, func() (*Opened, error) { return r.read(ctx, o, ref, archive.IsManifest) })
	return info, key, err
}

// read opens the revision, with only those files of a tree that keep selects.
func (r *revision) read(ctx context.Context, o *Opener, ref Ref, keep func(path string) bool) (*Opened, error) {
	date, err := r.date(ctx)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", ref.Label, err)
	}
	files := commitFS{ctx: ctx, repo: r.repo, commit: r.commit, maxBytes: o.options.Limits.FileBytes}
	root, err := files.lookUp(r.subdir)
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("%w; the path starts at the repository's root", err)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", ref.Label, err)
	}
	var contents *archive.Contents
	if root.isTree {
		contents, err = o.reader.Tree(ctx, ref.Label, r.repo.entries(ctx, root.name, keep), r.repo.objects(ctx))
	} else {
		contents, err = r.readFile(o, files, ref)
	}
	if err != nil {
		return nil, err
	}
	opened := newOpened(contents, ref)
	opened.Version, opened.Commit, opened.Date = cmp.Or(ref.NameVersion, opened.Version), r.commit, date
	if opened.Container == model.SingleFile {
		opened.Around, opened.AroundPath = files, r.subdir
	}
	return opened, nil
}

func (r *revision) readFile(o *Opener, files commitFS, ref Ref) (*archive.Contents, error) {
	data, err := files.ReadFile(r.subdir)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", ref.Label, archive.Pathless(err))
	}
	return o.reader.File(files.ctx, io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data))), path.Base(r.subdir), ref.Label)
}

func (r *revision) date(ctx context.Context) (string, error) {
	out, err := output(localGit(ctx, r.repo.dir, "rev-list", "--no-walk", "--timestamp", r.commit, "--"))
	if err != nil {
		return "", err
	}
	stamp, _, _ := strings.Cut(string(out), " ")
	seconds, err := strconv.ParseInt(stamp, 10, 64)
	if err != nil {
		return "", errors.New("the tag does not point at a commit")
	}
	return time.Unix(seconds, 0).UTC().Format(time.RFC3339), nil
}
