package search

import "strconv"

// The first character of a key. See the package comment.
const (
	hitKey      = '#'
	wordKey     = 'w'
	nameKey     = 'n'
	tokenKey    = 't'
	forwardKey  = '>'
	backwardKey = '<'
)

// A place says where a hit has a term. Only the last that applies is kept. The theme's search-rank.js weighs them.
type place uint8

const (
	inFieldText place = iota
	inSection
	inDescription
	inFieldPart
	// inContext is a module, package or API version.
	inContext
	inHeading
	inField
	inAlias
	// inName is the whole name or token.
	inName
	// inNamePart is part of a name of two words. Each further word adds one, up to the last place.
	inNamePart

	placeCount = 16
)

// A postingList says which hits have a term. A posting is a hit's number times placeCount, plus the place.
type postingList struct {
	// postings is in order, with one per hit.
	postings []uint32
	// details has one entry per posting whose place has a detail, in order.
	details []string
}

// hasDetail reports whether a posting says which field, alias or heading has the term.
func (p place) hasDetail() bool {
	return p == inSection || p == inHeading || p == inField || p == inAlias
}

// add records that a hit, which is not before any added so far, has the term.
func (l *postingList) add(hit int, p place, detail string) {
	posting := uint32(hit)*placeCount + uint32(p)
	if last := len(l.postings) - 1; last >= 0 && l.postings[last]/placeCount == uint32(hit) {
		earlier := place(l.postings[last] % placeCount)
		// Being the whole name counts for more than being part of it.
		if earlier == inName || earlier >= p && p != inName {
			return
		}
		l.postings = l.postings[:last]
		if earlier.hasDetail() {
			l.details = l.details[:len(l.details)-1]
		}
	}
	l.postings = append(l.postings, posting)
	if p.hasDetail() {
		l.details = append(l.details, detail)
	}
}

// appendColumns appends the list as JSON arrays, each after a comma. A posting's hit is counted from the one before.
func (l *postingList) appendColumns(dst []byte) []byte {
	dst = append(dst, ",["...)
	var base uint32
	for i, posting := range l.postings {
		if i > 0 {
			dst = append(dst, ',')
		}
		dst = strconv.AppendUint(dst, uint64(posting-base), 10)
		base = posting - posting%placeCount
	}
	dst = append(dst, ']')
	// Each detail is listed only where it differs from the one before.
	previous := ""
	for _, detail := range l.details {
		if detail == previous {
			dst = append(dst, ",0"...)
		} else {
			dst = appendString(append(dst, ','), detail)
		}
		previous = detail
	}
	return dst
}
