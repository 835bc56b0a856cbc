package model

import (
	"cmp"
	"slices"
	"strings"
)

// Format names a family of schemas whose APIs can be compared with each other.
type Format string

// The formats that have a reader.
const (
	Pulumi         Format = "pulumi"
	OpenAPI        Format = "openapi"
	Kubernetes     Format = "kubernetes"
	CloudFormation Format = "cloudformation"
	Terraform      Format = "terraform"
)

// Facets is a set of things that some readers cannot know.
type Facets uint32

// The facets. Two APIs are compared only on those that both know.
const (
	KnowsDefaults Facets = 1 << iota
	KnowsConstants
	KnowsSecrets
	KnowsReplacement
	// KnowsIntegers separates integer from number, which TypeScript does not.
	KnowsIntegers
	KnowsConfig
	KnowsAliases
	KnowsDeprecations
	KnowsEnums
	// KnowsRequired is [Field.Required], which the earliest Python SDKs do not state.
	KnowsRequired
	// KnowsNestedPresence is [Field.Required] for the outputs of a named type. Bridged Python SDKs repeat the inputs' there.
	KnowsNestedPresence
	// KnowsOutputLimits says that requiredness, constraints and enums also describe what comes back. In Terraform
	// and CloudFormation they only say what a user may write, though all of that can be read back.
	KnowsOutputLimits
	// KnowsRequiredArguments is [Field.Required] for a function's inputs, which Python SDKs state since late 2021.
	KnowsRequiredArguments

	KnowsAll = ^Facets(0)
)

// API is what a release offers: a flat table of symbols that refer to each other by ID.
// None of its strings points into a file's content.
type API struct {
	Format Format
	// Language is "python" or "nodejs" for an SDK, and empty for a schema. Code names are in this language.
	Language string
	Knows    Facets
	// Partly are the facets in Knows that this language states in some places only. See [API.SharedFacets].
	Partly Facets
	// Name and Version are what the schema says of itself, if anything.
	Name, Version string
	Description   string
	// Traits apply to the whole package.
	Traits Traits
	// Symbols is sorted by [Key.Compare], and no key occurs twice.
	Symbols []*Symbol
	// Files describes, by path, the files that the reader looked at.
	Files map[string]*FileInfo
	// Garbled has the sorted paths of the files that are named as JSON or YAML but plainly are neither. One
	// is a gap only where another release has a schema at its path.
	Garbled  []string
	Gaps     []Gap
	Warnings []Warning
}

// SharedFacets returns the facets on which two APIs can be compared. What is known only partly counts
// between APIs of one language, which have the same blind spots.
func (a *API) SharedFacets(other *API) Facets {
	shared := a.Knows & other.Knows
	if a.Language != other.Language {
		shared &^= a.Partly | other.Partly
	}
	return shared
}

// Sort puts the symbols in the order that Symbol needs.
func (a *API) Sort() {
	slices.SortStableFunc(a.Symbols, func(x, y *Symbol) int { return x.Key.Compare(y.Key) })
}

// Symbol returns the symbol with the given key, or nil.
func (a *API) Symbol(key Key) *Symbol {
	i, ok := slices.BinarySearchFunc(a.Symbols, key, func(s *Symbol, key Key) int { return s.Key.Compare(key) })
	if !ok {
		return nil
	}
	return a.Symbols[i]
}

// Kind is the sort of thing that a symbol is.
type Kind string

// The kinds of symbol.
const (
	KindResource Kind = "resource"
	// KindFunction covers Pulumi functions and Terraform provider functions.
	KindFunction Kind = "function"
	// KindDataSource is a Terraform data source, which often shares its name with a resource.
	KindDataSource Kind = "data-source"
	// KindMethod is a function called on a resource.
	KindMethod Kind = "method"
	// KindOperation covers HTTP operations and webhooks.
	KindOperation Kind = "operation"
	// KindConfig is a provider's configuration.
	KindConfig Kind = "config"
	// KindType is a named type, which other symbols refer to.
	KindType Kind = "type"
)

// Key identifies a symbol. A resource and a type can share an ID.
type Key struct {
	Kind Kind
	ID   string
}

// Compare orders keys by kind, then by ID.
func (k Key) Compare(other Key) int {
	return cmp.Or(strings.Compare(string(k.Kind), string(other.Kind)), strings.Compare(k.ID, other.ID))
}

// Symbol is a resource, function, operation or named type in one API version.
type Symbol struct {
	Key
	// Family is the ID without its API version. It equals ID where there is none.
	Family string
	// Module groups symbols for a reader, with "/" between levels and no API version. API versions
	// come and go by module.
	Module string
	// Name is the short name that a user searches for.
	Name string
	// CodeName is the dotted path that a program uses below the package, such as sky.v1.get_kite.
	CodeName string
	// APIVersion is spelled as the input spells it, and is empty in a default module.
	APIVersion string
	// Description is Markdown.
	Description string
	// Deprecated is the deprecation message, or [NoMessage].
	Deprecated string
	// Aliases are the other tokens under which deployed state may know a resource, sorted.
	Aliases []string
	// Shape is an object of inputs and outputs, or any type for a named type. It is never nil.
	Shape    *Type
	Traits   Traits
	Examples []Example
	Pos      Pos
}

// FieldPos returns the place of one of the symbol's fields, at any depth.
func (s *Symbol) FieldPos(f *Field) Pos {
	if f.Pos.File != "" {
		return f.Pos
	}
	return Pos{File: s.Pos.File, Line: s.Pos.Line + f.Pos.Line}
}

// NoMessage stands for the message of a deprecation that gave none.
const NoMessage = "Deprecated."

// Example is a sample request, response or value.
type Example struct {
	Title string
	// Language names the syntax of Text, such as "json".
	Language string
	Text     string
}

// Pos is a place in a release. Lines count from 1, and 0 is unknown.
type Pos struct {
	File string
	Line int32
}

// Span is the byte range [Start, End) of a file.
type Span struct{ Start, End int32 }

// FileInfo is what a reader learned of one file, so that folds need not parse it again.
type FileInfo struct {
	// APIVersion is the API version that the file belongs to, as its path spells it.
	APIVersion string
	// Unversioned is the path with its API version left out: equal for a file's copies in all API versions.
	Unversioned string
	// AliasLists are the bracketed alias lists, brackets included, in order.
	AliasLists []Span
	// Modelled are the ranges of a declaration file whose whole meaning is in the API, in order.
	Modelled []Span
}
