package model

import "slices"

// Severity says what a change does to working programs.
type Severity string

// The severities.
const (
	// Breaking stops working programs.
	Breaking Severity = "breaking"
	// Caution may stop them.
	Caution    Severity = "caution"
	Compatible Severity = "compatible"
	// Docs changes wording only.
	Docs Severity = "docs"
)

// Severities lists the severities, worst first.
var Severities = []Severity{Breaking, Caution, Compatible, Docs}

// Rank is the severity's index in [Severities]: lower is worse.
func (s Severity) Rank() int { return slices.Index(Severities, s) }

// Change is one difference between two APIs.
type Change struct {
	Rule      string    `json:"rule"`
	Severity  Severity  `json:"severity"`
	Direction Direction `json:"direction,omitzero"`
	Kind      Kind      `json:"kind,omitzero"`
	Symbol    string    `json:"symbol,omitzero"`
	// Field is the wire name, dotted for inline nesting.
	Field string `json:"field,omitzero"`
	// In is the field's place in an operation, in words: "query", "request body", "response 200".
	In  string `json:"in,omitzero"`
	Old string `json:"old,omitzero"`
	New string `json:"new,omitzero"`
	// Message is one plain-text sentence. It reads on from the symbol's name, and so leaves that out.
	Message string `json:"message"`
	// Reaches lists the IDs of the resources, functions and operations that use a type or share an alias, sorted.
	Reaches []string `json:"reaches,omitempty"`
	// Module, Family and APIVersion are those of the symbol. Family is left out where it equals Symbol.
	Module     string `json:"module,omitzero"`
	Family     string `json:"family,omitzero"`
	APIVersion string `json:"apiVersion,omitzero"`
	// Described says that only a description states the change.
	Described bool `json:"described,omitzero"`
	// Path and Line place the change in the new release or, if Side is "old", in the old one.
	Path string `json:"path,omitzero"`
	Line int    `json:"line,omitzero"`
	Side string `json:"side,omitzero"`
	// Accepted is the reason that an accept file gives for the change.
	Accepted string `json:"accepted,omitzero"`
	// UsedAt names the user's places that the change affects.
	UsedAt []string `json:"usedAt,omitempty"`
	// Uncheckable says that what the user gave cannot tell whether the change affects them.
	Uncheckable bool `json:"uncheckable,omitzero"`
}
