package schema

import (
	"cmp"
	"slices"

	"deltadoc/internal/ingest/document"
	"deltadoc/internal/ingest/pulumi/prose"
	"deltadoc/internal/ingest/pulumi/shape"
	"deltadoc/internal/model"
)

func (e *entry) resource() *model.Type {
	inputs := e.fields(e.node.Get("inputProperties"), e.node.Get("requiredInputs"), model.Input)
	outputs := e.fields(e.node.Get("properties"), e.node.Get("required"), model.Output)
	if e.key.ID == shape.ProviderToken(e.pkg) {
		// Pulumi hands back only a provider's strings.
		outputs = slices.DeleteFunc(outputs, func(f model.Field) bool { return f.Type.Kind != model.String })
	}
	// A schema marks replaceOnChanges on the output, though it is the input that changes.
	byName := make(map[string]*model.Field, len(inputs))
	for i := range inputs {
		byName[inputs[i].Name] = &inputs[i]
	}
	for _, out := range outputs {
		if in := byName[out.Name]; in != nil && out.Traits.Has(model.TraitReplaces) {
			shape.AddTraits(in, model.Trait{Key: model.TraitReplaces})
		}
	}
	return shape.Object(inputs, outputs)
}

func (e *entry) aliases() []string {
	var aliases []string
	for alias := range e.node.Get("aliases").Elements() {
		if token := cmp.Or(alias.Text, alias.Str("type")); token != "" {
			aliases = append(aliases, token)
		}
	}
	return shape.SortAliases(aliases)
}

func (e *entry) function() *model.Type {
	args := e.node.Get("inputs")
	inputs := e.fields(args.Get("properties"), args.Get("required"), model.Input)
	inputs = slices.DeleteFunc(inputs, func(f model.Field) bool { return f.Name == "__self__" })
	result := cmp.Or(e.node.Get("outputs"), e.node.Get("returnType"))
	if result.Get("properties") != nil || result.Get("additionalProperties") == nil &&
		result.Get("$ref") == nil && result.Get("oneOf") == nil && cmp.Or(result.Str("type"), "object") == "object" {
		return shape.Object(inputs, e.fields(result.Get("properties"), result.Get("required"), model.Output))
	}
	return shape.Object(inputs, []model.Field{
		{Name: shape.ResultField, Type: e.typeOf(result, shape.ResultField), Required: true, Pos: e.pos(result)},
	})
}

func (e *entry) namedType() *model.Type {
	if values := e.node.Get("enum"); values != nil {
		return e.enum(values)
	}
	properties := e.node.Get("properties")
	if properties == nil && cmp.Or(e.node.Str("type"), "object") != "object" {
		return e.typeOf(e.node, "")
	}
	// A bridged provider says which outputs are always set in its settings for Node.js, and nowhere else.
	required, nodejs := e.node.Get("required"), e.node.Get("language").Get("nodejs")
	inputs := e.fields(properties, cmp.Or(nodejs.Get("requiredInputs"), required), model.Input)
	outputs := slices.Clone(inputs)
	require(outputs, cmp.Or(nodejs.Get("requiredOutputs"), required))
	return shape.Object(inputs, outputs)
}

func (e *entry) enum(values *document.Node) *model.Type {
	t := &model.Type{Kind: e.typeOf(e.node, "").Kind}
	for value := range values.Elements() {
		if value.Get("value") == nil {
			e.gap(value, "", `an enum's entry must have a "value"`)
			return shape.Unknown
		}
		t.Enum = append(t.Enum, model.EnumValue{
			Value: valueOf(value.Get("value")), Name: value.Str("name"),
			Description: text(value, "description"), Deprecated: text(value, "deprecationMessage"),
		})
	}
	return t
}

func (e *entry) fields(properties, required *document.Node, dir model.Direction) []model.Field {
	if properties != nil && !properties.Is(document.Object) && !properties.Is(document.Null) {
		e.gap(properties, "", "%q must be an object", properties.Key)
	}
	if required != nil && !required.Is(document.Array) && !required.Is(document.Null) {
		e.gap(required, "", "%q must be a list of names", required.Key)
	}
	fields := make([]model.Field, 0, properties.Len())
	for node := range properties.Members() {
		f := model.Field{
			Name: node.Key, Description: text(node, "description"), Deprecated: text(node, "deprecationMessage"),
			Type: e.typeOf(node, node.Key), Pos: e.pos(node),
		}
		if dir == model.Input {
			f.Traits = prose.Field(f.Description)
		}
		shape.AddTraits(&f, declaredTraits(node, dir)...)
		fields = append(fields, f)
	}
	require(fields, required)
	return fields
}

func require(fields []model.Field, required *document.Node) {
	names := required.Strings()
	slices.Sort(names)
	for i := range fields {
		_, fields[i].Required = slices.BinarySearch(names, fields[i].Name)
	}
}

func declaredTraits(node *document.Node, dir model.Direction) (traits model.Traits) {
	add := func(key model.TraitKey, value string) { traits = append(traits, model.Trait{Key: key, Value: value}) }
	for member := range node.Members() {
		switch {
		case member.Key == "const":
			add(model.TraitConstant, valueOf(member))
		case member.Key == "default" && dir == model.Input:
			add(model.TraitDefault, valueOf(member))
		case member.Key == "defaultInfo" && dir == model.Input:
			for _, name := range member.Get("environment").Strings() {
				add(model.TraitDefaultEnv, name)
			}
		case member.Key == "secret" && member.True():
			add(model.TraitSecret, "")
		case (member.Key == "replaceOnChanges" || member.Key == "willReplaceOnChanges") && member.True():
			add(model.TraitReplaces, "")
		case member.Key == "language":
			for _, language := range [...]string{"csharp", "go", "java", "nodejs", "python"} {
				if name := member.Get(language).Str("name"); name != "" {
					add(model.TraitLanguageName, language+":"+name)
				}
			}
		}
	}
	return traits
}

func valueOf(node *document.Node) string {
	if node.Is(document.Number) {
		return shape.Numeral(node.Text)
	}
	return node.Value()
}
