// Package output stores the files of a site: in memory, or in a folder that is updated in place so that a rebuild
// touches only what changed and an interrupted one leaves the earlier site working.
package output

// A Sink receives the files of a site.
type Sink interface {
	// Write stores data under path, which is slash-separated and relative to the site's root. It is safe for
	// concurrent use and does not keep data. Writing a path again is an error unless the bytes are the same.
	Write(path string, data []byte) error
}
