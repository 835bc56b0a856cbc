package fold

import (
	"bytes"

	"deltadoc/internal/syntax"
)

// scope is what an indented block of Python belongs to.
type scope uint8

const (
	moduleScope scope = iota
	classScope
	functionScope
	statementScope
)

// block is an indented block, within its outer ones. It never changes, so bookmarks share it.
type block struct {
	outer         *block
	column, depth int
	scope         scope
}

var topLevel = &block{}

// sameColumns reports whether every later line would fall into the same block on both sides.
func sameColumns(a, b *block) bool {
	for a != b && a.depth == b.depth && a.column == b.column {
		a, b = a.outer, b.outer
	}
	return a == b
}

// pythonState follows indentation, and the places where a string is a docstring.
type pythonState struct {
	block *block
	// opens is the scope of the block that would follow the latest line.
	opens scope
	// assigned says that the latest line assigned or annotated a name.
	assigned bool
	// headed says that the latest line ended in a colon, so that a block is due.
	headed bool
	// started says that the module has had its first statement.
	started bool
	// keepDocstrings is set for a file that may act on its own docstrings.
	keepDocstrings bool
	misindented    bool
}

// Python refuses deeper indentation.
const maxDepth = 100

// followPython enters the block of an item that starts a line, and passes it if it is a docstring.
func (c *cursor) followPython() {
	if c.item.Kind == syntax.Newline {
		c.python.headed = c.previous.Is(c.src, ":")
	}
	if c.previous.Kind != syntax.Newline && c.previous.Kind != syntax.EOF {
		return
	}
	for c.item.Kind != syntax.EOF {
		if due := c.enterLine(); !due || !c.passDocstring() {
			c.noteStatement()
			return
		}
		c.python.opens, c.python.assigned, c.python.headed = statementScope, false, false
	}
	c.python.misindented = c.python.misindented || c.python.headed
}

// enterLine moves to the block of the line that the item starts, and reports whether a string there would
// be a docstring as PEP 257 has them: first in a module, class or function, or after an attribute.
func (c *cursor) enterLine() (docstringDue bool) {
	p, column := &c.python, syntax.Indent(c.src, c.item)
	first := !p.started
	p.started = true
	p.misindented = p.misindented || p.headed != (column > p.block.column)
	switch {
	case column > p.block.column:
		p.block = &block{outer: p.block, column: column, depth: p.block.depth + 1, scope: p.opens}
		p.misindented = p.misindented || p.block.depth > maxDepth
		return p.opens == classScope || p.opens == functionScope
	case column < p.block.column:
		for column < p.block.column {
			p.block = p.block.outer
		}
		p.misindented = p.misindented || column != p.block.column
		return false
	}
	return first || p.assigned && p.block.scope <= classScope && c.tripleQuoted()
}

func (c *cursor) tripleQuoted() bool {
	return bytes.HasSuffix(c.text(), []byte(`"""`)) || bytes.HasSuffix(c.text(), []byte(`'''`))
}

// passDocstring moves past the item and its line, if the line is one plain string.
func (c *cursor) passDocstring() bool {
	if c.item.Kind != syntax.String || c.python.keepDocstrings {
		return false
	}
	ahead := c.scanner
	if ahead.NextCode().Kind != syntax.Newline {
		return false
	}
	c.item, c.scanner = ahead.NextCode(), ahead
	return true
}

// noteStatement records what the statement that the item starts means for the next line.
func (c *cursor) noteStatement() {
	p := &c.python
	p.opens, p.assigned = statementScope, false
	switch {
	case c.item.Is(c.src, "class"):
		p.opens = classScope
	case c.item.Is(c.src, "def") || c.item.Is(c.src, "async") && c.followedBy("def"):
		p.opens = functionScope
	case p.block.scope <= classScope && c.item.Kind == syntax.Name && !syntax.IsKeyword(syntax.Python, c.text()):
		p.assigned = c.followedBy("=") || c.followedBy(":")
	}
}

func (c *cursor) followedBy(text string) bool {
	ahead := c.scanner
	return ahead.NextCode().Is(c.src, text)
}
