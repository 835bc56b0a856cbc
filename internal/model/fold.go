package model

// Folds lists every fold, in the order in which a file names them.
func Folds() []Fold {
	return []Fold{FoldCopy, FoldRepeated, FoldAliases, FoldComments, FoldVersion, FoldGenerated, FoldDeclarations, FoldLineEndings}
}

var foldReasons = map[Fold]string{
	FoldAliases:      "entries of an alias list differ, each a plain string",
	FoldComments:     "comments, docstrings or layout differ",
	FoldVersion:      "the release's own version string differs",
	FoldGenerated:    "source maps, build info or a RECORD that matches the archive",
	FoldDeclarations: "type declarations whose whole difference is in the API changes",
	FoldLineEndings:  "line endings or a byte order mark differ",
	FoldCopy:         "equal to an earlier API version, apart from that version, aliases and comments",
	FoldRepeated:     "the same edit as in a file that is left to read",
}

// Reason says what was proved of a difference, as a phrase in lower case. Phrases of several folds may be joined.
func (f Fold) Reason() string { return foldReasons[f] }
