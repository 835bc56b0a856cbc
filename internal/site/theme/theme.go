// Package theme turns a page's data into HTML, with the built-in theme under a user's own files.
//
// A theme has two folders. Each file of templates is an html/template named by its base name without
// ".html". Each file of assets is copied to the site's folder of that name. Start at [New] and [Theme.Write].
package theme

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"html/template"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"deltadoc/internal/site/output"
	"deltadoc/themes"
)

// Link is a titled path from the site's root. With no path it is plain text.
type Link struct{ Title, Path string }

// Options are what all pages of a site share.
type Options struct {
	Title string
	// BaseURL is the public address of the site's root, if known.
	BaseURL string
	// Nav is the links of the header.
	Nav []Link
	// Overlay holds files that replace or add to the built-in ones. It may be nil.
	Overlay fs.FS
	// Standalone is for a single page: it has no home page and no search.
	Standalone bool
}

// Theme renders pages. It is safe for concurrent use.
type Theme struct {
	options   Options
	files     files
	templates *template.Template
	// frames and trails hold the parts that pages share, once they have been rendered.
	frames, trails sync.Map
}

// New reads and parses a theme.
func New(options Options) (*Theme, error) {
	if options.BaseURL != "" {
		options.BaseURL = strings.TrimSuffix(options.BaseURL, "/") + "/"
	}
	t := &Theme{options: options, files: files{}, templates: template.New("").Funcs(funcs)}
	if err := t.files.add(themes.Default()); err != nil {
		return nil, err
	}
	if options.Overlay != nil {
		if err := t.files.overlay(options.Overlay); err != nil {
			return nil, fmt.Errorf("theme: %w", err)
		}
	}
	for _, name := range t.files.in(templateDir) {
		if _, err := t.templates.New(strings.TrimSuffix(path.Base(name), ".html")).Parse(string(t.files[name])); err != nil {
			return nil, fmt.Errorf("theme: %s: %w", name, err)
		}
	}
	return t, nil
}

// BaseURL returns the site's public address with a final slash, or "".
func (t *Theme) BaseURL() string { return t.options.BaseURL }

// WriteAssets copies the theme's assets to the site.
func (t *Theme) WriteAssets(sink output.Sink) error {
	for _, name := range t.files.in(assetDir) {
		if err := sink.Write(name, t.files[name]); err != nil {
			return err
		}
	}
	return nil
}

// Digest identifies everything besides a page's own data that its HTML depends on.
func (t *Theme) Digest() string {
	o := t.options
	digest := fmt.Appendf(nil, "%q %q %q %t", o.Title, o.BaseURL, o.Nav, o.Standalone)
	for _, name := range slices.Sorted(maps.Keys(t.files)) {
		digest = fmt.Appendf(digest, "%q %x", name, sha256.Sum256(t.files[name]))
	}
	sum := sha256.Sum256(digest)
	return hex.EncodeToString(sum[:])
}
