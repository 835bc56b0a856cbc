package api_test

import (
	"testing"

	"deltadoc/internal/diff/api"
	"deltadoc/internal/model"
)

func extending(s *model.Symbol, bases ...string) *model.Symbol {
	for _, base := range bases {
		s.Traits = append(s.Traits, model.Trait{Key: model.TraitExtends, Value: base})
	}
	return s
}

func TestACopiedFieldChangesOnceOnItsOwnType(t *testing.T) {
	kites := func(span *model.Type) *model.API {
		return sdk(named("Base", field("span", span)),
			extending(named("Middle", field("span", span)), "Base"),
			extending(named("Top", field("span", span), field("own", span)), "Base", "Middle"),
			extending(resource("Kite", field("span", span)), "Middle"),
			resource("Reel", field("top", ref("Top"))))
	}
	expect(t, api.Compare(kites(number), kites(text)),
		`breaking type-changed both Base span: Field "span" changed from number to string. [Kite Reel]`,
		`breaking type-changed both Top own: Field "own" changed from number to string. [Reel]`)
}

func TestTypesThatExtendEachOtherChangeOnce(t *testing.T) {
	kites := func(fields ...model.Field) *model.API {
		return sdk(extending(named("A", fields...), "B"), extending(named("B", fields...), "A"))
	}
	expect(t, api.Compare(kites(), kites(field("span", text))),
		`compatible field-added both B span: Field "span" was added.`)
}

func TestFieldsThatMoveIntoANewBaseAreNoChange(t *testing.T) {
	flat := sdk(resource("Kite", field("span", text)))
	layered := sdk(extending(resource("Kite", field("span", text)), "Base"), named("Base", field("span", text)))
	expect(t, api.Compare(flat, layered))
	expect(t, api.Compare(layered, flat))
}
