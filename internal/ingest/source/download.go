package source

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"deltadoc/internal/model"
	"deltadoc/internal/version"
)

// parallelRequests is how many downloads or look-ups run at once.
const parallelRequests = 4

// download is the origin of a release in a registry.
type download struct {
	// from is nil for a release that has vanished.
	from    registry
	release *published

	mu       sync.Mutex
	verified bool
}

func (c cache) archivePath(release *published) string {
	return c.path("downloads", release.Digest.Algorithm, release.Digest.Hex)
}

// has reports whether the release was ever downloaded, be its file intact or not.
func (c cache) has(release *published) bool {
	_, err := os.Stat(c.archivePath(release))
	return err == nil
}

// Fetch downloads, several at a time, those of refs that the cache lacks. Describe and Open would do so one
// by one. If several fail, it returns the error of the first.
func (o *Opener) Fetch(ctx context.Context, refs []Ref) error {
	var missing []Ref
	for _, ref := range refs {
		if d, ok := ref.origin.(*download); ok && !o.cache.has(d.release) {
			missing = append(missing, ref)
		}
	}
	o.packTogether(ctx, missing)
	var started atomic.Int32
	return eachRequest(len(missing), func(i int) error {
		ref := missing[i]
		_, err := ref.origin.(*download).fetch(ctx, o, ref, fmt.Sprintf(" (%d of %d)", started.Add(1), len(missing)))
		return err
	})
}

// eachRequest is parallel.For for work that waits on the network, not on a processor.
func eachRequest(n int, request func(i int) error) error {
	var group errgroup.Group
	var failed atomic.Bool
	group.SetLimit(parallelRequests)
	errs := make([]error, n)
	for i := 0; i < n && !failed.Load(); i++ {
		group.Go(func() error {
			if errs[i] = request(i); errs[i] != nil {
				failed.Store(true)
			}
			return nil
		})
	}
	return cmp.Or(append(errs, group.Wait())...)
}

// fetch returns the path of the verified archive in the cache. Position is added to the progress line.
func (d *download) fetch(ctx context.Context, o *Opener, ref Ref, position string) (string, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	path := o.cache.archivePath(d.release)
	if !d.verified && d.release.Digest.verify(path) != nil {
		if err := d.downloadTo(ctx, o, path, ref.Label+position); err != nil {
			return "", fmt.Errorf("%s: %w", ref.Label, err)
		}
	}
	d.verified = true
	return path, nil
}

func (d *download) downloadTo(ctx context.Context, o *Opener, path, status string) error {
	switch {
	case o.options.Offline:
		return errOffline
	case d.from == nil:
		return errors.New("has vanished from its registry, and the copy in the cache is damaged; to drop it, leave it out of the range with !=VERSION")
	case d.release.Digest == digest{}:
		return errNoDigest
	}
	o.progress("Downloading %s", status)
	dir, err := o.cache.stage()
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	saved, err := d.from.download(ctx, d.release, dir)
	if err != nil {
		return err
	}
	return moveInto(path, saved)
}

func (d *download) info(ref Ref, sha256 string) model.ReleaseInfo {
	info := d.release.Info
	info.Source, info.SHA256 = ref.Label, sha256
	return info
}

func (d *download) describe(ctx context.Context, o *Opener, ref Ref) (model.ReleaseInfo, string, error) {
	path, err := d.fetch(ctx, o, ref, "")
	if err != nil {
		return model.ReleaseInfo{}, "", err
	}
	sum, err := hashFile(path)
	if err != nil {
		return model.ReleaseInfo{}, "", fmt.Errorf("%s: %w", ref.Label, err)
	}
	return d.info(ref, sum), "download-" + hashName(sum, fmt.Sprint(d.release.Info.Name, d.release.Info.Version, d.release.Warnings)), nil
}

func (d *download) open(ctx context.Context, o *Opener, ref Ref) (*Opened, error) {
	path, err := d.fetch(ctx, o, ref, "")
	if err != nil {
		return nil, err
	}
	opened, err := o.openFile(ctx, path, d.release.File, ref)
	if err != nil {
		return nil, err
	}
	opened.Warnings = append(opened.Warnings, d.release.Warnings...)
	if stated := opened.Version; stated != "" && version.Canonical(stated) != version.Canonical(d.release.Info.Version) {
		opened.Warnings = append(opened.Warnings, model.Warning{
			Message: fmt.Sprintf("The registry lists this release as %s, but its own metadata says %s.", d.release.Info.Version, stated),
		})
	}
	opened.ReleaseInfo = d.info(ref, opened.SHA256)
	return opened, nil
}
