// Package model holds the data that deltadoc's stages hand to each other.
//
// Ingest fills a [Release] with its [File] list and its [API]. Diff turns two
// releases into a [Report] and many into a [History]. The reports and the site
// print those. A value is read-only once its stage has returned it, so it may
// be shared between goroutines and between releases.
package model
