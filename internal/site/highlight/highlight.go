// Package highlight colours source code. [Code] writes an example as HTML, and [File] gives a [Painter]
// for callers that write their own markup.
//
// Python, JavaScript and JSON go through package syntax, at hundreds of megabytes a second. Other
// languages go through chroma, which is a thousand times slower and so gets only bounded input.
package highlight

import (
	"html"
	"math"
	"path"
	"strings"

	"deltadoc/internal/model"
	"deltadoc/internal/syntax"
)

// Class is a colour.
type Class uint8

// The classes.
const (
	Plain Class = iota
	Keyword
	String
	Comment
	// Literal is a number or a constant.
	Literal
	// Declared is the name of a function or class, where it is declared, or a heading.
	Declared
	// Key is a key, tag or attribute.
	Key
)

// classNames are chroma's short names, which the theme's highlight.css styles.
var classNames = [...]string{Keyword: "k", String: "s", Comment: "c", Literal: "m", Declared: "nf", Key: "nt"}

// Name returns the CSS class, which is empty for Plain.
func (c Class) Name() string { return classNames[c] }

// run is a stretch of one class. Text between runs is Plain.
type run struct {
	start, end int
	class      Class
}

// noRun follows the last run.
var noRun = run{start: math.MaxInt, end: math.MaxInt}

// Painter tells the classes of one text, from its start to its end.
type Painter struct {
	// next returns the first run that ends after offset.
	next func(offset int) run
	run  run
}

// At returns the class of the byte at offset and where that class ends, which may be past the text.
// An offset must not be less than the one before it.
func (p *Painter) At(offset int) (class Class, end int) {
	if p.run.end <= offset {
		p.run = p.next(offset)
	}
	if offset < p.run.start {
		return Plain, p.run.start
	}
	return p.run.class, p.run.end
}

// File returns a painter for the file of that name. Where [Slow] or [Huge] holds, only the given spans, which
// ascend, are sure to get colour, and each costs time; with none, the file gets a guess or no colour.
func File(name string, src []byte, spans []model.Span) *Painter {
	switch {
	case Huge(name, len(src)):
		return sampled(src, spans)
	case !Slow(name):
		return scanned(scannerFor(name), src)
	case len(spans) > 0:
		return lexed(lexerForFile(name), src, spans)
	case curlyExtensions[path.Ext(name)]:
		return scanned(syntax.JavaScript, src)
	}
	return listed(nil)
}

// Slow reports whether a file needs chroma, at under a megabyte a second.
func Slow(name string) bool { return scannerFor(name) == syntax.None }

// Huge reports whether a file is too large to scan whole for the sake of a few hunks. That holds only for
// files in which nothing runs, since a scan that starts in the middle can take code for a string.
func Huge(name string, size int) bool {
	return size > 4<<20 && (strings.HasSuffix(name, ".d.ts") || path.Ext(name) == ".json")
}

// curlyExtensions are of languages whose comments, strings and numbers scan well enough as JavaScript.
var curlyExtensions = map[string]bool{".go": true, ".cs": true, ".java": true, ".kt": true, ".c": true, ".h": true, ".cpp": true}

func scannerFor(name string) syntax.Language {
	if ext := path.Ext(name); ext == ".json" || ext == ".map" {
		return syntax.JavaScript
	}
	return syntax.LanguageOf(name)
}

// scannedNames are the names that Markdown fences give to the languages that package syntax reads.
var scannedNames = map[string]syntax.Language{
	"python": syntax.Python, "py": syntax.Python, "json": syntax.JavaScript,
	"javascript": syntax.JavaScript, "js": syntax.JavaScript, "typescript": syntax.JavaScript, "ts": syntax.JavaScript,
}

// Code appends code as escaped HTML, with a span around each coloured run. The language is a name such
// as a Markdown fence gives; code in an unknown one stays plain.
func Code(dst []byte, language, code string) []byte {
	language, src := strings.ToLower(language), []byte(code)
	if lang, ok := scannedNames[language]; ok {
		return appendHTML(dst, scanned(lang, src), code)
	}
	return appendHTML(dst, lexed(lexerNamed(language), src, []model.Span{{End: int32(len(src))}}), code)
}

// Rough is [Code] for bulk. It never takes chroma's time: it scans every other language as JavaScript,
// or as Python where comments start with "#", and so may miss keywords.
func Rough(dst []byte, language, code string) []byte {
	language = strings.ToLower(language)
	lang, ok := scannedNames[language]
	if !ok {
		lang = roughNames[language]
	}
	return appendHTML(dst, scanned(lang, []byte(code)), code)
}

var roughNames = map[string]syntax.Language{
	"go": syntax.JavaScript, "csharp": syntax.JavaScript, "java": syntax.JavaScript, "yaml": syntax.Python, "hcl": syntax.Python,
}

func appendHTML(dst []byte, painter *Painter, code string) []byte {
	for offset := 0; offset < len(code); {
		class, end := painter.At(offset)
		end = min(end, len(code))
		text := html.EscapeString(code[offset:end])
		if class == Plain {
			dst = append(dst, text...)
		} else {
			dst = append(append(append(dst, `<span class="`...), class.Name()...), `">`...)
			dst = append(append(dst, text...), "</span>"...)
		}
		offset = end
	}
	return dst
}
