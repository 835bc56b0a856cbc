// Package source finds and opens releases: local paths, npm and PyPI packages, and git revisions.
//
// Start at [Opener]: Resolve turns what a user wrote into a [Ref] per release, and Open reads one. No error,
// label or status that leaves this package holds a credential or an absolute path.
package source

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"deltadoc/internal/ingest/archive"
	"deltadoc/internal/model"
)

// Options configure an [Opener].
type Options struct {
	Limits model.Limits
	// CacheDir is deltadoc's cache folder, below which downloads are kept.
	CacheDir string
	// Build identifies this build of deltadoc. If it is set, the cache keeps what Describe learns of a release.
	Build string
	// Offline takes remote releases from the cache alone.
	Offline bool
	// PyPIIndex is the address of a simple index. If empty it is PIP_INDEX_URL, or else Python's public one.
	PyPIIndex string
	// RefRoot, if set, is the folder within which a single file's references may be read.
	RefRoot string
	// Own are the folders that this run writes. Like CacheDir, they are no part of a local release that holds them.
	Own []string
	// Consulted, if set, is told of each local path that a release depends on besides its own: a file that a
	// reference leads to, or a repository's refs. It may be called from several goroutines.
	Consulted func(path string)
	// Progress, if set, is told of long work. It may be called from several goroutines.
	Progress func(status string)
}

// Opener opens releases. It is safe for concurrent use, and releases that are open at the same time share
// the content that they have in common.
type Opener struct {
	options Options
	reader  *archive.Reader
	cache   cache
	retry   retryPolicy
}

// NewOpener returns an Opener. It touches neither the cache nor the network until a remote source needs it.
func NewOpener(options Options) *Opener {
	return &Opener{options: options, reader: archive.NewReader(options.Limits), cache: newCache(options.CacheDir), retry: defaultRetry}
}

// Ref is one resolved release.
type Ref struct {
	// Label names the release for a reader. It becomes [model.ReleaseInfo.Source].
	Label string
	// Path is the absolute path of a local release, and empty for any other.
	Path string
	// NameVersion is the version, if any, in the name of the file, folder, tag or published release.
	NameVersion string
	// Vanished says that the registry or remote no longer lists the release, so that it comes from the cache.
	Vanished bool

	origin origin
}

// origin is where a release's files come from.
type origin interface {
	describe(ctx context.Context, o *Opener, ref Ref) (info model.ReleaseInfo, contentKey string, err error)
	open(ctx context.Context, o *Opener, ref Ref) (*Opened, error)
}

// Opened is an open release. Its Version is the git tag's, else the package metadata's, else empty.
type Opened struct {
	*model.Release
	// NameVersion is that of the [Ref].
	NameVersion string
	// Around is set for a single file. It holds what the file's references may read, with the file at AroundPath.
	Around     fs.FS
	AroundPath string

	contents *archive.Contents
	// closeAround is nil where Around holds nothing open.
	closeAround func() error
}

func newOpened(contents *archive.Contents, ref Ref) *Opened {
	contents.Source = ref.Label
	return &Opened{Release: contents.Release, NameVersion: ref.NameVersion, contents: contents}
}

// Close lets the release's memory be freed once nothing refers to its files, and ends the use of Around.
func (o *Opened) Close() error {
	o.contents.Close()
	if o.closeAround == nil {
		return nil
	}
	return o.closeAround()
}

// Resolve returns the releases that spec names, and at least one. Paths are relative to baseDir. A range
// or tag pattern leaves out pre-releases unless prereleases is set.
//
// It keeps a release that has vanished from its registry, as long as the cache holds it. Built lists the
// labels of the releases on an earlier site: if one of those has vanished and is not cached, that is an error.
func (o *Opener) Resolve(ctx context.Context, spec, baseDir string, prereleases bool, built ...string) ([]Ref, error) {
	q := query{baseDir: baseDir, prereleases: prereleases, built: built}
	switch scheme, address, _ := strings.Cut(spec, ":"); {
	case !isAddress(spec):
		return o.resolveLocal(spec, baseDir)
	case scheme == "npm":
		return o.resolvePackage(ctx, npm{dir: baseDir}, address, q)
	case scheme == "pypi":
		index, err := o.newPyPI()
		if err != nil {
			return nil, err
		}
		return o.resolvePackage(ctx, index, address, q)
	case scheme == "git":
		return o.resolveGit(ctx, address, q)
	}
	return nil, errWebAddress
}

var errWebAddress = errors.New("a web address is no source: download the file, or write git:REPO@REF, npm:NAME@VERSION or pypi:NAME@VERSION")

// isAddress reports whether spec names something other than a local path.
func isAddress(spec string) bool {
	scheme, rest, found := strings.Cut(spec, ":")
	// A URL of any scheme may hold a credential, which an error about a path would print.
	isURL := len(scheme) > len("C") && strings.HasPrefix(rest, "//")
	return isURL || found && slices.Contains([]string{"npm", "pypi", "git"}, scheme)
}

func (o *Opener) progress(format string, args ...any) {
	if o.options.Progress != nil {
		o.options.Progress(fmt.Sprintf(format, args...))
	}
}

func (o *Opener) consult(path string) {
	if o.options.Consulted != nil {
		o.options.Consulted(path)
	}
}

// Describe returns what Open would say of the release, and a key that changes whenever its content does.
// It downloads the release if need be, but unpacks it only if the cache does not know it.
func (o *Opener) Describe(ctx context.Context, ref Ref) (info model.ReleaseInfo, contentKey string, err error) {
	return ref.origin.describe(ctx, o, ref)
}

// remember returns what open says of a release whose content has the given hash, from the cache if it can.
func (o *Opener) remember(ref Ref, content string, open func() (*Opened, error)) (info model.ReleaseInfo, err error) {
	record := o.cache.path("described", o.options.Build, content, ref.Label, ref.NameVersion)
	if o.options.Build != "" && readRecord(record, &info) {
		return info, nil
	}
	opened, err := open()
	if err != nil {
		return info, err
	}
	if o.options.Build != "" {
		_ = writeRecord(record, opened.ReleaseInfo) // The record only saves time.
	}
	return opened.ReleaseInfo, opened.Close()
}

// Open reads the release. The caller closes it.
func (o *Opener) Open(ctx context.Context, ref Ref) (*Opened, error) {
	return ref.origin.open(ctx, o, ref)
}
