package reference

import (
	"hash/crc32"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"deltadoc/internal/site/output"
	"deltadoc/internal/site/pack"
	"deltadoc/internal/site/route"
	"deltadoc/internal/site/theme"
)

const (
	// batchFamilies is the mean number of families in a batch.
	batchFamilies = 64
	// packBytes is the size, before compression, past which a pack takes no further family.
	packBytes = 192 << 10
)

// pieces holds each distinct fragment of a family's HTML once.
type pieces struct {
	list    []string
	indexes map[string]int
	// deferred says that a page refers to a piece that it does not hold.
	deferred bool
}

func (p *pieces) add(html string) int {
	i, ok := p.indexes[html]
	if !ok {
		i = len(p.list)
		p.list, p.indexes[html] = append(p.list, html), i
	}
	return i
}

// lazy adds a piece that loads when its details element opens, and returns that element's data-piece.
func (p *pieces) lazy(html string) string {
	p.deferred = true
	return strconv.Itoa(p.add(html))
}

// entry is a family in a pack. The theme's reference-data.js reads it.
type entry struct {
	Path    string        `json:"path"`
	Members []entryMember `json:"members"`
	Pieces  []string      `json:"pieces"`
}

type entryMember struct {
	API  string     `json:"api"`
	Rank int        `json:"rank"`
	Runs []entryRun `json:"runs"`
}

type entryRun struct {
	First int `json:"first"`
	// End is the release after the run. It is left out while the run lasts, so that a new release leaves the pack as it is.
	End  int   `json:"end,omitzero"`
	View []int `json:"view"`
}

// shelf is a pack with the path of the first family in it.
type shelf [2]string

// batchesOf cuts families into units of work. Where it cuts depends on the names at hand, not on their
// positions, so a new family changes its own batch's packs and no others.
func batchesOf(families []*family) [][]*family {
	var batches [][]*family
	start := 0
	for i, f := range families {
		if crc32.ChecksumIEEE([]byte(f.path))%batchFamilies == 0 || i == len(families)-1 {
			batches, start = append(batches, families[start:i+1]), i+1
		}
	}
	return batches
}

// writeBatch writes the pages and packs of some families.
func (x *index) writeBatch(sink output.Sink, t *theme.Theme, families []*family) ([]shelf, error) {
	var (
		w       = x.writer()
		shelves []shelf
		entries []*entry
		size    int
	)
	for i, f := range families {
		e, err := w.writeFamily(sink, t, f)
		if err != nil {
			return nil, err
		}
		if e != nil {
			entries = append(entries, e)
			for _, piece := range e.Pieces {
				size += len(piece)
			}
		}
		if size >= packBytes || i == len(families)-1 && len(entries) > 0 {
			path, err := writePack(sink, entries)
			if err != nil {
				return nil, err
			}
			shelves, entries, size = append(shelves, shelf{entries[0].Path, path}), nil, 0
		}
	}
	return shelves, nil
}

func writePack(sink output.Sink, value any) (string, error) {
	data, err := json.Marshal(value, jsontext.AllowInvalidUTF8(true))
	if err != nil {
		return "", err
	}
	return pack.Write(sink, data)
}

// writeCatalog writes the one file that changes with every release, so that pages need not.
func (x *index) writeCatalog(sink output.Sink, shelves [][]shelf) error {
	catalog := struct {
		Releases []string `json:"releases"`
		Unread   []int    `json:"unread"`
		Shelves  []shelf  `json:"shelves"`
	}{Unread: x.History.Unread, Shelves: slices.Concat(shelves...)}
	for _, release := range x.History.Releases {
		catalog.Releases = append(catalog.Releases, release.Version)
	}
	_, err := writePack(pack.At(sink, route.Catalog(x.Name)), catalog)
	return err
}
