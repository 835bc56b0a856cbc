package content

import (
	"fmt"

	"deltadoc/internal/text"
)

// suggest returns the end of a message that names the candidate nearest to a misspelt word, or "" if none is near.
func suggest(word string, candidates []string) string {
	if nearest, near := text.Nearest(word, candidates); near {
		return fmt.Sprintf("; did you mean %q?", nearest)
	}
	return ""
}
