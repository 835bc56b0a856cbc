package nodejs

import (
	"bytes"
	"fmt"
	"hash/maphash"
	"path"
	"slices"
	"strings"

	"deltadoc/internal/ingest/pulumi/sdk"
	"deltadoc/internal/ingest/pulumi/shape"
	"deltadoc/internal/model"
	"deltadoc/internal/syntax"
)

// index is a folder's index file. Whether its exports follow from the API depends on the other files.
type index struct {
	file    string
	size    int
	folder  string
	holes   []model.Span
	exports []export
	// lastSource is the last export's path as written.
	lastSource string
}

// export is a stock statement that passes on names of a file or a whole folder.
type export struct {
	span model.Span
	// target is a path below the SDK's root, with no extension.
	target string
	// names is zero for "export *".
	names nameSet
	// folder says that the target is imported or exported as a namespace of its own name.
	folder, exported bool
}

// nameSet stands for a list of names in any order, as the sum of their hashes.
type nameSet uint64

var nameSeed = maphash.MakeSeed()

func nameSetOf(name []byte) nameSet { return nameSet(maphash.Bytes(nameSeed, name)) }

const enumsFolder = "types/enums"

// readIndex reads an index file, which below types/enums also declares a module's enums.
func (p *parser) readIndex(x *index) {
	module, hasEnums := strings.CutPrefix(p.folder+"/", enumsFolder+"/")
	var last *model.Symbol
	for i, end := 0, p.End(); i < end; {
		s := p.statementAt(i, end)
		i = s.to
		switch {
		case p.readExport(x, s):
		case !hasEnums:
			p.hole(s.from, s.to)
		case p.Match(s.keyword, "const", "", "", "{"):
			last = p.enum(s, strings.TrimSuffix(module, "/"))
		case last != nil && p.Match(s.keyword, "type", last.Name, "=", "(", "typeof", last.Name, ")", "[", "keyof", "typeof", last.Name, "]", ";"):
			last.Description, last.Deprecated = p.symbolDoc(s.from)
		default:
			p.Gap(s.from, model.Key{}, "", fmt.Sprintf("the declaration %q is of no known form", p.Excerpt(s.from, s.to)))
		}
	}
	x.holes = p.holes
}

// enum reads `const NAME: { readonly KEY: VALUE; … }`, or the same as a value.
func (p *parser) enum(decl statement, folder string) *model.Symbol {
	s := p.NewType(decl.from, sdk.Module(folder), p.Text(decl.name()))
	s.CodeName = sdk.CodeName(p.folder, s.Name)
	p.Unit.Symbols = append(p.Unit.Symbols, s)
	t := model.Type{Kind: model.String, Enum: p.buffers.values[:0]}
	for _, m := range p.list(decl.name() + 2) {
		if m.t == nil || m.constant == noLiteral {
			p.Gap(m.from, s.Key, "", fmt.Sprintf("the enum value %q is of no known form", p.Excerpt(m.from, m.to)))
			s.Shape = shape.Unknown
			return s
		}
		value := model.EnumValue{Value: m.constant, Name: p.Name(m.name)}
		value.Description, value.Deprecated = p.symbolDoc(m.from)
		t.Kind, t.Enum = m.t.Kind, append(t.Enum, value)
	}
	p.SetShape(s, decl.from, decl.to, t)
	p.buffers.values = t.Enum
	return s
}

// readExport notes a stock import or export, and reports whether s is one.
func (p *parser) readExport(x *index, s statement) bool {
	e := export{span: p.Span(s.from, s.to), exported: p.Is(s.from, "export")}
	k, source := s.keyword, 0
	name := p.Name(s.name())
	switch {
	case p.Match(k, "import", "*", "as", "", "from", "", ";"):
		e.folder, source = true, k+5
		if path.Base(p.Name(source)) != p.Name(k+3) {
			return false
		}
	case p.Match(k, "*", "from", "", ";"):
		source = k + 2
	case p.Match(k, "type", "", "=", "import", "(", "", ")", ".", name, ";"):
		e.names, source = nameSetOf(p.Text(k+1)), k+5
	case p.Match(k, "const", "", ":", "typeof", "import", "(", "", ")", ".", name, ";"):
		e.names, source = nameSetOf(p.Text(k+1)), k+6
	case p.Byte(k) == '{' && e.exported:
		end := p.Skip(k)
		for i := k + 1; i < end-1; i += 2 {
			if p.Kind(i) != syntax.Name || p.Byte(i+1) != ',' && i+1 != end-1 {
				return false
			}
			if p.Is(end, "from") {
				e.names += nameSetOf(p.Text(i))
			} else {
				x.exports = append(x.exports, export{span: p.Span(i, min(i+2, end-1)), target: sdk.Join(p.folder, p.Name(i)), folder: true, exported: true})
			}
		}
		if e.names == 0 {
			return !p.Is(end, "from")
		}
		source = end + 1
	default:
		return false
	}
	if !bytes.HasPrefix(p.Value(source), []byte(".")) {
		return false
	}
	x.add(e, p.Value(source))
	return true
}

// add notes an export, as part of the last one if that is of the same file.
func (x *index) add(e export, source []byte) {
	if n := len(x.exports); n > 0 && e.names != 0 && x.exports[n-1].names != 0 && string(source) == x.lastSource {
		x.exports[n-1].names += e.names
		x.exports[n-1].span.End = e.span.End
		return
	}
	x.lastSource = string(source)
	e.target = sdk.Join(x.folder, x.lastSource)
	x.exports = append(x.exports, e)
}

// contents says where an SDK has symbols.
type contents struct {
	// files holds the exports of each file with a resource or function, by its path with no extension.
	files map[string]nameSet
	// folders holds the folders with a symbol in or below them, and children counts what is directly in each.
	folders  map[string]bool
	children map[string]int
}

func contentsOf(units []*unit) *contents {
	c := &contents{files: map[string]nameSet{}, folders: map[string]bool{}, children: map[string]int{}}
	for _, u := range units {
		if len(u.Symbols) == 0 {
			continue
		}
		if u.index == nil && u.stem != typesStem {
			c.files[u.stem] = u.exports
			c.children[sdk.Folder(u.stem)]++
		}
		for folder := sdk.Folder(u.stem); folder != "" && !c.folders[folder]; folder = sdk.Folder(folder) {
			c.folders[folder] = true
			c.children[sdk.Folder(folder)]++
		}
	}
	return c
}

// modelled returns the ranges of an index that follow from the API: the exports of files and folders
// with symbols. That holds only while it exports them all, since a lost export is no API change.
func (c *contents) modelled(x *index) []model.Span {
	holes := slices.Clone(x.holes)
	names, complete := map[string]nameSet{}, map[string]bool{}
	for _, e := range x.exports {
		_, isFile := c.files[e.target]
		child := sdk.Folder(e.target) == x.folder
		switch {
		case child && e.folder && c.folders[e.target], child && !e.folder && isFile && e.names == 0:
			complete[e.target] = complete[e.target] || e.exported
		case child && !e.folder && isFile:
			names[e.target] += e.names
		case e.target != sdk.Join(enumsFolder, x.folder) || e.folder || e.names != 0 || !c.folders[e.target]:
			holes = append(holes, e.span)
		}
	}
	for target, set := range names {
		complete[target] = complete[target] || set == c.files[target]
	}
	count := 0
	for _, ok := range complete {
		if ok {
			count++
		}
	}
	if count < c.children[x.folder] {
		for _, e := range x.exports {
			holes = append(holes, e.span)
		}
	}
	return modelled(x.size, holes)
}
