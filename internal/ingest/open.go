package ingest

import (
	"fmt"
	"io/fs"
	"path"

	"deltadoc/internal/ingest/archive"
	"deltadoc/internal/ingest/document"
	"deltadoc/internal/model"
)

// opener returns the function by which references reach files: those of the release and, for a single
// file, those around it. Paths are relative to the release's root.
func opener(release *model.Release, around fs.FS, aroundPath string, limits model.Limits) func(string) (*model.Blob, error) {
	return func(name string) (*model.Blob, error) {
		if file := release.File(name); file != nil {
			if file.Mode == model.Symlink {
				return nil, fmt.Errorf("%s is a link, and links are never followed", name)
			}
			return file.Blob, nil
		}
		if around == nil {
			return nil, fmt.Errorf("%s is not in the release", name)
		}
		inside := path.Join(path.Dir(aroundPath), name)
		if !fs.ValidPath(inside) {
			return nil, fmt.Errorf("%s is outside the folder that references may read; --ref-root widens that", name)
		}
		if info, err := fs.Stat(around, inside); err == nil && info.Size() > limits.FileBytes {
			return nil, document.PastLimit(name, 0, "the file has more bytes than", "fileBytes", int(limits.FileBytes))
		}
		data, err := fs.ReadFile(around, inside)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, archive.Pathless(err))
		}
		return model.NewBlob(data), nil
	}
}
