package jsonschema

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"deltadoc/internal/ingest/document"
	"deltadoc/internal/model"
)

// constraint says how a keyword becomes a trait.
type constraint struct {
	key model.TraitKey
	// on is the kind of value that the keyword speaks of, with Number for all numbers and Any for all values.
	on model.TypeKind
	// stricter is the sign of the difference by which a bound allows less. It is 0 for other keywords.
	stricter int
	// neutral is the value that allows everything.
	neutral string
}

// constraints holds the keywords that narrow a value without changing its form.
var constraints = map[string]constraint{
	"format":           {key: model.TraitFormat, on: model.Any, neutral: "int-or-string"},
	"pattern":          {key: model.TraitPattern, on: model.String},
	"minLength":        {key: model.TraitMinLength, on: model.String, stricter: +1, neutral: "0"},
	"maxLength":        {key: model.TraitMaxLength, on: model.String, stricter: -1},
	"minimum":          {key: model.TraitMinimum, on: model.Number, stricter: +1},
	"maximum":          {key: model.TraitMaximum, on: model.Number, stricter: -1},
	"exclusiveMinimum": {key: model.TraitExclusiveMinimum, on: model.Number, stricter: +1, neutral: "false"},
	"exclusiveMaximum": {key: model.TraitExclusiveMaximum, on: model.Number, stricter: -1, neutral: "false"},
	"multipleOf":       {key: model.TraitMultipleOf, on: model.Number},
	"minItems":         {key: model.TraitMinItems, on: model.List, stricter: +1, neutral: "0"},
	"maxItems":         {key: model.TraitMaxItems, on: model.List, stricter: -1},
	"uniqueItems":      {key: model.TraitUniqueItems, on: model.List, neutral: "false"},
	"minProperties":    {key: model.TraitMinProperties, on: model.Object, stricter: +1, neutral: "0"},
	"maxProperties":    {key: model.TraitMaxProperties, on: model.Object, stricter: -1},

	"not":               {key: model.TraitValidation, on: model.Any},
	"if":                {key: model.TraitValidation, on: model.Any},
	"then":              {key: model.TraitValidation, on: model.Any},
	"else":              {key: model.TraitValidation, on: model.Any},
	"contains":          {key: model.TraitValidation, on: model.List},
	"minContains":       {key: model.TraitValidation, on: model.List},
	"maxContains":       {key: model.TraitValidation, on: model.List},
	"propertyNames":     {key: model.TraitValidation, on: model.Object, neutral: `{"type":"string"}`},
	"dependencies":      {key: model.TraitValidation, on: model.Object},
	"dependentRequired": {key: model.TraitValidation, on: model.Object},
	"dependentSchemas":  {key: model.TraitValidation, on: model.Object},
}

func (c constraint) appliesTo(kind model.TypeKind) bool {
	return c.on == kind || c.on == model.Any || kind == model.Any || c.on == model.Number && kind == model.Integer
}

// traits returns the constraints that parts put on a value of the given kind, sorted.
func (r *Reader) traits(kind model.TypeKind, parts []part) model.Traits {
	var traits model.Traits
	for i := range parts {
		if parts[i].annotates {
			continue
		}
		for member := range parts[i].Members() {
			if c, ok := constraints[member.Key]; !ok {
				traits = r.addSpecial(traits, kind, &parts[i], member)
			} else if c.appliesTo(kind) {
				traits = addConstraint(traits, c, parts[i].Node, member)
			}
		}
	}
	// A subtype does not inherit its base's discriminator.
	if kind == model.Object {
		traits = append(traits, discriminator(parts[:1])...)
	}
	slices.SortFunc(traits, func(a, b model.Trait) int { return cmp.Or(cmp.Compare(a.Key, b.Key), cmp.Compare(a.Value, b.Value)) })
	return slices.Compact(traits)
}

func addConstraint(traits model.Traits, c constraint, schema, member *document.Node) model.Traits {
	value := member.Value()
	if value == c.neutral || member.Kind == document.Null {
		return traits
	}
	switch c.key {
	case model.TraitValidation:
		return append(traits, condition(member))
	case model.TraitUniqueItems:
		value = ""
	case model.TraitFormat:
		if traits.Has(c.key) {
			return traits
		}
	// Before draft 6, an exclusive bound is a flag on the plain one.
	case model.TraitExclusiveMinimum, model.TraitExclusiveMaximum:
		if member.True() {
			return traits
		}
	case model.TraitMinimum, model.TraitMaximum:
		if flag := "exclusiveM" + member.Key[1:]; schema.Get(flag).True() {
			c = constraints[flag]
		}
	}
	at := -1
	if c.stricter != 0 {
		at = slices.IndexFunc(traits, func(t model.Trait) bool { return t.Key == c.key })
	}
	if at < 0 {
		return append(traits, model.Trait{Key: c.key, Value: value})
	}
	if cmp.Compare(number(value), number(traits[at].Value)) == c.stricter {
		traits[at].Value = value
	}
	return traits
}

// number returns a bound's value, and 0 for one that is no number.
func number(text string) float64 {
	value, _ := strconv.ParseFloat(text, 64)
	return value
}

// addSpecial adds what a keyword outside the constraints table says.
func (r *Reader) addSpecial(traits model.Traits, kind model.TypeKind, p *part, member *document.Node) model.Traits {
	switch member.Key {
	case "oneOf", "anyOf":
		if !p.chosen[slices.Index(unionKeys[:], member.Key)] && !vacuous(member) {
			return append(traits, unionCondition(member))
		}
	case "type", "contentEncoding", "contentMediaType":
		if format := impliedFormats[member.Text]; format != "" && kind == model.String && p.Get("format") == nil {
			return append(traits, model.Trait{Key: model.TraitFormat, Value: format})
		}
	case "x-kubernetes-validations":
		for validation := range member.Elements() {
			// Line breaks and indentation in a rule are YAML's layout.
			rule := strings.Join(strings.Fields(validation.Str("rule")), " ")
			traits = append(traits, model.Trait{Key: model.TraitValidation, Value: rule})
		}
	case "x-kubernetes-list-type":
		if r.dialect.Structural && member.Text == "set" {
			return append(traits, model.Trait{Key: model.TraitUniqueItems})
		}
	case "x-kubernetes-list-map-keys":
		if r.dialect.Structural {
			keys := strings.Join(slices.Sorted(slices.Values(member.Strings())), ", ")
			return append(traits, model.Trait{Key: model.TraitValidation, Value: "items are unique by " + keys})
		}
	}
	return traits
}

// impliedFormats gives OpenAPI 3.0's format for the ways in which 2.0 and 3.1 spell raw and encoded bytes.
var impliedFormats = map[string]string{"file": "binary", "application/octet-stream": "binary", "base64": "byte"}
