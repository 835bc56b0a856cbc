package text

import (
	"deltadoc/internal/model"
)

const (
	// maxWordBytes is the most of a line that is compared word by word, its common ends aside.
	maxWordBytes = 32 << 10
	// longList is the length of a difference past which it is compared item by item.
	longList = 60
	// lookahead is how many lines are tried as a line's partner.
	lookahead = 8
)

// inWord marks the bytes of a word. Counting all bytes past ASCII keeps each character whole.
var inWord = func() (table [256]bool) {
	for c := range table {
		table[c] = c >= 0x80 || c == '_' || (c >= '0' && c <= '9') || (c|0x20 >= 'a' && c|0x20 <= 'z')
	}
	return table
}()

// wordEnd returns the end of the word, or of the single other byte, at pos.
func wordEnd(data []byte, pos int) int {
	end := pos + 1
	for end < len(data) && inWord[data[pos]] && inWord[data[end]] {
		end++
	}
	return end
}

// Words marks what changed inside the lines of one edit. It pairs similar lines in order, and returns for
// each line the byte ranges that its partner lacks. A line with no partner gets nil; one with a partner
// never does, so the k-th such old line goes with the k-th such new line.
func Words(oldLines, newLines [][]byte) (old, new [][]model.Span) {
	old, new = make([][]model.Span, len(oldLines)), make([][]model.Span, len(newLines))
	a := aligners.Get().(*aligner)
	defer aligners.Put(a)
	next := 0
	for i, oldLine := range oldLines {
		// A surplus of new lines widens the search, within a bound that keeps the work linear.
		surplus := min(max(0, len(newLines)-next-(len(oldLines)-i)), 2*lookahead)
		candidates := newLines[next:min(len(newLines), next+lookahead+surplus)]
		if j := partner(oldLine, candidates); j >= 0 {
			j += next
			old[i], new[j] = a.changedWords(oldLine, newLines[j])
			next = j + 1
		}
	}
	return old, new
}

// partner returns the index of the candidate that is most like line, or -1 if none shares half of it.
func partner(line []byte, candidates [][]byte) int {
	const enough, certain = 0.5, 0.8
	best, highest := -1, enough
	for j, candidate := range candidates {
		if score := likeness(line, candidate); score > highest {
			if best, highest = j, score; score >= certain {
				break
			}
		}
	}
	return best
}

// likeness estimates the share of two lines that they have in common, from their ends and their words.
func likeness(a, b []byte) float64 {
	_, a = dedent(a)
	_, b = dedent(b)
	total := len(a) + len(b)
	if total == 0 {
		return 1
	}
	start, aEnd, bEnd := trimWords(a, b)
	shared := start + len(a) - aEnd
	if start == aEnd || start == bEnd {
		// One line is the other with something put in, which is worth marking however long it is.
		return max(2*float64(shared)/float64(total), min(float64(shared)/16, 0.6))
	}
	if 4*shared < total && max(aEnd, bEnd)-start <= maxWordBytes {
		shared += sharedWordBytes(a[start:aEnd], b[start:bEnd])
	}
	return 2 * float64(shared) / float64(total)
}

// sharedWordBytes estimates how many bytes of words two texts share, in any order.
func sharedWordBytes(a, b []byte) int {
	var counts [512]uint16
	bucket := func(word []byte) *uint16 {
		h := uint32(0)
		for _, c := range word {
			h = (h ^ uint32(c)) * 16777619
		}
		return &counts[h>>23]
	}
	for pos, end := 0, 0; pos < len(a); pos = end {
		end = wordEnd(a, pos)
		*bucket(a[pos:end])++
	}
	shared := 0
	for pos, end := 0, 0; pos < len(b); pos = end {
		end = wordEnd(b, pos)
		if count := bucket(b[pos:end]); *count > 0 {
			*count--
			shared += end - pos
		}
	}
	return shared
}

// trimWords finds the whole words that both lines start and end with.
func trimWords(old, new []byte) (start, oldEnd, newEnd int) {
	splits := func(data []byte, pos int) bool {
		return pos > 0 && pos < len(data) && inWord[data[pos-1]] && inWord[data[pos]]
	}
	start = commonPrefix(old, new)
	for splits(old, start) || splits(new, start) {
		start--
	}
	tail := commonSuffix(old[start:], new[start:])
	for splits(old, len(old)-tail) || splits(new, len(new)-tail) {
		tail--
	}
	return start, len(old) - tail, len(new) - tail
}
