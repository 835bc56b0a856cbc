package hunks

import (
	"cmp"
	"slices"

	"deltadoc/internal/model"
	"deltadoc/internal/parallel"
	"deltadoc/internal/site/output"
	"deltadoc/internal/site/pack"
)

// batchBytes is about how much input one worker takes at a time.
const batchBytes = 4 << 20

// File is a file to store, with what the page says of its lines.
type File struct {
	*model.FileChange
	Remarks []Remark
}

// Remark ties a flag or an API change to a line.
type Remark struct {
	// Line counts from 1, in the new file unless Old is set. It is 0 for the whole file.
	Line int  `json:"line"`
	Old  bool `json:"old,omitzero"`
	// Tone is a severity, and Label the word on the remark's badge.
	Tone  model.Severity `json:"tone"`
	Label string         `json:"label"`
	Text  string         `json:"text"`
	// Link leads to the flag or change on the page.
	Link string `json:"link"`
}

// Place is where a file's outline lies: an item of a pack of a batch.
type Place struct {
	Batch int
	pack.Place
}

// Stored says where Write put everything.
type Stored struct {
	// Batches holds the paths of each batch's packs. An outline refers to those of its own batch.
	Batches [][]string
	// Places has one member per file.
	Places []Place
}

// Write stores the diffs of files. Neighbours share packs, so they should be in the order of reading.
func Write(sink output.Sink, files []File) (Stored, error) {
	batches := plan(files)
	stored := Stored{Batches: make([][]string, len(batches)), Places: make([]Place, len(files))}
	// The largest batches start first, so that none is left running alone at the end.
	slices.SortStableFunc(batches, func(a, b batch) int { return cmp.Compare(b.bytes, a.bytes) })
	err := parallel.For(len(batches), func(i int) error {
		b := batches[i]
		e := encoder{shelf: pack.NewShelf(sink, shelfRows)}
		for n := range b.files {
			place, err := e.file(files[b.first+n])
			if err != nil {
				return err
			}
			stored.Places[b.first+n] = Place{Batch: b.number, Place: place}
		}
		var err error
		stored.Batches[b.number], err = e.shelf.Close()
		return err
	})
	return stored, err
}

// batch is a run of files that one worker stores.
type batch struct{ number, first, files, bytes int }

// plan cuts files into batches by size alone, so that the packs do not depend on the number of workers.
func plan(files []File) []batch {
	var batches []batch
	for i, f := range files {
		size := cmp.Or(f.New, f.Old).Size()
		if len(batches) == 0 || batches[len(batches)-1].bytes+size > batchBytes {
			batches = append(batches, batch{number: len(batches), first: i})
		}
		b := &batches[len(batches)-1]
		b.bytes, b.files = b.bytes+size, b.files+1
	}
	return batches
}

// shown returns the file that f is shown against, which may be nil, and the edits from it.
func shown(f *model.FileChange) (*model.File, []model.Edit) {
	if f.BasisFile != nil {
		return f.BasisFile, f.BasisEdits
	}
	return f.Old, f.Edits
}
