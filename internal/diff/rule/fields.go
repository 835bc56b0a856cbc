package rule

// Rules on fields and on what is stated about them.
var (
	FieldAdded = define(Rule{
		ID: "field-added", Input: compatible, Output: compatible,
		Message:     "{it} was added",
		Explanation: "A field, parameter or header is new.",
		Example:     "`Kite` gains `span`.",
	})
	RequiredFieldAdded = FieldAdded.except(Rule{
		When: "it must be sent", Input: breaking,
		Message: "{it} was added, and is required",
	})
	FieldRemoved = define(Rule{
		ID: "field-removed", Input: breaking, Output: breaking,
		Message:     "{it} was removed",
		Explanation: "A field, parameter or header is gone.",
		Example:     "`Kite` loses `span`.",
	})
	InputRemoved = FieldRemoved.except(Rule{
		When: "it remains as an output", Input: breaking,
		Message: "{it} can no longer be set",
	})
	OutputRemoved = FieldRemoved.except(Rule{
		When: "it remains as an input", Output: breaking,
		Message: "{it} is no longer returned",
	})
	RequirementAdded = define(Rule{
		ID: "requirement-added", Input: breaking,
		Message:     "{it} is now required",
		Explanation: "An input must now be given, or an output is now always there.",
		Example:     "Optional `span` becomes required.",
	})
	PresenceAdded = RequirementAdded.except(Rule{
		When: "it is received", Output: compatible,
		Message: "{it} is now always present",
	})
	RequirementRemoved = define(Rule{
		ID: "requirement-removed", Input: compatible,
		Message:     "{it} is now optional",
		Explanation: "An input may now be left out, or an output may now be missing.",
		Example:     "Required `span` becomes optional.",
	})
	PresenceRemoved = RequirementRemoved.except(Rule{
		When: "it is received", Output: breaking,
		Message: "{it} is now optional, and may be missing from results",
	})
	DefaultAdded = define(Rule{
		ID: "default-added", Input: caution, Output: compatible,
		Message:     "{it} now defaults to {new}",
		Explanation: "Programs that leave the input out now get a value. A default that a description merely begins to mention is wording.",
		Example:     "`span` gains `default: 2`.",
	})
	DefaultRemoved = define(Rule{
		ID: "default-removed", Input: caution, Output: compatible,
		Message:     "{it} no longer defaults to {old}",
		Explanation: "Programs that leave the input out no longer get the value.",
		Example:     "`span` loses `default: 2`.",
	})
	DefaultChanged = define(Rule{
		ID: "default-changed", Input: caution, Output: compatible,
		Message:     "The default of {it} changed from {old} to {new}",
		Explanation: "Programs that leave the input out get another value.",
		Example:     "\"Defaults to `2`\" becomes \"Defaults to `3`\".",
	})
	EnvironmentAdded = define(Rule{
		ID: "environment-added", Input: compatible,
		Message:     "{it} now defaults to the environment variable {new}",
		Explanation: "One more environment variable supplies a default.",
		Example:     "`region` also reads `TOY_REGION`.",
	})
	EnvironmentRemoved = define(Rule{
		ID: "environment-removed", Input: caution,
		Message:     "{it} no longer defaults to the environment variable {old}",
		Explanation: "Setups that rely on the variable lose the value.",
		Example:     "`region` stops reading `TOY_REGION`.",
	})
	ConstantAdded = define(Rule{
		ID: "constant-added", Input: breaking, Output: compatible,
		Message:     "{it} must now be {new}",
		Explanation: "A field is now fixed to one value.",
		Example:     "`kind` gains `const: box`.",
	})
	ConstantRemoved = define(Rule{
		ID: "constant-removed", Input: compatible, Output: caution,
		Message:     "{it} is no longer always {old}",
		Explanation: "A field is no longer fixed to one value.",
		Example:     "`kind` loses `const: box`.",
	})
	ConstantChanged = define(Rule{
		ID: "constant-changed", Input: breaking, Output: breaking,
		Message:     "{it} is now always {new}, not {old}",
		Explanation: "A field is fixed to another value.",
		Example:     "`const: box` becomes `const: delta`.",
	})
	SecretAdded = define(Rule{
		ID: "secret-added", Input: compatible, Output: caution,
		Message:     "{it} is now secret",
		Explanation: "The value is now hidden, and so is what a program derives from it.",
		Example:     "`pin` becomes secret.",
	})
	SecretRemoved = define(Rule{
		ID: "secret-removed", Input: caution, Output: caution,
		Message:     "{it} is no longer secret",
		Explanation: "The value may now appear in plain text in state and logs.",
		Example:     "`pin` stops being secret.",
	})
	ReplacementAdded = define(Rule{
		ID: "replacement-added", Input: caution,
		Message:     "Changing {it} now forces replacement",
		Explanation: "An edit that was made in place now deletes and recreates the resource.",
		Example:     "`span` gains \"Changing this forces a new resource to be created\".",
	})
	ReplacementPossible = ReplacementAdded.except(Rule{
		When: "the description sets a condition", Input: caution,
		Message: "Some changes to {it} now force replacement",
	})
	ReplacementRemoved = define(Rule{
		ID: "replacement-removed", Input: compatible,
		Message:     "{it} is no longer marked as forcing replacement",
		Explanation: "The input may now change in place.",
		Example:     "`span` is no longer create-only.",
	})
	FallbackAdded = define(Rule{
		ID: "fallback-added", Input: compatible,
		Message:     "The provider now chooses a value when {it} is left out",
		Explanation: "An optional Terraform attribute is now also computed.",
		Example:     "`span` gains `computed: true`.",
	})
	FallbackRemoved = define(Rule{
		ID: "fallback-removed", Input: caution,
		Message:     "Leaving out {it} no longer keeps the value that the provider chose",
		Explanation: "An optional Terraform attribute is no longer computed.",
		Example:     "`span` loses `computed: true`.",
	})
	PossibleValueAdded = define(Rule{
		ID: "possible-value-added", Input: compatible, Output: compatible,
		Message:     "{it} can now be {new}",
		Explanation: "A description's list of possible values has grown.",
		Example:     "\"Possible values are `red`\" gains `gold`.",
	})
	PossibleValueRemoved = define(Rule{
		ID: "possible-value-removed", Input: caution, Output: compatible,
		Message:     "{it} can no longer be {old}",
		Explanation: "A description's list of possible values has lost one.",
		Example:     "\"Possible values are `red` and `teal`\" loses `teal`.",
	})
)
