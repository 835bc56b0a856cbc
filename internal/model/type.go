package model

// TypeKind is the outermost form of a type.
type TypeKind uint8

// The forms of a type.
const (
	// Unknown could not be read. A gap names it, and it is never compared.
	Unknown TypeKind = iota
	Any
	String
	Integer
	Number
	Boolean
	Null
	List
	Set
	Map
	Object
	Union
	// Ref refers to the named type whose ID is Name.
	Ref
	// Opaque is defined elsewhere and compared by Name alone: an asset, a resource, another package's type.
	Opaque
)

// Type is a normalised type expression. It is a tree: cycles pass through a Ref.
type Type struct {
	Kind     TypeKind
	Nullable bool
	// Open says that an enum's values only document, or that an object keeps fields that it does not declare.
	Open bool
	Name string
	// Elem is the element of a list, set or map, or the type of an object's undeclared fields.
	Elem *Type
	// Variants are a union's members: two or more, none a union or null.
	Variants []*Type
	// Fields are an object's members, sorted by [Field.Compare].
	Fields []Field
	// Enum lists a scalar's values, in the input's order.
	Enum []EnumValue
	// Traits are constraints on the value.
	Traits Traits
}

// Walk calls visit for t and for each type written inside it, with the directions in which that type
// travels when t travels in dir. It does not follow references.
func (t *Type) Walk(dir Direction, visit func(*Type, Direction)) {
	if t == nil || dir == 0 {
		return
	}
	visit(t, dir)
	t.Elem.Walk(dir, visit)
	for _, variant := range t.Variants {
		variant.Walk(dir, visit)
	}
	for i := range t.Fields {
		t.Fields[i].Type.Walk(dir&t.Fields[i].Direction, visit)
	}
}

// EnumValue is one allowed value.
type EnumValue struct {
	// Value is a string's own text, or the JSON spelling of anything else.
	Value string
	// Name is the constant that an SDK declares for it, if known.
	Name        string
	Description string
	Deprecated  string
}
