package api

import (
	"slices"

	"deltadoc/internal/model"
)

// edge is a reference from one pair to a pair of named types.
type edge struct {
	to  *pair
	dir model.Direction
	// kept says that both sides make the reference, so that working programs may depend on it.
	kept bool
	// open says that the reference is in a union that also takes any plain value.
	open bool
}

// usage is the directions in which a type travels.
type usage struct {
	dir model.Direction
	// closed is those in which it travels other than in an open union.
	closed model.Direction
}

// vertex is a pair's place in the graph of references.
type vertex struct {
	edges []edge
	users []*pair
	// kept counts only references that both sides make. current counts all that the new side makes from
	// symbols that are not new themselves.
	kept, current usage
	// reach lists the IDs of the resources, functions and operations that use the type, once known.
	reach      []string
	reachKnown bool
	// established says that not all of those are new.
	established bool
	// stamp marks the last search that met the pair.
	stamp int
}

func (p *pair) root() bool { return p.new.Kind != model.KindType }

// trace gives every type its usage, and every changed type its reach.
func (c *comparison) trace() {
	c.connect()
	c.spread(true, func(p *pair) *usage { return &p.kept })
	c.partNamesakes()
	order := c.spread(false, func(p *pair) *usage { return &p.current })
	c.indexUsers()
	// Users come first, so that a search can stop at what an earlier one found.
	stamp := 0
	for _, p := range slices.Concat(order, c.pairs) {
		if p.changedType() && !p.reachKnown {
			stamp++
			p.findReach(stamp)
		}
	}
}

// connect fills in the edges: the links that the walk found, and every reference of the new side.
func (c *comparison) connect() {
	inBatches(c.pairs, func(batch []*pair) {
		var edges []edge
		for _, p := range batch {
			start := len(edges)
			for _, l := range p.links {
				edges = append(edges, l.edge)
			}
			eachReference(p.new.Shape, model.Both, false, func(id string, dir model.Direction, open bool) {
				if to := c.types[id]; to != nil {
					edges = append(edges, edge{to: to, dir: dir, kept: p.same, open: open})
				}
			})
			p.edges = edges[start:]
		}
	})
}

// eachReference visits the references written in t.
func eachReference(t *model.Type, dir model.Direction, open bool, visit func(id string, dir model.Direction, open bool)) {
	if t.Kind == model.Ref {
		visit(t.Name, dir, open)
	}
	if t.Elem != nil {
		eachReference(t.Elem, dir, false, visit)
	}
	open = slices.ContainsFunc(t.Variants, isPlain)
	for _, variant := range t.Variants {
		eachReference(variant, dir, open, visit)
	}
	for i := range t.Fields {
		eachReference(t.Fields[i].Type, dir&t.Fields[i].Direction, false, visit)
	}
}

// spread passes directions from the symbols that both sides have down the edges, and returns the pairs in the
// order met. A pair is met at most once per direction.
func (c *comparison) spread(keptOnly bool, of func(*pair) *usage) []*pair {
	var queue []*pair
	for _, p := range c.pairs {
		if p.root() && p.old != nil {
			of(p).dir = model.Both
			queue = append(queue, p)
		}
	}
	for i := 0; i < len(queue); i++ {
		for _, e := range queue[i].edges {
			if keptOnly && !e.kept {
				continue
			}
			dir, to := e.dir&of(queue[i]).dir, of(e.to)
			if !e.open {
				to.closed |= dir
			}
			if dir&^to.dir != 0 {
				to.dir |= dir
				queue = append(queue, e.to)
			}
		}
	}
	return queue
}

func (c *comparison) indexUsers() {
	for _, p := range c.pairs {
		for _, e := range p.edges {
			if users := e.to.users; len(users) == 0 || users[len(users)-1] != p {
				e.to.users = append(users, p)
			}
		}
	}
}

// findReach searches backwards from p. The types on a cycle with p have the same reach, and get it at once,
// so that a dense cycle is searched one time however many of its types changed.
func (p *pair) findReach(stamp int) {
	var reach []string
	established := false
	p.stamp = stamp
	for queue := []*pair{p}; len(queue) > 0; queue = queue[1:] {
		switch next := queue[0]; {
		case next.root():
			reach, established = append(reach, next.new.ID), established || next.old != nil
		case next.reachKnown:
			reach, established = append(reach, next.reach...), established || next.established
		default:
			for _, user := range next.users {
				if user.stamp != stamp {
					user.stamp = stamp
					queue = append(queue, user)
				}
			}
		}
	}
	slices.Sort(reach)
	reach = slices.Clip(slices.Compact(reach))
	for cycle := []*pair{p}; len(cycle) > 0; cycle = cycle[1:] {
		next := cycle[0]
		if next.reachKnown {
			continue
		}
		next.reach, next.established, next.reachKnown = reach, established, true
		for _, e := range next.edges {
			if e.to.stamp == stamp && !e.to.reachKnown {
				cycle = append(cycle, e.to)
			}
		}
	}
}
