package rule

// Rules on deprecations and wording.
var (
	DeprecationAdded = define(Rule{
		ID: "deprecation-added", Input: compatible, Output: compatible,
		Message:     "{it} is now deprecated{what}",
		Explanation: "A symbol, field or enum value still works, but may go in a later release.",
		Example:     "`span` is deprecated in favour of `width`.",
	})
	DeprecationRemoved = define(Rule{
		ID: "deprecation-removed", Input: compatible, Output: compatible,
		Message:     "{it} is no longer deprecated",
		Explanation: "A deprecation was withdrawn.",
		Example:     "`span` is supported again.",
	})
	DeprecationChanged = define(Rule{
		ID: "deprecation-changed", Input: docs, Output: docs,
		Message:     "The deprecation message of {it} changed",
		Explanation: "A deprecation is worded differently.",
		Example:     `"Use width" becomes "Use width; span goes in 3.0".`,
	})
	DescriptionChanged = define(Rule{
		ID: "description-changed", Input: docs, Output: docs,
		Message:     "The description of {it} changed",
		Explanation: "A description or summary is worded differently. Spacing does not count, and a fact that another rule reads from it is reported by that rule.",
		Example:     `"The span" becomes "The span, in metres".`,
	})
	ExampleChanged = define(Rule{
		ID: "example-changed", Input: docs, Output: docs,
		Message:     "The examples of {it} changed",
		Explanation: "A sample value, request or response differs.",
		Example:     "`example: 2` becomes `example: 3`.",
	})
)
