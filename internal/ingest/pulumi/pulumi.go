// Package pulumi reads Pulumi packages: a schema with [ReadSchema], and a generated Python or Node.js
// SDK with an [SDKReader]. All three fill the model alike, so that any two can be compared.
package pulumi

import (
	"deltadoc/internal/ingest/document"
	"deltadoc/internal/ingest/pulumi/schema"
	"deltadoc/internal/model"
)

// IsSchema reports whether a document is a Pulumi package schema.
func IsSchema(root *document.Node) bool { return schema.Is(root) }

// ReadSchema returns the API of the schema that was parsed from path.
func ReadSchema(path string, root *document.Node) (*model.API, error) { return schema.Read(path, root) }
