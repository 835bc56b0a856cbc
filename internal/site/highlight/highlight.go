// Package highlight colours source code. [Code] and [Rough] write an example as HTML, and [File] gives a
// [Painter] for callers that write their own markup.
//
// Text from a release is painted in linear time: by package syntax, or line by line. Only a site's own
// pages go through chroma, whose patterns can take half a second over one line and give up by the clock.
package highlight

import (
	"cmp"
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

// listed paints the given runs, which ascend.
func listed(runs []run) *Painter {
	return &Painter{next: func(offset int) run {
		for len(runs) > 0 && runs[0].end <= offset {
			runs = runs[1:]
		}
		if len(runs) == 0 {
			return noRun
		}
		return runs[0]
	}}
}

// File returns a painter for the file of that name. Where [Huge] holds, only the given spans, which ascend, get colour.
func File(name string, src []byte, spans []model.Span) *Painter {
	if Huge(name, len(src)) {
		return sampled(src, spans)
	}
	if lang := syntax.LanguageOf(name); lang != syntax.None {
		return scanned(lang, src, nil)
	}
	return paint(strings.ToLower(cmp.Or(strings.TrimPrefix(path.Ext(name), "."), path.Base(name))), src)
}

// Huge reports whether a file is too large to scan whole for the sake of a few hunks. That holds only for
// files in which nothing runs, since a scan that starts in the middle can take code for a string.
func Huge(name string, size int) bool {
	return size > 4<<20 && (strings.HasSuffix(name, ".d.ts") || path.Ext(name) == ".json")
}

// paint returns the painter of a language, named as in a Markdown fence or by its files' extension.
func paint(language string, src []byte) *Painter {
	switch language {
	case "python", "py":
		return scanned(syntax.Python, src, nil)
	case "javascript", "js", "typescript", "ts", "json", "map":
		return scanned(syntax.JavaScript, src, nil)
	case "go", "csharp", "cs", "java", "kt", "gradle", "scala", "swift", "rs", "php", "c", "h", "cpp", "proto":
		return scanned(syntax.JavaScript, src, curlyKeywords)
	case "yaml", "yml", "toml", "ini", "cfg", "properties", "hcl", "terraform", "tf", "sh", "bash", "rb", "ps1",
		"makefile", "dockerfile", "metadata", "pkg-info":
		return lined(src, settingRuns)
	case "markdown", "md":
		return lined(src, headingRuns)
	}
	return listed(nil)
}

// Code appends code as escaped HTML, with a span around each coloured run. The language is a name such
// as a Markdown fence gives; code in an unknown one stays plain.
func Code(dst []byte, language, code string) []byte {
	return appendHTML(dst, lexed(language, code), code)
}

// Rough is [Code] for text from a release. It knows fewer languages, and may miss keywords.
func Rough(dst []byte, language, code string) []byte {
	return appendHTML(dst, paint(strings.ToLower(language), []byte(code)), code)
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
