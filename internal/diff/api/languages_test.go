package api_test

import (
	"strings"
	"testing"

	"deltadoc/internal/diff/api"
	"deltadoc/internal/model"
)

const pythonKite = `import pulumi
from . import _utilities

__all__ = ['Kite']

class Kite(pulumi.CustomResource):
    def __init__(__self__, resource_name: str, opts: Optional[pulumi.ResourceOptions] = None, __props__=None):
        super(Kite, __self__).__init__('toy:index/kite:Kite', resource_name, __props__, opts)

    @property
    @pulumi.getter(name="kiteIDs")
    def NAME(self) -> pulumi.Output[str]:
        return pulumi.get(self, "NAME")
`

func TestAFieldRenamedInOneLanguageBreaksThatLanguage(t *testing.T) {
	python := func(name string) *model.API {
		return readFiles(t, model.Folder,
			file("pulumi_toy/__init__.py", ""), file("pulumi_toy/_utilities.py", "import pulumi\n"),
			file("pulumi_toy/kite.py", strings.ReplaceAll(pythonKite, "NAME", name)),
			file("pulumi_toy/pulumi-plugin.json", `{"resource": true, "name": "toy"}`))
	}
	expect(t, api.Compare(python("kite_i_ds"), python("kite_ids")),
		`breaking name-changed output toy:index/kite:Kite kiteIDs: Output "kiteIDs" is now kite_ids in Python, not kite_i_ds.`)
	other := python("kite_ids")
	other.Language = "nodejs"
	expect(t, api.Compare(python("kite_i_ds"), other))
}

func TestATypeThatLosesATwinKeepsItsName(t *testing.T) {
	kites := func(codeName string, dir model.Direction) *model.API {
		tail := named("Tail", field("length", number))
		tail.CodeName = codeName
		kite := resource("Kite", field("tail", ref("Tail")))
		kite.Shape.Fields[0].Direction = dir
		return sdk(tail, kite)
	}
	expect(t, api.Compare(kites("TailArgs", model.Both), kites("outputs.Tail", model.Output)),
		`breaking field-removed input Kite tail: Input "tail" can no longer be set.`)
	expect(t, api.Compare(kites("TailArgs", model.Both), kites("TailArrgs", model.Both)),
		"breaking name-changed both Tail: The type is now TailArrgs in Node.js, not TailArgs. [Kite]")
}

func TestAnUnusedOutputTwinIsNoInput(t *testing.T) {
	kites := func(required bool) *model.API {
		tail := named("Tail", field("length", number))
		tail.CodeName, tail.Shape.Fields[0].Required = "sky.outputs.Tail", required
		return sdk(tail, resource("Kite"))
	}
	expect(t, api.Compare(kites(false), kites(true)), `compatible requirement-added output Tail length: Output "length" is now always present.`)
}

func TestTwoKindsOfInputAreComparedOnWhatBothKnow(t *testing.T) {
	tone := named("Tone")
	tone.Shape = &model.Type{Kind: model.String, Enum: []model.EnumValue{{Value: "red"}}}
	count := field("count", &model.Type{Kind: model.Integer},
		model.Trait{Key: model.TraitDefault, Value: "2"}, model.Trait{Key: model.TraitSecret},
		model.Trait{Key: model.TraitReplaces}, model.Trait{Key: model.TraitConstant, Value: "2"})
	count.Description, count.Deprecated, count.Required = "How many.", "Use size.", true
	kite := resource("Kite", count, field("gone", text), field("tone", ref("Tone")),
		field("open", &model.Type{Kind: model.Union, Variants: []*model.Type{text, ref("Tone")}}))
	kite.Aliases = []string{"Glider"}
	schema := sdk(kite, tone, named("Unused"), symbol(model.KindConfig, "config", field("region", text)))
	schema.Language = ""

	blind := sdk(resource("Kite", field("count", number), field("tone", text), field("open", text)))
	blind.Knows = 0
	expect(t, api.Compare(schema, blind), `breaking field-removed both Kite gone: Field "gone" was removed.`)
	expect(t, api.Compare(blind, schema), `compatible field-added both Kite gone: Field "gone" was added.`)

	blind.Knows = model.KnowsAll
	if changes := api.Compare(schema, blind).Changes; len(changes) != 12 {
		t.Errorf("a side that knows all shows %d changes, want 12:\n%s", len(changes), spell(api.Result{Changes: changes}))
	}
}

func TestAnOutputLosesNoDefaultWhenItPartsFromItsInput(t *testing.T) {
	size := field("size", number, model.Trait{Key: model.TraitDefault, Value: "3"})
	input, output := size, field("size", number)
	input.Direction, output.Direction, output.Required = model.Input, model.Output, true
	expect(t, api.Compare(sdk(resource("Kite", size)), sdk(resource("Kite", input, output))),
		`compatible requirement-added output Kite size: Output "size" is now always present.`)
}

func TestAnUnreadFileHidesItsSymbolFromAnyKindOfInput(t *testing.T) {
	inSky := func(name string) *model.Symbol {
		s := resource(name)
		s.Module, s.Pos.File = "sky", "schema.json"
		return s
	}
	schema, python := sdk(inSky("BoxKite"), inSky("Reel")), sdk()
	schema.Language, python.Language = "", "python"
	python.Gaps = []model.Gap{{Path: "toy/sky/box_kite.py"}, {Path: "toy/sea/reel.py"}}
	changes := api.Compare(schema, python).Changes
	if len(changes) != 1 || changes[0].Symbol != "Reel" {
		t.Errorf("Changes = %+v, want the removal of Reel alone", changes)
	}
}

func TestANameThatPassesToAnotherTypeChangesNoField(t *testing.T) {
	long, short := field("length", number), field("knots", number)
	kites := func(kite, reel string) *model.API {
		return sdk(named(kite, long), named(reel, short),
			resource("Kite", field("line", ref(kite))), resource("Reel", field("line", ref(reel))))
	}
	expect(t, api.Compare(kites("Line", "LineV1"), kites("Cord", "Line")),
		"caution type-renamed both Cord: The type replaces Line: code that names the old type must change. [Kite]",
		"caution type-renamed both Line: The type replaces LineV1: code that names the old type must change. [Reel]")
}
