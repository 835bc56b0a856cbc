package release

import (
	"github.com/go-json-experiment/json"

	"deltadoc/internal/model"
	"deltadoc/internal/site/output"
	"deltadoc/internal/site/pack"
	"deltadoc/internal/site/release/hunks"
	"deltadoc/internal/summary"
	"deltadoc/internal/text"
)

// plainFiles is how many files the page names for a reader without scripts.
const plainFiles = 500

// filesView is the "Files changed" part of the page.
type filesView struct {
	Count, Added, Removed, FoldedCount int
	// Index is the path of the pack that lists the files.
	Index string
	// Key is what the browser keeps "viewed" marks under. It changes with either release's content.
	Key        string
	Open, Gone fileGroup
	Folded     []fileGroup
	Plain      []plainFile
}

// fileGroup is files that a reader treats alike.
type fileGroup struct {
	// Number is 0 for the files to read, 1 for the removed ones, and more for a fold.
	Number                       int
	Title, Reason                string
	Count, Added, Removed, Flags int
}

type plainFile struct {
	Name           string
	Added, Removed int
}

// index lists the files for the browser, in the order of the page. Columns compress far better than records.
type index struct {
	Batches  [][]string     `json:"batches"`
	Paths    []string       `json:"paths"`
	Statuses []model.Status `json:"statuses"`
	// Numbers has the columns group, added, removed, batch, pack and item.
	Numbers [6][]int      `json:"numbers"`
	Extras  map[int]extra `json:"extras"`
}

// extra is what few files have.
type extra struct {
	Label  string `json:"label,omitzero"`
	Basis  string `json:"basis,omitzero"`
	SameAs string `json:"sameAs,omitzero"`
	Flags  int    `json:"flags,omitzero"`
}

// writeFiles stores the diffs and the list of files.
func writeFiles(sink output.Sink, r *model.Report, files *summary.Files, remarks map[*model.FileChange][]hunks.Remark) (filesView, error) {
	v := filesView{Count: files.Count, Added: files.Added, Removed: files.Removed, FoldedCount: files.FoldedCount()}
	if files.Count == 0 {
		return v, nil
	}
	var ordered []hunks.File
	var groupOf []int
	add := func(group fileGroup, members []*model.FileChange) fileGroup {
		for _, f := range members {
			file := hunks.File{FileChange: f, Remarks: remarks[f]}
			ordered, groupOf = append(ordered, file), append(groupOf, group.Number)
			group.Count, group.Added, group.Removed = group.Count+1, group.Added+f.Added, group.Removed+f.Removed
			group.Flags += flagCount(file)
		}
		return group
	}
	v.Open = add(fileGroup{}, files.Open)
	v.Gone = add(fileGroup{Number: 1, Title: "removed"}, files.Gone)
	for i, group := range files.Folded {
		v.Folded = append(v.Folded, add(fileGroup{Number: 2 + i, Title: group.Title, Reason: group.Reason()}, group.Files))
	}
	for _, f := range ordered[:min(len(ordered), plainFiles)] {
		v.Plain = append(v.Plain, plainFile{Name: text.Visible(summary.FileName(f.FileChange)), Added: f.Added, Removed: f.Removed})
	}

	stored, err := hunks.Write(sink, ordered)
	if err != nil {
		return v, err
	}
	data, err := json.Marshal(newIndex(ordered, groupOf, stored), json.Deterministic(true))
	if err != nil {
		return v, err
	}
	v.Index, err = pack.Write(sink, data)
	v.Key = v.Index
	// Hashes outlast a new version of deltadoc, which may store the same diffs otherwise.
	if r.Old.SHA256 != "" && r.New.SHA256 != "" {
		v.Key = r.Old.SHA256 + "-" + r.New.SHA256
	}
	return v, err
}

func newIndex(files []hunks.File, groupOf []int, stored hunks.Stored) *index {
	x := &index{Batches: stored.Batches, Extras: map[int]extra{}}
	for i, f := range files {
		x.Paths, x.Statuses = append(x.Paths, text.Visible(f.Path)), append(x.Statuses, f.Status)
		place := stored.Places[i]
		for column, n := range [...]int{groupOf[i], f.Added, f.Removed, place.Batch, place.Pack, place.Item} {
			x.Numbers[column] = append(x.Numbers[column], n)
		}
		e := extra{Basis: text.Visible(f.Basis), SameAs: text.Visible(f.SameAs), Flags: flagCount(f)}
		if f.OldPath != "" {
			e.Label = text.Visible(summary.FileName(f.FileChange))
		}
		if e != (extra{}) {
			x.Extras[i] = e
		}
	}
	return x
}

func flagCount(f hunks.File) (n int) {
	for _, remark := range f.Remarks {
		if remark.Label == flagLabel {
			n++
		}
	}
	return n
}
