package ingest

import (
	"iter"
	"slices"

	"deltadoc/internal/ingest/cloudformation"
	"deltadoc/internal/ingest/crd"
	"deltadoc/internal/ingest/document"
	"deltadoc/internal/ingest/openapi"
	"deltadoc/internal/ingest/pulumi"
	"deltadoc/internal/ingest/terraform"
	"deltadoc/internal/model"
)

// format is a kind of schema file.
type format struct {
	name model.Format
	// words are texts of which each such file has at least one. They spare most files any parsing.
	words []string
	// marks reports whether a top-level member, with its value if that is a scalar, shows the format.
	marks func(key, value string) bool
	// confirm, if set, decides on the whole document where marks can only suggest.
	confirm func(root *document.Node) bool
	// claims, if set, yields names of which two files of one API never share any.
	claims func(path string, data []byte) iter.Seq[string]
	// read returns the one API that the files make together.
	read func(files []*document.File, store *document.Store) (*model.API, error)
}

// formats is in order of preference, for a release that has several.
var formats = []*format{
	{
		name: model.Pulumi, words: []string{"inputProperties", "#/types/", "pulumi.json#", "moduleFormat", ":index"},
		marks: func(key, _ string) bool {
			return slices.Contains([]string{"resources", "functions", "types", "provider", "meta"}, key)
		},
		confirm: pulumi.IsSchema,
		// A package has one schema.
		claims: func(string, []byte) iter.Seq[string] { return slices.Values([]string{"the package"}) },
		read: func(files []*document.File, _ *document.Store) (*model.API, error) {
			return pulumi.ReadSchema(files[0].Path, files[0].Root())
		},
	},
	{name: model.Terraform, words: []string{"provider_schemas"}, marks: terraform.Marks, read: terraform.Read},
	{name: model.Kubernetes, words: []string{"CustomResourceDefinition"}, marks: crd.Marks, confirm: crd.Holds, read: crd.Read},
	{name: model.CloudFormation, words: []string{"typeName"}, marks: cloudformation.Marks, read: cloudformation.Read},
	{name: model.OpenAPI, words: []string{"openapi", "swagger"}, marks: openapi.Marks, claims: openapi.Claims, read: openapi.Read},
}

// damaged stands for the format of a file that has references but ends before any mark. It is never read.
var damaged = &format{name: "unknown"}

// confirms reports whether a file that has the format's mark is of that format.
func (f *format) confirms(file *document.File) bool {
	return f.confirm == nil || slices.ContainsFunc(file.Roots, f.confirm)
}

// formatOf returns the format of a parsed file, or nil.
func formatOf(file *document.File) *format {
	for _, f := range formats {
		for _, root := range file.Roots {
			if slices.ContainsFunc(root.Items, func(n document.Node) bool { return f.marks(n.Key, n.Text) }) && f.confirms(file) {
				return f
			}
		}
	}
	return nil
}
