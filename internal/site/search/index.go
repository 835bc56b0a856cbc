package search

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"deltadoc/internal/parallel"
)

const (
	// blockCount is how many runs of hits are indexed side by side. The index does not depend on it.
	blockCount = 4
	// minCorrected is the fewest letters in a term that a typo is corrected to.
	minCorrected = 4
)

// A row is a key and the JSON of its further columns, each after a comma.
type row struct {
	key     string
	columns []byte
}

// index returns the table's rows in order.
func index(hits []hit) []row {
	hitRows := make([]row, len(hits))
	blocks := make([]map[string]*postingList, blockCount)
	parallel.Each(blockCount, func(block int) {
		c := newCollector()
		for i := block * len(hits) / blockCount; i < (block+1)*len(hits)/blockCount; i++ {
			c.addHit(i, &hits[i])
			hitRows[i].key = fmt.Sprintf("%c%08d", hitKey, i)
			for _, column := range hits[i].columns() {
				hitRows[i].columns = appendString(append(hitRows[i].columns, ','), column)
			}
		}
		blocks[block] = c.lists
	})
	lists := merge(blocks)
	sections := []func() []row{
		func() []row { return spellingRows(lists, backwardKey) },
		func() []row { return spellingRows(lists, forwardKey) },
		func() []row { return termRows(lists) },
	}
	rows := [][]row{hitRows, nil, nil, nil}
	parallel.Each(len(sections), func(i int) {
		rows[i+1] = sections[i]()
		slices.SortFunc(rows[i+1], func(a, b row) int { return strings.Compare(a.key, b.key) })
		rows[i+1] = slices.CompactFunc(rows[i+1], func(a, b row) bool { return a.key == b.key })
	})
	return slices.Concat(rows...)
}

func merge(blocks []map[string]*postingList) map[string]*postingList {
	merged := blocks[0]
	for _, block := range blocks[1:] {
		for key, list := range block {
			if earlier := merged[key]; earlier == nil {
				merged[key] = list
			} else {
				earlier.postings = append(earlier.postings, list.postings...)
				earlier.details = append(earlier.details, list.details...)
			}
		}
	}
	return merged
}

func termRows(lists map[string]*postingList) []row {
	rows := make([]row, 0, len(lists))
	for key, list := range lists {
		rows = append(rows, row{key, list.appendColumns(make([]byte, 0, 8+4*len(list.postings)))})
	}
	return rows
}

// spellingRows lists the words and whole names. One typo leaves either the first or the second half of a term intact
// and changes its length by one at most, so six short ranges of these rows hold every candidate.
func spellingRows(lists map[string]*postingList, direction byte) []row {
	isName := func(posting uint32) bool { return place(posting%placeCount) == inName }
	rows := make([]row, 0, len(lists))
	for key, list := range lists {
		length := utf8.RuneCountInString(key[1:])
		if length < minCorrected || key[0] == tokenKey || key[0] == nameKey && !slices.ContainsFunc(list.postings, isName) {
			continue
		}
		term := key[1:]
		if direction == backwardKey {
			letters := []rune(term)
			slices.Reverse(letters)
			term = string(letters)
		}
		rows = append(rows, row{key: string(direction) + string('0'+rune(length)) + term})
	}
	return rows
}

func appendString(dst []byte, text string) []byte {
	// The error only reports invalid UTF-8, which has been replaced.
	dst, _ = jsontext.AppendQuote(dst, text)
	return dst
}
