package summary

import (
	"cmp"
	"slices"
	"strings"

	"deltadoc/internal/model"
)

// Files is the files of a report, by what a reader has to do with them.
type Files struct {
	// Count, Added and Removed are the totals of files and of lines.
	Count, Added, Removed int
	// Open are the added, changed and renamed files that no fold covers.
	Open []*model.FileChange
	// Gone are the removed files that no fold covers.
	Gone []*model.FileChange
	// Folded is sorted by size, largest first.
	Folded []FoldGroup
}

// FoldGroup is the files that one combination of folds covers.
type FoldGroup struct {
	Folds []model.Fold
	// Title names the folds, as in "aliases + comments".
	Title string
	Files []*model.FileChange
}

func groupFiles(changes []model.FileChange) Files {
	files := Files{Count: len(changes)}
	index := map[string]int{}
	for i := range changes {
		f := &changes[i]
		files.Added += f.Added
		files.Removed += f.Removed
		switch {
		case len(f.Folds) > 0:
			names := make([]string, len(f.Folds))
			for k, fold := range f.Folds {
				names[k] = string(fold)
			}
			title := strings.Join(names, " + ")
			if _, seen := index[title]; !seen {
				index[title] = len(files.Folded)
				files.Folded = append(files.Folded, FoldGroup{Folds: f.Folds, Title: title})
			}
			group := &files.Folded[index[title]]
			group.Files = append(group.Files, f)
		case f.Status == model.Removed:
			files.Gone = append(files.Gone, f)
		default:
			files.Open = append(files.Open, f)
		}
	}
	slices.SortFunc(files.Folded, func(a, b FoldGroup) int {
		return cmp.Or(len(b.Files)-len(a.Files), strings.Compare(a.Title, b.Title))
	})
	return files
}

// FoldedCount is the number of files in all fold groups.
func (f *Files) FoldedCount() int { return f.Count - len(f.Open) - len(f.Gone) }

// Reason says why the group's files need no reading.
func (g *FoldGroup) Reason() string {
	reasons := make([]string, len(g.Folds))
	for i, fold := range g.Folds {
		reasons[i] = fold.Reason()
	}
	return strings.Join(reasons, "; ")
}

// FileName is a file's path, with a rename written as in "src/{old → new}/kite.py".
func FileName(f *model.FileChange) string {
	if f.OldPath == "" {
		return f.Path
	}
	old, new := strings.SplitAfter(f.OldPath, "/"), strings.SplitAfter(f.Path, "/")
	var head, tail string
	for len(old) > 1 && len(new) > 1 && old[0] == new[0] {
		head, old, new = head+old[0], old[1:], new[1:]
	}
	for len(old) > 1 && len(new) > 1 && old[len(old)-1] == new[len(new)-1] {
		tail, old, new = old[len(old)-1]+tail, old[:len(old)-1], new[:len(new)-1]
	}
	middle := strings.TrimSuffix(strings.Join(old, ""), "/") + " → " + strings.TrimSuffix(strings.Join(new, ""), "/")
	switch {
	case tail != "":
		return head + "{" + middle + "}/" + tail
	case head != "":
		return head + "{" + middle + "}"
	}
	return middle
}
