package rule

// Rules on types and their constraints.
var (
	TypeChanged = define(Rule{
		ID: "type-changed", Input: breaking, Output: breaking,
		Message:     "{it} changed from {old} to {new}",
		Explanation: "Neither type includes the other.",
		Example:     "A string becomes an integer.",
	})
	TypeWidened = define(Rule{
		ID: "type-widened", Input: compatible, Output: breaking,
		Message:     "{it} was widened from {old} to {new}",
		Explanation: "The new type includes every value of the old one, and more.",
		Example:     "An integer becomes a number.",
	})
	TypeNarrowed = define(Rule{
		ID: "type-narrowed", Input: breaking, Output: compatible,
		Message:     "{it} was narrowed from {old} to {new}",
		Explanation: "The old type included every value of the new one, and more.",
		Example:     "Any value becomes a string.",
	})
	ListWrapped = define(Rule{
		ID: "list-wrapped", Input: breaking, Output: breaking,
		Message:     "{it} is now a list{what}, not a single value",
		Explanation: "A single value became a list of the same, perhaps under a plural name.",
		Example:     "`tail`, a `Tail`, becomes `tails`, a list of `Tail`.",
	})
	ListUnwrapped = define(Rule{
		ID: "list-unwrapped", Input: breaking, Output: breaking,
		Message:     "{it} is now a single value{what}, not a list",
		Explanation: "A list became a single value of the same, perhaps under a singular name.",
		Example:     "`tails`, a list of `Tail`, becomes `tail`, a `Tail`.",
	})
	OrderAdded = define(Rule{
		ID: "order-added", Input: caution, Output: compatible,
		Message:     "{it} changed from {old} to {new}: order now matters",
		Explanation: "A set became a list.",
		Example:     "`set(string)` becomes `list(string)`.",
	})
	OrderRemoved = define(Rule{
		ID: "order-removed", Input: caution, Output: breaking,
		Message:     "{it} changed from {old} to {new}: order and repeats are lost",
		Explanation: "A list became a set, which cannot be indexed.",
		Example:     "`list(string)` becomes `set(string)`.",
	})
	NullableAdded = define(Rule{
		ID: "nullable-added", Input: compatible, Output: breaking,
		Message:     "{it} can now be null",
		Explanation: "A value became nullable, in any spelling.",
		Example:     "`string` becomes `[string, \"null\"]`.",
	})
	NullableRemoved = define(Rule{
		ID: "nullable-removed", Input: breaking, Output: compatible,
		Message:     "{it} can no longer be null",
		Explanation: "A value is no longer nullable.",
		Example:     "`nullable: true` is dropped.",
	})
	VariantAdded = define(Rule{
		ID: "variant-added", Input: compatible, Output: breaking,
		Message:     "{it} can now also be {new}",
		Explanation: "A union has a new member, or a type became a union that includes it. Order does not count.",
		Example:     "`oneOf: [Kite]` becomes `oneOf: [Kite, Glider]`.",
	})
	VariantRemoved = define(Rule{
		ID: "variant-removed", Input: breaking, Output: compatible,
		Message:     "{it} can no longer be {old}",
		Explanation: "A union has lost a member that no other member covers.",
		Example:     "`oneOf: [Kite, Glider]` becomes `oneOf: [Kite]`.",
	})
	DiscriminatorChanged = define(Rule{
		ID: "discriminator-changed", Input: breaking, Output: breaking,
		Message:     "The discriminator of {it} changed from {old} to {new}",
		Explanation: "Another field tells a union's members apart.",
		Example:     "`kind` becomes `shape`.",
	})
	DiscriminatorAdded = DiscriminatorChanged.except(Rule{
		When: "there was none", Input: caution, Output: compatible,
		Message: "{it} now has the discriminator {new}",
	})
	DiscriminatorRemoved = DiscriminatorChanged.except(Rule{
		When: "there is none now", Input: compatible, Output: caution,
		Message: "{it} no longer has the discriminator {old}",
	})
	DiscriminatorValueRemoved = DiscriminatorChanged.except(Rule{
		When: "a value no longer selects a member", Input: breaking, Output: breaking,
		Message: "The discriminator of {it} no longer has the value {old}",
	})
	DiscriminatorValueMoved = DiscriminatorChanged.except(Rule{
		When: "a value selects another member", Input: breaking, Output: breaking,
		Message: "The value {what} of the discriminator of {it} now selects {new}, not {old}",
	})
	ObjectClosed = define(Rule{
		ID: "object-closed", Input: breaking, Output: compatible,
		Message:     "{it} now rejects fields that it does not declare",
		Explanation: "Undeclared fields are no longer accepted or kept.",
		Example:     "`additionalProperties: false` is added.",
	})
	ObjectPruned = ObjectClosed.except(Rule{
		When: "undeclared fields are dropped", Input: breaking, Output: compatible,
		Message: "{it} no longer keeps fields that it does not declare: they are pruned",
	})
	ObjectOpened = define(Rule{
		ID: "object-opened", Input: compatible, Output: compatible,
		Message:     "{it} now allows fields that it does not declare",
		Explanation: "Undeclared fields are now accepted or kept.",
		Example:     "`x-kubernetes-preserve-unknown-fields: true` is added.",
	})
	FormatAdded = define(Rule{
		ID: "format-added", Input: caution, Output: compatible,
		Message:     "{it} now has the format {new}",
		Explanation: "A format may only document what was true, or may be enforced.",
		Example:     "A string gains `format: uri`.",
	})
	WidestFormatAdded = FormatAdded.except(Rule{
		When: "it is int64 or double, which rule out no value in practice", Input: compatible, Output: compatible,
		Message: "{it} now has the format {new}",
	})
	FormatRemoved = define(Rule{
		ID: "format-removed", Input: compatible, Output: caution,
		Message:     "{it} no longer has the format {old}",
		Explanation: "Values may now take other forms.",
		Example:     "A string loses `format: date-time`.",
	})
	FormatChanged = define(Rule{
		ID: "format-changed", Input: breaking, Output: breaking,
		Message:     "The format of {it} changed from {old} to {new}",
		Explanation: "Values take another form.",
		Example:     "`date-time` becomes `date`.",
	})
	FormatWidened = FormatChanged.except(Rule{
		When: "the new format includes the old, as int64 does int32", Input: compatible, Output: caution,
		Message: "The format of {it} was widened from {old} to {new}",
	})
	FormatNarrowed = FormatChanged.except(Rule{
		When: "the old format included the new", Input: breaking, Output: compatible,
		Message: "The format of {it} was narrowed from {old} to {new}",
	})
	ConstraintTightened = define(Rule{
		ID: "constraint-tightened", Input: breaking, Output: compatible,
		Message:     "{it} {what}",
		Explanation: "A bound, length, multiple, pattern, uniqueness or validation rule allows fewer values.",
		Example:     "`maxLength: 64` becomes `maxLength: 32`.",
	})
	ConstraintLoosened = define(Rule{
		ID: "constraint-loosened", Input: compatible, Output: caution,
		Message:     "{it} {what}",
		Explanation: "A constraint allows more values, or is gone.",
		Example:     "`maximum: 10` becomes `maximum: 20`.",
	})
	ConstraintChanged = define(Rule{
		ID: "constraint-changed", Input: caution, Output: caution,
		Message:     "{it} {what}",
		Explanation: "A pattern, multiple or validation rule was replaced by one that cannot be proved tighter or looser.",
		Example:     "`pattern: ^[a-z]+$` becomes `pattern: ^[a-z0-9]{3,}$`.",
	})
)
