package source

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
)

// pack saves the releases' tarballs in dir, and returns what is there.
func (n npm) pack(ctx context.Context, dir string, releases ...*published) ([]os.DirEntry, error) {
	args := []string{"pack", "--dry-run=false", "--pack-destination", dir}
	for _, release := range releases {
		if v := release.Info.Version; !npmVersion.MatchString(v) || npmTarball.MatchString(v) {
			return nil, errors.New("npm cannot fetch a version of that form")
		}
		args = append(args, release.Info.Name+"@"+release.Info.Version)
	}
	_, err := n.run(ctx, args...)
	saved, _ := os.ReadDir(dir) // What cannot be listed was not saved.
	return saved, err
}

func (n npm) download(ctx context.Context, release *published, dir string) (string, error) {
	saved, err := n.pack(ctx, dir, release)
	if err != nil {
		return "", err
	}
	if len(saved) != 1 {
		return "", errors.New("npm pack saved no tarball; deltadoc needs npm 7.18 or later")
	}
	path := filepath.Join(dir, saved[0].Name())
	return path, release.Digest.verify(path)
}

// packTogether downloads those of refs that come from npm, several to a process, as starting npm costs more
// than most downloads. Whatever fails here is left to a download of its own, whose error can name it.
func (o *Opener) packTogether(ctx context.Context, refs []Ref) {
	const maxPerProcess = 10
	var from npm
	var releases []*published
	for _, ref := range refs {
		d := ref.origin.(*download)
		if registry, ok := d.from.(npm); ok && (releases == nil || registry == from) {
			from, releases = registry, append(releases, d.release)
		}
	}
	if o.options.Offline || len(releases) <= parallelRequests {
		return
	}
	batches := slices.Collect(slices.Chunk(releases, min(maxPerProcess, (len(releases)+parallelRequests-1)/parallelRequests)))
	var done atomic.Int32
	show := func(more int) {
		o.progress("Downloading from npm (%d of %d done)", done.Add(int32(more)), len(releases))
	}
	show(0)
	_ = eachRequest(len(batches), func(i int) error {
		defer show(len(batches[i]))
		return o.packBatch(ctx, from, batches[i])
	})
}

func (o *Opener) packBatch(ctx context.Context, from npm, releases []*published) error {
	dir, err := o.cache.stage()
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	saved, err := from.pack(ctx, dir, releases...)
	for _, release := range releases {
		for _, file := range saved {
			path := filepath.Join(dir, file.Name())
			if strings.HasSuffix(path, "-"+release.Info.Version+".tgz") && release.Digest.verify(path) == nil {
				err = errors.Join(err, moveInto(o.cache.archivePath(release), path))
			}
		}
	}
	return err
}
