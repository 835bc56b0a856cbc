package nodejs

import (
	"bytes"
	"cmp"
	"strings"

	"deltadoc/internal/ingest/pulumi/sdk"
	"deltadoc/internal/ingest/pulumi/shape"
	"deltadoc/internal/model"
)

// readModule reads the declarations and the script of a resource, a function or an overlay.
func (r *reader) readModule(files []*model.File) (*unit, error) {
	declarations, source := files[0], cmp.Or(files[1], files[0])
	u, script := &unit{}, &script{}
	var gap *model.Gap
	// expected says that the module is no overlay, or that its script is too damaged to tell.
	expected := isDeclarationFile(source.Path) || r.isConfig(source)
	err := source.View(func(src []byte) (err error) {
		src = withoutSourceMap(src)
		u.Generated = sdk.Generated(src) || bytes.Contains(src, []byte("__pulumiType = "))
		expected = expected || u.Generated || len(src) < sdk.HeaderSize && !bytes.Contains(src, []byte("export"))
		gap, err = r.Scan(source.Path, src, sdk.Whole(src), &u.Unit, script.read)
		return err
	})
	switch {
	case err != nil:
		return nil, err
	case gap != nil && (declarations != nil || u.Generated):
		u.Spoil(*gap, declarations)
	case declarations == nil && u.Generated && (script.token != "" || len(script.calls) > 0):
		stem := strings.TrimSuffix(source.Path, ".js")
		u.Spoil(model.Gap{Path: stem + ".d.ts", Reason: "the file is missing, though " + source.Path + " is there"})
	case gap == nil && declarations != nil && (expected || len(script.calls) > 0):
		err = r.addDeclarations(u, declarations, script, expected)
	}
	return u, err
}

// addDeclarations adds to a unit what a file declares. Most releases change a script in its aliases
// alone, so the declarations are remembered apart from those.
func (r *reader) addDeclarations(u *unit, file *model.File, script *script, generated bool) error {
	declared, err := sdk.Memo(r.Tree, r.job+script.summary(generated), []*model.File{file}, func() (*unit, error) {
		return r.readDeclarations(file, script, generated)
	})
	if err != nil {
		return err
	}
	u.Symbols, u.Gaps, u.Folder, u.Module, u.exports = declared.Symbols, declared.Gaps, declared.Folder, declared.Module, declared.exports
	u.Files = append(u.Files, declared.Files...)
	if len(script.Aliases) > 0 && len(u.Symbols) > 0 && u.Symbols[0].Kind == model.KindResource {
		resource := *u.Symbols[0]
		resource.Aliases = shape.SortAliases(script.Aliases)
		u.Symbols = append([]*model.Symbol{&resource}, u.Symbols[1:]...)
	}
	return nil
}

func (r *reader) readDeclarations(file *model.File, script *script, generated bool) (*unit, error) {
	u := &unit{}
	return u, file.View(func(src []byte) error {
		gap, err := r.Scan(file.Path, src, sdk.Whole(src), &u.Unit, func(c *sdk.Code) {
			m := &module{parser: r.parser(c), script: script, generated: generated}
			m.read(u, r.isConfig(file))
			if len(u.Symbols) > 0 && isDeclarationFile(file.Path) {
				u.Info(file.Path).Modelled = modelled(len(src), m.holes)
			}
		})
		if gap != nil {
			u.Spoil(*gap)
		}
		return err
	})
}

// withoutSourceMap cuts off an inline source map, which is a third of a script.
func withoutSourceMap(src []byte) []byte {
	if i := bytes.Index(src, []byte("# sourceMappingURL=data:")); i >= 3 && string(src[i-3:i]) == "\n//" && bytes.IndexByte(src[i:], '\n') < 0 {
		return src[:i-2]
	}
	return src
}
