package fold

import "deltadoc/internal/syntax"

// aliasEntries spell an entry of an alias list. The empty string stands for a plain string literal.
var aliasEntries = map[syntax.Language][]string{
	syntax.JavaScript: {"{", "type", ":", "", "}"},
	syntax.Python:     {"pulumi", ".", "Alias", "(", "type_", "=", "", ")"},
}

// takeAliasList widens the item to a whole alias list, if the reader found one here and it holds nothing
// but entries that are plain strings.
func (c *cursor) takeAliasList() {
	for len(c.aliasLists) > 0 && c.aliasLists[0].Start <= c.item.Start {
		list := c.aliasLists[0]
		c.aliasLists = c.aliasLists[1:]
		if list.Start != c.item.Start || !c.item.Is(c.src, "[") {
			continue
		}
		ahead := c.scanner
		if end, ok := plainEntries(&ahead, c.src, aliasEntries[c.lang]); ok {
			c.scanner, c.item.End, c.isAliases = ahead, end, true
		}
	}
}

// plainEntries reads entries up to the closing bracket, and returns the place after it.
func plainEntries(s *syntax.Scanner, src []byte, entry []string) (end int32, ok bool) {
	t := s.Next()
	for !t.Is(src, "]") {
		for _, want := range entry {
			if want == "" && t.Kind != syntax.String || want != "" && !t.Is(src, want) {
				return 0, false
			}
			t = s.Next()
		}
		if t.Is(src, ",") {
			t = s.Next()
		} else if !t.Is(src, "]") {
			return 0, false
		}
	}
	return t.End, true
}
