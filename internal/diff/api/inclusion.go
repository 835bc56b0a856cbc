package api

import (
	"slices"

	"deltadoc/internal/model"
)

// absorbed reports whether an old inline object has merged into one of the new variants.
func absorbed(old *model.Type, news []*model.Type) bool {
	return old.Kind == model.Object && slices.ContainsFunc(news, func(new *model.Type) bool { return includes(new, old) })
}

// includes reports whether wide plainly allows every value of narrow, and declares all its fields. It follows
// no reference, so in doubt it says no.
func includes(wide, narrow *model.Type) bool {
	switch {
	case wide == nil || narrow == nil:
		return wide == narrow
	case narrow.Nullable && !wide.Nullable:
		return false
	case narrow.Kind == model.Union:
		return !slices.ContainsFunc(narrow.Variants, func(variant *model.Type) bool { return !includes(wide, variant) })
	case wide.Kind == model.Union:
		return slices.ContainsFunc(wide.Variants, func(variant *model.Type) bool { return includes(variant, narrow) })
	case wide.Kind != narrow.Kind || wide.Kind != model.Object && wide.Name != narrow.Name || narrow.Open && !wide.Open:
		return false
	case len(wide.Enum) > 0 && (len(narrow.Enum) == 0 || len(missingValues(narrow.Enum, wide.Enum)) > 0):
		return false
	}
	stricter := slices.ContainsFunc(ownTraits(wide), func(trait model.Trait) bool { return !slices.Contains(narrow.Traits, trait) })
	return !stricter && includes(wide.Elem, narrow.Elem) && includesFields(wide.Fields, narrow.Fields)
}

func includesFields(wide, narrow []model.Field) bool {
	shared := 0
	for i := range wide {
		field, other := &wide[i], model.FindField(narrow, wide[i].Name)
		if other == nil {
			if field.Required {
				return false
			}
			continue
		}
		if field.Required && !other.Required || field.Direction != other.Direction || !slices.Equal(field.Traits, other.Traits) ||
			!includes(field.Type, other.Type) {
			return false
		}
		shared++
	}
	return shared == len(narrow)
}
