package fold

import (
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
	added := map[string][]string{}
	for i := range files {
		if info := infoOf(new, files[i].Path); files[i].Status == model.Added && info.APIVersion != "" {
			added[info.Unversioned] = append(added[info.Unversioned], files[i].Path)
		}
	}
	found := map[string]predecessor{}
	if len(added) == 0 {
		return found
	}
	for _, release := range []*model.Release{new, old} {
		for _, file := range release.Files {
			info := infoOf(release, file.Path)
			if info.APIVersion == "" || file.Mode == model.Symlink {
				continue
			}
			for _, path := range added[info.Unversioned] {
				earlier := versions.CompareAPI(info.APIVersion, infoOf(new, path).APIVersion) < 0
				if earlier && versions.CompareAPI(info.APIVersion, found[path].info.APIVersion) > 0 {
					found[path] = predecessor{file, info}
				}
			}
		}
	}
	return found
}

// judgeCopy shows an added file against its predecessor, and folds it if they are alike.
func (f *folder) judgeCopy(file *model.FileChange) (verdict, error) {
	basis, ok := f.predecessors[file.Path]
	if !ok {
		return unproved, nil
	}
	v := unproved
	info := infoOf(f.new, file.Path)
	pair := model.FileChange{Old: basis.file, New: file.New}
	err := pair.View(func(old, new []byte) error {
		if text.Binary(old) {
			return nil
		}
		file.Basis, file.BasisFile, file.BasisEdits = basis.file.Path, basis.file, text.Diff(old, new)
		c := comparison{
			path: file.Path, old: side{old, basis.info}, new: side{new, info}, edits: file.BasisEdits,
			respell: respell.API(basis.info.APIVersion, info.APIVersion), respelled: copied,
		}
		if !c.judge().open {
			v = verdict{folds: copied}
		}
		return nil
	})
	return v, err
}
