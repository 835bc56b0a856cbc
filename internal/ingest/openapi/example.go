package openapi

import (
	"cmp"
	"strings"

	"deltadoc/internal/ingest/document"
	"deltadoc/internal/ingest/jsonschema"
)

// examples adds the samples of one media type of a message. They are never compared, so one that does not
// resolve is no gap.
func (o *operation) examples(m message, holder document.At, media string) {
	title := "Request"
	if m.status != "" {
		title = "Response " + m.status
	}
	if media != mediaJSON {
		title += " (" + media + ")"
	}
	if o.swagger {
		o.example(title, holder.Get("examples").Get(media))
		return
	}
	o.example(title, holder.Get("example"))
	for written := range holder.Get("examples").Members() {
		if example, err := o.follow(holder.With(written)); err == nil {
			o.example(strings.TrimSuffix(title+": "+cmp.Or(example.Str("summary"), written.Key), ": default"), example.Get("value"))
		}
	}
}

// azureExamples adds the exchanges that x-ms-examples points at, where their files are present.
func (o *operation) azureExamples() {
	for written := range o.at.Get("x-ms-examples").Members() {
		if exchange, err := o.follow(o.at.With(written)); err == nil {
			o.example(written.Key+": parameters", exchange.Get("parameters"))
			for response := range exchange.Get("responses").Members() {
				o.example(written.Key+": response "+response.Key, response.Get("body"))
			}
		}
	}
}

func (o *operation) example(title string, value *document.Node) {
	if value == nil || value.Kind == document.Null {
		return
	}
	example, known := o.samples[value]
	if !known {
		example = jsonschema.Example("", value)
		o.samples[value] = example
	}
	example.Title = title
	o.symbol.Examples = append(o.symbol.Examples, example)
}
