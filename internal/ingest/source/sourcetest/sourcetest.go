// Package sourcetest opens releases for tests.
package sourcetest

import (
	"testing"

	"deltadoc/internal/ingest/source"
	"deltadoc/internal/model"
	"deltadoc/internal/must"
)

// NewOpener returns a function that opens the release at a path until the test ends. Its releases share
// their equal files, as those of one command do.
func NewOpener(t testing.TB) func(path string) *source.Opened {
	opener := source.NewOpener(source.Options{Limits: model.DefaultLimits()})
	return func(path string) *source.Opened {
		t.Helper()
		refs, err := opener.Resolve(t.Context(), path, ".", false)
		must.OK(t, err)
		opened, err := opener.Open(t.Context(), refs[0])
		must.OK(t, err)
		t.Cleanup(func() { must.OK(t, opened.Close()) })
		return opened
	}
}
