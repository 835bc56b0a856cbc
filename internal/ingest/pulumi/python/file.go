package python

import (
	"bytes"
	"fmt"
	"path"
	"slices"

	"deltadoc/internal/ingest/pulumi/sdk"
	"deltadoc/internal/model"
	"deltadoc/internal/syntax"
)

// parser reads one file.
type parser struct {
	*sdk.Code
	*buffers
	unit           *unit
	folder, module string
	// imports gives the folder that an imported name stands for or comes from.
	imports map[string]string
	// exported are the tokens of __all__.
	exported []int
}

// buffers are kept from one file to the next.
type buffers struct {
	lines []line
	// classes and defs are the file's top-level definitions.
	classes, defs              map[string]block
	resourceClass, recordClass class
}

// readFile adds what a file declares to a unit. It returns the gap of a file that does not scan.
func readFile(tree *sdk.Tree, file *model.File, u *unit) (gap *model.Gap, err error) {
	err = file.View(func(src []byte) error {
		generated := sdk.Generated(src)
		u.Generated = u.Generated || generated
		name := tree.Name(file)
		gap, err = tree.Scan(file.Path, src, sdk.Whole(src), &u.Unit, func(c *sdk.Code) {
			buffers := sdk.Buffer[buffers](c)
			buffers.lines = splitLines(c, buffers.lines[:0])
			clear(buffers.classes)
			clear(buffers.defs)
			p := &parser{Code: c, buffers: buffers, unit: u, folder: sdk.Folder(name), module: sdk.Module(sdk.Folder(name))}
			p.file(name, buffers.lines, generated)
		})
		return err
	})
	return gap, err
}

func declaresTypes(name string) bool {
	base := path.Base(name)
	return base == inputsFile || base == outputsFile || base == enumsFile
}

func (p *parser) file(name string, lines []line, generated bool) {
	p.index(lines)
	accounted := len(p.classes) > 0 || p.exported != nil
	switch {
	case name == configFile:
		p.config(lines)
		accounted = len(lines) > 0
	case declaresTypes(name):
		for b := range p.blocks(lines) {
			if p.isClass(b) {
				p.namedType(b)
			}
		}
	default:
		accounted = p.symbols(lines)
	}
	if !accounted && (generated || !p.isProgram(lines)) {
		p.Gap(0, model.Key{}, "", "it declares nothing of a known form; the file may be cut short")
		return
	}
	if generated || declaresTypes(name) {
		p.checkExports(lines)
	}
}

// isProgram reports whether a file could be an overlay, as opposed to an empty file or some other text.
func (p *parser) isProgram(lines []line) bool {
	return slices.ContainsFunc(lines, func(l line) bool {
		return p.Is(l.from, "import") || p.Is(l.from, "from") || p.Kind(l.from) == syntax.String || p.Until(l.from, l.to, "(=:") < l.to
	})
}

// index notes the file's imports and top-level names.
func (p *parser) index(lines []line) {
	for b := range p.blocks(lines) {
		switch {
		case p.isClass(b):
			put(&p.classes, p.Name(b.from+1), b)
		case p.isDef(b):
			put(&p.defs, p.Name(b.from+1), b)
		case p.Is(b.from, "from"):
			p.readImport(b.line)
		case p.Match(b.from, "__all__", "=", "["):
			p.exported = []int{}
			for i := b.from; i < b.to; i++ {
				if p.Kind(i) == syntax.String {
					p.exported = append(p.exported, i)
				}
			}
		}
	}
}

// readImport reads "from .. import sky as _sky" and "from ..sky.kite import Kite".
func (p *parser) readImport(l line) {
	i, folder := l.from+1, p.folder
	if !bytes.HasPrefix(p.Text(i), []byte(".")) {
		return
	}
	for levels := -1; p.Kind(i) == syntax.Punct && i < l.to; i++ {
		for range p.Text(i) {
			if levels++; levels > 0 {
				folder = sdk.Folder(folder)
			}
		}
	}
	if p.Match(i, "import", "", "as") {
		put(&p.imports, p.Name(i+3), sdk.Join(folder, p.Name(i+1)))
		return
	}
	end := p.Dotted(i)
	if !p.Is(end, "import") {
		return
	}
	for ; i < end-1; i += 2 {
		folder = sdk.Join(folder, p.Name(i))
	}
	for i = end + 1; i < l.to; i++ {
		if p.Kind(i) == syntax.Name {
			put(&p.imports, p.Name(i), folder)
		}
	}
}

// symbols reads the resources and functions of a file. It reports whether it found one, or an overlay.
func (p *parser) symbols(lines []line) (found bool) {
	for b := range p.blocks(lines) {
		switch {
		case p.isDef(b) && (!found || !bytes.HasSuffix(p.nameOf(b), []byte(outputSuffix))):
			found = p.function(b, nil, p.classes) || found
		case p.isClass(b) && p.decorator(b, "input_type") == 0 && p.decorator(b, "output_type") == 0:
			found = p.resource(b) || found
		}
	}
	return found
}

// checkExports makes a gap of a name in __all__ that nothing defines: a file that was cut between two
// statements still scans.
func (p *parser) checkExports(lines []line) {
	for _, i := range p.exported {
		name := p.Value(i)
		_, isClass := p.classes[string(name)]
		_, isDef := p.defs[string(name)]
		if isClass || isDef || bytes.HasSuffix(name, []byte("Dict")) || p.Path == p.Root+configFile {
			continue
		}
		p.Gap(lines[len(lines)-1].from, model.Key{}, "", fmt.Sprintf("%s is exported but never defined; the file may be cut short", name))
		return
	}
}
