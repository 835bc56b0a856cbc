package api

import (
	"cmp"
	"slices"
	"strings"

	"deltadoc/internal/diff/rule"
	"deltadoc/internal/model"
)

// message is an operation's request, or one of its responses.
type message struct {
	status string
	// first is any of its fields, and places the message in its file.
	first *model.Field
	// parameters are the fields outside the body, by where they travel.
	parameters map[string][]model.Field
	bodies     []*model.Field
	// empty stands for the body of a response that has none, and holds its description.
	empty *model.Field
}

// messages splits an operation's fields by status. The request comes first, even if it is empty.
func messages(shape *model.Type) []*message {
	all := []*message{{parameters: map[string][]model.Field{}}}
	for i := range shape.Fields {
		f := &shape.Fields[i]
		place := cmp.Or(f.Place, &model.Place{})
		if all[len(all)-1].status != place.Status {
			all = append(all, &message{status: place.Status, first: f, parameters: map[string][]model.Field{}})
		}
		switch m := all[len(all)-1]; {
		case place.In != model.InBody:
			m.parameters[place.In] = append(m.parameters[place.In], *f)
		case place.Media != "" || place.Status == "":
			m.bodies = append(m.bodies, f)
		default:
			m.empty = f
		}
	}
	return all
}

func (w *walker) operation(old, new *model.Symbol, at site) {
	if old.Shape.Kind == model.Unknown || new.Shape.Kind == model.Unknown {
		return
	}
	olds := messages(old.Shape)
	succeeded := slices.ContainsFunc(olds, (*message).success)
	byStatus := func(a, b *message) int { return strings.Compare(a.status, b.status) }
	merge(olds, messages(new.Shape), byStatus, func(old, new *message) {
		switch {
		case new == nil:
			r := pick(old.success(), rule.SuccessRemoved, rule.ResponseRemoved)
			w.lonePart(at, old.first, nil, finding{rule: r, old: old.status})
		case old == nil:
			r := pick(succeeded && new.success(), rule.SuccessAdded, rule.ResponseAdded)
			w.lonePart(at, nil, new.first, finding{rule: r, new: new.status})
		default:
			for _, in := range []string{model.InPath, model.InQuery, model.InHeader, model.InCookie, ""} {
				w.parameters(in, old.parameters[in], new.parameters[in], at)
			}
			w.bodies(old.bodies, new.bodies, at)
			if old.empty != nil && new.empty != nil {
				w.description(old.empty.Description, new.empty.Description, w.enter(at.only(new.empty.Direction), old.empty, new.empty), "")
			}
		}
	})
}

func (m *message) success() bool { return strings.HasPrefix(m.status, "2") }

// lonePart reports a response, body or media type that only one side has. The given field is one of its own.
func (w *walker) lonePart(at site, old, new *model.Field, f finding) {
	if at, ok := w.enterPart(at, old, new); ok {
		w.add(at, f)
	}
}

func (w *walker) enterPart(at site, old, new *model.Field) (site, bool) {
	field := cmp.Or(old, new)
	at.dir &= field.Direction
	at.old, at.new, at.place = old, new, &model.Place{In: model.InBody, Status: field.Place.Status}
	return at, !w.hidden(at)
}

// parameters compares the parameters or headers in one place. It may reorder and rename olds.
func (w *walker) parameters(in string, olds, news []model.Field, at site) {
	switch in {
	case model.InHeader:
		spelling := map[string]string{}
		for _, f := range news {
			spelling[strings.ToLower(f.Name)] = f.Name
		}
		for i := range olds {
			if model.FindField(news, olds[i].Name) == nil {
				olds[i].Name = cmp.Or(spelling[strings.ToLower(olds[i].Name)], olds[i].Name)
			}
		}
	case model.InPath:
		w.renamePathParameters(olds, news, at)
		model.SortFields(olds)
		// What the path names is sent whether or not the document declares it.
		olds, news = withoutImplied(olds, news, w.pair.old.Family), withoutImplied(news, olds, w.pair.new.Family)
	}
	model.SortFields(olds)
	w.fields(olds, news, at)
}

// withoutImplied returns parameters without those that the path names and others lacks.
func withoutImplied(parameters, others []model.Field, path string) []model.Field {
	return slices.DeleteFunc(slices.Clone(parameters), func(f model.Field) bool {
		return model.FindField(others, f.Name) == nil && strings.Contains(path, "{"+f.Name+"}")
	})
}

// renamePathParameters gives each old path parameter the name of the new one at its position.
func (w *walker) renamePathParameters(olds, news []model.Field, at site) {
	was, is := pathParameter.FindAllString(w.pair.old.Family, -1), pathParameter.FindAllString(w.pair.new.Family, -1)
	for i := range olds {
		position := slices.Index(was, "{"+olds[i].Name+"}")
		if position < 0 || position >= len(is) || was[position] == is[position] {
			continue
		}
		if new := model.FindField(news, strings.Trim(is[position], "{}")); new != nil {
			w.report(w.enter(at.only(new.Direction), &olds[i], new), rule.ParameterRenamed, olds[i].Name, new.Name)
			olds[i].Name = new.Name
		}
	}
}

// bodies compares a message's bodies by media type. What differs under several becomes one change later.
func (w *walker) bodies(olds, news []*model.Field, at site) {
	switch {
	case len(olds) == 0 && len(news) > 0:
		if at, ok := w.enterPart(at, nil, news[0]); ok {
			w.addition(at, rule.BodyAdded, rule.RequiredBodyAdded)
		}
		return
	case len(news) == 0 && len(olds) > 0:
		w.lonePart(at, olds[0], nil, finding{rule: rule.BodyRemoved, old: olds[0].Type.String()})
		return
	}
	oldMedia, newMedia := byMedia(olds), byMedia(news)
	for _, old := range olds {
		media := mediaType(old)
		family, _, _ := strings.Cut(media, "/")
		if new := cmp.Or(newMedia[media], newMedia[family+"/*"], newMedia["*/*"]); new != nil {
			w.field(old, new, w.enter(at.only(old.Direction), old, new))
		} else {
			w.lonePart(at, old, nil, finding{rule: rule.MediaTypeRemoved, old: old.Place.Media})
		}
	}
	for _, new := range news {
		if oldMedia[mediaType(new)] != nil {
			continue
		}
		w.lonePart(at, nil, new, finding{rule: rule.MediaTypeAdded, new: new.Place.Media})
	}
}

func byMedia(bodies []*model.Field) map[string]*model.Field {
	index := make(map[string]*model.Field, len(bodies))
	for _, body := range bodies {
		index[mediaType(body)] = body
	}
	return index
}

// mediaType spells a body's media type without the case, spacing and usual charset that carry no meaning.
func mediaType(body *model.Field) string {
	return strings.Replace(strings.ToLower(strings.ReplaceAll(body.Place.Media, " ", "")), ";charset=utf-8", "", 1)
}
