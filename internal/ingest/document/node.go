package document

import (
	"iter"
	"strings"
)

// Kind is the form of a value.
type Kind uint8

// The forms of a value. A YAML date is a String, as written.
const (
	Null Kind = iota
	Bool
	Number
	String
	Array
	Object
)

// Node is a value. Its methods accept a nil receiver, which stands for an absent value, so that lookups
// chain: root.Get("info").Str("title").
type Node struct {
	// Key is the name of an object's member.
	Key string
	// Text is a string's content, a number as written, "true" or "false". It is empty for the other kinds.
	Text string
	// Items are an array's elements or an object's members, in the input's order. No key occurs twice.
	Items []Node
	// Line is where the value starts or, for a member, its key.
	Line int32
	Kind Kind
}

// Is reports whether the node is present and of the given kind.
func (n *Node) Is(kind Kind) bool { return n != nil && n.Kind == kind }

// Get returns an object's member, or nil. It takes time in proportion to the number of members.
func (n *Node) Get(key string) *Node {
	if n.Is(Object) {
		for i := range n.Items {
			if n.Items[i].Key == key {
				return &n.Items[i]
			}
		}
	}
	return nil
}

// Str returns the text of an object's scalar member, or "".
func (n *Node) Str(key string) string {
	if member := n.Get(key); member != nil {
		return member.Text
	}
	return ""
}

// True reports whether the node says yes. A string counts, since YAML 1.1 has further words for it and
// published schemas quote their booleans.
func (n *Node) True() bool {
	return n != nil && (strings.EqualFold(n.Text, "true") || strings.EqualFold(n.Text, "yes") || strings.EqualFold(n.Text, "on"))
}

// Len returns the number of elements or members.
func (n *Node) Len() int {
	if n == nil {
		return 0
	}
	return len(n.Items)
}

// Members yields an object's members, and nothing for any other kind.
func (n *Node) Members() iter.Seq[*Node] { return n.items(Object) }

// Elements yields an array's elements, and nothing for any other kind.
func (n *Node) Elements() iter.Seq[*Node] { return n.items(Array) }

func (n *Node) items(kind Kind) iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		if !n.Is(kind) {
			return
		}
		for i := range n.Items {
			if !yield(&n.Items[i]) {
				return
			}
		}
	}
}

// Strings returns the texts of an array's elements.
func (n *Node) Strings() []string {
	var texts []string
	for element := range n.Elements() {
		texts = append(texts, element.Text)
	}
	return texts
}
