package sdk

import (
	"slices"
	"strings"

	"deltadoc/internal/ingest/pulumi/shape"
	"deltadoc/internal/model"
	"deltadoc/internal/parallel"
)

// renameModules names types by the module in the tokens of their folder's resources, where the two
// differ: Kubernetes keeps rbac.authorization.k8s.io/v1 in rbac/v1.
func (t *Tree) renameModules(api *model.API, units []*Unit) {
	modules := map[string]string{}
	for _, unit := range units {
		if unit.Module != "" && unit.Module != Module(unit.Folder) {
			modules[Module(unit.Folder)] = unit.Module
		}
	}
	if len(modules) == 0 {
		return
	}
	renamed := func(id string) (shape.Token, bool) {
		parts := strings.SplitN(id, ":", 3)
		if len(parts) < 3 || parts[0] != t.Package || modules[parts[1]] == "" {
			return shape.Token{}, false
		}
		return shape.Token{Package: t.Package, Module: modules[parts[1]], Name: parts[2]}, true
	}
	for i, s := range api.Symbols {
		s = rewritten(s, func(leaf *model.Type) *model.Type {
			if token, ok := renamed(leaf.Name); ok {
				return &model.Type{Kind: leaf.Kind, Name: token.String()}
			}
			return leaf
		})
		if token, ok := renamed(s.ID); ok && s.Kind == model.KindType {
			named := shape.NewSymbol(s.Kind, token.String(), token)
			s.Key, s.Family, s.Module, s.APIVersion = named.Key, named.Family, named.Module, named.APIVersion
		}
		api.Symbols[i] = s
	}
}

// resolveReferences deals with references to what is no named type. A resource is an opaque type,
// which its name alone did not tell. Anything else is missing, and so a gap, as is a type that lacks the twin
// which a reference needs. The API's symbols are still in the order of the units.
func resolveReferences(api *model.API, units []*Unit) {
	resources := map[string]bool{}
	for _, s := range api.Symbols {
		if s.Kind == model.KindResource && s.APIVersion == "" {
			resources[shape.Token{Package: api.Name, Module: s.Module, Name: shape.Title(s.Name)}.String()] = true
		} else if s.Kind == model.KindResource {
			resources[s.ID] = true
		}
	}
	lost, declared := lostTypes(units), declaredDirections(units, len(api.Symbols))
	reported := map[string]bool{}
	for i, ids := range danglingReferences(api.Symbols, declared) {
		if len(ids) == 0 {
			continue
		}
		s := api.Symbols[i]
		api.Symbols[i] = rewritten(s, func(leaf *model.Type) *model.Type {
			hasTwin, dangles := ids[leaf.Name]
			switch {
			case leaf.Kind != model.Ref || !dangles || reported[leaf.Name] || lost(leaf.Name):
			case resources[leaf.Name] && !hasTwin:
				return shape.Opaque(leaf.Name)
			default:
				reported[leaf.Name] = true
				api.Gaps = append(api.Gaps, gapAt(s.Pos, model.Key{Kind: model.KindType, ID: leaf.Name}, "it is used here, but its declaration was not read"))
			}
			return leaf
		})
	}
	for i, s := range api.Symbols {
		// One twin cannot speak for the other, whose fields may be required differently.
		if reported[s.ID] && s.Kind == model.KindType {
			api.Symbols[i] = new(*s)
			api.Symbols[i].Shape = shape.Unknown
		}
	}
}

// lostTypes returns a test for the types that the gap of a whole file already accounts for.
func lostTypes(units []*Unit) func(id string) bool {
	prefixes := map[string]bool{}
	for _, unit := range units {
		if unit.LostTypes != "" {
			prefixes[unit.LostTypes] = true
		}
	}
	return func(id string) bool {
		return prefixes[id[:strings.IndexByte(id, ':')+1]] || prefixes[id[:strings.LastIndexByte(id, ':')+1]]
	}
}

func declaredDirections(units []*Unit, count int) []model.Direction {
	declared := make([]model.Direction, 0, count)
	for _, unit := range units {
		for i := range unit.Symbols {
			declared = append(declared, unit.directions(i))
		}
	}
	return declared
}

// danglingReferences returns, for each symbol, the IDs of the types that it uses in a direction for which
// they are not declared, and whether they are for the other.
func danglingReferences(symbols []*model.Symbol, declared []model.Direction) []map[string]bool {
	types := make(map[string]model.Direction, len(symbols))
	for i, s := range symbols {
		if s.Kind == model.KindType {
			types[s.ID] |= declared[i]
		}
	}
	dangling := make([]map[string]bool, len(symbols))
	parallel.Each(len(symbols), func(i int) {
		symbols[i].Shape.Walk(declared[i], func(t *model.Type, dir model.Direction) {
			if t.Kind != model.Ref {
				return
			}
			// The configuration is an input, though an SDK declares it with output types.
			if has := types[t.Name]; has == 0 || dir&^has != 0 && symbols[i].Kind != model.KindConfig {
				if dangling[i] == nil {
					dangling[i] = map[string]bool{}
				}
				dangling[i][t.Name] = has != 0
			}
		})
	})
	return dangling
}

// rewritten returns a copy of a symbol, with each type that has no parts replaced.
func rewritten(s *model.Symbol, replace func(leaf *model.Type) *model.Type) *model.Symbol {
	var rewrite func(t *model.Type) *model.Type
	rewrite = func(t *model.Type) *model.Type {
		switch t.Kind {
		case model.List, model.Map:
			return &model.Type{Kind: t.Kind, Elem: rewrite(t.Elem)}
		case model.Union:
			variants := slices.Clone(t.Variants)
			for i, variant := range variants {
				variants[i] = rewrite(variant)
			}
			return shape.Union(variants...)
		case model.Object:
			fields := slices.Clone(t.Fields)
			for i := range fields {
				fields[i].Type = rewrite(fields[i].Type)
			}
			return &model.Type{Kind: model.Object, Fields: fields}
		}
		return replace(t)
	}
	copied := *s
	copied.Shape = rewrite(s.Shape)
	return &copied
}

// Copy returns a symbol whose fields may be changed.
func Copy(s *model.Symbol) *model.Symbol {
	s = new(*s)
	s.Shape = new(*s.Shape)
	s.Shape.Fields = slices.Clone(s.Shape.Fields)
	return s
}
