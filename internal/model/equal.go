package model

import "slices"

// Equal reports whether two symbols are the same, positions aside. It does not follow references.
func (s *Symbol) Equal(other *Symbol) bool {
	return s == other || s.Key == other.Key && s.Family == other.Family && s.Module == other.Module &&
		s.Name == other.Name && s.CodeName == other.CodeName && s.APIVersion == other.APIVersion &&
		s.Description == other.Description && s.Deprecated == other.Deprecated &&
		slices.Equal(s.Aliases, other.Aliases) && slices.Equal(s.Traits, other.Traits) &&
		slices.Equal(s.Examples, other.Examples) && s.Shape.Equal(other.Shape)
}

// Equal reports whether two types are written the same, positions aside. It does not follow references.
func (t *Type) Equal(other *Type) bool {
	if t == other || t == nil || other == nil {
		return t == other
	}
	if t.Kind != other.Kind || t.Nullable != other.Nullable || t.Open != other.Open || t.Name != other.Name ||
		len(t.Fields) != len(other.Fields) {
		return false
	}
	for i := range t.Fields {
		if !t.Fields[i].Equal(&other.Fields[i]) {
			return false
		}
	}
	return slices.Equal(t.Enum, other.Enum) && slices.Equal(t.Traits, other.Traits) &&
		t.Elem.Equal(other.Elem) && slices.EqualFunc(t.Variants, other.Variants, (*Type).Equal)
}

// Equal reports whether two fields are written the same, positions aside.
func (f *Field) Equal(other *Field) bool {
	return f.Compare(other) == 0 && f.Required == other.Required && f.CodeName == other.CodeName &&
		f.Description == other.Description && f.Deprecated == other.Deprecated &&
		slices.Equal(f.Traits, other.Traits) && f.Type.Equal(other.Type)
}
