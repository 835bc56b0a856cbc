package reference

import (
	"strings"

	"deltadoc/internal/model"
)

// signature writes a row's first line: its name, type and badges.
func (t *tree) signature(r row, dir, said model.Direction) {
	if r.Name != "" || isBody(r.Field) {
		t.raw(`<a href="#`)
		t.buf = append(t.buf, t.id...)
		t.raw(`">`)
		t.fieldName(r)
		t.raw("</a> ")
	}
	if !isBody(r.Field) || r.Place.Media != "" {
		t.raw(`<span class="type">`)
		t.typeName(r.Type)
		t.raw("</span>")
	}
	if r.Place != nil && r.Place.Status != "" && !isBody(r.Field) {
		t.badge("", r.Place.In)
	}
	t.presence(r, dir, said)
	if r.Deprecated != "" {
		t.badge("caution", "deprecated")
	}
	for _, trait := range r.Traits {
		if trait.Key == model.TraitSecret || trait.Key == model.TraitReplaces {
			t.badge("caution", string(trait.Key))
		} else if isFlag(trait) {
			t.badge("quiet", string(trait.Key))
		}
	}
	added, changed := t.log.latest(t.name, t.in, dir, t.until)
	if added != nil {
		t.releaseBadge("compatible", "added in", added.release)
	}
	if changed != nil {
		t.releaseBadge("docs", "changed in", changed.release)
	}
}

func (t *tree) presence(r row, dir, said model.Direction) {
	switch {
	case r.Required && dir != model.Output:
		t.badge("required", "required")
	case r.Required && !isBody(r.Field):
		t.badge("quiet", "always set")
	}
	// A Kubernetes object's spec counts as input, though it can be read back too.
	if r.Direction != model.Both && said == model.Both && !r.returned && (t.History.Format != model.Kubernetes || r.Direction == model.Output) {
		t.badge("way", r.Direction.String()+" only")
	}
}

// fieldName writes a name with its spellings in other languages, which the language switch picks from.
func (t *tree) fieldName(r row) {
	if isBody(r.Field) {
		media := strings.Join(r.media, ", ")
		if media == "" {
			media = "No body"
		}
		t.text("", media, "")
		return
	}
	spellings := r.Traits.Values(model.TraitLanguageName)
	if r.CodeName != "" && t.History.Language != "" {
		spellings = []string{t.History.Language + ":" + r.CodeName}
	}
	if len(spellings) == 0 {
		t.text("", r.Name, "")
		return
	}
	t.raw(`<span class="spelled"`)
	for _, spelling := range spellings {
		language, name, _ := strings.Cut(spelling, ":")
		if attribute, ok := languageAttributes[language]; ok {
			t.raw(" ", attribute)
			t.text(`="`, name, `"`)
		}
	}
	t.text(">", r.Name, "</span>")
}

// languageAttributes are those that package markup gives to a name in a description.
var languageAttributes = map[string]string{
	"nodejs": "data-nodejs", "python": "data-python", "go": "data-go", "csharp": "data-dotnet", "java": "data-java",
}

// typeName writes a type as [model.Type.String] spells it, with a link to each named type.
func (t *tree) typeName(typ *model.Type) {
	switch typ.Kind {
	case model.List, model.Set, model.Map:
		t.raw(typ.Kind.String(), " of ")
		t.element(typ.Elem)
	case model.Union:
		for i, variant := range typ.Variants {
			if i > 0 {
				t.raw(" or ")
			}
			t.typeName(variant)
		}
	case model.Ref, model.Opaque:
		t.reference(typ)
	case model.Object:
		t.object(typ)
	case model.Unknown:
		t.raw("unknown: could not be read")
	default:
		t.raw(typ.Kind.String())
	}
	if typ.Nullable {
		t.raw(" or null")
	}
}

func (t *tree) element(elem *model.Type) {
	if elem.Kind != model.Union && !elem.Nullable {
		t.typeName(elem)
		return
	}
	t.raw("(")
	t.typeName(elem)
	t.raw(")")
}

func (t *tree) object(typ *model.Type) {
	fields := " with any other fields"
	if len(typ.Fields) == 0 {
		fields = " with any fields"
	}
	t.raw("object")
	if typ.Elem != nil {
		t.raw(fields, " of ")
		t.element(typ.Elem)
	} else if typ.Open {
		t.raw(fields)
	}
}

// reference links to a named type. It leaves out an API version that equals the view's own, so that
// a shape which many API versions share is one piece.
func (t *tree) reference(typ *model.Type) {
	target := t.target(typ)
	if target == nil {
		t.text("", model.ShortName(typ.Name), "")
		return
	}
	t.raw(`<a href="`, t.up, target.family.path, `"`)
	if target.APIVersion != t.member.APIVersion {
		t.text(` data-api="`, target.APIVersion, `"`)
	}
	t.text(">", target.family.Name, "</a>")
}

// eachPart visits a type and those written inside it, but not the types of its fields.
func eachPart(t *model.Type, visit func(*model.Type)) {
	visit(t)
	if t.Elem != nil {
		eachPart(t.Elem, visit)
	}
	for _, variant := range t.Variants {
		eachPart(variant, visit)
	}
}
