package python

import (
	"bytes"
	"cmp"
	"fmt"
	"strings"

	"deltadoc/internal/ingest/pulumi/sdk"
	"deltadoc/internal/ingest/pulumi/shape"
	"deltadoc/internal/model"
)

// resource reads a class that may be a resource. It reports whether the class is accounted for, as a
// symbol, a gap or an overlay that a provider's authors wrote.
func (p *parser) resource(b block) bool {
	c := p.class(&p.resourceClass, b)
	init, stock := p.stockConstructor(c)
	body := p.constructor(c)
	name := p.Name(b.from + 1)
	if !stock && body.token != "" && p.extends(b, "pulumi.CustomResource") {
		p.Gap(b.from, model.Key{Kind: model.KindResource, ID: body.token}, "", fmt.Sprintf("class %s is of no known form", name))
	}
	if !stock || body.registers && body.token == "" {
		return body.registers
	}
	description := p.summary(c.inits[0].body)
	if description == "Create a "+name+" resource with the given unique name, props, and options." {
		description = ""
	}
	s := p.Unit.Declare(model.KindResource, body.token, p.folder, description)
	if s == nil {
		p.Gap(b.from, model.Key{}, "", fmt.Sprintf("class %s registers no resource token; the file may be cut short", name))
		return true
	}
	s.CodeName, s.Pos = sdk.CodeName(p.folder, name), p.Pos(b.from)
	s.Deprecated, s.Aliases = body.message, shape.SortAliases(body.options.Aliases)

	var inputs []model.Field
	outputs := p.getters(c, s.Key, model.Output)
	if args, ok := p.argsClass(c); ok {
		inputs = p.record(args, s.Key, model.Input)
	} else {
		outputs = append(outputs, p.attributes(c)...)
		inputs = p.keywordInputs(init, s.Key, body, outputs)
	}
	s.Shape = sdk.Object(body.finish(inputs, model.Input), body.finish(outputs, model.Output))
	p.checkProperties(s, body)
	for _, def := range c.methods {
		p.function(def, s, c.nested)
	}
	return true
}

// stockConstructor returns the first constructor that takes resource_name or __props__, as generated ones do.
func (p *parser) stockConstructor(c *class) (block, bool) {
	for _, def := range c.inits {
		for param := range p.params(def) {
			if p.Is(param.name, "resource_name") || p.Is(param.name, "__props__") {
				return def, true
			}
		}
	}
	return block{}, false
}

// argsClass returns the class of a resource's inputs, which generators have written since 2021.
func (p *parser) argsClass(c *class) (block, bool) {
	// The longer name is used where a nested type has taken the shorter.
	for _, suffix := range [...]string{"InitArgs", "Args", "Arrgs"} {
		if args, ok := p.classes[string(p.nameOf(c.block))+suffix]; ok {
			return args, true
		}
	}
	return block{}, false
}

// checkProperties makes a gap of each property that the constructor registers and no field declares.
func (p *parser) checkProperties(s *model.Symbol, body *body) {
	declared := make(map[string]bool, len(s.Shape.Fields))
	for i := range s.Shape.Fields {
		declared[pythonName(&s.Shape.Fields[i])] = true
	}
	for _, i := range body.properties {
		if !declared[string(p.Value(i))] && !strings.HasPrefix(s.ID, shape.ProviderToken("")) {
			p.Gap(i, s.Key, "", fmt.Sprintf("the property %q is not declared; the file may be cut short", p.Value(i)))
			return
		}
	}
}

// function reads a function of the provider or, given an owner, a method. It reports whether def is one.
func (p *parser) function(def block, owner *model.Symbol, classes map[string]block) bool {
	name := p.Name(def.from + 1)
	body := &body{}
	p.readBody(body, def)
	// An overlay calls functions of the provider under names of its own.
	if sdk.Spelling(name) != sdk.Spelling(body.token) {
		return false
	}
	kind, codeName := model.KindFunction, sdk.CodeName(p.folder, name)
	if owner != nil {
		kind, codeName = model.KindMethod, owner.CodeName+"."+name
	}
	s := p.Unit.Declare(kind, body.token, p.folder, p.summary(def.body))
	if s == nil {
		return false
	}
	if owner != nil {
		s.Traits = model.Traits{{Key: model.TraitOwner, Value: owner.ID}}
	} else if s.Description == "Use this data source to access information about an existing resource." {
		s.Description = ""
	}
	s.CodeName, s.Pos, s.Deprecated = codeName, p.Pos(def.from), body.message
	inputs := p.parameters(def, s.Key, func(name string) string { return body.wireNames[name] })
	if owner == nil {
		p.requireArguments(name, inputs)
	}
	s.Shape = shape.Object(inputs, p.results(def, s.Key, body, classes))
	return true
}

// outputSuffix ends the name of a function's twin, which takes and returns Outputs.
const outputSuffix = "_output"

// requireArguments marks the inputs that a function requires. Its own parameters are all optional, but
// its twin says Optional twice of those that really are.
func (p *parser) requireArguments(function string, inputs []model.Field) {
	twin, ok := p.defs[function+outputSuffix]
	if !ok {
		if len(inputs) > 0 {
			p.unit.age |= hidesRequiredArguments
		}
		return
	}
	required := map[string]bool{}
	for param := range p.params(twin) {
		required[p.Name(param.name)] = bytes.Count(p.Between(param.from, param.to), []byte("Optional[")) < 2
	}
	for i := range inputs {
		inputs[i].Required = required[pythonName(&inputs[i])]
	}
}

// parameters returns the parameters of a function for which wireName gives a name.
func (p *parser) parameters(def block, owner model.Key, wireName func(python string) string) []model.Field {
	var fields []model.Field
	docs := p.paramDocs(def.body)
	for param := range p.params(def) {
		name := p.Name(param.name)
		wire := wireName(name)
		if wire == "" {
			continue
		}
		f := named(wire, name)
		f.Pos = p.Pos(param.name)
		if param.from < param.to {
			p.annotate(&f, owner, param.from, param.to)
		} else {
			f.Type = p.untyped(docs[name].annotation)
		}
		f.Required = f.Required && !param.hasDefault
		p.Describe(&f, p.dedent(docs[name].text, len(paramTag)), model.Input)
		fields = append(fields, f)
	}
	return fields
}

// results returns the outputs of a function or method.
func (p *parser) results(def block, owner model.Key, body *body, classes map[string]block) []model.Field {
	from, to := p.returns(def)
	annotation := p.Between(from, to)
	name := cmp.Or(body.result, string(bytes.TrimPrefix(annotation, []byte("Awaitable"))))
	if result, ok := classes[name]; ok {
		return p.record(result, owner, model.Output)
	}
	if from == to {
		return p.untypedResults(def)
	}
	if string(annotation) == "None" || string(annotation) == "Awaitable[None]" {
		return nil
	}
	f := model.Field{Name: shape.ResultField, Pos: p.Pos(from)}
	p.annotate(&f, owner, from, to)
	return []model.Field{f}
}
