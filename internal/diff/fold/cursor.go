package fold

import (
	"deltadoc/internal/model"
	"deltadoc/internal/syntax"
)

// cursor reads the items of one file: the tokens that decide what it does. Comments, docstrings and
// white space lie between items, and a plain alias list is one item. A copy is a bookmark.
type cursor struct {
	scanner syntax.Scanner
	src     []byte
	item    syntax.Token
	// previous is the item before. What lies between the two is the item's lead.
	previous syntax.Token
	// aliasLists are those not yet passed, and isAliases says that item is one.
	aliasLists []model.Span
	isAliases  bool
	lang       syntax.Language
	python     pythonState
}

func (c *cursor) text() []byte { return c.item.Text(c.src) }

func (c *cursor) lead() []byte { return c.src[c.previous.End:c.item.Start] }

func (c *cursor) advance() {
	c.previous, c.item, c.isAliases = c.item, c.scanner.NextCode(), false
	if c.lang == syntax.Python {
		c.followPython()
	}
	if len(c.aliasLists) > 0 && c.aliasLists[0].Start <= c.item.Start {
		c.takeAliasList()
	}
}

// doubtful reports whether the items so far may not be what the language reads.
func (c *cursor) doubtful() bool { return c.scanner.Guessed() || c.python.misindented }

// skipTo passes the items that end before limit.
func (c *cursor) skipTo(limit int32) {
	// A bookmark costs more than an item, so it is taken once per stride and the last stride is read again.
	for _, stride := range [...]int{16, 1} {
		for mark := *c; ; mark = *c {
			for i := 0; i < stride && c.item.End < limit; i++ {
				c.advance()
			}
			if c.item.End >= limit {
				*c = mark
				break
			}
		}
	}
}

// over returns a cursor at the same place in a file that starts as this one does.
func (c *cursor) over(other side) cursor {
	fork := *c
	fork.scanner, fork.src, fork.aliasLists = c.scanner.Over(other.src), other.src, other.info.AliasLists
	return fork
}
