// Package hunks stores the diffs of files in packs, for the theme's diff.js to show. Start at [Write].
//
// Markup would be several times the size of the text, so a diff is stored as rows, one line each:
//
//	" ", "-" or "+", then the line's text with these codes in it:
//	0x01         a changed word starts or ends
//	0x02 … 0x02  the name of an invisible character, in its place
//	0x03 …       a remark that ends the row, such as that the file has no final newline
//	0x10 + n     the highlight class n starts; each row starts plain
//
// Control characters of the input are invisible characters, so none can pass for a code. Rows are in
// side-by-side order: an added row that follows a removed one goes beside it.
//
// A file's rows cover all its lines, in blocks that are either a hunk or the context between two. An
// outline lists the blocks and where their parts lie. Parts and outlines are items of a [pack.Shelf].
// Context has packs of its own, so that opening a file loads only its hunks.
package hunks
