package api

import (
	"fmt"

	"deltadoc/internal/diff/rule"
	"deltadoc/internal/model"
)

// expansion is a reference followed in place, because the other side has no like reference there.
type expansion struct {
	old, new           *model.Type
	oldField, newField *model.Field
	dir                model.Direction
}

// types compares two types at a site.
func (w *walker) types(old, new *model.Type, at site) {
	if old.Kind == model.Ref || new.Kind == model.Ref {
		if w.references(old, new, at) || !w.expand(expansion{old, new, at.old, at.new, at.dir}) {
			return
		}
	}
	o, n := w.old.resolve(old), w.new.resolve(new)
	switch {
	case o.Kind == model.Unknown || n.Kind == model.Unknown:
		w.pair.unread = w.pair.unread || o.Kind != n.Kind
	case w.sameKind(o, n) && o.Kind != model.Union:
		w.nullability(o, n, at)
		w.contents(o, n, at)
	case o.Kind == model.Any || n.Kind == model.Null && o.Nullable:
		w.retype(at, rule.TypeNarrowed)
	case n.Kind == model.Any || o.Kind == model.Null && n.Nullable:
		w.retype(at, rule.TypeWidened)
	case w.coversVariants(o, n, w.new), w.coversVariants(n, o, w.old):
		w.nullability(o, n, at)
		w.retype(at, pick(n.Kind == model.Union, rule.TypeNarrowed, rule.TypeWidened))
	case o.Kind == model.Union || n.Kind == model.Union:
		w.unions(old, new, at)
	default:
		w.conversion(old, new, at)
	}
}

// expand reports whether an expansion is new. Refusing repeats is what ends cycles.
func (w *walker) expand(e expansion) bool {
	if w.expanded[e] {
		return false
	}
	if w.expanded == nil {
		w.expanded = map[expansion]bool{}
	}
	w.expanded[e] = true
	return true
}

// references links two references to like types, whose pair then answers for what is inside them. It reports
// whether that settles the site.
func (w *walker) references(old, new *model.Type, at site) bool {
	o, n := w.old.target(old), w.new.target(new)
	if o == nil || n == nil {
		return false
	}
	sameFamily := o.Family == n.Family
	switch {
	case sameFamily:
	case !w.sameKind(o.Shape, n.Shape):
		return false
	case w.likeness(old, new) == 0 && keyed(o.Shape), w.full && w.typePair(o, n) == nil:
		w.retype(at, rule.TypeChanged)
		return true
	}
	w.pair.links = append(w.pair.links, link{o, n, edge{dir: at.dir, kept: true, open: at.open}})
	if !sameFamily || old.Nullable != new.Nullable {
		w.nullability(w.old.resolve(old), w.new.resolve(new), at)
	}
	w.constraints(old, new, at)
	return true
}

// sameKind reports whether two resolved types have one form, as far as both sides can tell.
func (w *walker) sameKind(old, new *model.Type) bool {
	switch {
	case old.Kind == new.Kind:
		return old.Kind != model.Opaque || old.Name == new.Name
	case numeric(old) && numeric(new):
		return w.knows&model.KnowsIntegers == 0
	case old.Kind == model.Any || new.Kind == model.Any:
		return len(old.Enum) > 0 && len(new.Enum) > 0
	}
	// Outside an SDK, a map is an object that declares no fields.
	return keyed(old) && keyed(new) && !w.sdk() && w.new.Format != model.Terraform
}

func numeric(t *model.Type) bool  { return t.Kind == model.Integer || t.Kind == model.Number }
func keyed(t *model.Type) bool    { return t.Kind == model.Object || t.Kind == model.Map }
func sequence(t *model.Type) bool { return t.Kind == model.List || t.Kind == model.Set }

func (w *walker) nullability(old, new *model.Type, at site) {
	if old.Nullable != new.Nullable && !at.variant {
		w.retype(at, pick(new.Nullable, rule.NullableAdded, rule.NullableRemoved))
	}
}

// contents compares what is inside two resolved types of one form.
func (w *walker) contents(old, new *model.Type, at site) {
	at = w.copiedFrom(at, new.Traits.Values(model.TraitExtends)...)
	w.constraints(old, new, at)
	switch {
	case keyed(old):
		w.undeclared(old, new, at)
		w.fields(old.Fields, new.Fields, at)
	case sequence(old):
		w.types(old.Elem, new.Elem, at.element())
	default:
		w.enums(old, new, at)
	}
}

func (at site) element() site {
	at.item, at.variant, at.open = true, false, false
	return at
}

var anyType = &model.Type{Kind: model.Any}

// undeclared compares what two objects or maps do with fields that they do not declare.
func (w *walker) undeclared(old, new *model.Type, at site) {
	wasClosed, isClosed := old.Traits.Has(model.TraitClosed), new.Traits.Has(model.TraitClosed)
	kept, keeps := old.Open || old.Elem != nil, new.Open || new.Elem != nil
	// JSON Schema allows undeclared fields unless it says otherwise. Only Kubernetes drops them.
	prunes := w.new.Format == model.Kubernetes
	switch {
	case isClosed && !wasClosed:
		w.report(at, rule.ObjectClosed, "", "")
	case wasClosed && !isClosed, prunes && keeps && !kept:
		w.report(at, rule.ObjectOpened, "", "")
	case prunes && kept && !keeps:
		w.report(at, rule.ObjectPruned, "", "")
	case old.Elem != nil || new.Elem != nil:
		w.types(pick(old.Elem != nil, old.Elem, anyType), pick(new.Elem != nil, new.Elem, anyType), at.element())
	}
}

// conversion reports a change between two forms, neither of them a union.
func (w *walker) conversion(old, new *model.Type, at site) {
	o, n := w.old.resolve(old), w.new.resolve(new)
	switch wrapping := w.wrapping(old, new); {
	case numeric(o) && numeric(n):
		w.retype(at, pick(n.Kind == model.Number, rule.TypeWidened, rule.TypeNarrowed))
	case sequence(o) && sequence(n):
		w.retype(at, pick(n.Kind == model.List, rule.OrderAdded, rule.OrderRemoved))
	case wrapping == rule.ListWrapped:
		w.retype(at, wrapping)
		w.types(old, n.Elem, at.element())
		return
	case wrapping == rule.ListUnwrapped:
		w.retype(at, wrapping)
		w.types(o.Elem, new, at)
		return
	default:
		w.retype(at, rule.TypeChanged)
		return
	}
	w.nullability(o, n, at)
	w.contents(o, n, at)
}

// wrapping returns the rule for a list that became one of its elements, or the reverse, and else nil.
func (w *walker) wrapping(old, new *model.Type) *rule.Rule {
	switch o, n := w.old.resolve(old), w.new.resolve(new); {
	case sequence(o) && !sequence(n) && w.likeness(o.Elem, new) > 0:
		return rule.ListUnwrapped
	case sequence(n) && !sequence(o) && w.likeness(old, n.Elem) > 0:
		return rule.ListWrapped
	}
	return nil
}

// retype reports a change of type, spelling the whole type of the site's field.
func (w *walker) retype(at site, r *rule.Rule) {
	old, new := w.pair.old.Shape, w.pair.new.Shape
	f := finding{rule: r}
	if at.old != nil {
		old, new = at.old.Type, at.new.Type
		if at.old.Name != at.new.Name {
			f.what = fmt.Sprintf(" named %q", at.new.Name)
		}
	}
	f.old, f.new = old.String(), new.String()
	if f.old == f.new || at.item && !(holdsItems(old) && holdsItems(new)) {
		f.old, f.new = w.old.spellOut(old), w.new.spellOut(new)
	}
	if r == rule.TypeChanged || r == rule.TypeWidened || r == rule.TypeNarrowed {
		at.item = false
	}
	w.add(at, f)
}

func holdsItems(t *model.Type) bool { return t.Elem != nil && t.Kind != model.Object }

// spellOut spells a type where its short name would not show the change.
func (s *side) spellOut(t *model.Type) string {
	switch resolved := s.resolve(t); {
	case t.Kind == model.Opaque:
		return t.Name
	case holdsItems(t):
		return t.Kind.String() + " of " + s.spellOut(t.Elem)
	case resolved.Kind == model.Object && resolved.Elem != nil:
		return "object of " + resolved.Elem.String()
	case t.Kind == model.Ref:
		return t.Name + " (" + resolved.String() + ")"
	}
	return t.String()
}
