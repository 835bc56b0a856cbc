package document

import (
	"fmt"

	"deltadoc/internal/model"
)

// Distinct keeps the first definition of each name where a release may hold several. Its zero value is ready.
type Distinct struct{ first map[string]At }

// Admit reports whether a definition is the first of its name. A later one that differs becomes a gap in api.
func (d *Distinct) Admit(api *model.API, name string, definition At) bool {
	first, seen := d.first[name]
	if !seen {
		if d.first == nil {
			d.first = map[string]At{}
		}
		d.first[name] = definition
	} else if first.Canonical() != definition.Canonical() {
		api.Gaps = append(api.Gaps, definition.Gap(fmt.Sprintf(
			"%s is also defined, differently, at %s:%d, which was read instead; pick one with --include", name, first.File.Path, first.Line)))
	}
	return !seen
}
