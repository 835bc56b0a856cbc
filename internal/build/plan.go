package build

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"deltadoc/internal/build/cache"
	"deltadoc/internal/build/config"
	"deltadoc/internal/ingest/source"
	"deltadoc/internal/model"
	"deltadoc/internal/parallel"
	"deltadoc/internal/version"
)

// planned is a release of a package, known without being open.
type planned struct {
	ref   source.Ref
	entry config.Release
	info  model.ReleaseInfo
	// key covers all that reading the release depends on.
	key string
}

// comparison is a pair of releases that gets a page.
type comparison struct {
	old, new *planned
	// main says that the pair gives the new release's changelog.
	main bool
}

// plan returns the package's releases, oldest first.
func (p *packageBuild) plan(ctx context.Context) ([]*planned, error) {
	var releases []*planned
	var all []source.Ref
	for _, entry := range p.Releases {
		refs, err := p.loader.opener.Resolve(ctx, entry.Source, p.config.Dir(), p.Prereleases, p.earlier...)
		if err != nil {
			return nil, p.config.Errorf(entry.Line, "%w", err)
		}
		if len(refs) > 1 && entry.Version+string(entry.Date) != "" {
			return nil, p.config.Errorf(entry.Line, "a version or date needs a source that names one release, and this one names %d", len(refs))
		}
		for _, ref := range refs {
			releases, all = append(releases, &planned{ref: ref, entry: entry}), append(all, ref)
			p.sources = append(p.sources, ref.Label)
			if ref.Vanished {
				p.env.Warn(ref.Label + " is gone from its registry, and is built from the cache")
			}
		}
	}
	if err := p.loader.opener.Fetch(ctx, all); err != nil {
		return nil, err
	}
	if err := parallel.For(len(releases), func(i int) error { return p.describe(ctx, releases[i]) }); err != nil {
		return nil, err
	}
	for _, r := range releases {
		if err := p.complete(ctx, r); err != nil {
			return nil, err
		}
	}
	return p.order(releases)
}

func (p *packageBuild) describe(ctx context.Context, r *planned) (err error) {
	if r.info, r.key, err = p.loader.opener.Describe(ctx, r.ref); err != nil {
		return p.config.Errorf(r.entry.Line, "%w", err)
	}
	r.key = cache.Key(r.key, r.ref.Label, r.ref.NameVersion, p.Include, p.config.Limits)
	return nil
}

// complete settles a release's version and key. That takes reading it if only its schema can tell its version.
func (p *packageBuild) complete(ctx context.Context, r *planned) error {
	r.info.Name, r.info.Version = p.Name, cmp.Or(r.entry.Version, r.info.Version)
	r.info.Date = cmp.Or(string(r.entry.Date), r.info.Date)
	if key := cache.Key("version", r.key); r.info.Version == "" && !p.cache.Get(key, &r.info.Version) {
		open, err := p.window.open(ctx, r)
		if err != nil {
			return err
		}
		r.info.Version = open[0].Version
		p.cache.Put(key, r.info.Version)
	}
	if r.info.Version == "" {
		return p.config.Errorf(r.entry.Line, "%s states no version; give one, as in {source: …, version: 1.0.0}", r.ref.Label)
	}
	r.key = cache.Key(r.key, r.info)
	return nil
}

func (p *packageBuild) order(releases []*planned) ([]*planned, error) {
	byVersion := map[string]*planned{}
	var versions []string
	for _, r := range releases {
		v := r.info.Version
		if other := byVersion[v]; other != nil {
			return nil, p.config.Errorf(r.entry.Line, "%s and %s both have the version %q; give one of them another with {source: …, version: …}",
				other.ref.Label, r.ref.Label, v)
		}
		if p.Order != nil && !slices.Contains(p.Order, v) {
			return nil, p.config.Errorf(p.Line, "order: %q is missing; list every version", v)
		}
		byVersion[v], versions = r, append(versions, v)
	}
	order := p.Order
	if order == nil {
		var err error
		if order, err = version.Order(versions); err != nil {
			return nil, p.config.Errorf(p.Line, "%w; list the versions under \"order\"", err)
		}
	}
	ordered := make([]*planned, len(order))
	for i, v := range order {
		if ordered[i] = byVersion[v]; ordered[i] == nil {
			return nil, p.config.Errorf(p.Line, "order: %q is listed twice, or no release has it", v)
		}
		delete(byVersion, v)
	}
	return ordered, nil
}

// comparisons returns, for each release, the pairs in which it is the later one. Its neighbour comes
// first, since that release is still open.
func (p *packageBuild) comparisons(releases []*planned) ([][]comparison, error) {
	pairs := make([][]comparison, len(releases))
	add := func(old, new int, main bool) {
		list := &pairs[max(old, new)]
		if !slices.ContainsFunc(*list, func(c comparison) bool { return c.old == releases[old] && c.new == releases[new] }) {
			*list = append(*list, comparison{releases[old], releases[new], main})
		}
	}
	var versions []string
	lastStable := -1
	for i, r := range releases {
		versions = append(versions, r.info.Version)
		stable := !version.Prerelease(r.info.Version)
		skips := stable && lastStable >= 0 && lastStable < i-1
		if i > 0 {
			add(i-1, i, !skips)
		}
		if skips {
			add(lastStable, i, true)
		}
		if stable {
			lastStable = i
		}
	}
	for _, pair := range p.Compare {
		for _, v := range pair {
			if !slices.Contains(versions, v) {
				return nil, p.config.Errorf(p.Line, "compare: no release has the version %q; there are %s", v, strings.Join(versions, ", "))
			}
		}
		add(slices.Index(versions, pair[0]), slices.Index(versions, pair[1]), false)
	}
	return pairs, nil
}
