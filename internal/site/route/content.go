package route

import (
	"path"
	"strings"
)

// The files that a site with a base URL has.
const (
	NotFound = "404.html"
	Sitemap  = "sitemap.xml"
)

// SearchIndex is the pack at the root of the search index.
const SearchIndex = "search-index.js"

// Content is where a file of the content folder goes. It lies in a folder of its own, so that no name that a user
// picks can take the place of a built-in page.
func Content(file string) string {
	extension := strings.ToLower(path.Ext(file))
	if plainName.MatchString("x" + extension) {
		file = strings.TrimSuffix(file, path.Ext(file))
	} else {
		extension = ""
	}
	names := strings.Split(file, "/")
	for i, name := range names {
		names[i] = segment(name)
	}
	return "docs/" + strings.Join(names, "/") + extension
}

// Forward is a page that leads on to wherever a link in release notes turns out to go.
func Forward(link string) string { return "links/" + hashed(link, link) + ".html" }

// IsRedirect reports whether a page only leads on to another, as those of [Forward] and [Latest] do.
func IsRedirect(page string) bool {
	return path.Dir(page) == "links" || strings.HasPrefix(page, "packages/") && strings.Count(page, "/") == 2 && path.Base(page) == "latest.html"
}
