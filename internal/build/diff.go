package build

import (
	"context"
	"fmt"

	"deltadoc/internal/diff"
	"deltadoc/internal/ingest/source"
	"deltadoc/internal/model"
	"deltadoc/internal/parallel"
)

// DiffOptions say what to compare.
type DiffOptions struct {
	// Sources are the old and the new release. With APIVersions, one may stand for both.
	Sources     []string
	APIVersions *model.VersionPair
	// FilesOnly skips the API, folds and flags.
	FilesOnly bool
	// KeepAPIs leaves the releases' symbols for the caller to use.
	KeepAPIs bool
	Include  []string
	RefRoot  string
	Limits   model.Limits
}

// Comparison is a report with the releases that it points into.
type Comparison struct {
	Report   *model.Report
	Old, New *model.Release
	open     []*source.Opened
}

// Close ends the use of the report's files.
func (c *Comparison) Close() { release(c.open...) }

// Diff compares two releases. The caller closes the result.
func Diff(ctx context.Context, env Env, options DiffOptions) (*Comparison, error) {
	l := newLoader(env, source.Options{Limits: options.Limits, RefRoot: options.RefRoot}, options.Include)
	if options.FilesOnly {
		l.reader = nil
	}
	c := &Comparison{open: make([]*source.Opened, len(options.Sources))}
	err := parallel.For(len(c.open), func(i int) error {
		refs, err := l.opener.Resolve(ctx, options.Sources[i], ".", false)
		if err != nil {
			return err
		}
		if len(refs) > 1 {
			return fmt.Errorf("%d releases match, from %s to %s; name one", len(refs), refs[0].Label, refs[len(refs)-1].Label)
		}
		c.open[i], err = l.load(ctx, refs[0])
		return err
	})
	if err == nil {
		env.Progress("Comparing")
		err = c.compare(options)
	}
	if err != nil {
		c.Close()
		return nil, err
	}
	return c, nil
}

func (c *Comparison) compare(options DiffOptions) (err error) {
	c.Old, c.New = c.open[0].Release, c.open[len(c.open)-1].Release
	switch {
	case options.APIVersions != nil:
		c.Report, err = diff.CompareVersions(c.Old, c.New, *options.APIVersions)
	case options.FilesOnly:
		c.Report, err = diff.CompareFiles(c.Old, c.New)
	case options.KeepAPIs:
		c.Report, err = diff.Compare(c.Old, c.New)
	default:
		c.Report, err = diff.CompareLast(c.Old, c.New)
	}
	return err
}
