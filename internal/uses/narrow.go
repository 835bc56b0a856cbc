package uses

import (
	"slices"
	"strings"

	"deltadoc/internal/diff/rule"
	"deltadoc/internal/ingest/pulumi/shape"
	"deltadoc/internal/model"
)

// Narrow keeps the report's changes to those that may affect the user, each with its places. With state
// alone it also keeps the changes to functions, marked as not checkable. Files, flags and gaps stay, and
// a part of a program that was not read is one more gap.
func (u *Usage) Narrow(r *model.Report, old, new *model.API) {
	if old == nil || new == nil || r.API != model.Pulumi {
		warn(r, "--uses applies only to Pulumi packages, so every change counts.")
		return
	}
	r.Gaps = append(r.Gaps, u.gaps()...)
	found := u.find(newIndex(r, old, new))
	if found.first == "" {
		warn(r, "Nothing in "+strings.Join(u.sources, " or ")+" uses this package.")
	}
	found.followRenames(r.Changes)
	total := len(r.Changes)
	kept := r.Changes[:0]
	for _, c := range r.Changes {
		c.UsedAt = found.affected(&c)
		c.Uncheckable = c.UsedAt == nil && len(u.programs) == 0 && found.touchesCall(&c, old)
		if c.UsedAt != nil || c.Uncheckable {
			kept = append(kept, c)
		}
	}
	r.Changes, r.Steps = kept, found.narrowSteps(r.Steps, kept)
	r.Uses = &model.Narrowing{Sources: u.sources, Omitted: total - len(kept)}
}

func warn(r *model.Report, message string) {
	r.Warnings = append(r.Warnings, model.Warning{Message: message})
}

// followRenames gives a renamed symbol the places of its old name, since changes go by the new one.
func (f *findings) followRenames(changes []model.Change) {
	for _, c := range changes {
		if c.Rule == rule.ResourceRenamed.ID || c.Rule == rule.TypeRenamed.ID {
			old, new := model.Key{Kind: c.Kind, ID: c.Old}, model.Key{Kind: c.Kind, ID: c.New}
			f.places[new] = slices.Concat(f.places[new], f.places[old])
		}
	}
}

// subjects returns the symbols that a change is about or reaches.
func (f *findings) subjects(c *model.Change) (symbols []*model.Symbol) {
	for _, s := range f.index.byID[c.Symbol] {
		if s.Kind == c.Kind {
			symbols = append(symbols, s)
		}
	}
	for _, id := range c.Reaches {
		for _, s := range f.index.byID[id] {
			if s.Kind != model.KindType {
				symbols = append(symbols, s)
			}
		}
	}
	return symbols
}

// affected returns the sorted places that a change affects, or nil.
func (f *findings) affected(c *model.Change) []string {
	var places []string
	for _, s := range f.subjects(c) {
		places = append(places, f.placesOf(s)...)
	}
	if c.Symbol == "" {
		places = append(places, f.tokens[c.Old]...)
		if len(c.Reaches) == 0 && f.first != "" {
			places = append(places, f.first)
		}
	}
	slices.Sort(places)
	return slices.Compact(places)
}

func (f *findings) placesOf(s *model.Symbol) []string {
	places := f.places[s.Key]
	if s.Kind == model.KindMethod {
		// A method is called on a value, whose type a scan cannot know.
		owner, _ := s.Traits.Get(model.TraitOwner)
		for _, resource := range f.index.byID[owner.Value] {
			if resource.Kind == model.KindResource {
				places = slices.Concat(places, f.placesOf(resource))
			}
		}
		return places
	}
	isProvider := s.Kind == model.KindConfig || strings.HasPrefix(s.ID, shape.ProviderToken(""))
	if isProvider && places == nil && f.first != "" {
		return []string{f.first}
	}
	return places
}

// touchesCall reports whether a change is to a function or method that a program could be calling already.
func (f *findings) touchesCall(c *model.Change, old *model.API) bool {
	return slices.ContainsFunc(f.subjects(c), func(s *model.Symbol) bool {
		return (s.Kind == model.KindFunction || s.Kind == model.KindMethod) && old.Symbol(s.Key) != nil
	})
}

// narrowSteps keeps the steps of the API versions whose coming or going is kept and, in each, the changes
// to the families in use.
func (f *findings) narrowSteps(steps []model.Step, changes []model.Change) []model.Step {
	type apiVersion struct{ module, old, new string }
	kept := map[apiVersion]bool{}
	for _, c := range changes {
		if c.Symbol == "" && c.APIVersion != "" && c.UsedAt != nil {
			kept[apiVersion{c.Module, c.Old, c.New}] = true
		}
	}
	families := map[string]bool{}
	for key := range f.places {
		for _, s := range f.index.byID[key.ID] {
			families[s.Family] = true
		}
	}
	var narrowed []model.Step
	for _, step := range steps {
		if step.Status == model.Removed && kept[apiVersion{step.Module, step.Old, ""}] ||
			step.Status == model.Added && kept[apiVersion{step.Module, "", step.New}] {
			step.Changes = slices.DeleteFunc(step.Changes, func(c model.Change) bool {
				return !slices.ContainsFunc(f.subjects(&c), func(s *model.Symbol) bool { return families[s.Family] })
			})
			narrowed = append(narrowed, step)
		}
	}
	return narrowed
}
