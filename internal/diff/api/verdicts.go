package api

import (
	"slices"
	"strings"

	"deltadoc/internal/diff/rule"
	"deltadoc/internal/model"
)

// verdict is a finding with its final direction and severity.
type verdict struct {
	finding
	pair     *pair
	severity model.Severity
	reach    []string
	// absorbed adds to reach, in no order.
	absorbed []string
	// idle marks a type that nothing uses, or a field that no user of its type sends or receives.
	idle bool
}

// verdicts judges a pair's findings in the directions in which it travels.
func (c *comparison) verdicts(p *pair, hasRoots bool) []verdict {
	if len(p.findings) == 0 {
		return nil
	}
	use, used := p.usage()
	if !used && len(p.reach) > 0 && !p.established {
		// Only added symbols use the type, and they are one change each.
		return nil
	}
	if !used && c.sdk() {
		// An unused enum only lends its constants to inputs that take a plain value.
		use = usage{dir: pick(len(p.new.Shape.Enum) > 0, model.Input, twinOf(p.new))}
	}
	verdicts := make([]verdict, 0, len(p.findings))
	for _, f := range p.findings {
		v, use := verdict{finding: f, pair: p, reach: p.reach, idle: !used && hasRoots}, use
		// An SDK declares only those of a type's twins that are in use, so a field there is never idle.
		if f.travel&use.dir == 0 && !c.sdk() {
			v.idle, use = true, usage{model.Both, model.Both}
		}
		if f.ifOpen != nil {
			verdicts = c.judge(verdicts, v, f.ifOpen, use.dir&^use.closed)
			use.dir = use.closed
		}
		verdicts = c.judge(verdicts, v, f.rule, use.dir)
	}
	return withoutExplainedWording(verdicts)
}

// usage returns how a pair travels, and whether it is known to. Uses that both sides have come first, since
// only those can be in a working program.
func (p *pair) usage() (usage, bool) {
	switch {
	case p.kept.dir != 0:
		return p.kept, true
	case p.current.dir != 0:
		return p.current, true
	}
	return usage{model.Both, model.Both}, p.root()
}

// limitNouns start the IDs of the rules on limits, which some formats place only on what is sent.
var limitNouns = []string{"requirement-", "constraint-", "enum-", "format-"}

// judge appends a verdict by the given rule, if that applies in any of the directions.
func (c *comparison) judge(verdicts []verdict, v verdict, r *rule.Rule, dir model.Direction) []verdict {
	v.rule, v.dir = r, v.dir&dir
	limit := func(noun string) bool { return strings.HasPrefix(r.ID, noun) }
	if v.dir == model.Both && c.knows&model.KnowsOutputLimits == 0 && slices.ContainsFunc(limitNouns, limit) {
		v.dir = model.Input
	}
	if v.dir &= r.Directions(); v.dir == 0 {
		return verdicts
	}
	// A description or an idle type is not enough to say that programs stop working.
	if v.severity = r.Severity(v.dir); v.severity == model.Breaking && (v.idle || v.described) {
		v.severity = model.Caution
	}
	return append(verdicts, v)
}

// withoutExplainedWording drops a change of description from which another rule has read a change.
func withoutExplainedWording(verdicts []verdict) []verdict {
	explained := map[string]bool{}
	for i := range verdicts {
		if verdicts[i].described {
			explained[verdicts[i].field] = true
		}
	}
	return slices.DeleteFunc(verdicts, func(v verdict) bool {
		return v.rule == rule.DescriptionChanged && explained[v.field]
	})
}
