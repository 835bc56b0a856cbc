package report

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"strings"

	"deltadoc/internal/model"
	"deltadoc/internal/parallel"
	"deltadoc/internal/summary"
	"deltadoc/internal/text"
)

const (
	patchContext = 3
	// batchBytes is about how much content goes into one write.
	batchBytes = 1 << 20
)

// WritePatch prints a patch that git apply accepts. Comment lines ahead of it identify the releases and
// name any gaps. Equal releases give no output.
func WritePatch(w io.Writer, r *model.Report) error {
	if len(r.Files) == 0 && len(r.Gaps) == 0 {
		return nil
	}
	if _, err := io.WriteString(w, preamble(r)); err != nil {
		return err
	}
	batches := batch(r.Files)
	return parallel.Write(w, len(batches), func(i int, out *bytes.Buffer) error {
		for k := range batches[i] {
			f := &batches[i][k]
			if err := f.View(func(old, new []byte) error { return patchFile(out, f, old, new) }); err != nil {
				return err
			}
		}
		return nil
	})
}

func preamble(r *model.Report) string {
	lines := append([]string{summary.Title(r)}, identities(r)...)
	for _, gap := range r.Gaps {
		lines = append(lines, "not compared: "+gap.Path+": "+gap.Reason)
	}
	var out strings.Builder
	for _, line := range lines {
		out.WriteString("# " + text.Visible(line) + "\n")
	}
	return out.String()
}

func batch(files []model.FileChange) [][]model.FileChange {
	var batches [][]model.FileChange
	start, size := 0, 0
	for i := range files {
		if size += cmp.Or(files[i].New, files[i].Old).Size(); size >= batchBytes || i == len(files)-1 {
			batches = append(batches, files[start:i+1])
			start, size = i+1, 0
		}
	}
	return batches
}

func patchFile(out *bytes.Buffer, f *model.FileChange, old, new []byte) error {
	if f.Old != nil && f.New != nil && (f.Old.Mode == model.Symlink) != (f.New.Mode == model.Symlink) {
		// git cannot turn a file into a link in one step.
		removal := model.FileChange{Old: f.Old, Binary: text.Binary(old), Edits: text.Diff(old, nil)}
		if err := patchFile(out, &removal, old, nil); err != nil {
			return err
		}
		return patchFile(out, &model.FileChange{New: f.New, Binary: text.Binary(new), Edits: text.Diff(nil, new)}, nil, new)
	}
	oldName, newName := writeHeader(out, f)
	if f.Binary {
		return writeBinary(out, f, old, new)
	}
	if len(f.Edits) > 0 {
		fmt.Fprintf(out, "--- %s\n+++ %s\n", oldName, newName)
		writeHunks(out, f.Edits, old, new)
	}
	return nil
}

// writeHeader writes git's extended header, and returns the names for the lines that precede hunks.
func writeHeader(out *bytes.Buffer, f *model.FileChange) (oldName, newName string) {
	oldPath, newPath := cmp.Or(f.Old, f.New).Path, cmp.Or(f.New, f.Old).Path
	oldName, newName = quotePath("a/"+oldPath), quotePath("b/"+newPath)
	fmt.Fprintf(out, "diff --git %s %s\n", oldName, newName)
	// A tab marks the end of a name that holds a space.
	if strings.Contains(oldName+newName, " ") {
		oldName, newName = oldName+"\t", newName+"\t"
	}
	switch {
	case f.Old == nil:
		fmt.Fprintf(out, "new file mode %s\n", f.New.Mode)
		return "/dev/null", newName
	case f.New == nil:
		fmt.Fprintf(out, "deleted file mode %s\n", f.Old.Mode)
		return oldName, "/dev/null"
	case f.Old.Mode != f.New.Mode || f.New.Mode == model.Symlink:
		fmt.Fprintf(out, "old mode %s\nnew mode %s\n", f.Old.Mode, f.New.Mode)
	}
	if oldPath != newPath {
		fmt.Fprintf(out, "rename from %s\nrename to %s\n", quotePath(oldPath), quotePath(newPath))
	}
	return oldName, newName
}

// quotePath quotes a path as git does, but leaves printable characters past ASCII as they are.
func quotePath(path string) string {
	if text.Visible(path) == path && !strings.ContainsAny(path, "\"\\\t") && !strings.HasSuffix(path, " ") {
		return path
	}
	quoted := []byte{'"'}
	for _, c := range []byte(path) {
		if c < ' ' || c > '~' || c == '"' || c == '\\' {
			quoted = fmt.Appendf(quoted, `\%03o`, c)
		} else {
			quoted = append(quoted, c)
		}
	}
	return string(quoted) + `"`
}

func writeHunks(out *bytes.Buffer, edits []model.Edit, old, new []byte) {
	headings := text.NewHeadings(old)
	for _, hunk := range text.Hunks(old, new, edits, patchContext) {
		out.WriteString(hunk.Header(headings.At(hunk.Edits[0].Old.Start)))
		out.WriteByte('\n')
		pos := hunk.Old.Start
		for _, edit := range hunk.Edits {
			writeLines(out, ' ', old[pos:edit.Old.Start])
			writeLines(out, '-', old[edit.Old.Start:edit.Old.End])
			writeLines(out, '+', new[edit.New.Start:edit.New.End])
			pos = edit.Old.End
		}
		writeLines(out, ' ', old[pos:hunk.Old.End])
	}
}

func writeLines(out *bytes.Buffer, sign byte, lines []byte) {
	for line := range bytes.Lines(lines) {
		out.WriteByte(sign)
		out.Write(line)
		if line[len(line)-1] != '\n' {
			out.WriteString("\n\\ No newline at end of file\n")
		}
	}
}
