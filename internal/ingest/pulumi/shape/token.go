// Package shape builds model values the one way that all Pulumi readers share, so that a schema and
// its SDKs come out equal: IDs from tokens, normalised types, and inputs merged with outputs.
package shape

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"deltadoc/internal/model"
)

// RootModule is the module of what lies at the top of a package.
const RootModule = "index"

const providerPrefix = "pulumi:providers:"

// Token is a Pulumi token, package:module:Name, without the file segment that may end its module.
type Token struct {
	Package string
	// Module includes the API version, if any.
	Module string
	Name   string
}

// ParseToken splits a token. A last module segment that repeats the name is a file segment, and so is
// any last segment if filed is set.
func ParseToken(text string, filed bool) (Token, bool) {
	if rest, ok := strings.CutPrefix(text, providerPrefix); ok {
		pkg, method, isMethod := strings.Cut(rest, "/")
		token := Token{Package: pkg, Module: RootModule, Name: "Provider"}
		if isMethod {
			token.Name += "/" + method
		}
		return token, pkg != ""
	}
	pkg, rest, _ := strings.Cut(text, ":")
	module, name, _ := strings.Cut(rest, ":")
	if i := strings.LastIndexByte(module, '/'); i >= 0 {
		owner, _, _ := strings.Cut(name, "/")
		if last := module[i+1:]; strings.EqualFold(last, owner) || filed && !IsAPIVersion(last) {
			module = module[:i]
		}
	}
	return Token{Package: pkg, Module: cmp.Or(module, RootModule), Name: name}, pkg != "" && name != ""
}

func (t Token) String() string { return t.Package + ":" + t.Module + ":" + t.Name }

// ProviderToken returns the token of a package's provider resource.
func ProviderToken(pkg string) string { return providerPrefix + pkg }

// Title puts the first letter in upper case, as every SDK does with the name of a type.
func Title(name string) string {
	first, size := utf8.DecodeRuneInString(name)
	if !unicode.IsLower(first) {
		return name
	}
	return string(unicode.ToUpper(first)) + name[size:]
}

// NewSymbol returns a symbol with the given ID, and the names that follow from its token.
func NewSymbol(kind model.Kind, id string, token Token) *model.Symbol {
	s := &model.Symbol{Key: model.Key{Kind: kind, ID: id}, Family: id, Module: token.Module, Name: token.Name}
	if kind == model.KindMethod {
		s.Name = strings.Replace(s.Name, "/", ".", 1)
	}
	if version, rest := CutAPIVersion(token.Module); version != "" {
		s.APIVersion, s.Module = version, cmp.Or(rest, RootModule)
		s.Family = token.Package + ":" + s.Module + strings.TrimPrefix(id, token.Package+":"+token.Module)
	}
	return s
}

// NewConfig returns the symbol for a package's configuration.
func NewConfig(pkg string, fields []model.Field) *model.Symbol {
	s := NewSymbol(model.KindConfig, pkg+":config", Token{Package: pkg, Module: RootModule, Name: "config"})
	s.Shape = Object(fields, nil)
	return s
}

// SortAliases returns a resource's aliases in order, each once.
func SortAliases(aliases []string) []string {
	slices.Sort(aliases)
	return slices.Compact(aliases)
}

// CutAPIVersion finds the last segment of a slash-separated module or folder that is an API version,
// and returns it and the path without it.
func CutAPIVersion(path string) (version, rest string) {
	for end := len(path); end > 0; {
		start := strings.LastIndexByte(path[:end], '/') + 1
		if IsAPIVersion(path[start:end]) {
			if start == 0 {
				return path[:end], strings.TrimPrefix(path[end:], "/")
			}
			return path[start:end], path[:start-1] + path[end:]
		}
		end = start - 1
	}
	return "", path
}

// IsAPIVersion reports whether a module segment is spelled like v1, v2beta1 or v20310401preview.
func IsAPIVersion(segment string) bool {
	if len(segment) < 2 || segment[0] != 'v' || segment[1] < '0' || segment[1] > '9' {
		return false
	}
	stage := strings.Trim(segment[1:], "0123456789")
	return stage == "" || strings.HasSuffix(stage, "alpha") || strings.HasSuffix(stage, "beta") ||
		strings.HasSuffix(stage, "preview")
}
