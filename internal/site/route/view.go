package route

import (
	"cmp"
	"net/url"

	"deltadoc/internal/model"
)

// View is the state of a reference page. The zero View is the family as it last was.
//
// It travels in the query, not the fragment: a page's HTML holds one release and API version only, and
// its script finds a field in any other.
type View struct {
	Release, APIVersion string
	// Field is the wire name to go to, dotted for inline nesting.
	Field string
	// In picks among fields of one name: "input", "output", or a place as [model.Change.In] spells it.
	In string
}

// Query returns what follows a reference page's path: "", or "?" and the state. In HTML it needs escaping.
func (v View) Query() string {
	var query []byte
	separator := byte('?')
	for _, param := range [...][2]string{{"release", v.Release}, {"api", v.APIVersion}, {"field", v.Field}, {"in", v.In}} {
		if param[1] != "" {
			query = append(append(query, separator), param[0]+"="+url.QueryEscape(param[1])...)
			separator = '&'
		}
	}
	return string(query)
}

// Change links to the place of a change in the reference, as the given release has it. The change must have a symbol.
func Change(pkg, release string, c *model.Change) string {
	view := View{Release: release, APIVersion: c.APIVersion, Field: c.Field, In: c.In}
	if c.In == "" && c.Field != "" && c.Direction == model.Output {
		view.In = c.Direction.String()
	}
	return Family(pkg, model.Key{Kind: c.Kind, ID: cmp.Or(c.Family, c.Symbol)}) + view.Query()
}

// Catalog is the pack that lists a package's releases and the packs of its reference.
func Catalog(pkg string) string { return packageDir(pkg) + "catalog.js" }
