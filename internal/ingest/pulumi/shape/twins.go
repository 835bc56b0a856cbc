package shape

import (
	"cmp"
	"slices"
	"strings"

	"deltadoc/internal/model"
)

// Object returns the object that has the given inputs and outputs. An input and an output that say the
// same become one field. It reorders both lists and keeps neither.
func Object(inputs, outputs []model.Field) *model.Type {
	inputs, outputs = prepare(inputs, model.Input), prepare(outputs, model.Output)
	// Counting first saves a third of the memory of a large SDK, which is mostly fields.
	count := 0
	zip(inputs, outputs, func(_, _ *model.Field) { count++ })
	fields := make([]model.Field, 0, count)
	zip(inputs, outputs, func(in, out *model.Field) {
		fields = append(fields, *cmp.Or(in, out))
		if in != nil && out != nil {
			both := &fields[len(fields)-1]
			both.Direction = model.Both
			AddTraits(both, out.Traits...)
		}
	})
	return &model.Type{Kind: model.Object, Fields: fields}
}

// Twin returns the object for a named type of which only the input or only the output twin is known.
// Its fields go both ways, as in a schema: its users give it a direction. It takes over the list.
func Twin(fields []model.Field, known model.Direction) model.Type {
	fields = prepare(fields, known)
	for i := range fields {
		fields[i].Direction = model.Both
	}
	return model.Type{Kind: model.Object, Fields: fields}
}

// prepare sorts one direction's fields and drops repeated names.
func prepare(fields []model.Field, dir model.Direction) []model.Field {
	sorted := true
	for i := range fields {
		f := &fields[i]
		f.Direction = dir
		// An SDK fills in the default, so that nobody has to give the value.
		if trait, ok := f.Traits.Get(model.TraitDefault); dir == model.Input &&
			(ok && !trait.Described || f.Traits.Has(model.TraitDefaultEnv)) {
			f.Required = false
		}
		sorted = sorted && (i == 0 || fields[i-1].Name < f.Name)
	}
	if sorted {
		return fields
	}
	slices.SortStableFunc(fields, func(a, b model.Field) int { return strings.Compare(a.Name, b.Name) })
	return slices.CompactFunc(fields, func(a, b model.Field) bool { return a.Name == b.Name })
}

// zip visits the fields of two sorted lists in order: together where they say the same, else one by one.
func zip(inputs, outputs []model.Field, visit func(in, out *model.Field)) {
	for len(inputs) > 0 || len(outputs) > 0 {
		switch {
		case len(inputs) > 0 && len(outputs) > 0 && alike(&inputs[0], &outputs[0]):
			visit(&inputs[0], &outputs[0])
			inputs, outputs = inputs[1:], outputs[1:]
		case len(outputs) == 0 || len(inputs) > 0 && inputs[0].Name <= outputs[0].Name:
			visit(&inputs[0], nil)
			inputs = inputs[1:]
		default:
			visit(nil, &outputs[0])
			outputs = outputs[1:]
		}
	}
}

func alike(in, out *model.Field) bool {
	return in.Name == out.Name && in.Required == out.Required && in.CodeName == out.CodeName &&
		in.Description == out.Description && in.Deprecated == out.Deprecated && in.Type.Equal(out.Type) &&
		statesAll(in, out) && statesAll(out, in)
}

// statesAll reports whether f has those of other's traits that can hold for an output as for an input.
func statesAll(f, other *model.Field) bool {
	return !slices.ContainsFunc(other.Traits, func(t model.Trait) bool {
		twoWay := t.Key == model.TraitSecret || t.Key == model.TraitConstant || t.Key == model.TraitLanguageName
		return twoWay && !slices.Contains(f.Traits, t)
	})
}

// AddTraits gives a field further traits. A declared fact displaces what the description says of it.
// The list is copied, since fields with equal descriptions share theirs.
func AddTraits(f *model.Field, more ...model.Trait) {
	if len(more) == 0 || slices.Equal(f.Traits, more) {
		return
	}
	traits := slices.Concat(f.Traits, more)
	declared, seen := map[model.TraitKey]bool{}, map[model.Trait]bool{}
	for _, t := range traits {
		declared[t.Key] = declared[t.Key] || !t.Described
	}
	f.Traits = slices.DeleteFunc(traits, func(t model.Trait) bool {
		redundant := seen[t] || t.Described && declared[t.Key]
		seen[t] = true
		return redundant
	})
	slices.SortStableFunc(f.Traits, func(a, b model.Trait) int { return cmp.Compare(a.Key, b.Key) })
}
