// Package document parses JSON and YAML into one tree of [Node] values that know their lines.
//
// It is the one place that deals with byte order marks, YAML aliases and merge keys, and the limits on
// nesting and alias expansion. Start with [Parse], or with [Store] for files that refer to each other.
package document

import (
	"bytes"
	"errors"
	"fmt"
	"path"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"deltadoc/internal/model"
)

// File is a parsed file. Nothing in it points into the bytes that it was parsed from.
type File struct {
	Path string
	// Roots has one node per document that is not empty.
	Roots []*Node
	// Whole says that the file is JSON, whose closing bracket shows that it was not cut short.
	Whole bool
	// Warnings name repeated keys, of which the last counts.
	Warnings []model.Warning
}

// Root returns the first document, or nil.
func (f *File) Root() *Node {
	if len(f.Roots) == 0 {
		return nil
	}
	return f.Roots[0]
}

// Error is a fault at one place in a file.
type Error struct {
	Path string
	// Line is 0 when it is not known.
	Line   int
	Reason string
	// Limit says that the file may be well formed but is past one of the [model.Limits].
	Limit bool
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return e.Path + ": " + e.Reason
	}
	return fmt.Sprintf("%s:%d: %s", e.Path, e.Line, e.Reason)
}

// PastLimit returns the error for input past a limit. What ends in a word that "the limit" can follow.
func PastLimit(path string, line int, what, setting string, limit int) *Error {
	reason := fmt.Sprintf("%s the limit of %d; raise limits.%s (--limit %[3]s=N)", what, limit, setting)
	return &Error{Path: path, Line: line, Reason: reason, Limit: true}
}

// Gap returns the fault as a gap that covers the whole file.
func (e *Error) Gap() model.Gap { return model.Gap{Path: e.Path, Line: e.Line, Reason: e.Reason} }

// Parse parses data as JSON if it opens with a bracket, and as YAML otherwise. If that fails, the syntax
// that the name says has the last word. Its errors are of type *[Error].
func Parse(name string, data []byte, limits model.Limits) (*File, error) {
	data = Text(data)
	ext := strings.ToLower(path.Ext(name))
	first, second, named := parseYAML, parseJSON, ext == ".json"
	if opensWithBracket(data) {
		// YAML's flow style opens with a bracket too.
		first, second, named = parseJSON, parseYAML, ext == ".yaml" || ext == ".yml"
	}
	file, err := first(name, data, limits)
	if fault, ok := errors.AsType[*Error](err); ok && named && !fault.Limit {
		return second(name, data, limits)
	}
	return file, err
}

func opensWithBracket(text []byte) bool {
	text = bytes.TrimLeft(text, " \t\r\n")
	return len(text) > 0 && (text[0] == '{' || text[0] == '[')
}

// Text returns data as UTF-8 without a byte order mark. Data that has no mark is not copied.
func Text(data []byte) []byte {
	if len(data) == 0 || data[0] < 0xEF {
		return data
	}
	// These decoders replace what is invalid, and so cannot fail.
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	return text
}
