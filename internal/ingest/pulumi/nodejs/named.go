package nodejs

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"

	"deltadoc/internal/ingest/pulumi/sdk"
	"deltadoc/internal/ingest/pulumi/shape"
	"deltadoc/internal/model"
	"deltadoc/internal/parallel"
)

// typeFile is types/input or types/output, which hold the nested types of all modules.
type typeFile struct {
	*reader
	file *model.File
	dir  model.Direction
}

// part is what was read of one piece of a typeFile.
type part struct {
	sdk.Unit
	holes    []model.Span
	imports  map[string]string
	defaults map[string]sdk.Facts
	gap      *model.Gap
}

// readTypes reads the named types from their input declarations, input script and output declarations.
func (r *reader) readTypes(files []*model.File) (*unit, error) {
	u := &unit{}
	parts := make([]*part, len(files))
	err := parallel.For(len(files), func(i int) (err error) {
		switch parts[i] = (&part{}); {
		case files[i] == nil:
		case strings.HasSuffix(files[i].Path, ".js"):
			err = r.readDefaults(files[i], parts[i])
		default:
			parts[i], err = typeFile{r, files[i], [...]model.Direction{0: model.Input, 2: model.Output}[i]}.read()
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	for _, part := range parts {
		if part.gap != nil {
			u.Spoil(*part.gap, files[0], files[2])
			return u, nil
		}
		u.Gaps, u.Files = append(u.Gaps, part.Gaps...), append(u.Files, part.Files...)
	}
	inputs, script, outputs := parts[0], parts[1], parts[2]
	applyDefaults(inputs.Symbols, inputs.defaults)
	applyDefaults(inputs.Symbols, script.defaults)
	u.Symbols = sdk.MergeTwins(inputs.Symbols, outputs.Symbols)
	return u, nil
}

func (r *reader) readDefaults(file *model.File, p *part) error {
	p.defaults = map[string]sdk.Facts{}
	return file.View(func(src []byte) (err error) {
		src = withoutSourceMap(src)
		p.gap, err = r.Scan(file.Path, src, sdk.Whole(src), &p.Unit, func(c *sdk.Code) { readTypeDefaults(c, p.defaults) })
		return err
	})
}

func applyDefaults(inputs []*model.Symbol, defaults map[string]sdk.Facts) {
	if len(defaults) == 0 {
		return
	}
	for _, s := range inputs {
		if facts := defaults[defaultsKey(strings.TrimPrefix(s.CodeName, "types.input."))]; facts != nil {
			for i := range s.Shape.Fields {
				facts.Apply(&s.Shape.Fields[i], s.Shape.Fields[i].Name, model.Input)
			}
			s.Shape = shape.Twin(s.Shape.Fields, model.Input)
		}
	}
}

// read reads the file in pieces, side by side: one may be 46 MB.
func (f typeFile) read() (whole *part, err error) {
	err = f.file.View(func(src []byte) error {
		if whole, err = f.readPieces(src, split(src)); err == nil && whole.gap != nil {
			// A cut may have fallen inside a comment.
			whole, err = f.readPieces(src, []sdk.Piece{sdk.Whole(src)})
		}
		if err == nil && whole.gap == nil && isDeclarationFile(f.file.Path) {
			whole.Info(f.file.Path).Modelled = modelled(len(src), whole.holes)
		}
		return err
	})
	return whole, err
}

// pieceSize keeps the tokens of a piece in the processor's cache.
const pieceSize = 128 << 10

// split cuts before top-level declarations. The first piece is just the imports.
func split(src []byte) []sdk.Piece {
	var pieces []sdk.Piece
	start, line := 0, 0
	for skip := 0; start < len(src); skip = pieceSize {
		end := len(src)
		if from := start + skip; from < end {
			if i := bytes.Index(src[from:], []byte("}\nexport ")); skip > 0 && i >= 0 {
				end = from + i + 2
			} else if i := bytes.Index(src[from:], []byte(";\nexport ")); skip == 0 && i >= 0 {
				end = from + i + 2
			}
		}
		pieces = append(pieces, sdk.Piece{Span: model.Span{Start: int32(start), End: int32(end)}, Line: int32(line)})
		start, line = end, line+bytes.Count(src[start:end], []byte("\n"))
	}
	return pieces
}

func (f typeFile) readPieces(src []byte, pieces []sdk.Piece) (*part, error) {
	parts := make([]part, len(pieces))
	read := func(i int) (err error) {
		part := &parts[i]
		part.gap, err = f.Scan(f.file.Path, src, pieces[i], &part.Unit, func(c *sdk.Code) {
			p := &parser{Code: c, folder: "types", bareInputs: f.bareInputs, imports: maps.Clone(parts[0].imports)}
			f.namespace(p, 0, c.End(), nil, new([]model.Field))
			part.holes, part.imports = p.holes, p.imports
			if f.dir == model.Input && !isDeclarationFile(f.file.Path) {
				part.defaults = map[string]sdk.Facts{}
				readTypeDefaults(c, part.defaults)
			}
		})
		return err
	}
	whole := &part{defaults: map[string]sdk.Facts{}}
	if len(pieces) == 0 {
		return whole, nil
	}
	if err := read(0); err != nil {
		return nil, err
	}
	if err := parallel.For(len(pieces)-1, func(i int) error { return read(i + 1) }); err != nil {
		return nil, err
	}
	for i := range parts {
		part := &parts[i]
		if part.gap != nil {
			return part, nil
		}
		whole.Symbols, whole.Gaps = append(whole.Symbols, part.Symbols...), append(whole.Gaps, part.Gaps...)
		whole.holes = append(whole.holes, part.holes...)
		maps.Copy(whole.defaults, part.defaults)
	}
	return whole, nil
}

// namespace reads the statements [from, to) of a dotted namespace, with a buffer for fields.
func (f typeFile) namespace(p *parser, from, to int, dotted []byte, buffer *[]model.Field) {
	module, prefix := p.module(dotted), "types."+f.dir.String()+"."+string(dotted)
	if len(dotted) > 0 {
		prefix += "."
	}
	for i := from; i < to; {
		s := p.statementAt(i, to)
		i = s.to
		name := p.Text(s.name())
		switch keyword := string(p.Text(s.keyword)); {
		case keyword == "import":
			p.readImport(s)
		case keyword == "namespace" && s.body != 0:
			inner := bytes.TrimPrefix(slices.Concat(dotted, []byte("."), p.Between(s.name(), s.body)), []byte("."))
			f.namespace(p, s.body+1, s.to-1, inner, buffer)
		case keyword == "interface":
			f.namedType(p, s, module, prefix, buffer)
		case keyword == "function" && bytes.HasSuffix(name, []byte(defaultsSuffix)):
			if !isDefaultsFunction(p, s) {
				p.hole(s.from, s.to)
			}
		case p.Match(s.from, "export", "{", "}"):
		default:
			key := model.Key{}
			if p.isName(s.name()) {
				key = p.NewType(s.from, module, p.inputName(name)).Key
			}
			p.Gap(s.from, key, "", fmt.Sprintf("the declaration %q is of no known form", p.Excerpt(s.from, s.to)))
		}
	}
}

// isDefaultsFunction reports whether s is "function xProvideDefaults(val: X): X;".
func isDefaultsFunction(p *parser, s statement) bool {
	name := string(p.Text(s.name() + 4))
	return p.Match(s.name()+1, "(", "val", ":", "", ")", ":", name, ";") && strings.EqualFold(name+defaultsSuffix, string(p.Text(s.name())))
}

func (f typeFile) namedType(p *parser, decl statement, module, prefix string, buffer *[]model.Field) {
	written := p.Text(decl.name())
	name, wrapped := written, false
	if f.dir == model.Input {
		name = p.inputName(written)
		wrapped = len(name) < len(written) || p.bareInputs && !ofFunction(name)
	}
	s := p.NewType(decl.from, module, name)
	s.CodeName = prefix + string(written)
	s.Description, s.Deprecated = p.symbolDoc(decl.from)
	p.members = p.members[:0]
	*buffer = p.fields((*buffer)[:0], p.interfaceMembers(decl, s.Key), s.Key, f.dir, wrapped)
	s.Shape = shape.Twin(*buffer, f.dir)
	p.Unit.Symbols = append(p.Unit.Symbols, s)
}
