package source

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strings"

	"deltadoc/internal/ingest/archive"
	"deltadoc/internal/text"
	"deltadoc/internal/version"
)

// Series is the open-ended run of releases that one source stands for in a site's config.
type Series struct {
	// Name suits the package.
	Name string
	// Source selects the releases. It holds no credential, and a local path in it is relative.
	Source string
	// From, if set, returns Source with a lower bound. It is set where Source selects every release.
	From func(version string) string
}

// SeriesOf widens spec, whose paths are relative to the absolute baseDir. A version becomes a lower bound,
// a package or repository alone stands for all its releases, and a folder of releases for those in it.
func SeriesOf(spec, baseDir string) (Series, error) {
	switch scheme, address, _ := strings.Cut(spec, ":"); {
	case !isAddress(spec):
		return localSeries(spec, baseDir), nil
	case scheme == "npm":
		return packageSeries(npm{}, address)
	case scheme == "pypi":
		return packageSeries(&pypi{}, address)
	case scheme == "git":
		return gitSeries(address, baseDir)
	}
	return Series{}, errWebAddress
}

// Versions returns the versions that a source's names state, one per release, without fetching any release.
func (o *Opener) Versions(ctx context.Context, spec, baseDir string) (versions []string, err error) {
	if address, ok := strings.CutPrefix(spec, "git:"); ok && !o.options.Offline {
		if git, err := parseGitSpec(address, baseDir); err == nil && git.remote {
			return o.remoteVersions(ctx, git)
		}
	}
	refs, err := o.Resolve(ctx, spec, baseDir, false)
	for _, ref := range refs {
		versions = append(versions, ref.NameVersion)
	}
	return versions, err
}

func (o *Opener) remoteVersions(ctx context.Context, spec gitSpec) (versions []string, err error) {
	filter, err := spec.tagFilter(query{})
	if err != nil || filter == nil {
		return nil, err
	}
	m, err := o.cache.mirrorOf(spec.repo)
	if err != nil {
		return nil, err
	}
	listed, err := m.list(ctx)
	for _, tag := range listed.tags(filter) {
		versions = append(versions, versionIn(tag))
	}
	return versions, err
}

func packageSeries(from registry, address string) (Series, error) {
	name, versions := splitPackage(address)
	wanted, err := from.parse(name, versions)
	if err != nil {
		return Series{}, fmt.Errorf("%s:%s: %w", from.scheme(), redact(address), err)
	}
	prefix := from.scheme() + ":" + name + "@"
	bounded := func(v string) string { return prefix + ">=" + v }
	switch {
	case version.Valid(wanted.exact):
		return Series{Name: path.Base(name), Source: bounded(wanted.exact)}, nil
	case wanted.exact == "" && versions != "*":
		return Series{Name: path.Base(name), Source: prefix + versions}, nil
	}
	return Series{Name: path.Base(name), Source: prefix + "*", From: bounded}, nil
}

func gitSeries(address, baseDir string) (Series, error) {
	spec, err := parseGitSpec(address, baseDir)
	if errors.Is(err, errGitSpec) {
		spec, err = parseGitSpec(address+"@*", baseDir)
	}
	if err != nil {
		return Series{}, err
	}
	repo, name := relativeTo(baseDir, spec.repo), filepath.Base(under(baseDir, spec.repo))
	if spec.remote {
		repo, name = withoutSecrets(spec.repo), path.Base(strings.ReplaceAll(spec.shown, ":", "/"))
	}
	selecting := func(ref string) string { return "git:" + repo + "@" + ref + spec.labelSuffix() }
	series := Series{Name: strings.TrimSuffix(name, ".git"), Source: selecting(spec.ref)}
	filter, err := spec.tagFilter(query{})
	switch v := versionIn(spec.ref); {
	case filter == nil && strings.Contains(v, "."):
		series.Source = selecting(spec.ref[:strings.LastIndex(spec.ref, v)] + "* >=" + v)
	case filter == nil || spec.ref == "*":
		series.Source, series.From = selecting("*"), func(v string) string { return selecting(">=" + v) }
	}
	return series, err
}

// withoutSecrets keeps the user of an SSH address, which is needed and is no secret.
func withoutSecrets(repo string) string {
	if address, err := url.Parse(repo); err == nil && address.Scheme == "ssh" && address.User != nil {
		address.User = url.User(address.User.Username())
		return address.String()
	}
	return text.WithoutCredentials(repo)
}

func localSeries(spec, baseDir string) Series {
	source := relativeTo(baseDir, spec)
	if holdsReleases(under(baseDir, spec)) {
		return Series{Name: filepath.Base(under(baseDir, spec)), Source: path.Join(source, "*")}
	}
	// What precedes the version or wildcard names the package; failing that, the folder above does.
	for at := under(baseDir, spec); at != filepath.Dir(at); at = filepath.Dir(at) {
		name := schemaSuffix.ReplaceAllString(archive.TrimArchiveSuffix(filepath.Base(at)), "")
		if end := versionStart.FindStringSubmatchIndex(name); end != nil {
			name = name[:end[2]]
		}
		name, _, _ = strings.Cut(name, "*")
		if name = strings.Trim(name, "-_@. "); name != "" {
			return Series{Name: name, Source: source}
		}
	}
	return Series{Name: "package", Source: source}
}

// holdsReleases reports whether all that a folder shows has a version in its name.
func holdsReleases(dir string) bool {
	entries, _ := os.ReadDir(dir)
	shown := 0
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), ".") {
			if shown++; nameVersion(entry.Name(), entry.IsDir()) == "" {
				return false
			}
		}
	}
	return shown > 0
}

func relativeTo(baseDir, name string) string {
	if relative, err := filepath.Rel(baseDir, under(baseDir, name)); err == nil {
		name = relative
	}
	return filepath.ToSlash(name)
}
