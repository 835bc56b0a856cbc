// Package uses narrows a report to what a user has: the resources in a Pulumi stack export, and whatever a
// Pulumi program in Python, TypeScript, JavaScript or YAML mentions. Programs are scanned, never run.
//
// Start at [Read], then call [Usage.Narrow]. Use is decided per symbol, not per field, and doubt counts as use.
package uses

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"deltadoc/internal/ingest/archive"
	"deltadoc/internal/model"
)

// Usage is what stack exports and programs refer to, in any package.
type Usage struct {
	limits  model.Limits
	sources []string
	// deployed are the types of the resources in state, and written are the tokens that programs spell out.
	deployed, written []token
	programs          []*program
	// roots are the absolute paths of the programs.
	roots []string
	leads []lead
}

// token is a Pulumi type or function token, and the user's place that holds it.
type token struct{ text, place string }

// Read reads stack exports, program folders and single program files.
func Read(paths []string, limits model.Limits) (*Usage, error) {
	u := &Usage{limits: limits}
	for _, path := range paths {
		// An unset variable in a script must not come to mean the current folder.
		if path == "" {
			return nil, errors.New("--uses needs a path")
		}
		absolute, err := filepath.Abs(path)
		name := filepath.Base(absolute)
		if err == nil {
			err = u.read(absolute, name)
		}
		if err != nil {
			return nil, fmt.Errorf("--uses %s: %w", name, archive.Pathless(err))
		}
		u.sources = append(u.sources, name)
	}
	return u, nil
}

func (u *Usage) read(path, name string) error {
	stat, err := os.Stat(path)
	switch {
	case err != nil:
		return err
	case stat.IsDir():
		return u.readProgram(path, ".", name)
	case isProgramFile(name):
		return u.readProgram(filepath.Dir(path), name, "")
	}
	// A pipe is welcome here, so that state need not be written to disk.
	data, err := u.readFile(os.DirFS(filepath.Dir(path)), name)
	if err != nil {
		return err
	}
	return u.readState(name, data)
}
