package model

// TraitKey names a fact about a package, symbol, field or type. It is also the label that a reader sees.
type TraitKey string

// Traits of a field. Values are spelled as in [EnumValue.Value]; a trait that only holds or not has no value.
const (
	TraitDefault TraitKey = "default"
	// TraitDefaultEnv repeats, once per environment variable that supplies a default.
	TraitDefaultEnv TraitKey = "default from environment"
	TraitConstant   TraitKey = "constant"
	TraitSecret     TraitKey = "secret"
	// TraitReplaces marks an input that cannot change in place.
	TraitReplaces TraitKey = "forces replacement"
	// TraitPossibleValue repeats, once per value that a description lists.
	TraitPossibleValue TraitKey = "possible value"
	// TraitLanguageName repeats, as "csharp:Name", where a schema overrides a name for one language.
	TraitLanguageName TraitKey = "name in"
	// TraitStyle is how a parameter is serialised, where that is not the default.
	TraitStyle   TraitKey = "serialised as"
	TraitExample TraitKey = "example"
)

// Traits of a type.
const (
	TraitFormat           TraitKey = "format"
	TraitMinimum          TraitKey = "minimum"
	TraitMaximum          TraitKey = "maximum"
	TraitExclusiveMinimum TraitKey = "exclusive minimum"
	TraitExclusiveMaximum TraitKey = "exclusive maximum"
	TraitMultipleOf       TraitKey = "multiple of"
	TraitMinLength        TraitKey = "minimum length"
	TraitMaxLength        TraitKey = "maximum length"
	TraitMinItems         TraitKey = "minimum items"
	TraitMaxItems         TraitKey = "maximum items"
	TraitMinProperties    TraitKey = "minimum properties"
	TraitMaxProperties    TraitKey = "maximum properties"
	TraitUniqueItems      TraitKey = "unique items"
	// TraitClosed marks an object that rejects fields it does not declare.
	TraitClosed TraitKey = "no other fields"
	// TraitPattern repeats, once per regular expression that must match.
	TraitPattern TraitKey = "pattern"
	// TraitValidation repeats, once per further condition: a CEL rule, or a keyword that has no trait, in canonical JSON.
	TraitValidation    TraitKey = "validation"
	TraitDiscriminator TraitKey = "discriminator"
)

// Traits of a symbol.
const (
	// TraitDefaultAPIVersion is the API version behind a default module's symbol.
	TraitDefaultAPIVersion TraitKey = "default API version"
	// TraitOtherAPIVersion repeats, once per further API version on offer.
	TraitOtherAPIVersion TraitKey = "other API version"
	// TraitAPIProvider repeats, as "Microsoft.Network 2024-05-01", once per upstream API and version in use.
	TraitAPIProvider TraitKey = "API provider"
	TraitScope       TraitKey = "scope"
	TraitNotServed   TraitKey = "not served"
	TraitStorage     TraitKey = "storage version"
	// TraitKeepsUnknown marks a custom resource whose unknown fields are not pruned.
	TraitKeepsUnknown TraitKey = "keeps unknown fields"
	// TraitSecurity repeats, once per alternative: its schemes joined by " + ", each as "name" or "name(scope,scope)".
	TraitSecurity    TraitKey = "security"
	TraitOperationID TraitKey = "operation ID"
	TraitSummary     TraitKey = "summary"
	// TraitOwner is the ID of the resource that a method or operation belongs to.
	TraitOwner TraitKey = "belongs to"
)

// TraitPluginSource is the package trait that says where a Pulumi provider's plugin is downloaded from.
const TraitPluginSource TraitKey = "plugin source"

// Trait is one fact.
type Trait struct {
	Key   TraitKey
	Value string
	// Described says that only a sentence of the description states the fact.
	Described bool
}

// Traits is a short list of facts, in an order that depends only on the input.
type Traits []Trait

// Get returns the first trait with the given key.
func (ts Traits) Get(key TraitKey) (Trait, bool) {
	for _, t := range ts {
		if t.Key == key {
			return t, true
		}
	}
	return Trait{}, false
}

// Has reports whether a trait has the given key.
func (ts Traits) Has(key TraitKey) bool {
	_, ok := ts.Get(key)
	return ok
}

// Values returns the values of all traits with the given key.
func (ts Traits) Values(key TraitKey) []string {
	var values []string
	for _, t := range ts {
		if t.Key == key {
			values = append(values, t.Value)
		}
	}
	return values
}
