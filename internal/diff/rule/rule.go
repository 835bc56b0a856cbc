// Package rule holds the rules by which API changes are judged, as data.
//
// A rule names one kind of difference and gives its severity by direction. One principle is behind most
// of them: narrowing what may be sent breaks programs, and so does widening or dropping what comes back.
// Package api finds the differences. Start at [All].
package rule

import (
	"slices"
	"strings"

	"deltadoc/internal/model"
)

// Rule judges one kind of difference.
type Rule struct {
	// ID is NOUN-VERB. A published ID never changes.
	ID string
	// Input and Output are the severities for what a program sends and for what it receives. An empty one
	// says that the difference means nothing in that direction.
	Input, Output model.Severity
	// Message is a sentence in which {it} stands for the thing that changed, {old} and {new} for its values
	// and {what} for a detail.
	Message     string
	Explanation string
	Example     string
	// Cases are circumstances with a severity or message of their own. They share the rule's ID.
	Cases []*Rule
	// When names the circumstance of a case.
	When string
}

const (
	breaking   = model.Breaking
	caution    = model.Caution
	compatible = model.Compatible
	docs       = model.Docs
)

var rules []*Rule

func define(r Rule) *Rule {
	rules = append(rules, &r)
	return &r
}

func (r *Rule) except(c Rule) *Rule {
	c.ID = r.ID
	r.Cases = append(r.Cases, &c)
	return &c
}

// All returns every rule, sorted by ID.
func All() []Rule {
	all := make([]Rule, len(rules))
	for i, r := range rules {
		all[i] = *r
	}
	slices.SortFunc(all, func(a, b Rule) int { return strings.Compare(a.ID, b.ID) })
	return all
}

// Directions returns the directions in which the rule applies.
func (r *Rule) Directions() model.Direction {
	var dir model.Direction
	if r.Input != "" {
		dir |= model.Input
	}
	if r.Output != "" {
		dir |= model.Output
	}
	return dir
}

// Severity returns the worst severity among the given directions, in one of which the rule must apply.
func (r *Rule) Severity(dir model.Direction) model.Severity {
	dir &= r.Directions()
	if dir == model.Output || dir == model.Both && r.Output.Rank() < r.Input.Rank() {
		return r.Output
	}
	return r.Input
}

// Words are what a message's placeholders stand for.
type Words struct{ It, Old, New, What string }

// Say fills in the rule's message. Braces in the words themselves stay as they are.
func (r *Rule) Say(words Words) string {
	var out strings.Builder
	out.Grow(len(r.Message) + len(words.It) + len(words.What))
	for rest := r.Message; rest != ""; {
		var text, name string
		text, rest, _ = strings.Cut(rest, "{")
		name, rest, _ = strings.Cut(rest, "}")
		out.WriteString(text)
		switch name {
		case "it":
			out.WriteString(words.It)
		case "old":
			out.WriteString(words.Old)
		case "new":
			out.WriteString(words.New)
		case "what":
			out.WriteString(words.What)
		}
	}
	return out.String()
}
