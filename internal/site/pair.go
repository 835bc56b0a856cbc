package site

import (
	"deltadoc/internal/model"
	"deltadoc/internal/site/changelog"
	"deltadoc/internal/site/output"
	"deltadoc/internal/site/release"
	"deltadoc/internal/site/route"
	"deltadoc/internal/site/theme"
)

// Pair is a comparison of two releases of a package.
type Pair struct {
	Package string
	Report  *model.Report
	// Main marks the pair that gives the newer release's changelog and badges.
	Main bool
	// OldAPI and NewAPI let WritePair link the symbols that a change reaches. They may be nil.
	OldAPI, NewAPI *model.API
}

func (p Pair) path() string {
	if p.Main {
		return route.Release(p.Package, p.Report.New.Version)
	}
	return route.Pair(p.Package, p.Report.Old.Version, p.Report.New.Version)
}

// WritePair writes the page of a pair. The files of both releases must be open.
func (s *Site) WritePair(sink output.Sink, pair Pair) error {
	return release.Write(sink, s.theme, release.Page{
		Path: pair.path(), Package: pair.Package, Report: pair.Report, OldAPI: pair.OldAPI, NewAPI: pair.NewAPI,
		Crumbs: []theme.Link{packageLink(pair.Package)}, Notes: s.content.Notes(pair.Package, pair.Report.New.Version, pair.path()),
	})
}

// PairKey identifies all that WritePair's output depends on besides the pair, whose newer release has the given version.
func (s *Site) PairKey(pkg, version string) string {
	page := route.Release(pkg, version)
	return s.theme.Digest() + page + string(s.content.Notes(pkg, version, page))
}

// WriteDiff writes the page of one comparison, with no reference and no search, as a site's home page.
func WriteDiff(sink output.Sink, r *model.Report) error {
	t, err := theme.New(theme.Options{Title: "deltadoc", Standalone: true})
	if err != nil {
		return err
	}
	if err := release.Write(sink, t, release.Page{Path: route.Home, Report: r}); err != nil {
		return err
	}
	return t.WriteAssets(sink)
}

// writeReleases writes the page of each release that has no pair, and all that covers the releases together.
func (s *Site) writeReleases(sink output.Sink, pkg Package) (changelog.History, error) {
	crumbs := []theme.Link{packageLink(pkg.Name)}
	log := changelog.Package{Name: pkg.Name, Releases: pkg.History.Releases, Crumbs: crumbs, Store: s.store, ReleaseKeys: pkg.Keys}
	compared := map[string]bool{}
	for _, pair := range pkg.Pairs {
		log.Pairs = append(log.Pairs, changelog.Pair{Report: pair.Report, Path: pair.path(), Main: pair.Main})
		compared[pair.path()] = true
	}
	for _, info := range pkg.History.Releases {
		if path := route.Release(pkg.Name, info.Version); !compared[path] {
			first := release.First{Path: path, Package: pkg.Name, Info: info, Crumbs: crumbs, Notes: s.content.Notes(pkg.Name, info.Version, path)}
			if err := release.WriteFirst(sink, s.theme, first); err != nil {
				return changelog.History{}, err
			}
		}
	}
	return changelog.Write(sink, s.theme, log)
}
