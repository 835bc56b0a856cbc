package highlight

import (
	"bytes"
	"path"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"

	"deltadoc/internal/model"
)

const (
	// MaxSpan is the longest text that chroma gets at once. A longer one stays plain.
	MaxSpan = 64 << 10
	// maxLine keeps away long lines, on which some of chroma's lexers are quadratic.
	maxLine = 2000
	// patience ends the lexing of a text crafted to make patterns backtrack. No real text comes near it.
	patience = 5 * time.Second
)

// Finding a lexer tries every lexer's file patterns, which takes a millisecond.
var lexersByName sync.Map

// lexerNamed returns the lexer for a language's name or a file's name, or nil.
func lexerNamed(name string) chroma.Lexer {
	found, ok := lexersByName.Load(name)
	if !ok {
		found, _ = lexersByName.LoadOrStore(name, lexers.Get(name))
	}
	lexer, _ := found.(chroma.Lexer)
	return lexer
}

func lexerForFile(name string) chroma.Lexer {
	if ext := path.Ext(name); ext != "" {
		return lexerNamed("file" + ext)
	}
	return lexerNamed(path.Base(name))
}

// outwaited holds the lexers that once outlasted patience. They get no more text, so many crafted files cost no more than one.
var outwaited sync.Map

// lexed paints each span on its own with chroma.
func lexed(lexer chroma.Lexer, src []byte, spans []model.Span) *Painter {
	var runs []run
	if _, skip := outwaited.Load(lexer); skip || lexer == nil {
		return listed(nil)
	}
	deadline := time.Now().Add(patience)
	for _, span := range spans {
		if text := src[span.Start:span.End]; lexable(text) {
			runs = appendRuns(runs, lexer, string(text), int(span.Start), deadline)
		}
		if time.Now().After(deadline) {
			outwaited.Store(lexer, true)
			break
		}
	}
	return listed(runs)
}

func lexable(text []byte) bool {
	if len(text) > MaxSpan {
		return false
	}
	for line := range bytes.Lines(text) {
		if len(line) > maxLine {
			return false
		}
	}
	return utf8.Valid(text)
}

func appendRuns(runs []run, lexer chroma.Lexer, text string, offset int, deadline time.Time) []run {
	// Without options, chroma would rewrite line endings and so move every offset.
	next, err := lexer.Tokenise(&chroma.TokeniseOptions{State: "root"}, text)
	if err != nil {
		return runs
	}
	for token := next(); token != chroma.EOF && time.Now().Before(deadline); token = next() {
		value := token.Value[:min(len(token.Value), len(text))]
		if !strings.HasPrefix(text, value) {
			// The lexer dropped or rewrote text, so later tokens have no known place.
			break
		}
		end := offset + len(value)
		class := classOfType(token.Type)
		if last := len(runs) - 1; last >= 0 && runs[last].end == offset && runs[last].class == class {
			runs[last].end = end
		} else if class != Plain && end > offset {
			runs = append(runs, run{start: offset, end: end, class: class})
		}
		text, offset = text[len(value):], end
	}
	return runs
}

func classOfType(t chroma.TokenType) Class {
	switch {
	case t == chroma.KeywordConstant, t.InSubCategory(chroma.LiteralNumber):
		return Literal
	case t.InCategory(chroma.Keyword), t == chroma.OperatorWord:
		return Keyword
	case t.InSubCategory(chroma.LiteralString):
		return String
	case t.InCategory(chroma.Comment):
		return Comment
	case t == chroma.NameFunction, t == chroma.NameClass, t == chroma.GenericHeading, t == chroma.GenericSubheading:
		return Declared
	case t == chroma.NameTag, t == chroma.NameAttribute:
		return Key
	}
	return Plain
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
