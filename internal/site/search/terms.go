package search

import (
	"slices"

	"deltadoc/internal/model"
	"deltadoc/internal/site/markup"
)

const (
	// maxKey is the length in bytes past which a term is not one that anybody types.
	maxKey = 250
	// maxTails bounds the tails of a name, whose total size is quadratic in its length.
	maxTails = 12
)

// A collector gathers the terms of consecutive hits.
type collector struct {
	lists  map[string]*postingList
	hit    int
	phrase phrase
	key    []byte
	found  []*postingList
	// seen holds the paths of the current family's fields.
	seen map[string]bool
	// described has the lists that each description of a field adds to. Generators repeat most of them.
	described map[string][]*postingList
}

func newCollector() *collector {
	return &collector{lists: map[string]*postingList{}, seen: map[string]bool{}, described: map[string][]*postingList{}}
}

func (c *collector) addHit(number int, h *hit) {
	c.hit = number
	c.addName(h.name)
	if h.family != nil {
		c.addFamily(h.family)
		c.addText(h.Package, inContext, "")
		return
	}
	for _, section := range h.page.Sections {
		if section.ID == "" {
			c.addText(section.Text, inDescription, "")
			continue
		}
		detail := section.ID + " " + section.Heading
		c.addText(section.Heading, inHeading, detail)
		c.addText(section.Text, inSection, detail)
	}
}

// addFamily takes every field that the family has ever had, each with its newest description.
func (c *collector) addFamily(family *model.Family) {
	symbol := lastRun(lead(family)).Symbol
	ownToken := withoutAPIVersion(family.ID)
	c.addWhole(tokenKey, ownToken, inName, "")
	if family.Module != "" {
		c.addWhole(tokenKey, family.Module+" "+family.Name, inName, "")
	}
	c.addText(family.ID, inContext, "")
	c.addText(family.Module, inContext, "")
	c.addText(markup.Prose(symbol.Description), inDescription, "")
	c.addText(markup.Prose(symbol.Deprecated), inDescription, "")
	for _, trait := range symbol.Traits {
		if trait.Key == model.TraitOperationID || trait.Key == model.TraitSummary {
			c.addText(trait.Value, inContext, "")
			c.addWhole(nameKey, trait.Value, inAlias, trait.Value)
		}
	}
	for _, alias := range symbol.Aliases {
		// Most aliases are the resource's own other API versions.
		if token := withoutAPIVersion(alias); token != ownToken {
			c.addWhole(tokenKey, token, inAlias, alias)
			c.addWhole(nameKey, model.ShortName(alias), inAlias, alias)
		}
	}

	clear(c.seen)
	c.addShape(symbol.Shape)
	for _, member := range slices.Backward(family.Members) {
		if family.Kind != model.KindType {
			c.addText(member.APIVersion, inContext, "")
		}
		for _, run := range slices.Backward(member.Runs) {
			if run.Symbol != symbol {
				c.addShape(run.Symbol.Shape)
			}
		}
	}
}

func (c *collector) addShape(shape *model.Type) {
	c.addValues(shape)
	shape.WalkFields(func(path string, f *model.Field) {
		if c.seen[path] {
			return
		}
		c.seen[path] = true
		c.addText(f.Name, inFieldPart, "")
		c.add(wordKey, c.phrase.letters, inField, path)
		c.addWhole(wordKey, f.CodeName, inField, path)
		c.addFieldText(f.Description)
		c.addValues(f.Type)
	})
}

func (c *collector) addFieldText(description string) {
	lists, ok := c.described[description]
	if !ok {
		lists = slices.Clone(c.textLists(markup.Prose(description), inFieldText))
		c.described[description] = lists
	}
	c.post(lists, inFieldText, "")
}

func (c *collector) addValues(t *model.Type) {
	for i := range t.Enum {
		c.addText(t.Enum[i].Value, inFieldPart, "")
	}
}

// addName adds a name's words, the whole name and its tails, so that one range of keys holds all names with a phrase.
func (c *collector) addName(name string) {
	c.phrase.cut(name)
	words := c.phrase.words
	part := inName + place(min(max(len(words)-1, 0), int(placeCount-inNamePart)))
	c.post(c.wordLists(part), part, "")
	c.add(nameKey, c.phrase.letters, inName, "")
	for i := 1; i < min(len(words), maxTails); i++ {
		c.add(nameKey, c.phrase.letters[words[i].start:], part, "")
	}
}

// addWhole adds the words of text as one term.
func (c *collector) addWhole(kind byte, text string, p place, detail string) {
	c.phrase.cut(text)
	c.add(kind, c.phrase.letters, p, detail)
}

func (c *collector) addText(text string, p place, detail string) {
	c.post(c.textLists(text, p), p, detail)
}

func (c *collector) add(kind byte, term []byte, p place, detail string) {
	c.found = c.found[:0]
	c.find(kind, term)
	c.post(c.found, p, detail)
}

func (c *collector) post(lists []*postingList, p place, detail string) {
	for _, list := range lists {
		list.add(c.hit, p, detail)
	}
}

// textLists returns the lists of the terms in text. The result lasts until the next term is looked up.
func (c *collector) textLists(text string, p place) []*postingList {
	c.phrase.cut(text)
	c.wordLists(p)
	// Each identifier is a term too: GitHub is found by "github".
	words, start := c.phrase.words, 0
	for i, w := range words {
		if !w.joined {
			start = w.start
		} else if i+1 == len(words) || !words[i+1].joined {
			c.find(wordKey, c.phrase.letters[start:w.end])
		}
	}
	return c.found
}

// wordLists is like textLists, for the single words of the current phrase.
func (c *collector) wordLists(p place) []*postingList {
	c.found = c.found[:0]
	for _, w := range c.phrase.words {
		if term := c.phrase.letters[w.start:w.end]; p > inDescription || !isStopWord(term) {
			c.find(wordKey, term)
		}
	}
	return c.found
}

// find appends a term's list to found, if it is a term that is indexed.
func (c *collector) find(kind byte, term []byte) {
	if len(term) == 0 || len(term) > maxKey {
		return
	}
	c.key = append(append(c.key[:0], kind), term...)
	list := c.lists[string(c.key)]
	if list == nil {
		list = &postingList{}
		c.lists[string(c.key)] = list
	}
	c.found = append(c.found, list)
}

// stopWords are left out of prose, where nearly every hit has them. A query need not match them.
var stopWords = []string{"a", "an", "and", "are", "as", "be", "by", "for", "if", "in", "is", "it", "of", "on", "or", "that", "the", "this", "to", "with"}

func isStopWord(term []byte) bool {
	return len(term) <= len("that") && slices.Contains(stopWords, string(term))
}
