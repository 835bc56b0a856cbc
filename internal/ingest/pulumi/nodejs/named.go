package nodejs

import (
	"bytes"
	"fmt"
	"maps"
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

// part is what was read of a file of named types, or of a piece of one.
type part struct {
	sdk.Unit
	// at is where the piece lay when it was read.
	at       sdk.Piece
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
			u.LostTypes = r.Package + ":"
			return u, nil
		}
		u.Gaps, u.Files = append(u.Gaps, part.Gaps...), append(u.Files, part.Files...)
	}
	inputs, script, outputs := parts[0], parts[1], parts[2]
	applyDefaults(inputs.Symbols, inputs.defaults)
	applyDefaults(inputs.Symbols, script.defaults)
	u.SetTypes(inputs.Symbols, outputs.Symbols)
	return u, nil
}

func (r *reader) readDefaults(file *model.File, p *part) error {
	p.defaults = map[string]sdk.Facts{}
	return file.View(func(src []byte) (err error) {
		src = withoutSourceMap(src)
		// Reading it module by module keeps the list of tokens short.
		for _, pieces := range [...][]sdk.Piece{splitScript(src), {sdk.Whole(src)}} {
			clear(p.defaults)
			for _, piece := range pieces {
				p.gap, err = r.Scan(file.Path, src, piece, &p.Unit, func(c *sdk.Code) { readTypeDefaults(c, "", p.defaults) })
				if p.gap != nil || err != nil {
					break
				}
			}
			if p.gap == nil {
				break
			}
		}
		return err
	})
}

// applyDefaults replaces each input type that has defaults.
func applyDefaults(inputs []*model.Symbol, defaults map[string]sdk.Facts) {
	if len(defaults) == 0 {
		return
	}
	for i, s := range inputs {
		facts := defaults[defaultsKey(strings.TrimPrefix(s.CodeName, "types.input."))]
		if facts == nil {
			continue
		}
		s = sdk.Copy(s)
		for i := range s.Shape.Fields {
			facts.Apply(&s.Shape.Fields[i], s.Shape.Fields[i].Name, model.Input)
		}
		*s.Shape, inputs[i] = shape.Twin(s.Shape.Fields, model.Input), s
	}
}

// read reads the file namespace by namespace. It may be 46 MB, of which a release changes little.
func (f typeFile) read() (whole *part, err error) {
	err = f.file.View(func(src []byte) error {
		if len(bytes.TrimSpace(src)) == 0 {
			whole = &part{gap: &model.Gap{Path: f.file.Path, Reason: "the file is empty"}}
			return nil
		}
		if whole, err = f.readPieces(src, split(src)); err == nil && whole.gap != nil {
			// The layout may have misled the cuts.
			whole, err = f.readPieces(src, []piece{{Piece: sdk.Whole(src)}})
		}
		if err == nil && whole.gap == nil && isDeclarationFile(f.file.Path) {
			whole.Info(f.file.Path).Modelled = modelled(len(src), whole.holes)
		}
		return err
	})
	return whole, err
}

// readPieces reads the first piece, which has the imports, and then the others side by side.
func (f typeFile) readPieces(src []byte, pieces []piece) (*part, error) {
	parts := make([]*part, len(pieces))
	var err error
	if parts[0], err = f.readPiece(src, pieces[0], nil); err != nil {
		return nil, err
	}
	job := fmt.Sprint(f.job, parts[0].imports)
	err = parallel.For(len(pieces)-1, func(i int) (err error) {
		piece := pieces[i+1]
		parts[i+1], err = sdk.MemoPiece(f.Tree, job+piece.namespace, f.file.Path, src[piece.Start:piece.End],
			func() (*part, error) { return f.readPiece(src, piece, parts[0].imports) })
		return err
	})
	if err != nil {
		return nil, err
	}
	whole := &part{defaults: map[string]sdk.Facts{}}
	for i, part := range parts {
		if part.gap != nil {
			return part, nil
		}
		whole.add(part, pieces[i].Piece)
	}
	return whole, nil
}

func (f typeFile) readPiece(src []byte, piece piece, imports map[string]string) (*part, error) {
	part := &part{at: piece.Piece}
	var err error
	part.gap, err = f.Scan(f.file.Path, src, piece.Piece, &part.Unit, func(c *sdk.Code) {
		p := f.parser(c)
		p.imports = maps.Clone(imports)
		f.namespace(&p, 0, c.End(), piece.namespace)
		part.holes, part.imports = p.holes, p.imports
		if f.dir == model.Input && !isDeclarationFile(f.file.Path) {
			part.defaults = map[string]sdk.Facts{}
			readTypeDefaults(c, piece.namespace, part.defaults)
		}
	})
	return part, err
}

// add appends what was read of a piece, moved to where the piece now lies.
func (whole *part) add(p *part, at sdk.Piece) {
	lines, offset := at.Line-p.at.Line, at.Start-p.at.Start
	for _, s := range p.Symbols {
		if lines != 0 {
			s = new(*s)
			s.Pos.Line += lines
		}
		whole.Symbols = append(whole.Symbols, s)
	}
	for _, gap := range p.Gaps {
		gap.Line += int(lines)
		whole.Gaps = append(whole.Gaps, gap)
	}
	for _, hole := range p.holes {
		whole.holes = append(whole.holes, model.Span{Start: hole.Start + offset, End: hole.End + offset})
	}
	maps.Copy(whole.defaults, p.defaults)
}

// namespace reads the statements [from, to) of a dotted namespace.
func (f typeFile) namespace(p *parser, from, to int, dotted string) {
	module, prefix := p.module([]byte(dotted)), "types."+f.dir.String()+"."+nest(dotted, "")
	for i := from; i < to; {
		s := p.statementAt(i, to)
		i = s.to
		name := p.Text(s.name())
		switch keyword := string(p.Text(s.keyword)); {
		case keyword == "import":
			p.readImport(s)
		case keyword == "namespace" && s.body != 0:
			f.namespace(p, s.body+1, s.to-1, nest(dotted, string(p.Between(s.name(), s.body))))
		case keyword == "interface":
			f.namedType(p, s, module, prefix)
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

func (f typeFile) namedType(p *parser, decl statement, module, prefix string) {
	written := p.Text(decl.name())
	name, wrapped := written, false
	if f.dir == model.Input {
		name = p.inputName(written)
		wrapped = len(name) < len(written) || p.bareInputs && !ofFunction(name)
	}
	s := p.NewType(decl.from, module, name)
	s.CodeName = prefix + string(written)
	s.Description, s.Deprecated = p.symbolDoc(decl.from)
	p.SetShape(s, decl.from, decl.to, shape.Twin(p.fields(p.interfaceMembers(decl, s.Key), s.Key, f.dir, wrapped), f.dir))
	p.Unit.Symbols = append(p.Unit.Symbols, s)
}
