package model

// Traits that only schemas state.
const (
	// TraitComputed marks an input whose value the provider chooses when it is left out.
	TraitComputed TraitKey = "computed if left out"
	// TraitUndeclared marks a field that a schema requires by name but does not describe.
	TraitUndeclared TraitKey = "not declared"
	// TraitExtends repeats on a symbol or an inline object, once per ID of a named type whose fields it has copied.
	TraitExtends TraitKey = "has the fields of"
	// TraitNeedsAny repeats on an object, as "a or b + c", once per list of alternative sets of fields that it must have.
	TraitNeedsAny TraitKey = "required fields"
	// TraitEncoding repeats on a form's body, as "field: how it is written", once per field that departs from the default.
	TraitEncoding TraitKey = "encoding of"
	// TraitLongRunning marks an operation whose result must be polled for.
	TraitLongRunning TraitKey = "long-running"
	// TraitServer repeats, once per base URL of a package, or of an operation that has its own.
	TraitServer TraitKey = "server"
	// TraitSecurityScheme repeats on a package, as "name: how it is sent", once per scheme, and as
	// "name (flow): its URLs" once per OAuth flow.
	TraitSecurityScheme TraitKey = "security scheme"
	// TraitDiscriminatorValue repeats on a type, as "value: type's name", once per value that is not the type's name.
	TraitDiscriminatorValue TraitKey = "discriminator value"
	// TraitSubresource repeats on a custom resource, once for "status" and once for "scale".
	TraitSubresource TraitKey = "subresource"
	// TraitPlural is the name of a custom resource in URLs.
	TraitPlural TraitKey = "plural name"
)
