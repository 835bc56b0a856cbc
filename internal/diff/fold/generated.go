package fold

import (
	"path"

	"deltadoc/internal/diff/derived"
	"deltadoc/internal/diff/manifest"
	"deltadoc/internal/model"
)

// generated reports whether a file is, on each side, one that tools derive from the others.
func (f *folder) generated(file *model.FileChange) (ok bool, err error) {
	if file.New != nil && file.New == f.record {
		mismatches, err := manifest.CheckRecord(f.old, f.new, f.files)
		return len(mismatches) == 0 && err == nil, err
	}
	var fits func(data []byte) bool
	switch path.Ext(file.Path) {
	case ".map":
		fits = derived.IsSourceMap
	case ".tsbuildinfo":
		fits = derived.IsBuildInfo
	default:
		return false, nil
	}
	err = file.View(func(old, new []byte) error {
		ok = (file.Old == nil || fits(old)) && (file.New == nil || fits(new))
		return nil
	})
	return ok, err
}
