package document

import (
	"bytes"
	"errors"
	"hash/maphash"
	"io"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"deltadoc/internal/model"
)

var internSeed = maphash.MakeSeed()

type jsonParser struct {
	builder
	data    []byte
	decoder *jsontext.Decoder
	// line is the number of the line that holds the byte at counted.
	counted int
	line    int32
	// recent holds strings by hash. Schemas repeat few keys and words, so most need no allocation.
	recent   [1024]string
	unquoted []byte
}

func parseJSON(name string, data []byte, limits model.Limits) (*File, error) {
	p := &jsonParser{builder: builder{file: &File{Path: name, Whole: true}, limits: limits}, data: data, line: 1}
	p.decoder = newDecoder(data)
	for len(bytes.TrimLeft(data[p.decoder.InputOffset():], " \t\r\n")) > 0 {
		root, err := p.value(1)
		if err != nil {
			return nil, p.explain(err)
		}
		p.file.Roots = append(p.file.Roots, &root)
	}
	return p.file, nil
}

func newDecoder(data []byte) *jsontext.Decoder {
	// The decoder reads a bytes.Buffer in place.
	return jsontext.NewDecoder(bytes.NewBuffer(data), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
}

func (p *jsonParser) value(depth int) (Node, error) {
	kind := p.decoder.PeekKind()
	if kind == '{' || kind == '[' {
		return p.collection(kind, depth)
	}
	raw, err := p.decoder.ReadValue()
	if err != nil {
		return Node{}, err
	}
	node := Node{Line: p.currentLine()}
	switch kind {
	case '"':
		node.Kind, node.Text = String, p.unquote(raw)
	case '0':
		node.Kind, node.Text = Number, p.intern(raw)
	case 't':
		node.Kind, node.Text = Bool, "true"
	case 'f':
		node.Kind, node.Text = Bool, "false"
	}
	return node, nil
}

func (p *jsonParser) collection(open jsontext.Kind, depth int) (Node, error) {
	if _, err := p.decoder.ReadToken(); err != nil {
		return Node{}, err
	}
	node, start := Node{Kind: Array, Line: p.currentLine()}, len(p.pending)
	if depth > p.limits.Nesting {
		return Node{}, p.tooDeep(int(node.Line))
	}
	read := p.value
	if open == '{' {
		node.Kind, read = Object, p.member
	}
	for next := p.decoder.PeekKind(); next != '}' && next != ']'; next = p.decoder.PeekKind() {
		item, err := read(depth + 1)
		if err != nil {
			return Node{}, err
		}
		p.pending = append(p.pending, item)
	}
	if node.Items = p.collect(start); node.Kind == Object {
		node.Items = p.distinct(node.Items)
	}
	_, err := p.decoder.ReadToken()
	return node, err
}

func (p *jsonParser) member(depth int) (Node, error) {
	raw, err := p.decoder.ReadValue()
	if err != nil {
		return Node{}, err
	}
	key, line := p.unquote(raw), p.currentLine()
	node, err := p.value(depth)
	node.Key, node.Line = key, line
	return node, err
}

func (p *jsonParser) currentLine() int32 {
	end := int(p.decoder.InputOffset())
	p.line += int32(bytes.Count(p.data[p.counted:end], []byte{'\n'}))
	p.counted = end
	return p.line
}

func (p *jsonParser) unquote(raw []byte) string {
	if bytes.IndexByte(raw, '\\') < 0 {
		return p.intern(raw[1 : len(raw)-1])
	}
	// The decoder has checked the syntax, so the only error left is invalid UTF-8, which becomes U+FFFD.
	p.unquoted, _ = jsontext.AppendUnquote(p.unquoted[:0], raw)
	return p.intern(p.unquoted)
}

func (p *jsonParser) intern(text []byte) string {
	slot := &p.recent[maphash.Bytes(internSeed, text)%uint64(len(p.recent))]
	if *slot != string(text) {
		*slot = strings.ToValidUTF8(string(text), "\uFFFD")
	}
	return *slot
}

// explain restates a decoder's error by line.
func (p *jsonParser) explain(err error) error {
	syntax, ok := errors.AsType[*jsontext.SyntacticError](err)
	if !ok {
		return err
	}
	line := 1 + bytes.Count(p.data[:min(int(syntax.ByteOffset), len(p.data))], []byte{'\n'})
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return p.fault(line, "invalid JSON: the file ends in the middle of a value")
	}
	return p.fault(line, "invalid JSON: "+syntax.Err.Error())
}
