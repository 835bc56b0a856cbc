package source

import (
	"strings"
	"testing"
	"time"

	at "deltadoc/internal/ingest/archive/archivetest"
	"deltadoc/internal/model"
	"deltadoc/internal/must"
)

func newOpener(t *testing.T, options Options) *Opener {
	if options.CacheDir == "" {
		options.CacheDir = t.TempDir()
	}
	options.Limits, options.Build = model.DefaultLimits(), "test"
	o := NewOpener(options)
	o.retry.firstPause = time.Millisecond
	return o
}

// labels resolves spec, and returns the labels joined by spaces, with a "!" after each that has vanished.
func labels(t *testing.T, o *Opener, spec, dir string, prereleases bool) string {
	t.Helper()
	refs, err := o.Resolve(t.Context(), spec, dir, prereleases)
	must.OK(t, err)
	var all []string
	for _, ref := range refs {
		if all = append(all, ref.Label); ref.Vanished {
			all[len(all)-1] += "!"
		}
	}
	return strings.Join(all, " ")
}

// tryOpen opens the first release of spec, and checks that Describe says the same of it.
func tryOpen(t *testing.T, o *Opener, spec, dir string) (opened *Opened, key string, err error) {
	t.Helper()
	refs, err := o.Resolve(t.Context(), spec, dir, false)
	if err == nil {
		err = o.Fetch(t.Context(), refs)
	}
	if err == nil {
		opened, err = o.Open(t.Context(), refs[0])
	}
	if err != nil {
		return nil, "", err
	}
	t.Cleanup(func() { must.OK(t, opened.Close()) })
	info, key, err := o.Describe(t.Context(), refs[0])
	must.OK(t, err)
	same(t, info, opened.ReleaseInfo)
	return opened, key, nil
}

func open(t *testing.T, o *Opener, spec, dir string) *Opened {
	t.Helper()
	opened, _, err := tryOpen(t, o, spec, dir)
	must.OK(t, err)
	return opened
}

// fails checks that opening spec gives an error that says the parts, and no secret or local folder.
func fails(t *testing.T, o *Opener, spec, dir string, parts ...string) {
	t.Helper()
	_, _, err := tryOpen(t, o, spec, dir)
	at.WantError(t, err, parts...)
	if err != nil && (strings.Contains(err.Error(), "hunter2") || strings.Contains(err.Error(), t.Name())) {
		t.Errorf("the error leaks: %v", err)
	}
}

func same[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func TestRedact(t *testing.T) {
	for text, want := range map[string]string{
		"fatal: unable to access 'https://me:p@ss@git.example/a/b?token=1': 403": "fatal: unable to access 'https://git.example/a/b': 403",
		"detected dubious ownership in repository at '/home/some one/kite'":      "detected dubious ownership in repository at 'kite'",
		`open C:\Users\me\kite.tgz failed`:                                       "open kite.tgz failed",
		"cannot read file:///srv/git/kite.git":                                   "cannot read file://kite.git",
		"@toy/kite@1.0.0 and refs/tags/v1 are kept":                              "@toy/kite@1.0.0 and refs/tags/v1 are kept",
	} {
		same(t, redact(text), want)
	}
}

func TestSeriesOf(t *testing.T) {
	dir := at.Write(t, t.TempDir()+"/toy", "dist/kite-1.0.tgz=", "dist/.keep=", "sdk/a.py=")
	for spec, want := range map[string]string{
		"npm:@toy/kite":                  "kite npm:@toy/kite@* npm:@toy/kite@>=9",
		"npm:kite@latest":                "kite npm:kite@* npm:kite@>=9",
		"npm:kite@1.2.0":                 "kite npm:kite@>=1.2.0",
		"pypi:kite@>=1,<3":               "kite pypi:kite@>=1,<3",
		"git:.":                          "toy git:.@* git:.@>=9",
		"git:" + dir + "@sdk/v1.2.0:sdk": "toy git:.@sdk/v* >=1.2.0:sdk",
		"git:https://me:hunter2@git.example/k@v*": "k git:https://git.example/k@v*",
		"git:ssh://me:hunter2@git.example/k@v*":   "k git:ssh://me@git.example/k@v*",
		"git:git@git.example:kite.git":            "kite git:git@git.example:kite.git@* git:git@git.example:kite.git@>=9",
		dir + "/dist":                             "dist dist/*",
		"dist/kite-*.tgz":                         "kite dist/kite-*.tgz",
		"./sdk":                                   "sdk sdk",
	} {
		series, err := SeriesOf(spec, dir)
		must.OK(t, err)
		got := series.Name + " " + series.Source
		if series.From != nil {
			got += " " + series.From("9")
		}
		same(t, got, want)
	}
}
