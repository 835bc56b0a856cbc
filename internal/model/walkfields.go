package model

// WalkFields calls visit for each named field written inside t, with its wire name dotted as in [Change.Field]. An
// object's own fields come before those nested in them. It does not follow references.
func (t *Type) WalkFields(visit func(path string, f *Field)) { t.walkFields("", visit) }

func (t *Type) walkFields(prefix string, visit func(string, *Field)) {
	for i := range t.Fields {
		if f := &t.Fields[i]; f.Name != "" {
			visit(prefix+f.Name, f)
		}
	}
	for i := range t.Fields {
		switch f := &t.Fields[i]; {
		case f.Name == "":
			f.Type.walkFields(prefix, visit)
		case f.Type.Fields != nil || f.Type.Elem != nil || f.Type.Variants != nil:
			f.Type.walkFields(prefix+f.Name+".", visit)
		}
	}
	if t.Elem != nil {
		t.Elem.walkFields(prefix, visit)
	}
	for _, variant := range t.Variants {
		variant.walkFields(prefix, visit)
	}
}
