// Package site writes a static site from packages' histories and reports, and joins the packages below it.
//
// A build calls [New], then [Site.WritePair] for each pair of releases while their files are open, and
// last [Site.Finish]. [WriteDiff] writes one release page on its own.
package site

import (
	"io/fs"

	"deltadoc/internal/site/content"
	"deltadoc/internal/site/output"
	"deltadoc/internal/site/route"
	"deltadoc/internal/site/theme"
)

// maxNavPackages is the most packages that the header links to. The home page lists them all.
const maxNavPackages = 5

// Options describe a site.
type Options struct {
	Title string
	// BaseURL is the public address of the site's root, if known.
	BaseURL string
	// Content holds Markdown pages, and Theme files to lay over the built-in theme. Either may be nil.
	Content, Theme fs.FS
	Packages       []PackageOptions
	// Store lets Finish skip work that an earlier build has done. It may be nil.
	Store output.Store
}

// PackageOptions describe one package of a site.
type PackageOptions struct {
	Name string
	// LinkBase is the address against which relative links in descriptions resolve.
	LinkBase string
}

// Site writes the files of one site. It is safe for concurrent use.
type Site struct {
	theme   *theme.Theme
	content *content.Content
	store   output.Store
	// linkBases is keyed by package.
	linkBases map[string]string
}

// New reads a site's theme and content.
func New(options Options) (*Site, error) {
	pages, err := content.Load(options.Content)
	if err != nil {
		return nil, err
	}
	s := &Site{content: pages, store: options.Store, linkBases: map[string]string{}}
	nav := pages.Nav()
	for _, pkg := range options.Packages {
		s.linkBases[pkg.Name] = pkg.LinkBase
		if len(options.Packages) <= maxNavPackages {
			nav = append(nav, packageLink(pkg.Name))
		}
	}
	s.theme, err = theme.New(theme.Options{Title: options.Title, BaseURL: options.BaseURL, Nav: nav, Overlay: options.Theme})
	if err != nil {
		return nil, err
	}
	return s, nil
}

func packageLink(name string) theme.Link { return theme.Link{Title: name, Path: route.Package(name)} }
