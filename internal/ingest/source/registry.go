package source

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"deltadoc/internal/model"
)

// registry is a place where packages are published.
type registry interface {
	// scheme is the prefix of its sources.
	scheme() string
	// cacheKey tells the package from all others that the cache may hold.
	cacheKey(name string) string
	// parse checks a package's name, and reads what follows its "@".
	parse(name, versions string) (selection, error)
	// list returns the selected releases. It returns none for a package that the registry does not have.
	list(ctx context.Context, name string, wanted selection, cached []*published) ([]*published, error)
	// download saves a release's archive in dir, verifies it and returns its path.
	download(ctx context.Context, release *published, dir string) (string, error)
}

// published is what a registry says of one release. The cache keeps its exported members.
type published struct {
	Info   model.ReleaseInfo
	Digest digest
	// File is the archive's name.
	File     string
	Warnings []model.Warning
	// url may hold a credential.
	url string
}

func (o *Opener) resolvePackage(ctx context.Context, from registry, address string, q query) ([]Ref, error) {
	name, versions := splitPackage(address)
	refs, err := o.packageRefs(ctx, from, name, versions, q)
	if err != nil {
		return nil, fmt.Errorf("%s:%s: %w", from.scheme(), redact(address), err)
	}
	return refs, nil
}

// splitPackage splits NAME@VERSIONS. A name alone stands for every release.
func splitPackage(address string) (name, versions string) {
	if at := strings.LastIndexByte(address, '@'); at > 0 {
		return address[:at], strings.TrimSpace(address[at+1:])
	}
	return address, "*"
}

func (o *Opener) packageRefs(ctx context.Context, from registry, name, versions string, q query) ([]Ref, error) {
	wanted, err := from.parse(name, versions)
	if err != nil {
		return nil, err
	}
	if wanted.exact == "" {
		wanted.contains = q.narrow(wanted.contains)
	}
	if o.cache.dir == "" {
		return nil, errNoCache
	}
	prefix := from.scheme() + ":" + name + "@"
	records := o.cache.recordsOf(from, name, q.baseDir)
	cached := records.read(wanted, o.options.Offline, func(v string) bool { return slices.Contains(q.built, prefix+v) })
	listed := cached
	if !o.options.Offline {
		o.progress("Looking up %s:%s", from.scheme(), name)
		if listed, err = from.list(ctx, name, wanted, cached); err != nil {
			return nil, err
		}
	}
	var refs []Ref
	add := func(d *download) {
		v := d.release.Info.Version
		refs = append(refs, Ref{Label: prefix + v, NameVersion: v, Vanished: d.from == nil, origin: d})
	}
	for _, release := range listed {
		if err := records.write(release); err != nil {
			return nil, err
		}
		add(&download{from: from, release: release})
	}
	for _, release := range cached {
		if findVersion(listed, release.Info.Version) == nil && o.cache.has(release) {
			add(&download{release: release})
		}
	}
	slices.SortFunc(refs, func(a, b Ref) int { return strings.Compare(a.Label, b.Label) })
	if wanted.exact == "" {
		err = q.checkNoneLost(refs, prefix, "", wanted.contains)
	}
	switch {
	case err != nil || len(refs) > 0:
		return refs, err
	case wanted.exact != "" && !o.options.Offline:
		return nil, errors.New("the registry has no such release, or you may not read it")
	}
	return nil, q.nothingMatches("release in the registry", o.options.Offline)
}

func findVersion(releases []*published, v string) *published {
	for _, release := range releases {
		if release.Info.Version == v {
			return release
		}
	}
	return nil
}

// normalDate returns a registry's time in UTC and whole seconds, or "" if it is none.
func normalDate(value any) string {
	text, _ := value.(string)
	date, err := time.Parse(time.RFC3339, text)
	if err != nil {
		return ""
	}
	return date.UTC().Format(time.RFC3339)
}

// reason reads a mark that a registry gives as a boolean or as the text of its reason.
func reason(mark any) string {
	if mark == true {
		return "No reason was given."
	}
	text, _ := mark.(string)
	return text
}
