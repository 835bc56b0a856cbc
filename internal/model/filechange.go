package model

// Status says what became of a file or an API version.
type Status string

// The statuses.
const (
	Added   Status = "added"
	Removed Status = "removed"
	Changed Status = "changed"
	Renamed Status = "renamed"
)

// Fold names a kind of difference that was proved to be mechanical.
type Fold string

// The folds.
const (
	FoldAliases      Fold = "aliases"
	FoldComments     Fold = "comments"
	FoldVersion      Fold = "version"
	FoldGenerated    Fold = "generated"
	FoldDeclarations Fold = "declarations"
	FoldLineEndings  Fold = "line-endings"
	FoldCopy         Fold = "copy"
	FoldRepeated     Fold = "repeated"
)

// FileChange is one file that differs.
type FileChange struct {
	Path    string `json:"path"`
	OldPath string `json:"oldPath,omitzero"`
	Status  Status `json:"status"`
	// Added and Removed count the lines of Edits.
	Added   int `json:"added"`
	Removed int `json:"removed"`
	// Folds together cover the whole difference. A file with none is left to read.
	Folds []Fold `json:"folds,omitempty"`
	// Basis is the path of the file that an added file is shown against.
	Basis string `json:"basis,omitzero"`
	// SameAs is the path of the open file that shows the edit of a repeated one.
	SameAs string `json:"sameAs,omitzero"`
	Binary bool   `json:"binary,omitzero"`
	// OldMode and NewMode are set when they differ, or when one is not Regular.
	OldMode Mode `json:"oldMode,omitzero"`
	NewMode Mode `json:"newMode,omitzero"`
	// Note explains a difference that the lines do not show, such as line endings or a byte order mark.
	Note string `json:"note,omitzero"`

	// Old is nil for an added file, and New for a removed one.
	Old *File `json:"-"`
	New *File `json:"-"`
	// Edits turn Old into New. A binary file has none.
	Edits []Edit `json:"-"`
	// BasisEdits turn BasisFile into New.
	BasisFile  *File  `json:"-"`
	BasisEdits []Edit `json:"-"`
}

// Edit replaces whole lines. One of its ranges may be empty. In a list, edits ascend and never touch.
type Edit struct {
	Old, New Range
	// Fold is set on a mechanical edit, which may be shown collapsed even in a file left to read.
	Fold Fold
}

// Range is a run of whole lines. Only "\n" ends a line, and belongs to it.
type Range struct {
	Span
	// Line is the number of lines before the range, and Lines the number in it.
	Line, Lines int32
}

// View lends the contents of both sides to use, as [Blob.View] does. A missing side is empty.
func (f *FileChange) View(use func(old, new []byte) error) error {
	view := func(file *File, use func([]byte) error) error {
		if file == nil {
			return use(nil)
		}
		return file.View(use)
	}
	return view(f.Old, func(old []byte) error {
		return view(f.New, func(new []byte) error { return use(old, new) })
	})
}
