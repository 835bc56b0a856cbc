package diff

import (
	"cmp"
	"slices"
	"strings"

	"deltadoc/internal/model"
	"deltadoc/internal/parallel"
	"deltadoc/internal/text"
)

// Files returns the files that differ between two releases, sorted by path, with their edits.
func Files(old, new *model.Release) ([]model.FileChange, error) {
	files, err := pairFiles(old, new)
	if err != nil {
		return nil, err
	}
	// The largest files start first, so that none is left running alone at the end.
	order := make([]*model.FileChange, len(files))
	for i := range files {
		order[i] = &files[i]
	}
	size := func(f *model.FileChange) int { return cmp.Or(f.New, f.Old).Size() }
	slices.SortStableFunc(order, func(a, b *model.FileChange) int { return size(b) - size(a) })
	if err := parallel.For(len(order), func(i int) error { return compareFile(order[i]) }); err != nil {
		return nil, err
	}
	files = slices.DeleteFunc(files, func(f model.FileChange) bool {
		return f.Status == model.Changed && !f.Binary && len(f.Edits) == 0 && f.OldMode == f.NewMode
	})
	slices.SortStableFunc(files, func(a, b model.FileChange) int { return strings.Compare(a.Path, b.Path) })
	return files, nil
}

// compareFile fills in all that follows from a pair's Old and New.
func compareFile(f *model.FileChange) error {
	f.Path = cmp.Or(f.New, f.Old).Path
	if f.Old != nil && f.Old.Path != f.Path {
		f.OldPath = f.Old.Path
	}
	if unusual := func(file *model.File) bool { return file != nil && file.Mode != model.Regular }; unusual(f.Old) || unusual(f.New) {
		f.OldMode, f.NewMode = cmp.Or(f.Old, &model.File{}).Mode, cmp.Or(f.New, &model.File{}).Mode
	}
	return f.View(func(old, new []byte) error {
		if text.Binary(old) || text.Binary(new) {
			f.Binary = string(old) != string(new)
			return nil
		}
		f.Edits = text.Diff(old, new)
		for _, edit := range f.Edits {
			f.Added += int(edit.New.Lines)
			f.Removed += int(edit.Old.Lines)
		}
		return nil
	})
}
