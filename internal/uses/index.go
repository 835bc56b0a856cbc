package uses

import (
	"slices"
	"strings"

	"deltadoc/internal/ingest/pulumi/shape"
	"deltadoc/internal/model"
)

// index finds the symbols of both releases by the names that programs and state have for them. It folds
// case and drops "_" and "-", so that one path serves every language.
type index struct {
	// packages are the packages in the symbols' tokens, and published are the SDKs' own names.
	packages, published []string
	byID, byAlias       map[string][]*model.Symbol
	// byPath is keyed by the module and name, joined with dots.
	byPath, byName map[string][]*model.Symbol
	// below has the old release's symbols in each module, at any depth.
	below   map[string][]*model.Symbol
	modules map[string]bool
}

func newIndex(r *model.Report, old, new *model.API) *index {
	x := &index{
		byID: map[string][]*model.Symbol{}, byAlias: map[string][]*model.Symbol{},
		byPath: map[string][]*model.Symbol{}, byName: map[string][]*model.Symbol{}, below: map[string][]*model.Symbol{},
		modules: map[string]bool{},
	}
	if old.Language != "" {
		x.published = append(x.published, folded(r.Old.Name))
	}
	for _, s := range old.Symbols {
		x.add(s, true)
	}
	for _, s := range new.Symbols {
		x.add(s, false)
	}
	return x
}

func (x *index) add(s *model.Symbol, isOld bool) {
	x.byID[s.ID] = append(x.byID[s.ID], s)
	pkg, path := tokenPath(s.ID)
	if !slices.Contains(x.packages, pkg) {
		x.packages = append(x.packages, pkg)
	}
	if len(path) == 0 {
		return
	}
	x.byName[path[len(path)-1]] = append(x.byName[path[len(path)-1]], s)
	x.addPath(s, path, isOld)
	if inCode := codePath(strings.Split(s.CodeName, ".")); len(inCode) > 0 && !slices.Equal(inCode, path) {
		x.addPath(s, inCode, isOld)
	}
}

func (x *index) addPath(s *model.Symbol, path []string, isOld bool) {
	key := strings.Join(path, ".")
	x.byPath[key] = append(x.byPath[key], s)
	for depth := range path {
		module := strings.Join(path[:depth], ".")
		x.modules[module] = true
		if isOld {
			x.below[module] = append(x.below[module], s)
		}
	}
}

var dropSeparators = strings.NewReplacer("_", "", "-", "")

func folded(name string) string { return strings.ToLower(dropSeparators.Replace(name)) }

// tokenPath returns the package and path of a token, which may be in Pulumi YAML's short form.
func tokenPath(text string) (pkg string, path []string) {
	if strings.Count(text, ":") == 1 {
		text = strings.Replace(text, ":", ":"+shape.RootModule+":", 1)
	}
	parsed, _ := shape.ParseToken(text, false)
	return folded(parsed.Package), codePath(append(strings.Split(parsed.Module, "/"), parsed.Name))
}

// plumbing are the modules that an SDK puts between a module and its symbols.
var plumbing = []string{"", shape.RootModule, "types", "input", "inputs", "output", "outputs", "enums"}

// codePath folds a path, and leaves out the plumbing on the way to its last name.
func codePath(names []string) (path []string) {
	for i, name := range names {
		// A symbol may itself be called Output; the plumbing is in lower case.
		last := i == len(names)-1 && name != strings.ToLower(name)
		if name = folded(name); last || !slices.Contains(plumbing, name) {
			path = append(path, name)
		}
	}
	return path
}

// isPackage reports whether an npm package or Python module is an SDK of the compared package, as
// @pulumi/kite, pulumi_kite, @acme/pulumi-kite and acme_kite are of "kite".
func (x *index) isPackage(imported string) bool {
	if imported != "" && slices.Contains(x.published, folded(imported)) {
		return true
	}
	words := strings.FieldsFunc(strings.ToLower(imported), func(r rune) bool { return strings.ContainsRune("@/_-", r) })
	// One word alone is some other library's name, such as Python's own random.
	if len(words) < 2 {
		return false
	}
	words = slices.DeleteFunc(words, func(word string) bool { return word == "pulumi" })
	for i := range words {
		if slices.Contains(x.packages, strings.Join(words[i:], "")) {
			return true
		}
	}
	return false
}

// companions are the endings of the names that a generator derives from a symbol's.
var companions = []string{"", "output", "args", "argsdict", "initargs", "outputargs", "state", "result"}

// named returns the symbols that table has for prefix + name, or for a name that name is derived from.
func named(table map[string][]*model.Symbol, prefix, name string) (symbols []*model.Symbol) {
	for _, ending := range companions {
		if stem, ok := strings.CutSuffix(strings.TrimPrefix(name, "awaitable"), ending); ok {
			if symbols = table[prefix+stem]; symbols != nil {
				break
			}
		}
	}
	return symbols
}

// resolve returns the symbols that a path in code may mean. A path that ends at a module means all that is
// in it if whole is set: the module is passed around or indexed, so anything in it may be used.
func (x *index) resolve(names []string, whole bool) []*model.Symbol {
	path := codePath(names)
	depth := 0
	for depth < len(path) && x.modules[strings.Join(path[:depth+1], ".")] {
		depth++
	}
	var symbols []*model.Symbol
	prefix := ""
	for _, name := range path[:min(depth+1, len(path))] {
		// A module and a resource in the module above it can fold to one name; the deeper reading wins.
		if deeper := named(x.byPath, prefix, name); deeper != nil {
			symbols = deeper
		}
		prefix += name + "."
	}
	if depth == len(path) {
		if whole {
			return slices.Concat(symbols, x.below[strings.Join(path, ".")])
		}
		return symbols
	}
	// An SDK may name a module otherwise than its token does. Then the name alone has to do.
	for _, name := range path[depth:] {
		if symbols == nil {
			symbols = named(x.byName, "", name)
		}
	}
	return symbols
}

// token returns the symbols that a token means: those that it names, else those that have it as an alias.
func (x *index) token(text string) []*model.Symbol {
	if symbols := x.byID[text]; symbols != nil {
		return symbols
	}
	pkg, path := tokenPath(text)
	if !slices.Contains(x.packages, pkg) {
		return nil
	}
	if symbols := x.byPath[strings.Join(path, ".")]; symbols != nil {
		return symbols
	}
	symbols, known := x.byAlias[text]
	if !known {
		for _, candidates := range x.byID {
			for _, s := range candidates {
				if _, has := slices.BinarySearch(s.Aliases, text); has {
					symbols = append(symbols, s)
				}
			}
		}
		x.byAlias[text] = symbols
	}
	return symbols
}
