package build

import (
	"bytes"
	"context"

	"deltadoc/internal/build/cache"
	"deltadoc/internal/diff"
	"deltadoc/internal/ingest/source"
	"deltadoc/internal/model"
	"deltadoc/internal/parallel"
	"deltadoc/internal/report"
	"deltadoc/internal/site"
	"deltadoc/internal/site/output"
)

func (p *packageBuild) pairKey(c comparison) string {
	return cache.Key("pair", c.old.key, c.new.key, c.main, p.site.PairKey(p.Name, c.new.info.Version))
}

// replayPairs writes the pairs that the cache has, and returns their reports.
func (p *packageBuild) replayPairs(comparisons []comparison) (map[comparison]*model.Report, error) {
	reports := make([]*model.Report, len(comparisons))
	err := parallel.For(len(comparisons), func(i int) (err error) {
		if out := new(pairOutput); p.cache.Get(p.pairKey(comparisons[i]), out) {
			reports[i], err = p.publish(out)
		}
		return err
	})
	replayed := map[comparison]*model.Report{}
	for i, c := range comparisons {
		replayed[c] = reports[i]
	}
	return replayed, err
}

// writePairs writes the pairs that have not been replayed, and returns all.
func (p *packageBuild) writePairs(ctx context.Context, comparisons []comparison, replayed map[comparison]*model.Report) ([]site.Pair, error) {
	var pairs []site.Pair
	for _, c := range comparisons {
		r := replayed[c]
		if r == nil {
			out, err := p.renderPair(ctx, c)
			if err != nil {
				return nil, err
			}
			p.background.Go(func() { p.cache.Put(p.pairKey(c), out) })
			if r, err = p.publish(&out); err != nil {
				return nil, err
			}
		}
		WarnOf(r, p.env.Warn)
		pairs = append(pairs, site.Pair{Package: p.Name, Report: r, Main: c.main})
	}
	return pairs, nil
}

// publish writes a pair's files. It reads the report back even when that is fresh, so the cache cannot change a result.
func (p *packageBuild) publish(out *pairOutput) (*model.Report, error) {
	if err := parallel.For(len(out.files), func(i int) error { return p.sink.Write(out.files[i].path, out.files[i].data) }); err != nil {
		return nil, err
	}
	return report.ReadJSON(out.report)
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
	var out pairOutput
	for _, path := range pages.Paths() {
		out.files = append(out.files, pairFile{path, pages.File(path)})
	}
	var changes bytes.Buffer
	r.Files = nil
	err = report.WriteJSON(&changes, r)
	out.report = changes.Bytes()
	return out, err
}

// described returns the release under the name, version and date that the config gives it.
func described(open *source.Opened, plan *planned) *model.Release {
	r := *open.Release
	r.ReleaseInfo = plan.info
	return &r
}
