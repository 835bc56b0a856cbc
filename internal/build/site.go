package build

import (
	"cmp"
	"context"
	"io/fs"
	"os"
	"sync"

	"deltadoc/internal/build/cache"
	"deltadoc/internal/build/config"
	"deltadoc/internal/ingest/source"
	"deltadoc/internal/site"
	"deltadoc/internal/site/output"
)

// siteBuild is what the packages of one build share.
type siteBuild struct {
	env    Env
	config *config.Config
	cache  *cache.Cache
	site   *site.Site
	sink   output.Sink
	// earlier and sources are the labels of the releases in the site that is being replaced, and in this one.
	earlier, sources []string
	// background fills the cache.
	background sync.WaitGroup
}

// Site writes the site that a config describes into sink. Earlier lists the sources of the site that it replaces.
func Site(ctx context.Context, env Env, c *config.Config, sink output.Sink, earlier []string) (err error) {
	b := &siteBuild{env: env, config: c, cache: cache.Open(env.CacheDir), sink: sink, earlier: earlier}
	defer b.cache.Trim()
	defer b.background.Wait()
	if b.site, err = site.New(siteOptions(c)); err != nil {
		return err
	}
	packages := make([]site.Package, len(c.Packages))
	for i, pkg := range c.Packages {
		l := newLoader(env, source.Options{Build: cache.Program(), Limits: c.Limits, PyPIIndex: c.PyPIIndex, RefRoot: c.Path(pkg.RefRoot)}, pkg.Include)
		p := &packageBuild{siteBuild: b, Package: pkg, loader: l, window: window{loader: l}}
		if packages[i], err = p.run(ctx); err != nil {
			return err
		}
	}
	env.Progress("Writing the reference")
	return cmp.Or(b.site.Finish(sink, packages), writeSources(sink, b.sources), ctx.Err())
}

func siteOptions(c *config.Config) site.Options {
	folder := func(path string) fs.FS {
		if path == "" {
			return nil
		}
		return os.DirFS(c.Path(path))
	}
	options := site.Options{Title: c.Title, BaseURL: c.BaseURL, Content: folder(c.Content), Theme: folder(c.Theme)}
	for _, pkg := range c.Packages {
		options.Packages = append(options.Packages, site.PackageOptions{Name: pkg.Name, LinkBase: pkg.LinkBase})
	}
	return options
}
