// Package ingest recognises a release's API and reads it.
package ingest

import (
	"io/fs"

	"deltadoc/internal/ingest/document"
	"deltadoc/internal/ingest/pulumi"
	"deltadoc/internal/model"
)

// Options configure a Reader.
type Options struct {
	Limits  model.Limits
	Include []string
}

// Reader reads the APIs of releases.
type Reader struct{ options Options }

// NewReader returns a Reader that is safe for concurrent use.
func NewReader(options Options) *Reader { return &Reader{options} }

// Read returns a release's API, or nil if it has no known schema.
func (r *Reader) Read(release *model.Release, _ fs.FS, _ string) (*model.API, error) {
	if release.Container != model.SingleFile {
		return nil, nil
	}
	data, err := release.Files[0].Bytes()
	if err != nil {
		return nil, err
	}
	file, err := document.Parse(release.Files[0].Path, data, r.options.Limits)
	if err != nil || !pulumi.IsSchema(file.Root()) {
		return nil, err
	}
	return pulumi.ReadSchema(file.Path, file.Root())
}
