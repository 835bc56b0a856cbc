package output

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"
)

// The names in a site's folder that are not the site's own files. GitHub Pages drops names that start with "." or "_"
// unless noJekyll is there, and some publishers drop that in turn, so no other name starts so.
const (
	noJekyll     = ".nojekyll"
	manifestName = "deltadoc-manifest.json"
	lockName     = "deltadoc.lock"
	stagingName  = "deltadoc-staging"
)

// userNames may be in a folder before its first build.
var userNames = []string{".git", "CNAME"}

// checkPath accepts the paths that a build may write, and so later delete.
func checkPath(path string) error {
	if path == noJekyll {
		return nil
	}
	if !fs.ValidPath(path) || strings.ContainsAny(path, "\\:\x00") {
		return fmt.Errorf("%q is not a portable path inside the site", path)
	}
	if path[0] == '.' || path[0] == '_' || strings.Contains(path, "/.") || strings.Contains(path, "/_") {
		return fmt.Errorf(`%q cannot be part of the site: hosts drop names that start with "." or "_"`, path)
	}
	first, _, _ := strings.Cut(path, "/")
	reserved := func(name string) bool { return strings.EqualFold(name, first) }
	if slices.ContainsFunc(userNames, reserved) || reserved(manifestName) || reserved(lockName) || reserved(stagingName) {
		return fmt.Errorf("%q cannot be part of the site: the name %s is reserved", path, first)
	}
	return nil
}

// parent returns the folder that holds path, which is "" for the root.
func parent(path string) string { return path[:max(strings.LastIndexByte(path, '/'), 0)] }
