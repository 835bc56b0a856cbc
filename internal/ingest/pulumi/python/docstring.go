package python

import (
	"bytes"

	"deltadoc/internal/syntax"
)

// docstring returns the docstring that opens some lines, without its indentation. The result lasts
// until the next call.
func (p *parser) docstring(lines []line) []byte {
	if len(lines) == 0 || p.Kind(lines[0].from) != syntax.String || lines[0].to != lines[0].from+1 {
		return nil
	}
	return p.dedent(p.Value(lines[0].from), lines[0].indent)
}

func (p *parser) dedent(text []byte, indent int) []byte {
	text = bytes.TrimSpace(text)
	if bytes.IndexByte(text, '\n') < 0 {
		return text
	}
	p.Scratch = p.Scratch[:0]
	for l := range bytes.Lines(text) {
		l = trimIndent(l, indent)
		if rest, ok := bytes.CutSuffix(l, []byte("\r\n")); ok {
			p.Scratch = append(append(p.Scratch, rest...), '\n')
		} else {
			p.Scratch = append(p.Scratch, l...)
		}
	}
	return p.Scratch
}

func trimIndent(l []byte, indent int) []byte {
	i := 0
	for i < indent && i < len(l) && l[i] == ' ' {
		i++
	}
	return l[i:]
}

const paramTag = ":param "

// summary returns what a docstring says before it lists parameters.
func (p *parser) summary(lines []line) string {
	if len(lines) == 0 || p.Kind(lines[0].from) != syntax.String {
		return ""
	}
	text := p.Value(lines[0].from)
	for at := 0; ; at += len(paramTag) {
		i := bytes.Index(text[at:], []byte(paramTag))
		if i < 0 {
			break
		}
		at += i
		if before := bytes.TrimRight(text[:at], " "); len(before) == 0 || before[len(before)-1] == '\n' {
			text = before
			break
		}
	}
	return p.Description(p.dedent(text, lines[0].indent))
}

// paramDoc is what a line ":param TYPE NAME: TEXT" and its continuation say.
type paramDoc struct{ annotation, text []byte }

// paramDocs returns the parameters that a docstring lists, by name.
func (p *parser) paramDocs(lines []line) map[string]paramDoc {
	docs := map[string]paramDoc{}
	entries := bytes.Split(append([]byte{'\n'}, p.docstring(lines)...), []byte("\n"+paramTag))
	for _, entry := range entries[1:] {
		head, text, _ := bytes.Cut(entry, []byte(":"))
		space := bytes.LastIndexByte(head, ' ')
		docs[p.Intern(head[space+1:])] = paramDoc{annotation: head[:max(space, 0)], text: text}
	}
	return docs
}
