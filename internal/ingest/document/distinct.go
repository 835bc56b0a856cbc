package document

import (
	"fmt"

	"deltadoc/internal/model"
)

// Distinct keeps the first definition of each symbol where a release may hold several. Its zero value is ready.
type Distinct struct{ first map[model.Key]At }

// Admit reports whether a definition is the first with its key. A later one that differs becomes a gap in api.
func (d *Distinct) Admit(api *model.API, key model.Key, definition At) bool {
	first, seen := d.first[key]
	if !seen {
		if d.first == nil {
			d.first = map[model.Key]At{}
		}
		d.first[key] = definition
	} else if first.Canonical() != definition.Canonical() {
		gap := definition.Gap(fmt.Sprintf("%s:%d defines it differently, and was read instead; pick one with --include", first.File.Path, first.Line))
		gap.Kind, gap.Symbol = key.Kind, key.ID
		api.Gaps = append(api.Gaps, gap)
	}
	return !seen
}
