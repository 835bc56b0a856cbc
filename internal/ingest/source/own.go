package source

import "path/filepath"

// ownBelow returns the slash-separated paths, relative to dir, of the cache and output folders below it. A
// site that took them for part of a release would publish the cache, and grow with each build.
func (o *Opener) ownBelow(dir string) (names []string) {
	dir = physical(dir)
	for _, own := range append([]string{o.options.CacheDir}, o.options.Own...) {
		if name, err := filepath.Rel(dir, physical(own)); own != "" && err == nil && name != "." && filepath.IsLocal(name) {
			names = append(names, filepath.ToSlash(name))
		}
	}
	return names
}

// physical returns the absolute path without links of something that need not exist yet.
func physical(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	if parent := filepath.Dir(path); parent != path {
		return filepath.Join(physical(parent), filepath.Base(path))
	}
	return path
}
