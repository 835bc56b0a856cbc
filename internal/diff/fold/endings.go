package fold

import (
	"bytes"
	"strings"

	"deltadoc/internal/model"
)

var (
	byteOrderMark = []byte("\uFEFF")
	crlf          = []byte("\r\n")
)

// equalButLineEndings reports whether two texts are equal once each CRLF is read as LF.
func equalButLineEndings(old, new []byte) bool {
	for {
		oldLine, oldRest, oldMore := bytes.Cut(old, []byte("\n"))
		newLine, newRest, newMore := bytes.Cut(new, []byte("\n"))
		if !oldMore || !newMore {
			return bytes.Equal(old, new)
		}
		if !bytes.Equal(bytes.TrimSuffix(oldLine, crlf[:1]), bytes.TrimSuffix(newLine, crlf[:1])) {
			return false
		}
		old, new = oldRest, newRest
	}
}

// note explains the differences that a reader cannot see in the lines.
func note(old, new []byte, edits []model.Edit) string {
	var notes []string
	switch had, has := bytes.HasPrefix(old, byteOrderMark), bytes.HasPrefix(new, byteOrderMark); {
	case has && !had:
		notes = append(notes, "byte order mark (BOM) added")
	case had && !has:
		notes = append(notes, "byte order mark (BOM) removed")
	}
	var before, after endings
	for _, edit := range edits {
		before.count(old[edit.Old.Start:edit.Old.End])
		after.count(new[edit.New.Start:edit.New.End])
	}
	if from, to := before.String(), after.String(); from != to && from != "" && to != "" {
		notes = append(notes, "line endings changed from "+from+" to "+to)
	}
	return strings.Join(notes, "; ")
}

// endings counts lines by how they end.
type endings struct{ lf, crlf int }

func (e *endings) count(text []byte) {
	pairs := 0
	if bytes.IndexByte(text, '\r') >= 0 {
		pairs = bytes.Count(text, crlf)
	}
	e.crlf += pairs
	e.lf += bytes.Count(text, crlf[1:]) - pairs
}

func (e endings) String() string {
	switch {
	case e.lf > 0 && e.crlf > 0:
		return "a mix of CRLF and LF"
	case e.crlf > 0:
		return "CRLF"
	case e.lf > 0:
		return "LF"
	}
	return ""
}
