package sdk

import (
	"bytes"
	"fmt"
	"slices"

	"deltadoc/internal/model"
	"deltadoc/internal/syntax"
)

// Token is a token that is not a comment.
type Token struct {
	Start, End int32
	// Link is the index of the closing bracket in an opening one. Elsewhere it is the offset of the
	// JSDoc comment before the token, or -1.
	Link int32
	Kind syntax.Kind
	// Byte is the character of a one-character operator or bracket, and otherwise 0.
	Byte byte
}

// Code is source text as tokens whose brackets are known to match. Tokens are named by their index.
// The list ends in several EOF tokens, so that a reader may look [Lookahead] tokens past any other.
type Code struct {
	*Tree
	Path   string
	Src    []byte
	Tokens []Token
	// Unit collects what is read.
	Unit *Unit
	// Scratch is free for building one text at a time.
	Scratch []byte

	language   syntax.Language
	open       []int32
	lineOffset int32
	line       int32
	tooDeep    error
	texts      *texts
	state      any
	fields     [model.Both][]model.Field
}

// Lookahead is the number of EOF tokens that end a Code.
const Lookahead = 16

// Buffer returns the value of type T that a reader keeps in a Code from one file to the next.
func Buffer[T any](c *Code) *T {
	buffer, ok := c.state.(*T)
	if !ok {
		buffer = new(T)
		c.state = buffer
	}
	return buffer
}

// Fields returns n empty fields, which last until the next call for the same direction.
func (c *Code) Fields(dir model.Direction, n int) []model.Field {
	c.fields[dir] = slices.Grow(c.fields[dir][:0], n)[:n]
	clear(c.fields[dir])
	return c.fields[dir]
}

// Piece is the part of a file from a given line on.
type Piece struct {
	model.Span
	// Line is the number of lines before the piece.
	Line int32
}

// Scan tokenizes a piece of a file and lends it to read, which must not keep it. A piece that does not
// scan is not lent, and comes back as a gap. One that nests past the limit is an error.
func (t *Tree) Scan(path string, src []byte, piece Piece, unit *Unit, read func(*Code)) (*model.Gap, error) {
	c := t.Cache.borrow()
	defer t.Cache.giveBack(c)
	c.Tree, c.Path, c.Src, c.Unit = t, path, src, unit
	c.language, c.lineOffset, c.line, c.tooDeep = syntax.LanguageOf(path), piece.Start, piece.Line+1, nil
	gap := c.tokenize(piece.Span)
	if gap == nil && c.tooDeep == nil {
		read(c)
	}
	return gap, c.tooDeep
}

// Whole returns the piece that is all of src.
func Whole(src []byte) Piece { return Piece{Span: model.Span{End: int32(len(src))}} }

// bytesPerToken is about the least that generated code has, comments included.
const bytesPerToken = 8

func (c *Code) tokenize(span model.Span) *model.Gap {
	scanner := syntax.NewScanner(c.language, c.Src[span.Start:span.End])
	if likely := min(int(span.End-span.Start)/bytesPerToken, 1<<20); cap(c.Tokens) < likely {
		c.Tokens = make([]Token, 0, max(likely, 2*cap(c.Tokens)))
	}
	tokens, open, doc := c.Tokens[:0], c.open[:0], int32(-1)
	defer func() { c.Tokens, c.open = tokens, open }()
	for next := scanner.Next(); next.Kind != syntax.EOF; next = scanner.Next() {
		start, end, char := next.Start+span.Start, next.End+span.Start, byte(0)
		switch {
		case next.Kind == syntax.Comment:
			// A deprecated function has a second comment, which only repeats the message.
			if text := c.Src[start:end]; bytes.HasPrefix(text, []byte("/**")) &&
				(doc < 0 || !bytes.HasPrefix(text, []byte("/** @deprecated"))) {
				doc = start
			}
			continue
		case next.Kind == syntax.Invalid:
			return c.unreadable(start, "a string, comment or character here does not scan")
		case next.Kind == syntax.Punct && next.End-next.Start == 1:
			char = c.Src[start]
		}
		switch char {
		case '(', '[', '{':
			if open = append(open, int32(len(tokens))); len(open) > c.Limits.Nesting {
				c.refuse(start)
				return nil
			}
		case ')', ']', '}':
			if len(open) == 0 || closer(tokens[open[len(open)-1]].Byte) != char {
				return c.unreadable(start, fmt.Sprintf("the bracket %q closes nothing", char))
			}
			tokens[open[len(open)-1]].Link = int32(len(tokens))
			open = open[:len(open)-1]
		}
		// Copying a token whose bytes were just written would stall the processor, so it is filled in place.
		tokens = append(tokens, Token{})
		token := &tokens[len(tokens)-1]
		token.Start, token.End, token.Link, token.Kind, token.Byte, doc = start, end, doc, next.Kind, char, -1
	}
	if len(open) > 0 {
		last := tokens[open[len(open)-1]]
		return c.unreadable(last.Start, fmt.Sprintf("the bracket %q is never closed; the file may be cut short", last.Byte))
	}
	for range Lookahead {
		tokens = append(tokens, Token{Start: span.End, End: span.End, Link: -1})
	}
	return nil
}

func closer(bracket byte) byte {
	if bracket == '(' {
		return ')'
	}
	return bracket + 2
}

func (c *Code) unreadable(offset int32, reason string) *model.Gap {
	return &model.Gap{Path: c.Path, Line: int(c.lineAt(offset)), Reason: reason}
}

func (c *Code) refuse(offset int32) {
	if c.tooDeep == nil {
		c.tooDeep = fmt.Errorf("%s:%d: nested more than %d deep; raise limits.nesting to read it",
			c.Path, c.lineAt(offset), c.Limits.Nesting)
	}
}

// TooDeep reports whether a type at token i that is nested depth deep is past the limit, which
// makes the whole reading fail.
func (c *Code) TooDeep(i, depth int) bool {
	if depth > c.Limits.Nesting {
		c.refuse(c.Tokens[i].Start)
	}
	return c.tooDeep != nil
}

// lineAt counts from the last offset that it was asked for, which is nearly always close.
func (c *Code) lineAt(offset int32) int32 {
	if offset >= c.lineOffset {
		c.line += int32(bytes.Count(c.Src[c.lineOffset:offset], []byte{'\n'}))
	} else {
		c.line -= int32(bytes.Count(c.Src[offset:c.lineOffset], []byte{'\n'}))
	}
	c.lineOffset = offset
	return c.line
}

// Pos returns the place of token i.
func (c *Code) Pos(i int) model.Pos {
	return model.Pos{File: c.Path, Line: c.lineAt(c.Tokens[i].Start)}
}

// Gap records that what stands at token i could not be read. With no symbol it covers the whole file.
func (c *Code) Gap(i int, symbol model.Key, field, reason string) {
	c.Unit.Gaps = append(c.Unit.Gaps, model.Gap{
		Path: c.Path, Line: int(c.Pos(i).Line), Reason: reason, Kind: symbol.Kind, Symbol: symbol.ID, Field: field,
	})
}
