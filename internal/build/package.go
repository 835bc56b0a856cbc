package build

import (
	"context"
	"errors"
	"slices"
	"sync"

	"deltadoc/internal/build/cache"
	"deltadoc/internal/build/config"
	"deltadoc/internal/diff/history"
	"deltadoc/internal/site"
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
	result.Keys = historyKeys(releases)
	past, known := new(history.Builder), 0
	var resuming sync.WaitGroup
	resuming.Go(func() { past, known = p.resume(result.Keys) })
	replayed, err := p.replayPairs(slices.Concat(comparisons...))
	if resuming.Wait(); err != nil {
		return result, err
	}
	for i, r := range releases {
		// The history takes in a release while its pairs are compared.
		var adding sync.WaitGroup
		if i >= known {
			// The neighbour that it is about to be compared with opens at the same time.
			first := max(0, i-1)
			open, err := p.window.open(ctx, releases[first:min(len(releases), first+windowSize)]...)
			if err != nil {
				return result, err
			}
			api := open[i-first].API
			adding.Go(func() { past.Add(r.info, api) })
		}
		pairs, err := p.writePairs(ctx, comparisons[i], replayed)
		adding.Wait()
		if err := errors.Join(err, ctx.Err()); err != nil {
			return result, err
		}
		result.Pairs = append(result.Pairs, pairs...)
	}
	result.History = past.History()
	if known < len(releases) {
		p.background.Go(func() { p.cache.Put(result.Keys[len(releases)-1], past) })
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
