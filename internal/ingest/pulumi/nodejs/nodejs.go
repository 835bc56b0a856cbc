// Package nodejs reads a generated Pulumi Node.js SDK from its tokens; nothing is run. Start at [Read].
//
// A published SDK has its shapes in .d.ts files, and its tokens, aliases and defaults in the .js file
// beside each. In a repository one .ts file holds both, and is read both ways.
package nodejs

import (
	"bytes"
	"cmp"
	"fmt"
	"path"
	"strings"

	"deltadoc/internal/ingest/pulumi/sdk"
	"deltadoc/internal/model"
	"deltadoc/internal/parallel"
)

// The files, without extension, that have a role of their own.
const (
	typesStem   = "types/input"
	outputsStem = "types/output"
	configStem  = "config/vars"
)

// unit adds what is needed to judge index files.
type unit struct {
	sdk.Unit
	stem    string
	exports nameSet
	index   *index
}

type reader struct {
	*sdk.Tree
	bareInputs bool
	// job sets apart in the cache what was read under another naming.
	job string
}

// Read returns the API of the SDK in a tree, or nil if the tree holds none.
func Read(tree *sdk.Tree) (*model.API, error) {
	r := &reader{Tree: tree}
	if err := r.learnNaming(); err != nil {
		return nil, err
	}
	r.job = fmt.Sprint("nodejs ", r.bareInputs)
	stems := r.stems()
	units := make([]*unit, len(stems))
	linked := make([]*sdk.Unit, len(stems))
	err := parallel.For(len(stems), func(i int) (err error) {
		if units[i], err = r.read(stems[i]); err == nil {
			linked[i] = &units[i].Unit
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	api := tree.Link(linked)
	if api == nil {
		return nil, nil
	}
	api.Language, api.Knows, api.Partly = "nodejs", model.KnowsAll&^model.KnowsIntegers, sdk.Partly
	contents := contentsOf(units)
	for _, u := range units {
		if u.index != nil && len(u.Gaps) == 0 && isDeclarationFile(u.index.file) {
			api.Files[u.index.file].Modelled = contents.modelled(u.index)
		}
	}
	return api, nil
}

func isDeclarationFile(path string) bool { return strings.HasSuffix(path, ".d.ts") }

func (r *reader) isConfig(file *model.File) bool {
	return strings.HasPrefix(r.Name(file), configStem+".")
}

// stems lists the modules that may declare something. The types come first, since they take longest.
func (r *reader) stems() []string {
	stems := []string{typesStem}
	seen := make(map[string]bool, len(r.Files)/2)
	seen[typesStem], seen[outputsStem], seen["utilities"] = true, true, true
	for _, file := range r.Files {
		name := r.Name(file)
		if ext := path.Ext(name); ext == ".ts" || ext == ".js" {
			stem := strings.TrimSuffix(strings.TrimSuffix(name, ext), ".d")
			if !seen[stem] && !strings.HasPrefix(stem, "scripts/") {
				stems, seen[stem] = append(stems, stem), true
			}
		}
	}
	return stems
}

// sources returns the files that hold a module's declarations and its script.
func (r *reader) sources(stem string) (declarations, script *model.File) {
	declarations, script = r.File(stem+".d.ts"), r.File(stem+".js")
	if declarations == nil || script == nil {
		if source := r.File(stem + ".ts"); source != nil {
			return source, nil
		}
	}
	return declarations, script
}

// learnNaming finds out whether input types end in Args. Those of bridged providers do not, except for
// the types of functions, so there a name that does is a type of its own.
func (r *reader) learnNaming() error {
	file, _ := r.sources(typesStem)
	if file == nil {
		return nil
	}
	return file.View(func(src []byte) error {
		var name []byte
		for line := range bytes.Lines(src) {
			if head, ok := bytes.CutPrefix(bytes.TrimPrefix(bytes.TrimSpace(line), []byte("export ")), []byte("interface ")); ok {
				name, _, _ = bytes.Cut(head, []byte(" "))
			}
			if name != nil && !ofFunction(name) && bytes.Contains(line, []byte(": pulumi.Input<")) {
				r.bareInputs = !bytes.HasSuffix(name, []byte("Args"))
				break
			}
		}
		return nil
	})
}

func (r *reader) read(stem string) (*unit, error) {
	declarations, script := r.sources(stem)
	files, read := []*model.File{declarations, script}, r.readModule
	switch {
	case stem == typesStem:
		outputs, _ := r.sources(outputsStem)
		files, read = append(files, outputs), r.readTypes
	case path.Base(stem) == "index":
		files, read = files[:1], r.readIndex
	}
	if cmp.Or(files...) == nil {
		return &unit{stem: stem}, nil
	}
	return sdk.Memo(r.Tree, r.job, files, func() (*unit, error) {
		u, err := read(files)
		if err == nil {
			u.stem = stem
		}
		return u, err
	})
}

func (r *reader) parser(c *sdk.Code) parser {
	return parser{Code: c, folder: sdk.Folder(c.Path[len(r.Root):]), bareInputs: r.bareInputs, buffers: sdk.Buffer[buffers](c)}
}

func (r *reader) readIndex(files []*model.File) (*unit, error) {
	file, u := files[0], &unit{}
	return u, file.View(func(src []byte) error {
		u.index = &index{file: file.Path, size: len(src), folder: sdk.Folder(r.Name(file))}
		gap, err := r.Scan(file.Path, src, sdk.Whole(src), &u.Unit, func(c *sdk.Code) {
			p := r.parser(c)
			p.readIndex(u.index)
		})
		if gap != nil {
			u.Spoil(*gap)
		}
		return err
	})
}
