package output

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"
)

type mapStore map[string]any

func (s mapStore) Put(key string, value any) { s[key] = value }

func (s mapStore) Get(key string, value any) bool {
	stored, ok := s[key]
	if ok {
		reflect.ValueOf(value).Elem().Set(reflect.ValueOf(stored))
	}
	return ok
}

func TestWorkIsReusedOnlyWhileItsFilesAreIntact(t *testing.T) {
	dir, store := t.TempDir(), mapStore{}
	last := filepath.Join(dir, "pages", "b.html")
	nothing := func() error { return nil }
	for _, step := range []struct {
		name, key string
		before    func() error
		reused    bool
	}{
		{"a first build", "one", nothing, false},
		{"the same again", "one", nothing, true},
		{"an edit of the same size", "one", func() error { return os.WriteFile(last, []byte("eno"), 0o666) }, false},
		{"a deleted file", "one", func() error { return os.Remove(last) }, false},
		{"another key", "two", nothing, false},
		{"the first key over the other's files", "one", nothing, false},
		{"the same once more", "one", nothing, true},
	} {
		folder, err := Open(dir)
		if err := errors.Join(err, step.before()); err != nil {
			t.Fatal(err)
		}
		recorder, reused := &Recorder{Sink: folder}, true
		result, err := Reuse(recorder, store, step.key, func(sink Sink) (string, error) {
			reused = false
			return step.key, errors.Join(sink.Write("pages/a.html", []byte("same")), sink.Write("pages/b.html", []byte(step.key)))
		})
		_, commitErr := folder.Commit()
		data, readErr := os.ReadFile(last)
		if err := errors.Join(err, commitErr, readErr); err != nil {
			t.Fatalf("%s: %v", step.name, err)
		}
		if reused != step.reused || result != step.key || string(data) != step.key || !slices.Equal(recorder.Pages(), []string{"pages/a.html", "pages/b.html"}) {
			t.Errorf("%s: reused is %t, the result %q, the file %q and the pages %q", step.name, reused, result, data, recorder.Pages())
		}
	}
}
