// Package ingest finds and reads the API of a release. Start with [NewReader].
//
// Its subpackages open releases (source, archive), parse files (document) and read one format each.
// A new format is a new subpackage and a row in the formats table.
package ingest

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"deltadoc/internal/ingest/document"
	"deltadoc/internal/ingest/pulumi"
	"deltadoc/internal/model"
	"deltadoc/internal/parallel"
)

// Options configure a [Reader].
type Options struct {
	Limits model.Limits
	// Include holds globs that say which files of a release make its API. A glob with no slash matches
	// a name in any folder, and one that matches a folder includes all below it. References reach every file.
	Include []string
}

// Reader reads APIs. It is safe for concurrent use.
type Reader struct {
	options Options
	sdk     *pulumi.SDKReader
}

// NewReader returns a reader, which parses SDK files that consecutive releases share only once.
func NewReader(options Options) *Reader {
	return &Reader{options: options, sdk: pulumi.NewSDKReader(options.Limits)}
}

// Read returns the API of a release, or nil if it has no known schema.
//
// For a single file, around is the root that its references may read, with the file at aroundPath; it may be nil.
// A single file that does not parse is an error. Among several files, one that does not parse is a gap.
func (r *Reader) Read(release *model.Release, around fs.FS, aroundPath string) (*model.API, error) {
	api, err := r.read(release, around, aroundPath)
	if api != nil {
		// What a file that could not be opened declares must not look removed.
		api.Gaps = slices.Concat(api.Gaps, release.Gaps)
	}
	return api, err
}

func (r *Reader) read(release *model.Release, around fs.FS, aroundPath string) (*model.API, error) {
	store := document.NewStore(r.options.Limits, opener(release, around, aroundPath, r.options.Limits))
	if release.Container == model.SingleFile && len(release.Files) == 1 {
		return readSingle(release.Files[0], store)
	}
	files, err := included(release.Files, r.options.Include)
	if err != nil {
		return nil, err
	}
	if api, err := r.sdk.Read(files); api != nil || err != nil {
		return api, err
	}
	found, garbled, err := sniff(files, store, len(r.options.Include) > 0)
	if err != nil {
		return nil, err
	}
	if len(found) == 0 {
		return nil, r.explainNoMatch(release, store)
	}
	api, err := readChosen(choose(found, len(r.options.Include) > 0), store)
	if api != nil {
		api.Garbled = garbled
	}
	return api, err
}

// included returns the files that match a glob, or all if there are no globs.
func included(files []*model.File, globs []string) ([]*model.File, error) {
	if len(globs) == 0 {
		return files, nil
	}
	var patterns []string
	for _, glob := range globs {
		if !doublestar.ValidatePattern(glob) {
			return nil, fmt.Errorf("include: %q is not a valid glob", glob)
		}
		pattern := strings.Trim(strings.TrimPrefix(glob, "./"), "/")
		if !strings.Contains(glob, "/") {
			pattern = "**/" + pattern
		}
		patterns = append(patterns, pattern, pattern+"/**")
	}
	return slices.DeleteFunc(slices.Clone(files), func(file *model.File) bool {
		return !slices.ContainsFunc(patterns, func(pattern string) bool { return doublestar.MatchUnvalidated(pattern, file.Path) })
	}), nil
}

// explainNoMatch returns an error if the globs leave out all the schemas that a release has.
func (r *Reader) explainNoMatch(release *model.Release, store *document.Store) error {
	if len(r.options.Include) == 0 {
		return nil
	}
	found, _, err := sniff(release.Files, store, false)
	if err != nil || len(found) == 0 {
		return err
	}
	return fmt.Errorf("include %s matches no schema; the release has %s", strings.Join(r.options.Include, ", "), listPaths(found))
}

func readSingle(file *model.File, store *document.Store) (*model.API, error) {
	sniffed := schemaFile{File: file}
	if err := sniffed.sniff(store); err != nil || sniffed.format == nil && !hasDataExtension(file.Path) {
		return nil, err
	}
	// What is named as data must parse, since damage can hide what it is.
	parsed, err := store.Load(file.Path)
	if err != nil {
		return nil, err
	}
	if parsed.Root() == nil {
		return nil, &document.Error{Path: file.Path, Reason: "the file is empty"}
	}
	format := sniffed.format
	if format == nil {
		format = formatOf(parsed)
	}
	if format != nil {
		return readChosen(choice{format: format, files: []*model.File{file}}, store)
	}
	if !parsed.Whole && strings.EqualFold(path.Ext(file.Path), ".json") {
		return nil, &document.Error{Path: file.Path, Line: 1, Reason: "invalid JSON: an object is expected"}
	}
	if root := parsed.Root(); !parsed.Whole && root.Is(document.String) {
		return nil, &document.Error{Path: file.Path, Line: int(root.Line), Reason: "the file holds plain text, where a YAML mapping is expected"}
	}
	return nil, nil
}

// readChosen parses the chosen files side by side, and has their format read them.
func readChosen(c choice, store *document.Store) (*model.API, error) {
	parsed, faults := make([]*document.File, len(c.files)), make([]error, len(c.files))
	parallel.Each(len(c.files), func(i int) { parsed[i], faults[i] = store.Load(c.files[i].Path) })
	var gaps []model.Gap
	for i, err := range faults {
		if fault, ok := errors.AsType[*document.Error](err); ok && !fault.Limit {
			gaps = append(gaps, fault.Gap())
		} else if err != nil {
			return nil, err
		} else {
			c.warnings = append(c.warnings, parsed[i].Warnings...)
		}
	}
	parsed = slices.DeleteFunc(parsed, func(file *document.File) bool { return file == nil })
	if len(parsed) == 0 {
		gaps = append(gaps, model.Gap{Reason: "no schema could be read"})
		return &model.API{Format: c.format.name, Knows: model.KnowsAll, Gaps: append(gaps, c.gaps...)}, nil
	}
	api, err := c.format.read(parsed, store)
	if err != nil {
		return nil, err
	}
	api.Gaps, api.Warnings = slices.Concat(gaps, c.gaps, api.Gaps), slices.Concat(c.warnings, api.Warnings)
	return api, nil
}
