// Package gate decides whether a report passes --fail-on, and marks the changes that an accept file lists.
package gate

import (
	"errors"
	"fmt"
	"slices"

	"deltadoc/internal/model"
	"deltadoc/internal/summary"
)

// Conditions lists what --fail-on takes.
var Conditions = []string{"breaking", "caution", "flags"}

// Gate is a set of conditions. The zero Gate passes everything.
type Gate struct {
	severities []model.Severity
	flags      bool
}

// Parse returns the gate with the named conditions.
func Parse(names []string) (Gate, error) {
	for _, name := range names {
		if !slices.Contains(Conditions, name) {
			return Gate{}, fmt.Errorf("--fail-on: unknown condition %q; use breaking, caution or flags", name)
		}
	}
	g := Gate{flags: slices.Contains(names, "flags")}
	if slices.Contains(names, "caution") {
		g.severities = []model.Severity{model.Breaking, model.Caution}
	} else if slices.Contains(names, "breaking") {
		g.severities = []model.Severity{model.Breaking}
	}
	return g, nil
}

// Active reports whether the gate has any condition.
func (g Gate) Active() bool { return g.flags || len(g.severities) > 0 }

// Failures names what the report fails by. It is an error to ask about an API or files that were not compared.
func (g Gate) Failures(r *model.Report) ([]string, error) {
	if len(g.severities) > 0 && r.API == "" && len(r.Gaps) == 0 {
		return nil, errors.New("--fail-on: no API was recognised in either release, so breaking changes cannot be ruled out")
	}
	if g.flags && r.APIVersions != nil {
		return nil, errors.New("--fail-on flags: flags come from files, which --api-versions does not compare")
	}
	var failures []string
	fail := func(n int, noun string) {
		if n > 0 {
			failures = append(failures, summary.Count(n, noun))
		}
	}
	for _, severity := range g.severities {
		n := 0
		for i := range r.Changes {
			if c := &r.Changes[i]; c.Severity == severity && c.Accepted == "" && !c.Uncheckable {
				n++
			}
		}
		fail(n, string(severity)+" change")
	}
	if g.flags {
		fail(len(r.Flags), "flag")
	}
	if g.Active() {
		fail(len(r.Gaps), "gap")
	}
	return failures, nil
}
