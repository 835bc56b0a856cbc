package rule

// Rules on enums. An open enum only documents values; a closed one allows no others.
var (
	EnumAdded = define(Rule{
		ID: "enum-added", Input: breaking, Output: compatible,
		Message:     "{it} is now limited to {what}",
		Explanation: "A type that took any value now lists its values.",
		Example:     "A string gains `enum: [north, south]`.",
	})
	OpenEnumAdded = EnumAdded.except(Rule{
		When: "the enum is open", Input: compatible, Output: compatible,
		Message: "{it} now documents the values {what}",
	})
	EnumRemoved = define(Rule{
		ID: "enum-removed", Input: compatible, Output: caution,
		Message:     "{it} is no longer limited to {what}",
		Explanation: "A type no longer lists its values.",
		Example:     "A string loses `enum: [north, south]`.",
	})
	OpenEnumRemoved = EnumRemoved.except(Rule{
		When: "the enum was open", Input: compatible, Output: compatible,
		Message: "{it} no longer documents the values {what}",
	})
	EnumClosed = define(Rule{
		ID: "enum-closed", Input: breaking, Output: compatible,
		Message:     "{it} now allows only its listed values",
		Explanation: "An open enum became closed.",
		Example:     "`modelAsString: true` becomes `false`.",
	})
	EnumOpened = define(Rule{
		ID: "enum-opened", Input: compatible, Output: caution,
		Message:     "{it} now allows values that it does not list",
		Explanation: "A closed enum became open.",
		Example:     "`modelAsString: false` becomes `true`.",
	})
	EnumValueAdded = define(Rule{
		ID: "enum-value-added", Input: compatible, Output: caution,
		Message:     "{it} gained the value {new}",
		Explanation: "Code that handles every value of an output may meet one that it does not know.",
		Example:     "`[red]` becomes `[red, gold]`.",
	})
	OpenEnumValueAdded = EnumValueAdded.except(Rule{
		When: "the enum is open", Input: compatible, Output: compatible,
		Message: "{it} gained the value {new}",
	})
	EnumValueRemoved = define(Rule{
		ID: "enum-value-removed", Input: breaking, Output: compatible,
		Message:     "{it} lost the value {old}",
		Explanation: "The value can no longer be sent, and no longer comes back.",
		Example:     "`[red, teal]` becomes `[red]`.",
	})
	OpenEnumValueRemoved = EnumValueRemoved.except(Rule{
		When: "the enum is open", Input: compatible, Output: compatible,
		Message: "{it} no longer lists the value {old}, though it takes unlisted values",
	})
	EnumConstantRemoved = EnumValueRemoved.except(Rule{
		When: "the enum is open, but an SDK declared a constant for the value", Input: caution, Output: compatible,
		Message: "{it} lost the value {old}: code that names its constant {what} must change",
	})
	EnumValueRenamed = define(Rule{
		ID: "enum-value-renamed", Input: breaking, Output: breaking,
		Message:     "The constant for {what} in {it} is now {new}, not {old}",
		Explanation: "An SDK's constant for a value has another name. The value is the same.",
		Example:     "`Tone.RED` becomes `Tone.BRIGHT_RED`.",
	})
	ClientEnumValueRenamed = EnumValueRenamed.except(Rule{
		When: "the name only guides client generators", Input: caution, Output: caution,
		Message: "The constant for {what} in {it} is now {new} in generated clients, not {old}",
	})
)
