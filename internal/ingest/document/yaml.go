package document

import (
	"bytes"
	"errors"
	"io"
	"strings"

	"go.yaml.in/yaml/v4"
	"go.yaml.in/yaml/v4/plugin/loaderlimits"

	"deltadoc/internal/model"
)

var errTooDeep = errors.New("too deep")

// yamlParser copies the library's nodes, and expands each alias where it stands.
type yamlParser struct {
	builder
	// aliases holds the anchors that are being expanded, and aliased counts the nodes that this has added.
	aliases map[*yaml.Node]bool
	aliased int
}

func parseYAML(name string, data []byte, limits model.Limits) (*File, error) {
	p := &yamlParser{builder: builder{file: &File{Path: name}, limits: limits}, aliases: map[*yaml.Node]bool{}}
	checkDepth := loaderlimits.DepthFunc(func(depth int, _ *loaderlimits.DepthContext) error {
		if depth > limits.Nesting {
			return errTooDeep
		}
		return nil
	})
	loader, err := yaml.NewLoader(bytes.NewReader(data), yaml.WithPlugin(loaderlimits.New(checkDepth, loaderlimits.AliasNone())))
	if err != nil {
		return nil, p.explain(err, data)
	}
	for {
		var doc yaml.Node
		if err := loader.Load(&doc); errors.Is(err, io.EOF) {
			return p.file, nil
		} else if err != nil {
			return nil, p.explain(err, data)
		}
		for _, content := range doc.Content {
			root, err := p.value(content, 1)
			if err != nil {
				return nil, err
			}
			if root.Kind != Null {
				p.file.Roots = append(p.file.Roots, &root)
			}
		}
	}
}

// nodeBytes is the length of text that counts as one more node. Aliases share text here, but not once it is written out.
const nodeBytes = 32

// charge counts a node that an alias adds, and fails past the limit.
func (p *yamlParser) charge(n *yaml.Node) error {
	size := len(n.Value)
	for i := 0; n.Kind == yaml.MappingNode && i < len(n.Content); i += 2 {
		size += len(n.Content[i].Value)
	}
	if p.aliased += 1 + size/nodeBytes; p.aliased > p.limits.AliasNodes {
		return PastLimit(p.file.Path, n.Line, "aliases add more nodes than", "aliasNodes", p.limits.AliasNodes)
	}
	return nil
}

func (p *yamlParser) value(n *yaml.Node, depth int) (Node, error) {
	if len(p.aliases) > 0 {
		if err := p.charge(n); err != nil {
			return Node{}, err
		}
	}
	switch {
	case n.Kind == yaml.AliasNode:
		return p.alias(n, depth)
	case n.Kind == yaml.ScalarNode:
		return scalar(n), nil
	case depth > p.limits.Nesting:
		return Node{}, p.tooDeep(n.Line)
	case n.Kind == yaml.MappingNode:
		return p.mapping(n, depth)
	}
	start := len(p.pending)
	for _, element := range n.Content {
		item, err := p.value(element, depth+1)
		if err != nil {
			return Node{}, err
		}
		p.pending = append(p.pending, item)
	}
	return Node{Kind: Array, Line: int32(n.Line), Items: p.collect(start)}, nil
}

func (p *yamlParser) alias(n *yaml.Node, depth int) (Node, error) {
	if p.aliases[n.Alias] {
		return Node{}, p.fault(n.Line, "invalid YAML: anchor "+n.Value+" contains itself")
	}
	p.aliases[n.Alias] = true
	defer delete(p.aliases, n.Alias)
	return p.value(n.Alias, depth)
}

func scalar(n *yaml.Node) Node {
	node := Node{Kind: String, Text: n.Value, Line: int32(n.Line)}
	switch n.ShortTag() {
	case "!!null":
		node.Kind, node.Text = Null, ""
	case "!!bool":
		node.Kind, node.Text = Bool, strings.ToLower(n.Value)
	case "!!int", "!!float":
		node.Kind = Number
	}
	return node
}

func (p *yamlParser) mapping(n *yaml.Node, depth int) (Node, error) {
	start := len(p.pending)
	var merged []Node
	for i := 0; i+1 < len(n.Content); i += 2 {
		key := n.Content[i]
		member, err := p.value(n.Content[i+1], depth+1)
		if err != nil {
			return Node{}, err
		}
		if key.ShortTag() == "!!merge" {
			merged = append(merged, mergedMembers(&member)...)
			continue
		}
		member.Key, member.Line = key.Value, int32(key.Line)
		if key.Kind == yaml.AliasNode {
			member.Key = key.Alias.Value
			if err := p.charge(key.Alias); err != nil {
				return Node{}, err
			}
		}
		p.pending = append(p.pending, member)
	}
	return Node{Kind: Object, Line: int32(n.Line), Items: inherit(p.distinct(p.collect(start)), merged)}, nil
}

// mergedMembers returns what a merge key offers: the members of a mapping, or of each mapping in a list.
func mergedMembers(source *Node) []Node {
	if source.Kind == Object {
		return source.Items
	}
	var members []Node
	for element := range source.Elements() {
		members = append(members, mergedMembers(element)...)
	}
	return members
}

// inherit adds to own each merged member whose key is not yet taken.
func inherit(own, merged []Node) []Node {
	if len(merged) == 0 {
		return own
	}
	taken := make(map[string]bool, len(own)+len(merged))
	for i := range own {
		taken[own[i].Key] = true
	}
	for _, member := range merged {
		if !taken[member.Key] {
			taken[member.Key] = true
			own = append(own, member)
		}
	}
	return own
}

// explain restates a loader's error by line.
func (p *yamlParser) explain(err error, data []byte) error {
	load, ok := errors.AsType[*yaml.LoadError](err)
	if !ok {
		return p.fault(0, "invalid YAML: "+err.Error())
	}
	line := load.Mark.Line
	if line == 0 {
		// A fault in the encoding has a byte offset alone.
		line = 1 + bytes.Count(data[:min(load.Mark.Index, len(data))], []byte{'\n'})
	}
	if strings.Contains(load.Message, errTooDeep.Error()) {
		return p.tooDeep(line)
	}
	if lines := bytes.SplitN(data, []byte{'\n'}, line+1); line <= len(lines) && bytes.HasPrefix(bytes.TrimLeft(lines[line-1], " "), []byte{'\t'}) {
		return p.fault(line, "invalid YAML: the line is indented with a tab; use spaces")
	}
	return p.fault(line, "invalid YAML: "+strings.TrimSpace(load.Message+" "+load.ContextMsg))
}
