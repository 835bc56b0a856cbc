package openapi

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"deltadoc/internal/ingest/document"
	"deltadoc/internal/model"
)

var methods = []string{"get", "put", "post", "delete", "options", "head", "patch", "trace", "query"}

// route is where the operations of a path item are called.
type route struct {
	path string
	// outgoing says that the service calls the user, as with a webhook or callback.
	outgoing bool
}

// operation is an operation that is being read.
type operation struct {
	*spec
	symbol *model.Symbol
	at     document.At
	// request and response are the directions of the two messages.
	request, response model.Direction
	// sent and returned are the schemas of the request's body and of the first successful response's.
	sent, returned document.At
}

func (s *spec) pathItem(to route, written document.At) {
	if written.Is(document.Null) {
		return
	}
	item, err := s.follow(written)
	if err != nil {
		s.unreadOperation("*", to, written, err)
		return
	}
	if item != written && !s.schemas.Copy(written, item) {
		return
	}
	// What stands beside a path item's $ref counts too, and comes first.
	items := slices.Compact([]document.At{written, item})
	read := map[string]*operation{}
	for _, item := range items {
		for member := range item.Members() {
			if _, done := read[member.Key]; !done && slices.Contains(methods, member.Key) {
				read[member.Key] = s.operation(strings.ToUpper(member.Key), to, items, item.With(member))
			}
		}
		for member := range item.Get("additionalOperations").Members() {
			s.operation(member.Key, to, items, item.With(member))
		}
	}
	s.azureResource(to.path, read)
}

// unreadOperation records a gap for an operation that may or may not be there. The method * stands for all.
func (s *spec) unreadOperation(method string, to route, at document.At, err error) {
	s.schemas.Gap(&model.Symbol{Key: model.Key{Kind: model.KindOperation, ID: s.operationID(method + " " + to.path)}}, "", at, err)
}

// operation adds an operation to the API. It returns nil if that could not be done.
func (s *spec) operation(method string, to route, items []document.At, written document.At) *operation {
	at, err := s.follow(written)
	if err != nil {
		s.unreadOperation(method, to, written, err)
		return nil
	}
	o := s.newOperation(s.operationSymbol(method, to, at), at, to.outgoing)
	if !s.add(o.symbol) {
		first := s.symbols[o.symbol.Key].Pos
		s.unreadOperation(method, to, at, fmt.Errorf("%s:%d declares the same operation; pick one file with --include", first.File, first.Line))
		return nil
	}
	s.warnOfTwin(method+" "+to.path, at)
	holders := append([]document.At{at}, items...)
	o.symbol.Traits = slices.Concat(o.symbol.Traits, s.security(at), ownServers(holders))
	o.parameterList(holders)
	if body := at.Child("requestBody"); body.Node != nil && !body.Is(document.Null) {
		o.requestBody(body)
	}
	o.responses()
	o.azureExamples()
	slices.SortFunc(o.symbol.Examples, func(a, b model.Example) int {
		return cmp.Or(cmp.Compare(a.Title, b.Title), cmp.Compare(a.Text, b.Text))
	})
	model.SortFields(o.symbol.Shape.Fields)
	if !to.outgoing {
		o.callbacks(method + " " + to.path)
	}
	return o
}

func (s *spec) newOperation(symbol *model.Symbol, at document.At, outgoing bool) *operation {
	if outgoing {
		return &operation{spec: s, symbol: symbol, at: at, request: model.Output, response: model.Input}
	}
	return &operation{spec: s, symbol: symbol, at: at, request: model.Input, response: model.Output}
}

func (s *spec) operationSymbol(method string, to route, at document.At) *model.Symbol {
	name := method + " " + to.path
	symbol := &model.Symbol{
		Key: model.Key{Kind: model.KindOperation, ID: s.operationID(name)}, Family: name, APIVersion: s.apiVersion,
		Module: cmp.Or(s.azureModule(to.path), moduleOf(to, at.Node)), Name: cmp.Or(at.Str("operationId"), name),
		Description: at.Str("description"), Shape: &model.Type{Kind: model.Object}, Pos: at.Pos(),
	}
	if s.apiVersion != "" {
		symbol.Family = s.spelling(name)
	}
	if at.Get("deprecated").True() {
		symbol.Deprecated = model.NoMessage
	}
	for _, trait := range []model.Trait{
		{Key: model.TraitSummary, Value: at.Str("summary")},
		{Key: model.TraitOperationID, Value: at.Str("operationId")},
		{Key: model.TraitOwner, Value: kindID(at.Get("x-kubernetes-group-version-kind"))},
	} {
		if trait.Value != "" {
			symbol.Traits = append(symbol.Traits, trait)
		}
	}
	if at.Get("x-ms-long-running-operation").True() {
		symbol.Traits = append(symbol.Traits, model.Trait{Key: model.TraitLongRunning})
	}
	return symbol
}

// moduleOf groups an operation by its first tag, or else by the first fixed segment of its path.
func moduleOf(to route, operation *document.Node) string {
	for tag := range operation.Get("tags").Elements() {
		return tag.Text
	}
	if to.outgoing {
		return "webhooks"
	}
	for segment := range strings.SplitSeq(to.path, "/") {
		if segment != "" && !strings.Contains(segment, "{") {
			return segment
		}
	}
	return ""
}

var pathParameter = regexp.MustCompile(`\{[^{}]*\}`)

func template(path string) string { return pathParameter.ReplaceAllLiteralString(path, "{}") }

// warnOfTwin warns of two operations that differ only in the names of their path parameters.
func (s *spec) warnOfTwin(name string, at document.At) {
	key := template(name)
	if twin, ok := s.templates[key]; ok {
		s.warn(at, "%s and %s match the same requests, which OpenAPI forbids; both are kept", twin, name)
	}
	s.templates[key] = name
}

// gap records that a part of the operation could not be read.
func (o *operation) gap(at document.At, err error) { o.schemas.Gap(o.symbol, "", at, err) }

// put adds a field to the operation.
func (o *operation) put(field model.Field, place model.Place, direction model.Direction) {
	field.Place, field.Direction = &place, direction
	o.symbol.Shape.Fields = append(o.symbol.Shape.Fields, field)
}
