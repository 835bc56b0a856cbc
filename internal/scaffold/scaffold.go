// Package scaffold writes the files of a new site: its config, a first page and a GitHub Pages workflow.
// Start at [Init].
package scaffold

import (
	"bytes"
	"cmp"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"text/template"

	"deltadoc/internal/ingest/archive"
	"deltadoc/internal/ingest/source"
	"deltadoc/internal/version"
)

// recentReleases is how far back a new site starts. Some packages have many hundreds of large releases.
const recentReleases = 20

// Options say what the new site is about.
type Options struct {
	// Source names the package. If it is empty, the folder's own git tags are tried.
	Source string
	// Action is where deltadoc's GitHub action is, as OWNER/REPO@REF. If it is empty, the workflow reads
	// that from a repository variable.
	Action string
	// Versions lists the versions of a source's releases.
	Versions func(spec string) ([]string, error)
}

// Result says what Init did. Paths are relative to the folder.
type Result struct {
	Written, Kept []string
	// Notes are for the user to act on.
	Notes []string
}

//go:embed templates
var templates embed.FS

var files = []struct{ path, template string }{
	{"deltadoc.yaml", "deltadoc.yaml"},
	{"content/index.md", "index.md"},
	{".github/workflows/deltadoc.yml", "pages.yml"},
}

// site is what the templates see.
type site struct{ Title, Name, Source, Action string }

var actionAddress = regexp.MustCompile(`^\w[\w.-]*/[\w.-]+(/[\w./-]+)?@[\w./-]+$`)

// Init writes into dir each file that is not there yet.
func Init(dir string, options Options) (Result, error) {
	var result Result
	if options.Action != "" && !actionAddress.MatchString(options.Action) {
		return result, errors.New("the action's address must be OWNER/REPO@REF")
	}
	dir, err := filepath.Abs(dir)
	if err != nil {
		return result, err
	}
	series, err := options.series(dir, &result)
	if err != nil {
		return result, err
	}
	data := site{Title: cmp.Or(series.Name, filepath.Base(dir)), Name: series.Name, Source: series.Source, Action: options.Action}
	for _, file := range files {
		switch err := create(filepath.Join(dir, file.path), file.template, data); {
		case err == nil:
			result.Written = append(result.Written, file.path)
		case errors.Is(err, fs.ErrExist):
			result.Kept = append(result.Kept, file.path)
		default:
			return result, fmt.Errorf("%s: %w", file.path, archive.Pathless(err))
		}
	}
	return result, nil
}

// series settles the releases of the site. A source that cannot be reached now is still written down.
func (o Options) series(dir string, result *Result) (source.Series, error) {
	series, err := source.SeriesOf(cmp.Or(o.Source, "git:."), dir)
	if err != nil {
		return series, err
	}
	versions, err := o.Versions(series.Source)
	switch {
	case err != nil && o.Source == "":
		result.Notes = append(result.Notes, "No source was given, and this folder has no version tags: add a package to deltadoc.yaml.")
		return source.Series{}, nil
	case err != nil:
		result.Notes = append(result.Notes, "The source does not work yet: "+err.Error())
	case series.From != nil && len(versions) > recentReleases:
		if versions, err = version.Order(versions); err == nil {
			oldest := versions[len(versions)-recentReleases]
			series.Source = series.From(oldest)
			result.Notes = append(result.Notes, fmt.Sprintf("The site starts at %s, with the latest %d of %d releases. For more, lower that bound in deltadoc.yaml.",
				oldest, recentReleases, len(versions)))
		}
	}
	return series, nil
}

// create writes a new file, and fails with [fs.ErrExist] if anything, even a dangling link, has its name.
func create(path, name string, data site) error {
	// GitHub's own expressions use the usual delimiters.
	parsed, err := template.New(name).Delims("[[", "]]").Funcs(template.FuncMap{"quote": strconv.Quote}).ParseFS(templates, "templates/"+name)
	if err != nil {
		return err
	}
	var text bytes.Buffer
	if err := parsed.Execute(&text, data); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = text.WriteTo(file)
	if err = cmp.Or(err, file.Close()); err != nil {
		// Half a file would be kept by the next run.
		return cmp.Or(err, os.Remove(path))
	}
	return nil
}
