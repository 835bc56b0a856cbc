// Package report prints a [model.Report] as text, Markdown, JSON or a patch.
//
// Text and Markdown print one outline (outline.go), cut to the same length (budget.go).
package report

import (
	"fmt"
	"io"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"deltadoc/internal/model"
)

// WriteJSON prints the report in its stored format. Bytes that are not UTF-8 become U+FFFD.
func WriteJSON(w io.Writer, r *model.Report) error {
	if err := json.MarshalWrite(w, r, jsontext.WithIndent(" "), jsontext.AllowInvalidUTF8(true)); err != nil {
		return err
	}
	_, err := io.WriteString(w, "\n")
	return err
}

// ReadJSON reads what WriteJSON wrote, in this release or an earlier one.
func ReadJSON(data []byte) (*model.Report, error) {
	r := new(model.Report)
	if err := json.Unmarshal(data, r); err != nil {
		return nil, err
	}
	if r.FormatVersion != model.FormatVersion {
		return nil, fmt.Errorf("the report has format version %d; this deltadoc reads %d", r.FormatVersion, model.FormatVersion)
	}
	return r, nil
}
