package content

import (
	"encoding/xml"
	"fmt"
	"html"
	"slices"

	"deltadoc/internal/site/output"
	"deltadoc/internal/site/route"
	"deltadoc/internal/site/theme"
)

// maxLocations is the most that the sitemap protocol allows in one file.
const maxLocations = 50_000

// WriteSitemap writes what only a site with a base URL can have: a sitemap of the given pages, and a 404 page.
func WriteSitemap(sink output.Sink, t *theme.Theme, pages []string) error {
	if t.BaseURL() == "" {
		return nil
	}
	if err := t.Write(sink, theme.Page{Path: route.NotFound, Title: "Page not found", Template: "not-found", Anywhere: true}); err != nil {
		return err
	}
	pages = slices.Compact(slices.Sorted(slices.Values(pages)))
	if len(pages) <= maxLocations {
		return sink.Write(route.Sitemap, locations("urlset", "url", t.BaseURL(), pages))
	}
	var parts []string
	for part := range slices.Chunk(pages, maxLocations) {
		// A sitemap speaks only for its own folder and those below it.
		name := fmt.Sprintf("sitemap-%d.xml", len(parts)+1)
		if err := sink.Write(name, locations("urlset", "url", t.BaseURL(), part)); err != nil {
			return err
		}
		parts = append(parts, name)
	}
	return sink.Write(route.Sitemap, locations("sitemapindex", "sitemap", t.BaseURL(), parts))
}

func locations(list, item, baseURL string, paths []string) []byte {
	out := fmt.Appendf(nil, "%s<%s xmlns=\"http://www.sitemaps.org/schemas/sitemap/0.9\">\n", xml.Header, list)
	for _, path := range paths {
		out = fmt.Appendf(out, "<%s><loc>%s</loc></%[1]s>\n", item, html.EscapeString(baseURL+path))
	}
	return fmt.Appendf(out, "</%s>\n", list)
}
