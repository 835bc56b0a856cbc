package nodejs

import (
	"bytes"
	"fmt"
	"slices"

	"deltadoc/internal/ingest/pulumi/sdk"
	"deltadoc/internal/ingest/pulumi/shape"
	"deltadoc/internal/model"
	"deltadoc/internal/syntax"
)

// module reads the file of one resource or function, or the configuration.
type module struct {
	parser
	script *script
	calls  map[string]string
	// generated says that the file should declare something, as opposed to an overlay.
	generated bool
	// unused are the interfaces that no symbol has claimed, by dotted name.
	unused map[string]statement
}

func (m *module) read(u *unit, isConfig bool) {
	var declared []statement
	m.unused, m.calls = map[string]statement{}, m.script.callsBySpelling()
	for i, end := 0, m.End(); i < end; {
		s := m.statementAt(i, end)
		if i = s.to; i == end && m.generated && m.Byte(end-1) != ';' && m.Byte(end-1) != '}' {
			m.Gap(s.from, model.Key{}, "", "the last statement has no end; the file may be cut short")
		}
		switch keyword := string(m.Text(s.keyword)); {
		case keyword == "import":
			m.readImport(s)
		case !m.Is(s.from, "export"):
			m.hole(s.from, s.to)
		case keyword == "interface":
			m.note(m.Name(s.name()), s)
			u.exports += nameSetOf(m.Text(s.name()))
		case keyword == "namespace" && s.body != 0:
			m.readNamespace(s)
		default:
			declared = append(declared, s)
		}
	}
	if isConfig {
		m.config(declared)
	} else {
		m.symbols(u, declared)
	}
	for _, s := range m.unused {
		m.hole(s.from, s.to)
	}
}

func (m *module) note(name string, s statement) {
	if earlier, ok := m.unused[name]; ok {
		m.hole(earlier.from, earlier.to)
	}
	m.unused[name] = s
}

// readNamespace notes the interfaces of a resource's methods.
func (m *module) readNamespace(namespace statement) {
	for i, end := namespace.body+1, namespace.to-1; i < end; {
		s := m.statementAt(i, end)
		if i = s.to; m.Is(s.keyword, "interface") {
			m.note(m.Name(namespace.name())+"."+m.Name(s.name()), s)
		} else {
			m.hole(s.from, s.to)
		}
	}
}

// claim returns an interface, which then counts as modelled.
func (m *module) claim(name []byte) (statement, bool) {
	s, ok := m.unused[string(name)]
	delete(m.unused, string(name))
	return s, ok
}

func (m *module) symbols(u *unit, declared []statement) {
	var last *function
	for _, s := range declared {
		known := false
		switch string(m.Text(s.keyword)) {
		case "class":
			known = m.resource(s)
			// An index exports a class twice: as a value and as a type.
			u.exports += 2 * nameSetOf(m.Text(s.name()))
		case "function":
			if known = m.outputForm(s, last); !known {
				last = m.function(s.from, s.name(), s.to, nil)
				known = last != nil
			}
			u.exports += nameSetOf(m.Text(s.name()))
		}
		if !known {
			m.hole(s.from, s.to)
		}
	}
	if len(m.Unit.Symbols) > 0 || len(m.Unit.Gaps) > 0 || m.isOverlay(declared) {
		return
	}
	m.Gap(0, model.Key{}, "", "it declares no resource or function of a known form; it or its script may be cut short")
}

// isOverlay reports whether a file with no symbol was meant to have none. Some providers put the
// generator's warning on code that they wrote themselves.
func (m *module) isOverlay(declared []statement) bool {
	if !m.generated {
		return true
	}
	for _, s := range declared {
		if m.Is(s.keyword, "function") && bytes.HasSuffix(m.Between(s.from, m.Skip(s.name()+1)), []byte("pulumi.InvokeOptions)")) {
			return false
		}
	}
	hasClass := slices.ContainsFunc(declared, func(s statement) bool { return m.Is(s.keyword, "class") })
	return hasClass || m.script.token == "" && len(declared)+len(m.unused) > 0
}

// config reads config/vars, where each variable is "const NAME: TYPE".
func (m *module) config(declared []statement) {
	key := shape.NewConfig(m.Package, nil).Key
	var members []member
	for _, s := range declared {
		if !m.Is(s.keyword, "const") && !m.Is(s.keyword, "let") || m.Kind(s.name()) != syntax.Name {
			m.Gap(s.from, key, "", fmt.Sprintf("the declaration %q is of no known form", m.Excerpt(s.from, s.to)))
			continue
		}
		members = append(members, m.property(s.from, s.name(), m.Until(s.name(), s.to, "=;")))
	}
	fields := m.fields(members, key, model.Input, false)
	for i := range fields {
		// A variable is typed as always there if it has a default, not if it has to be set.
		fields[i].Required = false
	}
	if len(fields) > 0 {
		s := shape.NewConfig(m.Package, m.withFacts(fields, model.Input))
		s.CodeName, s.Pos = "config", m.Pos(0)
		m.Unit.Symbols = append(m.Unit.Symbols, s)
	}
}

func (m *module) withFacts(fields []model.Field, dir model.Direction) []model.Field {
	for i := range fields {
		m.script.Facts.Apply(&fields[i], fields[i].Name, dir)
	}
	return fields
}

// parameter is one parameter of a signature, with the source of its type.
type parameter struct {
	name     int
	optional bool
	source   []byte
	from, to int
}

// parameters reads the list that opens at i.
func (m *module) parameters(open int) []parameter {
	var params []parameter
	for i, end := open+1, m.Skip(open)-1; i < end; {
		to := m.Until(i, end, ",")
		from := min(m.Until(i, to, ":")+1, to)
		params = append(params, parameter{name: i, optional: m.Byte(i+1) == '?', source: m.Between(from, to), from: from, to: to})
		i = to + 1
	}
	return params
}

// declare adds the symbol that the declaration at token from registers under a token, or returns nil.
func (m *module) declare(kind model.Kind, token string, from int, codeName string) *model.Symbol {
	description, deprecated := m.symbolDoc(from)
	s := m.Unit.Declare(kind, token, m.folder, description)
	if s != nil {
		s.Deprecated, s.CodeName, s.Pos = deprecated, sdk.CodeName(m.folder, codeName), m.Pos(from)
	}
	return s
}
