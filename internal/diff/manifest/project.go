package manifest

import (
	"bytes"
	"fmt"
	"maps"
	"slices"

	"github.com/pelletier/go-toml/v2"
)

// project is the part of pyproject.toml that installers act on. See
// https://packaging.python.org/en/latest/specifications/pyproject-toml/.
type project struct {
	BuildSystem struct {
		Requires    []string
		Backend     string   `toml:"build-backend"`
		BackendPath []string `toml:"backend-path"`
	} `toml:"build-system"`
	Project struct {
		Dependencies []string
		Extras       map[string][]string `toml:"optional-dependencies"`
		Scripts      map[string]any
		GUIScripts   map[string]any            `toml:"gui-scripts"`
		EntryPoints  map[string]map[string]any `toml:"entry-points"`
	}
	Tool struct {
		Poetry     struct{ Dependencies, Scripts map[string]any }
		Setuptools struct{ Cmdclass map[string]any }
	}
}

func readProject(data []byte) ([]Entry, error) {
	var p project
	if err := toml.Unmarshal(data, &p); err != nil {
		return nil, err
	}
	r := projectReader{data: data}
	r.requirements(p.BuildSystem.Requires, "")
	// An installer builds with these even when none is named.
	r.entries = slices.DeleteFunc(r.entries, func(e Entry) bool { return !e.Remote && (e.Name == "setuptools" || e.Name == "wheel") })
	r.requirements(p.Project.Dependencies, "")
	for _, extra := range slices.Sorted(maps.Keys(p.Project.Extras)) {
		r.requirements(p.Project.Extras[extra], extra)
	}
	r.poetryDependencies(p.Tool.Poetry.Dependencies)
	if len(p.BuildSystem.BackendPath) > 0 {
		// Any other backend is one of the build's requirements.
		r.table(BuildStep, map[string]any{"backend-path": fmt.Sprint(p.BuildSystem.Backend, " in ", p.BuildSystem.BackendPath)})
	}
	r.table(BuildStep, p.Tool.Setuptools.Cmdclass)
	r.table(Command, p.Project.Scripts)
	r.table(Command, p.Project.GUIScripts)
	r.table(Command, p.Tool.Poetry.Scripts)
	for _, group := range slices.Sorted(maps.Keys(p.Project.EntryPoints)) {
		r.table(Command, p.Project.EntryPoints[group])
	}
	return r.entries, nil
}

type projectReader struct {
	data    []byte
	entries []Entry
}

// find returns the place of the first spelling that occurs, since the decoder keeps no positions.
func (r *projectReader) find(spellings ...string) int {
	// Each search may read the whole file, so only a usual number of entries get a place.
	const placed = 1000
	for _, spelling := range spellings {
		if len(r.entries) < placed {
			if i := bytes.Index(r.data, []byte(spelling)); i >= 0 {
				return i + len(spelling) - 1
			}
		}
	}
	return 0
}

func (r *projectReader) requirements(specifiers []string, extra string) {
	for _, specifier := range specifiers {
		offset := r.find(`"`+specifier+`"`, `'`+specifier+`'`, `"`+requirementName.FindString(specifier))
		r.entries = append(r.entries, requirement(specifier, extra, offset))
	}
}

func (r *projectReader) table(kind Kind, table map[string]any) {
	for _, name := range slices.Sorted(maps.Keys(table)) {
		r.entries = append(r.entries, Entry{Kind: kind, Name: name, Value: fmt.Sprint(table[name]), Offset: r.find("\n"+name, name)})
	}
}

func (r *projectReader) poetryDependencies(table map[string]any) {
	for _, name := range slices.Sorted(maps.Keys(table)) {
		if name != "python" {
			r.entries = append(r.entries, requirement(fmt.Sprint(name, " ", table[name]), "", r.find("\n"+name, name)))
		}
	}
}
