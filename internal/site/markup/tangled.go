package markup

import (
	"strings"

	"github.com/yuin/goldmark/ast"
)

// maxPunctuation bounds the characters that may open Markdown between two blank lines. The parser's time is quadratic in
// their number, and no description that is meant for people comes near it.
const maxPunctuation = 8000

func isTangled(description string) bool {
	for run := range strings.SplitSeq(description, "\n\n") {
		if len(run) <= maxPunctuation {
			continue
		}
		count := 0
		for _, mark := range [...]string{"*", "_", "~", "[", "<", ">", "-", "+", ".", ")"} {
			count += strings.Count(run, mark)
		}
		if count > maxPunctuation {
			return true
		}
	}
	return false
}

// verbatim returns a tree that shows text without parsing it.
func verbatim(text string) *tree {
	root, paragraph := ast.NewDocument(), ast.NewParagraph()
	root.AppendChild(root, paragraph)
	paragraph.AppendChild(paragraph, literal(text))
	return &tree{root: root}
}
