// Package build joins the three stages: it opens releases, compares them, and has the result written.
//
// [Diff] serves one pair of releases, and [Site] a whole config.
package build

import (
	"cmp"
	"context"
	"fmt"

	"deltadoc/internal/ingest"
	"deltadoc/internal/ingest/source"
	"deltadoc/internal/model"
)

// Env is what a run takes from its surroundings.
type Env struct {
	// CacheDir may be empty, and then nothing is cached.
	CacheDir string
	Offline  bool
	// Output is the folder that the run writes, if any.
	Output string
	// Consulted, if set, is told of the local files that a release depends on besides its own.
	Consulted func(path string)
	// Progress is told of long work, and Warn of what a user should know. Several goroutines may call them.
	Progress, Warn func(message string)
}

// loader opens releases and reads their APIs.
type loader struct {
	env    Env
	opener *source.Opener
	// reader is nil when only files are wanted.
	reader *ingest.Reader
}

func newLoader(env Env, sources source.Options, include []string) *loader {
	sources.CacheDir, sources.Offline, sources.Progress = env.CacheDir, env.Offline, env.Progress
	sources.Own, sources.Consulted = []string{env.Output}, env.Consulted
	return &loader{env, source.NewOpener(sources), ingest.NewReader(ingest.Options{Limits: sources.Limits, Include: include})}
}

// load opens a release and completes its name and version.
func (l *loader) load(ctx context.Context, ref source.Ref) (*source.Opened, error) {
	l.env.Progress("Opening " + ref.Label)
	opened, err := l.opener.Open(ctx, ref)
	if err != nil {
		return nil, err
	}
	if l.reader != nil {
		l.env.Progress("Reading " + ref.Label)
		if opened.API, err = l.reader.Read(opened.Release, opened.Around, opened.AroundPath); err != nil {
			release(opened)
			if opened.Container != model.SingleFile {
				err = fmt.Errorf("%s: %w", ref.Label, err)
			}
			return nil, err
		}
	}
	if api := opened.API; api != nil {
		opened.Name, opened.Version = cmp.Or(opened.Name, api.Name), cmp.Or(opened.Version, api.Version)
	}
	opened.Version = cmp.Or(opened.Version, opened.NameVersion)
	return opened, nil
}

// release frees what is open. A release is only read, so closing it cannot lose anything.
func release(open ...*source.Opened) {
	for _, r := range open {
		if r != nil {
			_ = r.Close()
		}
	}
}
