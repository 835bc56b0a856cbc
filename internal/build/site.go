package build

import (
	"cmp"
	"context"
	"io/fs"
	"os"
	"sync"

	"deltadoc/internal/build/cache"
	"deltadoc/internal/build/config"
	"deltadoc/internal/ingest/archive"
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
	// roots are the open content and theme folders.
	roots []*os.Root
	// background fills the cache.
	background sync.WaitGroup
}

// Site writes the site that a config describes into sink. Earlier lists the sources of the site that it replaces.
func Site(ctx context.Context, env Env, c *config.Config, sink output.Sink, earlier []string) (err error) {
	b := &siteBuild{env: env, config: c, cache: cache.Open(env.CacheDir), sink: sink, earlier: earlier}
	defer b.cache.Trim()
	defer b.background.Wait()
	options, err := b.siteOptions()
	defer b.closeRoots()
	if err != nil {
		return err
	}
	if b.site, err = site.New(options); err != nil {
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

func (b *siteBuild) siteOptions() (options site.Options, err error) {
	options.Title, options.BaseURL, options.Store = b.config.Title, b.config.BaseURL, b.cache
	for _, pkg := range b.config.Packages {
		options.Packages = append(options.Packages, site.PackageOptions{Name: pkg.Name, LinkBase: pkg.LinkBase})
	}
	if options.Content, err = b.openRoot("content", b.config.Content); err == nil {
		options.Theme, err = b.openRoot("theme", b.config.Theme)
	}
	return options, err
}

// openRoot opens the folder of an optional setting, so that no link leads out of it to a file that the site would publish.
func (b *siteBuild) openRoot(setting, path string) (fs.FS, error) {
	if path == "" {
		return nil, nil
	}
	root, err := os.OpenRoot(b.config.Path(path))
	if err != nil {
		return nil, b.config.Errorf(0, "%s: %w", setting, archive.Pathless(err))
	}
	b.roots = append(b.roots, root)
	return root.FS(), nil
}

func (b *siteBuild) closeRoots() {
	for _, root := range b.roots {
		_ = root.Close() // It was only read.
	}
}
