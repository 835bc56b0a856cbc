package uses

import (
	"bytes"
	"fmt"
	"slices"

	"deltadoc/internal/syntax"
)

// codeFile is a Python or JavaScript file as tokens, without comments. The code inside f-strings and
// templates follows the rest.
type codeFile struct {
	name     string
	language syntax.Language
	src      []byte
	tokens   []syntax.Token
	// lineEnds are the offsets of the line feeds.
	lineEnds []int32
}

func newCodeFile(name string, language syntax.Language, src []byte) *codeFile {
	f := &codeFile{name: name, language: language, src: src}
	f.scan(0, len(src))
	for i := 0; i < len(f.tokens); i++ {
		if t := f.tokens[i]; t.Kind == syntax.Template {
			syntax.Embedded(language, t.Text(src), func(start, end int) { f.scan(int(t.Start)+start, int(t.Start)+end) })
		}
	}
	end := int32(-1)
	for line := range bytes.Lines(src) {
		end += int32(len(line))
		f.lineEnds = append(f.lineEnds, end)
	}
	return f
}

// scan appends the tokens of src[start:end], and an EOF that keeps them apart from the next.
func (f *codeFile) scan(start, end int) {
	scanner := syntax.NewScanner(f.language, f.src[start:end])
	for done := false; !done; {
		t := scanner.NextCode()
		t.Start, t.End, done = t.Start+int32(start), t.End+int32(start), t.Kind == syntax.EOF
		f.tokens = append(f.tokens, t)
	}
}

// text returns the token at i, or "" outside the file.
func (f *codeFile) text(i int) string {
	if i < 0 || i >= len(f.tokens) {
		return ""
	}
	return string(f.tokens[i].Text(f.src))
}

func (f *codeFile) is(i int, kind syntax.Kind) bool {
	return i >= 0 && i < len(f.tokens) && f.tokens[i].Kind == kind
}

// literal returns the value of the string at i.
func (f *codeFile) literal(i int) (string, bool) {
	if !f.is(i, syntax.String) && !f.is(i, syntax.Template) {
		return "", false
	}
	return syntax.Unquote(f.language, f.tokens[i].Text(f.src))
}

func (f *codeFile) isDot(i int) bool { return f.text(i) == "." || f.text(i) == "?." }

// members reads any ".name" from i on, and returns the names and the index after them.
func (f *codeFile) members(i int) (names []string, next int) {
	for ; f.isDot(i) && f.is(i+1, syntax.Name); i += 2 {
		names = append(names, f.text(i+1))
	}
	return names, i
}

// dotted reads the name at i and its members.
func (f *codeFile) dotted(i int) (names []string, next int) {
	members, next := f.members(i + 1)
	return append([]string{f.text(i)}, members...), next
}

func (f *codeFile) line(i int) int {
	before, _ := slices.BinarySearch(f.lineEnds, f.tokens[i].Start)
	return before + 1
}

func (f *codeFile) place(i int) string { return fmt.Sprintf("%s:%d", f.name, f.line(i)) }
