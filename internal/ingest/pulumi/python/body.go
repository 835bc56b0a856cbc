package python

import (
	"bytes"
	"strings"

	"deltadoc/internal/ingest/pulumi/sdk"
	"deltadoc/internal/model"
	"deltadoc/internal/syntax"
)

// body is what the statements of generated constructors and functions say. Maps are keyed by Python name.
type body struct {
	options sdk.Options
	facts   sdk.Facts
	// deprecated holds the messages of parameters, and message that of the symbol itself.
	deprecated map[string]string
	message    string
	// required are the parameters whose absence raises an error.
	required map[string]bool
	// wireNames are those under which a function sends its parameters.
	wireNames map[string]string
	// properties are the tokens that name what a resource registers.
	properties []int
	// registers says that there is a call to the engine, token is its first argument if that is a
	// string, and result the name of the class that it is asked to return.
	registers     bool
	token, result string
}

func put[V any](m *map[string]V, key string, value V) {
	if *m == nil {
		*m = map[string]V{}
	}
	(*m)[key] = value
}

// readBody adds what a function's statements say to b.
func (p *parser) readBody(b *body, def block) {
	for i, l := range def.body {
		switch string(p.Text(l.from)) {
		case "if":
			if i+1 < len(def.body) {
				p.readCondition(b, l, def.body[i+1])
			}
		case "__props__":
			p.readProperty(b, l)
		case "__args__":
			if p.Match(l.from+1, "[", "", "]", "=") {
				put(&b.wireNames, p.Name(l.from+5), p.Name(l.from+2))
			}
		case "pulumi", "_setter":
			p.readCall(b, l, l.indent == def.body[0].indent)
		case "super":
			if open := p.Skip(l.from + 1); p.Match(open, ".", "__init__", "(") {
				p.readToken(b, open+2)
			}
		case "alias_opts", "secret_opts", "replace_on_changes":
			for j := l.from + 2; j < l.to; j++ {
				if p.Byte(j) == '[' && p.Byte(j-1) == '=' && p.ReadOption(&b.options, j-2, j) {
					j = p.Skip(j) - 1
				}
			}
		case "__ret__", "__result__", "return":
			p.readInvocation(b, l)
		}
	}
}

// readCondition reads "if NAME is [not] None" and the statement that it guards.
func (p *parser) readCondition(b *body, l, then line) {
	name := l.from + 1
	switch {
	case p.Is(then.from, "raise") && p.Match(name+1, "is", "None"):
		put(&b.required, p.Name(name), true)
	case p.Byte(then.from+1) == '=' && p.Match(name+1, "is", "None", ":") && bytes.Equal(p.Text(then.from), p.Text(name)):
		p.ReadDefault(&b.facts, p.Name(name), then.from+2, then.to)
	case p.Is(then.from, "warnings") && p.Match(name+1, "is", "not", "None"):
		put(&b.deprecated, p.Name(name), p.message(p.callOn(then, "warnings.warn")))
	}
}

// message returns the deprecation message in the string at i, which is 0 where there is none.
func (p *parser) message(i int) string {
	if i == 0 {
		return ""
	}
	if text := bytes.TrimSpace(p.Value(i)); p.Kind(i) == syntax.String && len(text) > 0 {
		return p.Description(p.dedent(text, 0))
	}
	return model.NoMessage
}

// readProperty reads `__props__.__dict__["NAME"] = VALUE`.
func (p *parser) readProperty(b *body, l line) {
	open := p.Dotted(l.from)
	if !p.Match(open, "[", "", "]", "=") {
		return
	}
	b.properties = append(b.properties, open+1)
	p.readConstant(b, open+1, open+4, l.to)
	for i := open + 4; i < l.to; i++ {
		if p.Byte(i) == '.' && p.Match(i+1, "secret", "(") {
			b.facts.Add(p.Name(open+1), model.TraitSecret, "")
		}
	}
}

// readCall reads a type's `pulumi.set(__self__, "NAME", VALUE)`, and a symbol's warning that it is deprecated.
func (p *parser) readCall(b *body, l line, unconditional bool) {
	switch {
	case p.Match(l.from+1, ".", "set", "(", "", ",", "", ","):
		p.readConstant(b, l.from+6, l.from+8, l.to-1)
	case p.Match(l.from+1, "(", "", ","):
		p.readConstant(b, l.from+2, l.from+4, l.to-1)
	case unconditional:
		if _, message, ok := strings.Cut(p.message(p.callOn(l, "pulumi.log.warn")), " is deprecated: "); ok {
			b.message = message
		}
		p.readInvocation(b, l)
	}
}

func (p *parser) readConstant(b *body, name, from, to int) {
	if value, t, next := p.Literal(from); t != nil && next == to {
		b.facts.Add(p.Name(name), model.TraitConstant, value)
	}
}

// readInvocation finds a call of a function or method in the provider.
func (p *parser) readInvocation(b *body, l line) {
	for i := l.from; i < l.to && i < l.from+8 && !b.registers; i++ {
		name := p.Text(i)
		if p.Byte(i+1) == '(' && (bytes.HasPrefix(name, []byte("invoke")) || bytes.HasPrefix(name, []byte("call"))) {
			p.readToken(b, i+1)
		}
	}
}

// readToken reads the arguments, which open at i, of a call to the engine.
func (p *parser) readToken(b *body, open int) {
	b.registers = true
	if p.Kind(open+1) == syntax.String && p.Byte(open+2) == ',' {
		b.token = p.Name(open + 1)
	}
	for i, end := open+1, p.Skip(open); i < end; i++ {
		if p.Match(i, "typ", "=") {
			b.result = p.Name(p.Dotted(i+2) - 1)
		}
	}
}

// finish gives fields what the body says of them.
func (b *body) finish(fields []model.Field, dir model.Direction) []model.Field {
	for i := range fields {
		f := &fields[i]
		name := pythonName(f)
		b.facts.Apply(f, name, dir)
		b.options.Facts.Apply(f, f.Name, dir)
		if f.Deprecated == "" {
			f.Deprecated = b.deprecated[name]
		}
	}
	return fields
}
