package openapi

import (
	"cmp"
	"fmt"
	"strings"

	"deltadoc/internal/model"
)

// callbacks adds the requests that the service sends in answer to the operation of the given name.
func (o *operation) callbacks(name string) {
	for written := range o.at.Get("callbacks").Members() {
		callback, err := o.follow(o.at.With(written))
		if err != nil {
			o.gap(o.at.With(written), err)
		}
		for item := range callback.Members() {
			if strings.HasPrefix(item.Key, "x-") {
				continue
			}
			to := route{path: fmt.Sprintf("callback:%s of %s", written.Key, name), outgoing: true}
			if callback.Len() > 1 {
				to.path += " to " + item.Key
			}
			o.pathItem(to, callback.With(item))
		}
	}
}

// extensionWebhooks reads x-webhooks, by which documents older than 3.1 list their events. Those are no
// operations of the API, so they make one symbol with a field for each event's payload.
func (s *spec) extensionWebhooks() {
	table := s.root.Child("x-webhooks")
	events := &model.Type{Kind: model.Object}
	symbol := &model.Symbol{
		Key: model.Key{Kind: model.KindOperation, ID: "x-webhooks"}, Family: "x-webhooks", Module: "webhooks", Name: "x-webhooks",
		Description: "The payloads that the service sends to a webhook, by event.",
	}
	if table.Len() == 0 || !s.add(symbol) {
		return
	}
	symbol.Pos = table.Pos()
	for item := range table.Members() {
		scratch := *symbol
		scratch.Shape = &model.Type{Kind: model.Object}
		o := s.newOperation(&scratch, table.With(item).Child("post"), true)
		if body := o.at.Child("requestBody"); body.Node != nil {
			o.requestBody(body)
		}
		if bodies := scratch.Shape.Fields; len(bodies) > 0 {
			events.Fields = append(events.Fields, model.Field{
				Name: item.Key, Description: cmp.Or(o.at.Str("description"), o.at.Str("summary")),
				Type: bodies[0].Type, Pos: table.With(item).Pos(), Direction: model.Output,
			})
		}
	}
	model.SortFields(events.Fields)
	symbol.Shape = &model.Type{Kind: model.Object, Fields: []model.Field{{
		Type: events, Place: &model.Place{In: model.InBody, Media: mediaJSON}, Pos: symbol.Pos, Direction: model.Output,
	}}}
}
