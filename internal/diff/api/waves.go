package api

import "deltadoc/internal/model"

// Cyclic types that are all renamed and rewired bring up every old type against every new one. So a comparison
// makes room for spareStandIns pairs of differently named types, and standInsPerSymbol more for each symbol.
// Past that, a reference to another type is reported as a change of type.
const spareStandIns, standInsPerSymbol = 1000, 4

// walkPairs walks every pair once, including those that the walk itself brings up.
func (c *comparison) walkPairs() {
	room := spareStandIns + standInsPerSymbol*(len(c.pairs)+len(c.removed))
	for done := 0; done < len(c.pairs); {
		wave := c.pairs[done:]
		done = len(c.pairs)
		inBatches(wave, func(batch []*pair) {
			w := walker{comparison: c}
			for _, p := range batch {
				w.walk(p)
			}
		})
		for _, p := range wave {
			if !c.follow(p.links, &room) {
				p.findings, p.links = nil, nil
				w := walker{comparison: c, full: true}
				w.walk(p)
				c.follow(p.links, &room)
			}
		}
	}
}

// follow gives each link the one pair of its two types, and reports whether there was room for all.
func (c *comparison) follow(links []link, room *int) bool {
	for i := range links {
		l := &links[i]
		if l.to = c.typePair(l.old, l.new); l.to != nil {
			continue
		}
		if l.old.Family != l.new.Family {
			if *room == 0 {
				return false
			}
			*room--
		}
		l.to = &pair{old: l.old, new: l.new}
		c.others[[2]*model.Symbol{l.old, l.new}] = l.to
		c.pairs = append(c.pairs, l.to)
	}
	return true
}

// typePair returns the pair of two named types, if they have one yet.
func (c *comparison) typePair(old, new *model.Symbol) *pair {
	if p := c.types[new.ID]; p != nil && p.old == old {
		return p
	}
	return c.others[[2]*model.Symbol{old, new}]
}
