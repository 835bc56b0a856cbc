// Package python reads a generated Pulumi Python SDK from its tokens; nothing is run. Start at [Read].
package python

import (
	"path"
	"slices"
	"strings"

	"deltadoc/internal/ingest/pulumi/sdk"
	"deltadoc/internal/ingest/pulumi/shape"
	"deltadoc/internal/model"
	"deltadoc/internal/parallel"
)

const (
	inputsFile  = "_inputs.py"
	outputsFile = "outputs.py"
	enumsFile   = "_enums.py"
	configFile  = "config/vars.py"
)

// age is a set of signs of how old the generator was.
type age uint8

const (
	hasIntegers age = 1 << iota
	hidesRequiredArguments
	usesTable
	untyped
)

type unit struct {
	sdk.Unit
	age age
}

// Read returns the API of the SDK in a tree, or nil if the tree holds none.
func Read(tree *sdk.Tree) (*model.API, error) {
	groups := group(tree)
	units := make([]*unit, len(groups))
	err := parallel.For(len(groups), func(i int) (err error) {
		units[i], err = sdk.Memo(tree, "python", groups[i], func() (*unit, error) { return readGroup(tree, groups[i]) })
		return err
	})
	if err != nil {
		return nil, err
	}
	var signs age
	for _, u := range units {
		signs |= u.age
	}
	linked, err := withWireNames(tree, units, signs)
	if err != nil {
		return nil, err
	}
	api := tree.Link(linked)
	if api != nil {
		describe(api, signs)
		typeConfig(api)
	}
	return api, nil
}

// group lists the files that may declare something: each alone, but the inputs of a folder with its outputs.
func group(tree *sdk.Tree) [][]*model.File {
	var groups [][]*model.File
	for i, file := range tree.Files {
		name := tree.Name(file)
		base := path.Base(name)
		switch {
		case !strings.HasSuffix(base, ".py") || file.Mode == model.Symlink || base == "__init__.py":
		case slices.Contains([]string{"_utilities.py", "utilities.py", "_tables.py", "tables.py", "_version.py", "setup.py"}, name):
		case base == inputsFile:
			groups = append(groups, []*model.File{file, tree.File(sdk.Join(sdk.Folder(name), outputsFile))})
		case base != outputsFile || tree.File(sdk.Join(sdk.Folder(name), inputsFile)) == nil:
			groups = append(groups, tree.Files[i:i+1])
		}
	}
	return groups
}

func readGroup(tree *sdk.Tree, files []*model.File) (*unit, error) {
	u, name := &unit{}, tree.Name(files[0])
	twinned := path.Base(name) == inputsFile || path.Base(name) == outputsFile
	declared := map[string][]*model.Symbol{}
	for _, file := range files {
		if file == nil {
			continue
		}
		u.Symbols = nil
		gap, err := readFile(tree, file, u)
		if err != nil {
			return nil, err
		}
		if gap == nil && twinned {
			gap = takeFileGap(u)
		}
		if gap != nil {
			u.Spoil(*gap, files...)
			if declaresTypes(name) {
				u.LostTypes = shape.Token{Package: tree.Package, Module: sdk.Module(sdk.Folder(name))}.String()
			}
			return u, nil
		}
		declared[path.Base(file.Path)] = u.Symbols
	}
	if twinned {
		u.SetTypes(declared[inputsFile], declared[outputsFile])
	}
	return u, nil
}

// takeFileGap removes and returns a unit's last gap if that covers a whole file.
func takeFileGap(u *unit) *model.Gap {
	if len(u.Gaps) == 0 || u.Gaps[len(u.Gaps)-1].Symbol != "" {
		return nil
	}
	gap := u.Gaps[len(u.Gaps)-1]
	u.Gaps = u.Gaps[:len(u.Gaps)-1]
	return &gap
}

// withWireNames returns the units to link, translated by the SDK's table of names if they use one.
func withWireNames(tree *sdk.Tree, units []*unit, signs age) ([]*sdk.Unit, error) {
	var (
		linked []*sdk.Unit
		table  map[string]string
	)
	if signs&usesTable != 0 {
		var gap *model.Gap
		var err error
		if table, gap, err = readTable(tree); err != nil {
			return nil, err
		} else if gap != nil {
			linked = append(linked, &sdk.Unit{Gaps: []model.Gap{*gap}})
		}
		addConfigNames(table, units)
	}
	for _, u := range units {
		if u.age&usesTable != 0 {
			linked = append(linked, translated(&u.Unit, table))
		} else {
			linked = append(linked, &u.Unit)
		}
	}
	return linked, nil
}

// describe says what an SDK of the given age can know.
func describe(api *model.API, signs age) {
	api.Language = "python"
	api.Knows = model.KnowsAll
	api.Partly = sdk.Partly | model.KnowsDeprecations | model.KnowsNestedPresence
	if signs&(usesTable|hasIntegers) == usesTable {
		api.Knows &^= model.KnowsIntegers
	}
	if signs&hidesRequiredArguments != 0 {
		api.Knows &^= model.KnowsRequiredArguments
	}
	if signs&untyped != 0 {
		api.Knows &^= model.KnowsRequired
		api.Warnings = append(api.Warnings, model.Warning{
			Message: "this Python SDK has no type annotations, so nested types and requiredness are not compared",
		})
	}
}
