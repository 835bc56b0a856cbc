// Package route decides every path of a site.
//
// Paths are slash-separated and relative to the site's root. They use only characters that need no
// escaping in a URL, stay distinct after case folding, and never start a name with "." or "_". Users
// link to them, so a path depends only on what it names and never changes.
package route

import (
	"path"
	"strings"

	"deltadoc/internal/model"
)

// The pages that every site has.
const (
	Home   = "index.html"
	Search = "search.html"
)

func packageDir(pkg string) string { return "packages/" + segment(pkg) + "/" }

// Package is a package's own page.
func Package(pkg string) string { return packageDir(pkg) + "index.html" }

// Changelog is the page that lists a package's changes over any range of releases.
func Changelog(pkg string) string { return packageDir(pkg) + "changelog.html" }

// Feed is a package's Atom feed.
func Feed(pkg string) string { return packageDir(pkg) + "feed.xml" }

// Latest redirects to a package's newest release.
func Latest(pkg string) string { return packageDir(pkg) + "latest.html" }

// Release is the page of a release, compared with the one that gives its changelog. Its path leaves
// that one out, so it outlasts a backport that lands between them.
func Release(pkg, version string) string {
	return packageDir(pkg) + "releases/" + segment(version) + "/index.html"
}

// Pair is the page of any other comparison of two releases.
func Pair(pkg, old, new string) string {
	return packageDir(pkg) + "releases/" + segment(new) + "/from/" + segment(old) + "/index.html"
}

// Report is the JSON report that lies beside a release or pair page.
func Report(page string) string { return path.Join(path.Dir(page), "report.json") }

// Module is the page that lists a module's families.
func Module(pkg, module string) string {
	return packageDir(pkg) + "modules/" + segment(module) + ".html"
}

// Family is the reference page of a family. The name does not repeat the package, which a Pulumi token starts with.
func Family(pkg string, key model.Key) string {
	return packageDir(pkg) + string(key.Kind) + "s/" + hashed(strings.TrimPrefix(key.ID, pkg+":"), key.ID) + ".html"
}

// Root is the relative URL of the site's root as seen from a page: "" or a run of "../".
func Root(page string) string { return strings.Repeat("../", strings.Count(page, "/")) }
