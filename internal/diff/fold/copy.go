package fold

import (
	"slices"

	"deltadoc/internal/diff/respell"
	"deltadoc/internal/model"
	"deltadoc/internal/text"
	versions "deltadoc/internal/version"
)

// predecessor is a file's counterpart in the nearest earlier API version that has one.
type predecessor struct {
	file *model.File
	info model.FileInfo
}

// findPredecessors returns those of the added files, by path. A predecessor is in the new release, or else
// left with the old one. It is strictly earlier, so a chain of copies ends.
func findPredecessors(old, new *model.Release, files []model.FileChange) map[string]predecessor {
	added, copies := map[string]model.FileInfo{}, map[string][]predecessor{}
	for i := range files {
		if files[i].Status != model.Added {
			continue
		}
		if info := infoOf(new, files[i].Path); info.APIVersion != "" {
			added[files[i].Path], copies[info.Unversioned] = info, nil
		}
	}
	if len(added) == 0 {
		return nil
	}
	collect := func(release *model.Release, file *model.File) {
		info := infoOf(release, file.Path)
		if others, wanted := copies[info.Unversioned]; wanted && info.APIVersion != "" && file.Mode != model.Symlink {
			copies[info.Unversioned] = append(others, predecessor{file, info})
		}
	}
	for _, file := range new.Files {
		collect(new, file)
	}
	for i := range files {
		if files[i].Status == model.Removed || files[i].Status == model.Renamed {
			collect(old, files[i].Old)
		}
	}
	byVersion := func(p predecessor, v string) int { return versions.CompareAPI(p.info.APIVersion, v) }
	for _, list := range copies {
		slices.SortStableFunc(list, func(a, b predecessor) int { return byVersion(a, b.info.APIVersion) })
	}
	found := map[string]predecessor{}
	for path, info := range added {
		if i, _ := slices.BinarySearchFunc(copies[info.Unversioned], info.APIVersion, byVersion); i > 0 {
			found[path] = copies[info.Unversioned][i-1]
		}
	}
	return found
}

// isCopy shows an added file against its predecessor, and reports whether they are alike.
func (f *folder) isCopy(file *model.FileChange, basis predecessor) (alike bool, err error) {
	info := infoOf(f.new, file.Path)
	pair := model.FileChange{Old: basis.file, New: file.New}
	err = pair.View(func(old, new []byte) error {
		if text.Binary(old) {
			return nil
		}
		file.Basis, file.BasisFile, file.BasisEdits = basis.file.Path, basis.file, text.Diff(old, new)
		c := comparison{
			path: file.Path, old: side{old, basis.info}, new: side{new, info}, edits: file.BasisEdits,
			respell: respell.API(basis.info.APIVersion, info.APIVersion), respelled: copied,
		}
		alike = !c.judge().open
		return nil
	})
	return alike, err
}

// openOriginals leaves to read each added file in which a chain of copies ends, whatever else would fold it.
func openOriginals(files []model.FileChange) {
	copiedFrom := map[string]bool{}
	for i := range files {
		if slices.Contains(files[i].Folds, model.FoldCopy) {
			copiedFrom[files[i].Basis] = true
		}
	}
	for i := range files {
		if file := &files[i]; file.Status == model.Added && copiedFrom[file.Path] && !slices.Contains(file.Folds, model.FoldCopy) {
			file.Folds = nil
			unfold(file.Edits)
		}
	}
}
