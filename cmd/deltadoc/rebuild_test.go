package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"testing"

	"deltadoc/internal/must"
)

type object = map[string]any

// TestARebuildFollowsWhatPagesSayOfEachOther edits one symbol per release, while its neighbours' pages lie far enough
// apart to be reused one without the other.
func TestARebuildFollowsWhatPagesSayOfEachOther(t *testing.T) {
	t.Setenv("DELTADOC_CACHE", t.TempDir())
	project(t, "baseURL: https://toys.example/\n")
	ref := func(id string) object { return object{"$ref": "#/types/" + id} }
	resource := func(fields object) object { return object{"inputProperties": fields} }
	typ := func(description string, fields object) object {
		return object{"type": "object", "description": description, "properties": fields}
	}
	word := object{"type": "string"}
	resources, types := object{}, object{}
	for i := range 400 {
		id := fmt.Sprint("toy:middle:Filler", i)
		resources[id], types[id] = resource(object{"filling": ref(id)}), typ("", object{"size": word})
	}
	const kite, zeppelin, tail, knot = "toy:air:Kite", "toy:zone:Zeppelin", "toy:air:Tail", "toy:zone:Knot"
	renamed := resource(object{"tail": ref(tail)})
	renamed["aliases"] = []object{{"type": kite}}
	for i, step := range []struct {
		name             string
		resources, types object
	}{
		{"first", object{kite: resource(object{"tail": ref(tail)})}, object{tail: typ("Long.", object{"knot": ref(knot)})}},
		{name: "nothing changes"},
		{"a missing type appears", nil, object{knot: typ("Tight.", object{"size": word})}},
		{"a borrowed description changes", nil, object{knot: typ("Loose.", object{"size": word})}},
		{"a deep field is added", nil, object{knot: typ("Loose.", object{"size": word, "turns": word})}},
		{"a user appears", object{zeppelin: resource(object{"tail": ref(tail)})}, nil},
		{"a user stops using", object{zeppelin: resource(object{"tail": word})}, nil},
		{"a user is renamed", object{kite: nil, "toy:zone:Kite": renamed}, nil},
		{"a user is removed", object{"toy:zone:Kite": nil}, nil},
		{"a type is removed", nil, object{knot: nil}},
		{"a removed user returns", object{kite: resource(object{"tail": ref(tail)})}, nil},
	} {
		maps.Copy(resources, step.resources)
		maps.Copy(types, step.types)
		for _, symbols := range []object{resources, types} {
			maps.DeleteFunc(symbols, func(_ string, symbol any) bool { return symbol == nil })
		}
		schema, err := json.Marshal(object{"name": "toy", "resources": resources, "types": types})
		must.OK(t, err)
		write(t, fmt.Sprintf("schemas/1.%d.0.json", i), string(schema))
		succeed(t, "build")
		t.Run(step.name, equalsCleanBuild)
	}
}
