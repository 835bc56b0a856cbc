package build

import (
	"context"
	"errors"
	"path/filepath"
	"strings"

	"deltadoc/internal/build/config"
	"deltadoc/internal/model"
	"deltadoc/internal/site"
	"deltadoc/internal/site/output"
)

// SiteFolder builds a site into dir. If it fails, the site that was there stays as it was.
func SiteFolder(ctx context.Context, env Env, c *config.Config, dir string) (output.Stats, error) {
	env.Output = dir
	return intoFolder(dir, func(sink output.Sink) error {
		earlier, err := readSources(dir)
		if err != nil {
			return err
		}
		return Site(ctx, env, c, sink, earlier)
	})
}

// ReportFolder writes a report's release page into dir.
func ReportFolder(r *model.Report, dir string) error {
	_, err := intoFolder(dir, func(sink output.Sink) error { return site.WriteDiff(sink, r) })
	return err
}

func intoFolder(dir string, write func(output.Sink) error) (stats output.Stats, err error) {
	defer func() { err = withoutParent(err, dir) }()
	folder, err := output.Open(dir)
	if err != nil {
		return stats, err
	}
	if err := write(folder); err != nil {
		return stats, errors.Join(err, folder.Close())
	}
	return folder.Commit()
}

// withoutParent takes the folders above an absolute dir out of an error's message.
func withoutParent(err error, dir string) error {
	if err == nil || !filepath.IsAbs(dir) {
		return err
	}
	message := err.Error()
	// Making a folder can fail at any of those above it.
	for parent := filepath.Dir(filepath.Clean(dir)); parent != filepath.Dir(parent); parent = filepath.Dir(parent) {
		message = strings.ReplaceAll(message, parent+string(filepath.Separator), "")
	}
	return errors.New(message)
}
