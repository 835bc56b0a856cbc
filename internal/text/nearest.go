package text

import (
	"strings"

	"github.com/agnivade/levenshtein"
)

// Nearest returns the candidate that is most like word, whatever their case, and whether it is near enough
// for word to be a misspelling of it. Of equally near candidates it returns the first in byte order.
func Nearest(word string, candidates []string) (nearest string, near bool) {
	least := 0
	for _, candidate := range candidates {
		distance := levenshtein.ComputeDistance(strings.ToLower(word), strings.ToLower(candidate))
		if candidate != "" && (nearest == "" || distance < least || distance == least && candidate < nearest) {
			nearest, least = candidate, distance
		}
	}
	return nearest, nearest != "" && least < len(word)/3+2
}
