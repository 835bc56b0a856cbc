package jsonschema

import (
	"cmp"
	"errors"
	"slices"

	"deltadoc/internal/ingest/document"
)

// part is one schema among several that a value must all satisfy.
type part struct {
	document.At
	// gathered says that the part's $ref and allOf have been followed.
	gathered bool
	// annotates says that the part only describes a use of its $ref.
	annotates bool
	// chosen holds the unions, oneOf and anyOf, of which a variant is among the other parts.
	chosen unions
	// nullable says that the part had a union of null and one other variant.
	nullable bool
	// fault says why the part, or what it refers to, could not be read.
	fault error
}

// link is where a $ref leads.
type link struct {
	document.At
	text string
}

// conjunction is what a schema asks of a value: its parts written in place, nearest first, and the
// schemas that those refer to.
type conjunction struct {
	parts []part
	links []link
}

// keyword returns a part's member, unless the part only annotates.
func (p *part) keyword(key string) *document.Node {
	if p.annotates {
		return nil
	}
	return p.Get(key)
}

// gather spreads out allOf, without following references.
func (r *Reader) gather(schemas []part) conjunction {
	c := conjunction{parts: make([]part, 0, len(schemas))}
	for _, schema := range schemas {
		r.add(&c, schema)
	}
	return c
}

func (r *Reader) add(c *conjunction, p part) {
	index := len(c.parts)
	c.parts = append(c.parts, p)
	if p.gathered {
		return
	}
	p.gathered = true
	if !p.Is(document.Object) && !p.Is(document.Bool) && !p.Is(document.Null) {
		p.fault = errors.New("a schema must be an object")
	}
	// A $dynamicRef is taken to mean the anchor in its own file, which it does unless another schema overrides that.
	if ref := p.With(cmp.Or(p.Get("$ref"), p.Get("$dynamicRef"))); ref.Is(document.String) {
		p.annotates = r.dialect.LoneRefs
		var to document.At
		if to, p.fault = r.Resolve(ref); p.fault == nil {
			c.links = append(c.links, link{to, ref.Text})
		}
	}
	for element := range p.keyword("allOf").Elements() {
		r.add(c, part{At: p.With(element)})
	}
	for union, key := range unionKeys {
		// A union of one variant, or of one and null, leaves no choice.
		if only, nullable := soleVariant(p.keyword(key)); only != nil {
			p.chosen[union], p.nullable = true, p.nullable || nullable
			r.add(c, part{At: p.With(only)})
		}
	}
	c.parts[index] = p
}

// closure returns the parts of a conjunction and of all that it refers to, each once.
func (r *Reader) closure(c conjunction) []part {
	if len(c.links) == 0 || r.err != nil {
		return c.parts
	}
	c.parts, c.links = slices.Clip(c.parts), slices.Clip(c.links)
	seen := make(map[*document.Node]bool, len(c.parts))
	for _, p := range c.parts {
		seen[p.Node] = true
	}
	for i := 0; i < len(c.links); i++ {
		if to := c.links[i]; !seen[to.Node] {
			seen[to.Node] = true
			r.add(&c, part{At: to.At})
		}
	}
	for _, p := range c.parts {
		r.charge(1 + p.Len()/typeCost)
	}
	return c.parts
}

// covering returns the reference that says all that a conjunction says of a value's form, if there is one.
func (r *Reader) covering(c conjunction) (link, bool) {
	if len(c.links) == 0 {
		return link{}, false
	}
	var needed []*document.Node
	for i := range c.parts {
		if c.parts[i].shapes() {
			needed = append(needed, c.parts[i].Node)
		}
	}
	if len(needed) == 0 && len(c.links) == 1 {
		return c.links[0], true
	}
	for _, to := range c.links {
		needed = append(needed, to.Node)
	}
	for _, to := range c.links {
		if r.err != nil {
			break
		}
		inside := nodeSet(r.closure(conjunction{links: []link{to}}))
		if !slices.ContainsFunc(needed, func(node *document.Node) bool { return !inside[node] }) {
			return to, true
		}
	}
	return link{}, false
}

func nodeSet(parts []part) map[*document.Node]bool {
	set := make(map[*document.Node]bool, len(parts))
	for _, p := range parts {
		set[p.Node] = true
	}
	return set
}

// shapes reports whether a part itself narrows the form of a value, beyond repeating its type.
func (p *part) shapes() bool {
	if p.fault != nil || p.annotates {
		return p.fault != nil
	}
	for member := range p.Members() {
		switch member.Key {
		case "properties", "required", "patternProperties":
			if member.Len() > 0 {
				return true
			}
		case "additionalProperties":
			if !allowsAll(member) {
				return true
			}
		case "oneOf", "anyOf":
			if !p.chosen[slices.Index(unionKeys[:], member.Key)] {
				return true
			}
		case "items", "prefixItems", "enum", "const":
			return true
		default:
			if _, ok := constraints[member.Key]; ok {
				return true
			}
		}
	}
	return false
}

// allowsAll reports whether a schema is true or empty.
func allowsAll(schema *document.Node) bool {
	return schema.True() || schema.Is(document.Object) && schema.Len() == 0
}

// first returns the nearest part's member of the given name, with its file.
func first(parts []part, key string) document.At {
	for i := range parts {
		if member := parts[i].keyword(key); member != nil {
			return parts[i].With(member)
		}
	}
	return document.At{}
}
