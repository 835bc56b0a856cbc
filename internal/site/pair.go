package site

import "deltadoc/internal/model"

// Pair is a comparison of two releases of a package.
type Pair struct {
	Package string
	Report  *model.Report
	// Main marks the pair that gives the newer release's changelog and badges.
	Main bool
}
