package content

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

// suggest returns the end of a message that names the candidate nearest to a misspelt word, or "" if none is near.
func suggest(word string, candidates []string) string {
	best, bestDistance := "", len(word)/3+2
	for _, candidate := range candidates {
		distance := levenshtein.ComputeDistance(strings.ToLower(word), strings.ToLower(candidate))
		if candidate != "" && (distance < bestDistance || distance == bestDistance && candidate < best) {
			best, bestDistance = candidate, distance
		}
	}
	if best == "" {
		return ""
	}
	return fmt.Sprintf("; did you mean %q?", best)
}
