package ingest

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"deltadoc/internal/model"
	"deltadoc/internal/summary"
)

var (
	// foreignFolders hold other packages.
	foreignFolders = []string{"node_modules", "vendor", "third_party", "site-packages"}
	// sampleFolders hold schemas that are rarely the release's own API.
	sampleFolders = []string{"test", "tests", "__tests__", "testdata", "test-data", "fixtures", "__fixtures__", "example", "examples", "samples"}
)

func inFolder(file string, names []string) bool {
	for folder := range strings.SplitSeq(path.Dir(file), "/") {
		if slices.Contains(names, strings.ToLower(folder)) {
			return true
		}
	}
	return false
}

// choice is the files that make a release's API, and what is said of the schemas that were left out.
type choice struct {
	format   *format
	files    []*model.File
	gaps     []model.Gap
	warnings []model.Warning
}

// choose picks, from at least one schema, those that make one API. Each other schema becomes a gap, or a
// warning if it is a sample or another spelling of a chosen file.
func choose(found []schemaFile, picked bool) choice {
	var c choice
	if !picked {
		found = c.withoutSamples(found)
	}
	slices.SortStableFunc(found, func(a, b schemaFile) int {
		return cmp.Or(cmp.Compare(strings.Count(a.Path, "/"), strings.Count(b.Path, "/")),
			cmp.Compare(slices.Index(formats, a.format), slices.Index(formats, b.format)), strings.Compare(stem(a.Path), stem(b.Path)))
	})
	first := found[max(0, slices.IndexFunc(found, func(file schemaFile) bool { return file.format != damaged }))]
	c.format = first.format
	claimed := map[string]string{}
	for _, file := range found {
		// A damaged file is chosen so that parsing it gives its gap.
		if file.format != c.format && file.format != damaged {
			c.leaveOut(file, fmt.Sprintf("its format is %s, and that of %s is %s", file.format.name, first.Path, c.format.name))
			continue
		}
		name, rival := "", ""
		if len(found) > 1 {
			name, rival = claim(file, claimed)
		}
		switch {
		case rival == "":
			c.files = append(c.files, file.File)
		case stem(rival) == stem(file.Path):
			c.warnings = append(c.warnings, model.Warning{Path: file.Path, Message: "not read as a schema: it is taken for another spelling of " + rival})
		default:
			c.leaveOut(file, fmt.Sprintf("it describes %s, as %s does", name, rival))
		}
	}
	return c
}

func stem(file string) string { return strings.TrimSuffix(file, path.Ext(file)) }

func (c *choice) leaveOut(file schemaFile, why string) {
	c.gaps = append(c.gaps, model.Gap{Path: file.Path, Reason: "this schema was not read: " + why + "; pick the ones you mean with --include"})
}

// withoutSamples drops the schemas of tests and examples, unless there are no others.
func (c *choice) withoutSamples(found []schemaFile) []schemaFile {
	var own, samples []schemaFile
	for _, file := range found {
		if inFolder(file.Path, sampleFolders) {
			samples = append(samples, file)
		} else {
			own = append(own, file)
		}
	}
	if samples == nil {
		return own
	}
	if own == nil {
		c.warnings = append(c.warnings, model.Warning{Message: "the only schemas are among tests or examples, so the API is read from there: " + listPaths(samples)})
		return samples
	}
	c.warnings = append(c.warnings, model.Warning{Message: "schemas among tests or examples were not read; --include picks them: " + listPaths(samples)})
	return own
}

// claim records what a file describes. If another file has claimed a name first, it returns both instead.
func claim(file schemaFile, claimed map[string]string) (name, rival string) {
	if file.format.claims == nil {
		return "", ""
	}
	var names []string
	// A file that cannot be opened claims nothing, and fails when it is read.
	_ = file.View(func(data []byte) error {
		for name = range file.format.claims(file.Path, data) {
			if rival = claimed[name]; rival != "" {
				break
			}
			names = append(names, name)
		}
		return nil
	})
	if rival == "" {
		for _, name := range names {
			claimed[name] = file.Path
		}
	}
	return name, rival
}

func listPaths(files []schemaFile) string {
	const shown = 5
	var paths []string
	for _, file := range files {
		paths = append(paths, file.Path)
	}
	return summary.List(paths, shown)
}
