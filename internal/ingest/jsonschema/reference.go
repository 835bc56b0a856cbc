package jsonschema

import (
	"fmt"
	"regexp"
	"strings"

	"deltadoc/internal/ingest/document"
)

type reference struct {
	from *document.File
	text string
}

type resolved struct {
	document.At
	err error
}

// Resolve returns what the $ref member ref points at.
func (r *Reader) Resolve(ref document.At) (document.At, error) {
	key := reference{ref.File, ref.Text}
	found, ok := r.targets[key]
	if !ok {
		text := ref.Text
		if fragment, ok := strings.CutPrefix(text, r.dialect.Self+"#"); ok {
			text = "#" + fragment
		}
		if found.At, found.err = r.store.Resolve(ref.File, text); found.err != nil {
			found.err = fmt.Errorf("$ref %q does not resolve: %w", withoutCredentials(ref.Text), found.err)
		}
		r.targets[key] = found
	}
	return found.At, found.err
}

// target returns the schema that a schema's $ref points at, or nil. Reading the schema records any gap.
func (r *Reader) target(schema document.At) *document.Node {
	if ref := schema.Child("$ref"); ref.Is(document.String) {
		if to, err := r.Resolve(ref); err == nil {
			return to.Node
		}
	}
	return nil
}

var credentials = regexp.MustCompile(`(//)[^/]*@|\?[^#]*`)

// withoutCredentials drops the user and the query of an address, where tokens travel. Unlike
// text.WithoutCredentials it takes relative addresses too. A password may hold an "@".
func withoutCredentials(address string) string { return credentials.ReplaceAllString(address, "$1") }
