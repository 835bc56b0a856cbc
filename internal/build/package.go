package build

import (
	"bytes"
	"context"
	"errors"
	"maps"
	"slices"

	"golang.org/x/sync/errgroup"

	"deltadoc/internal/build/cache"
	"deltadoc/internal/build/config"
	"deltadoc/internal/diff"
	"deltadoc/internal/diff/history"
	"deltadoc/internal/ingest/source"
	"deltadoc/internal/model"
	"deltadoc/internal/parallel"
	"deltadoc/internal/report"
	"deltadoc/internal/site"
	"deltadoc/internal/site/output"
)

// packageBuild walks one package's releases, oldest first, and opens only those that the cache does not cover.
type packageBuild struct {
	*siteBuild
	config.Package
	loader *loader
	window window
}

func (p *packageBuild) run(ctx context.Context) (site.Package, error) {
	defer p.window.close()
	result := site.Package{Name: p.Name}
	releases, err := p.plan(ctx)
	if err != nil {
		return result, err
	}
	comparisons, err := p.comparisons(releases)
	if err != nil {
		return result, err
	}
	keys := historyKeys(releases)
	past, known := p.resume(keys)
	for i, r := range releases {
		// The history takes in a release while its pairs are compared.
		var adding errgroup.Group
		if i >= known {
			// The neighbour that it is about to be compared with opens at the same time.
			first := max(0, i-1)
			open, err := p.window.open(ctx, releases[first:min(len(releases), first+windowSize)]...)
			if err != nil {
				return result, err
			}
			api := open[i-first].API
			adding.Go(func() error { past.Add(r.info, api); return nil })
		}
		pairs, err := p.writePairs(ctx, comparisons[i])
		if err := errors.Join(err, adding.Wait(), ctx.Err()); err != nil {
			return result, err
		}
		result.Pairs = append(result.Pairs, pairs...)
	}
	result.History = past.History()
	if known < len(releases) {
		p.background.Go(func() { p.cache.Put(keys[len(keys)-1], past) })
	}
	return result, nil
}

// historyKeys returns the key of the history up to each release.
func historyKeys(releases []*planned) []string {
	keys := make([]string, len(releases))
	key := "history"
	for i, r := range releases {
		key = cache.Key(key, r.key)
		keys[i] = key
	}
	return keys
}

// resume returns the longest history in the cache, and the number of releases in it.
func (p *packageBuild) resume(keys []string) (*history.Builder, int) {
	for i, key := range slices.Backward(keys) {
		if past := new(history.Builder); p.cache.Get(key, past) {
			return past, i + 1
		}
	}
	return new(history.Builder), 0
}

// pairOutput is what the cache keeps of a pair.
type pairOutput struct {
	// Report is the JSON report without its files.
	Report []byte
	Files  map[string][]byte
}

func (p *packageBuild) writePairs(ctx context.Context, comparisons []comparison) ([]site.Pair, error) {
	var pairs []site.Pair
	for _, c := range comparisons {
		var out pairOutput
		if key := cache.Key("pair", c.old.key, c.new.key, c.main, p.site.PairKey(p.Name, c.new.info.Version)); !p.cache.Get(key, &out) {
			var err error
			if out, err = p.renderPair(ctx, c); err != nil {
				return nil, err
			}
			p.background.Go(func() { p.cache.Put(key, out) })
		}
		paths := slices.Sorted(maps.Keys(out.Files))
		if err := parallel.For(len(paths), func(i int) error { return p.sink.Write(paths[i], out.Files[paths[i]]) }); err != nil {
			return nil, err
		}
		// Reading the report back even when it is fresh means that the cache cannot change a result.
		r, err := report.ReadJSON(out.Report)
		if err != nil {
			return nil, err
		}
		WarnOf(r, p.env.Warn)
		pairs = append(pairs, site.Pair{Package: p.Name, Report: r, Main: c.main})
	}
	return pairs, nil
}

func (p *packageBuild) renderPair(ctx context.Context, c comparison) (pairOutput, error) {
	open, err := p.window.open(ctx, c.old, c.new)
	if err != nil {
		return pairOutput{}, err
	}
	p.env.Progress("Comparing " + p.Name + " " + c.old.info.Version + " → " + c.new.info.Version)
	r, err := diff.Compare(described(open[0], c.old), described(open[1], c.new))
	if err != nil {
		return pairOutput{}, err
	}
	var pages output.Memory
	if err := p.site.WritePair(&pages, site.Pair{Package: p.Name, Report: r, Main: c.main, OldAPI: open[0].API, NewAPI: open[1].API}); err != nil {
		return pairOutput{}, err
	}
	out := pairOutput{Files: map[string][]byte{}}
	for _, path := range pages.Paths() {
		out.Files[path] = pages.File(path)
	}
	var changes bytes.Buffer
	r.Files = nil
	err = report.WriteJSON(&changes, r)
	out.Report = changes.Bytes()
	return out, err
}

// described returns the release under the name, version and date that the config gives it.
func described(open *source.Opened, plan *planned) *model.Release {
	r := *open.Release
	r.ReleaseInfo = plan.info
	return &r
}
