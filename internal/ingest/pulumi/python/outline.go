package python

import (
	"bytes"
	"iter"

	"deltadoc/internal/ingest/pulumi/sdk"
	"deltadoc/internal/syntax"
)

// line is a logical line: the tokens [from, to), without the newline.
type line struct{ from, to, indent int }

// block is a statement with its decorators and the lines that are indented below it.
type block struct {
	line
	decorators, body []line
}

// end returns the index after the block's last token.
func (b block) end() int {
	if len(b.body) == 0 {
		return b.to
	}
	return b.body[len(b.body)-1].to
}

func splitLines(c *sdk.Code, lines []line) []line {
	for i, end := 0, c.End(); i < end; i++ {
		from := i
		for i < end && c.Kind(i) != syntax.Newline {
			i = c.Skip(i)
		}
		if i > from {
			first := c.Tokens[from]
			lines = append(lines, line{from, i, syntax.Indent(c.Src, syntax.Token{Start: first.Start, End: first.End})})
		}
	}
	return lines
}

// blocks yields the statements of a suite.
func (p *parser) blocks(lines []line) iter.Seq[block] {
	return func(yield func(block) bool) {
		for start, i := 0, 0; i < len(lines); i++ {
			if p.Byte(lines[i].from) == '@' {
				continue
			}
			end := i + 1
			for end < len(lines) && lines[end].indent > lines[i].indent {
				end++
			}
			if !yield(block{line: lines[i], decorators: lines[start:i], body: lines[i+1 : end]}) {
				return
			}
			start, i = end, end-1
		}
	}
}

func (p *parser) isClass(b block) bool {
	return p.Is(b.from, "class") && p.Kind(b.from+1) == syntax.Name
}

func (p *parser) isDef(b block) bool { return p.Is(b.from, "def") && p.Byte(b.from+2) == '(' }

// nameOf returns the name of a class or function.
func (p *parser) nameOf(b block) []byte { return p.Text(b.from + 1) }

// extends reports whether the bases of a class mention a word.
func (p *parser) extends(class block, word string) bool {
	return bytes.Contains(p.Between(class.from+2, class.to), []byte(word))
}

// decorator returns the index after the name of the decorator whose name ends in the given one, or 0.
func (p *parser) decorator(b block, name string) int {
	for _, d := range b.decorators {
		if end := p.Dotted(d.from + 1); p.Is(end-1, name) {
			return end
		}
	}
	return 0
}

// param is a function's parameter. Its annotation is the tokens [from, to), which may be empty.
type param struct {
	name, from, to int
	hasDefault     bool
}

// params yields a function's named parameters, without the receiver.
func (p *parser) params(def block) iter.Seq[param] {
	return func(yield func(param) bool) {
		for i, end := def.from+3, p.Skip(def.from+2)-1; i < end; i++ {
			name := i
			i = p.Until(i, end, ",")
			if p.Kind(name) != syntax.Name || p.Is(name, "__self__") || p.Is(name, "self") {
				continue
			}
			equals := p.Until(name, i, "=")
			if !yield(param{name: name, from: min(name+2, equals), to: equals, hasDefault: equals < i}) {
				return
			}
		}
	}
}

// returns gives the tokens of a function's return annotation, which may be empty.
func (p *parser) returns(def block) (from, to int) {
	from = p.Skip(def.from + 2)
	if !p.Is(from, "->") {
		return from, from
	}
	return from + 1, p.Until(from+1, def.to, ":")
}

// callOn returns the index of the first argument if the line calls the dotted name, and otherwise 0.
func (p *parser) callOn(l line, name string) int {
	if end := p.Dotted(l.from); p.Byte(end) == '(' && string(p.Between(l.from, end)) == name {
		return end + 1
	}
	return 0
}
