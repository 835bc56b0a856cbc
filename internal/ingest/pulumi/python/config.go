package python

import (
	"cmp"
	"slices"

	"deltadoc/internal/ingest/pulumi/sdk"
	"deltadoc/internal/ingest/pulumi/shape"
	"deltadoc/internal/model"
	"deltadoc/internal/syntax"
)

// config reads config/vars.py, where a variable is a property of a class or, before mid-2021, a plain
// assignment with no type.
func (p *parser) config(lines []line) {
	key := shape.NewConfig(p.Package, nil).Key
	var (
		fields []model.Field
		def    block
	)
	for i, l := range lines {
		if b := (block{line: l, body: lines[i+1:]}); p.isDef(b) {
			def = b
		}
		get := l.from + 1
		if p.Byte(get) == '=' {
			get++
		}
		if !p.Match(get, "__config__", ".", "", "(") || p.Kind(get+4) != syntax.String {
			continue
		}
		var f model.Field
		if p.Is(l.from, "return") && def.body != nil {
			f = named(p.Name(get+4), p.Name(def.from+1))
			from, to := p.returns(def)
			p.annotate(&f, key, from, to)
			p.Describe(&f, p.docstring(def.body), model.Input)
		} else {
			f = named(p.Name(get+4), p.Name(l.from))
			f.Type = shape.Unknown
			p.Describe(&f, p.docstring(lines[i+1:]), model.Input)
		}
		f.Pos, f.Required = p.Pos(l.from), false
		var facts sdk.Facts
		p.ReadDefault(&facts, f.Name, p.Skip(get+3), l.to)
		facts.Apply(&f, f.Name, model.Input)
		fields = append(fields, f)
	}
	if len(fields) > 0 {
		s := shape.NewConfig(p.Package, fields)
		s.CodeName, s.Pos = "config", p.Pos(0)
		p.Unit.Symbols = append(p.Unit.Symbols, s)
	}
}

// typeConfig gives each variable the type of the provider's input of that name. The SDK itself calls a
// list or an object a string, and older ones a boolean too.
func typeConfig(api *model.API) {
	provider := api.Symbol(model.Key{Kind: model.KindResource, ID: shape.ProviderToken(api.Name)})
	i := slices.IndexFunc(api.Symbols, func(s *model.Symbol) bool { return s.Kind == model.KindConfig })
	if provider == nil || i < 0 {
		return
	}
	types := map[string]*model.Type{}
	for _, f := range provider.Shape.Fields {
		if f.Direction&model.Input != 0 {
			types[f.Name] = f.Type
		}
	}
	config := sdk.Copy(api.Symbols[i])
	for j := range config.Shape.Fields {
		f := &config.Shape.Fields[j]
		f.Type = cmp.Or(types[f.Name], f.Type)
	}
	api.Symbols[i] = config
}
