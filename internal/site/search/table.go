package search

import (
	"hash/crc32"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"deltadoc/internal/parallel"
	"deltadoc/internal/site/output"
	"deltadoc/internal/site/pack"
	"deltadoc/internal/site/route"
)

const (
	// The usual sizes, before compression, of a pack of rows and of a pack that lists other packs.
	leafBytes   = 8 << 10
	branchBytes = 3 << 10
	// maxRootRows keeps the root, which every search loads, to about 3 KB.
	maxRootRows = 96
)

// root is the pack at the top of the table. The theme's search-table.js reads it.
type root struct {
	// Depth is the number of packs on the way from the root to a row.
	Depth int `json:"depth"`
	// Rows has the first key and the path of each pack below.
	Rows      jsontext.Value `json:"rows"`
	Groups    []group        `json:"groups"`
	StopWords []string       `json:"stopWords"`
}

// writeTable stores sorted rows as a tree of packs.
func writeTable(sink output.Sink, rows []row, groups []group) error {
	top := root{Groups: groups, StopWords: stopWords}
	for size := leafBytes; top.Depth == 0 || len(rows) > maxRootRows; size = branchBytes {
		shards := cutRows(rows, size)
		rows = make([]row, len(shards))
		err := parallel.For(len(shards), func(i int) error {
			path, err := pack.Write(sink, encodeRows(shards[i]))
			rows[i] = row{shards[i][0].key, appendString([]byte{','}, path)}
			return err
		})
		if err != nil {
			return err
		}
		top.Depth++
	}
	top.Rows = encodeRows(rows)
	data, err := json.Marshal(top, jsontext.AllowInvalidUTF8(true))
	if err != nil {
		return err
	}
	_, err = pack.Write(pack.At(sink, route.SearchIndex), data)
	return err
}

// cutRows cuts rows into shards of about the given size. Where it cuts depends on the keys more than on their
// positions, so that a few new words change only the packs that hold them.
func cutRows(rows []row, size int) [][]row {
	var shards [][]row
	start, filled := 0, 0
	for i, r := range rows {
		rowSize := len(r.key) + len(r.columns) + len(`[""],`)
		// A large row is alone in its shard, so that only a query for it pays for it.
		full := filled+rowSize > size*3/2
		if full && i > start || filled >= size/2 && int(crc32.ChecksumIEEE([]byte(r.key))%uint32(size/2)) < rowSize {
			shards, start, filled = append(shards, rows[start:i]), i, 0
		}
		filled += rowSize
	}
	if start < len(rows) {
		shards = append(shards, rows[start:])
	}
	return shards
}

func encodeRows(rows []row) []byte {
	data := append(make([]byte, 0, leafBytes*3/2+1), '[')
	for i, r := range rows {
		if i > 0 {
			data = append(data, ',')
		}
		data = append(append(appendString(append(data, '['), r.key), r.columns...), ']')
	}
	return append(data, ']')
}
