package rule

import (
	"cmp"
	"fmt"
	"io"
	"strings"
)

// WriteText prints every rule for a terminal.
func WriteText(w io.Writer) error {
	var out strings.Builder
	for i, r := range All() {
		if i > 0 {
			out.WriteByte('\n')
		}
		fmt.Fprintf(&out, "%s: %s\n  %s\n", r.ID, r.verdict(), r.Explanation)
		for _, c := range r.Cases {
			fmt.Fprintf(&out, "  If %s: %s.\n", c.When, c.verdict())
		}
		fmt.Fprintf(&out, "  Example: %s\n", r.Example)
	}
	_, err := io.WriteString(w, out.String())
	return err
}

const pageHead = `---
title: Rules
weight: 40
---

<!-- Generated from internal/diff/rule by "go test ./internal/diff/rule -update". -->

Every API change has a rule and a severity. ` + "`deltadoc rules`" + ` prints this list.

| Severity | Meaning |
|---|---|
| breaking | Working programs stop working. |
| caution | They may. |
| compatible | They keep working. |
| docs | Only wording changed. |

Severity depends on direction. An *input* is what a program sends, and an *output* is what it receives. Narrowing an input breaks, and
so does widening or dropping an output. A field that travels both ways takes the worse severity.

- A change in a named type is reported once, on that type, with the resources, functions and operations that reach it. A type that
  none of them uses, or a field that is never sent or returned, is judged as if it were, and is at worst a caution.
- Terraform and CloudFormation limit only what is set, so requiredness, constraints, enums and formats of their settable fields are
  judged as inputs.
- A type written inline and the same type behind a reference are equal.
- A change that only a description states is marked "per the description".
- Two kinds of input, such as a schema and an SDK, are compared only on what both can know.
- What could not be read is a gap. It is never reported as added or removed.
`

// WriteMarkdown prints the manual's page of rules.
func WriteMarkdown(w io.Writer) error {
	var out strings.Builder
	out.WriteString(pageHead)
	all := All()
	out.WriteString("\n| Rule | Input | Output |\n|---|---|---|\n")
	for _, r := range all {
		fmt.Fprintf(&out, "| [%s](#%[1]s) | %s | %s |\n", r.ID, cmp.Or(r.Input, "-"), cmp.Or(r.Output, "-"))
		for _, c := range r.Cases {
			if c.Input != r.Input || c.Output != r.Output {
				fmt.Fprintf(&out, "| … if %s | %s | %s |\n", c.When, cmp.Or(c.Input, "-"), cmp.Or(c.Output, "-"))
			}
		}
	}
	for _, r := range all {
		fmt.Fprintf(&out, "\n## %s\n\n%s\n\n- Severity: %s.\n", r.ID, r.Explanation, r.verdict())
		for _, c := range r.Cases {
			fmt.Fprintf(&out, "- If %s: %s.\n", c.When, c.verdict())
		}
		fmt.Fprintf(&out, "- Example: %s\n", r.Example)
	}
	_, err := io.WriteString(w, out.String())
	return err
}

// verdict spells the rule's severities.
func (r *Rule) verdict() string {
	switch {
	case r.Input == r.Output:
		return string(r.Input)
	case r.Output == "":
		return string(r.Input) + " in an input"
	case r.Input == "":
		return string(r.Output) + " in an output"
	}
	return fmt.Sprintf("%s in an input, %s in an output", r.Input, r.Output)
}
