package output

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// PagesLimit is the size in bytes of the largest site that GitHub Pages publishes.
const PagesLimit = 1_000_000_000

const (
	// partDepth is how many folders deep a part is named: enough for packages/NAME/resources.
	partDepth = 3
	maxParts  = 4
)

// Stats describes a committed site.
type Stats struct {
	Bytes int64
	// Parts are the folders that hold the most, largest first.
	Parts []Part
	// Written and Unchanged add up to the number of files in the site.
	Written, Unchanged, Deleted int
}

// A Part is a folder of a site.
type Part struct {
	Path  string
	Bytes int64
}

func (l *ledger) stats(written int) Stats {
	s := Stats{Written: written, Unchanged: len(l.files) - written}
	sizes := map[string]int64{}
	for _, file := range l.files {
		s.Bytes += file.size
		part := parent(file.path)
		for strings.Count(part, "/") >= partDepth {
			part = parent(part)
		}
		sizes[cmp.Or(part, ".")] += file.size
	}
	for path, size := range sizes {
		s.Parts = append(s.Parts, Part{path, size})
	}
	slices.SortFunc(s.Parts, func(a, b Part) int { return cmp.Or(cmp.Compare(b.Bytes, a.Bytes), cmp.Compare(a.Path, b.Path)) })
	s.Parts = s.Parts[:min(len(s.Parts), maxParts)]
	return s
}

// String gives the site's size and what the build did to it, and then a line for each of its largest parts.
func (s Stats) String() string {
	text := fmt.Sprintf("%s in %d files (%d written, %d unchanged, %d deleted)",
		size(s.Bytes), s.Written+s.Unchanged, s.Written, s.Unchanged, s.Deleted)
	for _, part := range s.Parts {
		text += fmt.Sprintf("\n%10s  %s/", size(part.Bytes), part.Path)
	}
	return text
}

// Check returns an error if the site is larger than limit bytes.
func (s Stats) Check(limit int64) error {
	if s.Bytes <= limit {
		return nil
	}
	return fmt.Errorf("the site is %s, which is %s over the limit of %s; publish fewer releases",
		size(s.Bytes), size(s.Bytes-limit), size(limit))
}

func size(bytes int64) string {
	if bytes < 1000 {
		return fmt.Sprintf("%d B", bytes)
	}
	value, units := float64(bytes)/1000, []string{"kB", "MB", "GB"}
	for value >= 999.95 && len(units) > 1 {
		value, units = value/1000, units[1:]
	}
	return fmt.Sprintf("%.1f %s", value, units[0])
}
