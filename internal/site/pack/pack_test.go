package pack

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"io"
	"slices"
	"strings"
	"testing"
)

type files map[string]string

func (f files) Write(path string, data []byte) error {
	f[path] = string(data)
	return nil
}

func TestPackHoldsItsData(t *testing.T) {
	for _, data := range []string{"", `"</script>`, "\xff\x00größe", strings.Repeat("kite\n", 100_000)} {
		sink := files{}
		path, err := Write(sink, []byte(data))
		if err != nil {
			t.Fatal(err)
		}
		payload := strings.TrimSuffix(strings.TrimPrefix(sink[path], prefix), suffix)
		zip, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(payload)))
		if err != nil {
			t.Fatal(err)
		}
		if got, err := io.ReadAll(zip); err != nil || !bytes.Equal(got, []byte(data)) {
			t.Errorf("pack of %.20q holds %.20q, error %v", data, got, err)
		}
	}
}

func TestEqualDataSharesOnePack(t *testing.T) {
	sink := files{}
	for _, data := range []string{"kite", "reel", "kite"} {
		if _, err := Write(sink, []byte(data)); err != nil {
			t.Fatal(err)
		}
	}
	if len(sink) != 2 {
		t.Errorf("got %d packs, want 2", len(sink))
	}
}

func TestShelfKeepsRowsApartAndPacksSmall(t *testing.T) {
	shelf := NewShelf(files{}, 2)
	half := make([]byte, shelfBytes/2-1)
	got := []Place{shelf.Add(0, half), shelf.Add(1, []byte("kite")), shelf.Add(0, half), shelf.Add(0, []byte("reel")), shelf.Add(1, nil)}
	if want := []Place{{0, 0}, {1, 0}, {0, 1}, {2, 0}, {1, 1}}; !slices.Equal(got, want) {
		t.Errorf("got the places %v, want %v", got, want)
	}
	if paths, err := shelf.Close(); err != nil || len(paths) != 3 || slices.Contains(paths, "") {
		t.Errorf("got the packs %q and the error %v", paths, err)
	}
}
