package document

import (
	"bytes"
	"errors"
	"io"
	"iter"
	"path"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// Outline yields the keys of a file's top-level objects, each with its value if that is a scalar. If
// within is not empty, it yields those of the top-level member of that name instead.
//
// It serves to tell cheaply what a file is: it builds no tree, reads no further than the caller asks,
// and gives what it can of a file that is cut short or is a template for YAML.
func Outline(data []byte, within string) iter.Seq2[string, string] {
	return func(yield func(key, value string) bool) {
		text := Text(data)
		if !opensWithBracket(text) {
			outlineYAML(text, within, yield)
			return
		}
		if decoder := newDecoder(text); !outlineJSON(decoder, within, yield) && decoder.StackPointer() == "" {
			// Not even one key was JSON, so the bracket may open a template's directive.
			outlineYAML(text, within, yield)
		}
	}
}

// CutShort reports whether data is the beginning of a JSON value, without its end.
func CutShort(data []byte) bool {
	text := Text(data)
	return opensWithBracket(text) && errors.Is(newDecoder(text).SkipValue(), io.ErrUnexpectedEOF)
}

// Garbled reports whether a file plainly holds no object in the syntax that its name says. It parses next to nothing.
func Garbled(name string, data []byte) bool {
	text := bytes.TrimSpace(Text(data))
	if strings.EqualFold(path.Ext(name), ".json") {
		return !bytes.HasPrefix(text, []byte("{")) || !bytes.HasSuffix(text, []byte("}"))
	}
	for range Outline(text, "") {
		return bytes.IndexByte(text, 0) >= 0
	}
	return true
}

// outlineJSON reports whether it reached the object's end or was told to stop.
func outlineJSON(decoder *jsontext.Decoder, within string, yield func(key, value string) bool) bool {
	if open, err := decoder.ReadToken(); err != nil || open.Kind() != '{' {
		return err == nil
	}
	for {
		name, err := decoder.ReadToken()
		if err != nil || name.Kind() != '"' {
			return err == nil
		}
		key, value := name.String(), ""
		if within != "" && key == within {
			return outlineJSON(decoder, "", yield)
		}
		kind := decoder.PeekKind()
		nested := kind == '{' || kind == '['
		if !nested {
			if scalar, err := decoder.ReadToken(); err == nil {
				value = scalar.String()
			}
		}
		if within == "" && !yield(key, value) {
			return true
		}
		if nested && decoder.SkipValue() != nil {
			return false
		}
	}
}

// outlineYAML goes by indentation alone, which serves for block style and for flow style with a key to a line.
func outlineYAML(text []byte, within string, yield func(key, value string) bool) {
	if bytes.IndexByte(text, '\n') < 0 {
		text = bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
	}
	inside := within == ""
	// top and wanted are the indentations of the top-level keys and of those to yield, or -1 until one is seen.
	top, wanted := -1, -1
	for line := range bytes.Lines(text) {
		if bytes.HasPrefix(line, []byte("---")) {
			top, wanted = -1, -1
		}
		content := bytes.TrimLeft(line, " ")
		indent := len(line) - len(content)
		if wanted >= 0 && indent > wanted || len(content) == 0 || content[0] == '#' {
			continue
		}
		key, value, ok := splitYAML(string(content))
		switch {
		case !ok:
		case within != "" && (top < 0 || indent <= top):
			top, wanted, inside = indent, -1, key == within
		case inside:
			if wanted = indent; !yield(key, value) {
				return
			}
		}
	}
}

func splitYAML(line string) (key, value string, ok bool) {
	line, _, _ = strings.Cut(line, " #")
	key, value, ok = strings.Cut(strings.TrimSpace(line)+" ", ": ")
	return strings.Trim(key, `"' {`), strings.Trim(value, `"' ,`), ok
}
