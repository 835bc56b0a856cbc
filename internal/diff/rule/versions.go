package rule

// Rules on API versions.
var (
	APIVersionAdded = define(Rule{
		ID: "api-version-added", Input: compatible, Output: compatible,
		Message:     "API version {new}{what} was added",
		Explanation: "A module has a new API version. The report also says what it changes against its predecessor.",
		Example:     "`sky/v20310401` appears.",
	})
	APIVersionRemoved = define(Rule{
		ID: "api-version-removed", Input: breaking, Output: breaking,
		Message:     "API version {old}{what}",
		Explanation: "A module has lost an API version. The report names the nearest one that remains, and what differs.",
		Example:     "`sky/v20290101` disappears.",
	})
	DefaultVersionChanged = define(Rule{
		ID: "default-version-changed", Input: caution, Output: caution,
		Message:     "The default API version changed from {old} to {new}{what}",
		Explanation: "The same program now talks to another API version, which may behave differently. The message says if the old one is still available.",
		Example:     `"Uses Azure REST API version 2030-01-01" becomes "2031-04-01".`,
	})
	OtherVersionAdded = define(Rule{
		ID: "other-version-added", Input: compatible, Output: compatible,
		Message:     "API version {new} is now available",
		Explanation: "A description lists one more API version as available.",
		Example:     `"Other available API versions" gains 2031-04-01.`,
	})
	OtherVersionRemoved = define(Rule{
		ID: "other-version-removed", Input: caution, Output: caution,
		Message:     "API version {old} is no longer available",
		Explanation: "A description no longer lists an API version, so an SDK can no longer be generated for it.",
		Example:     `"Other available API versions" loses 2029-01-01.`,
	})
	UpstreamVersionChanged = define(Rule{
		ID: "upstream-version-changed", Input: caution, Output: caution,
		Message:     "{it} now uses {what} {new}, not {old}",
		Explanation: "The provider calls another version of the cloud's API for this symbol.",
		Example:     "\"API Providers\" moves `Microsoft.Sky` from 2030-01-01 to 2031-04-01.",
	})
	ServingStarted = define(Rule{
		ID: "serving-started", Input: compatible, Output: compatible,
		Message:     "{it} is now served",
		Explanation: "A version of a custom resource is served again.",
		Example:     "`served: false` becomes `served: true`.",
	})
	ServingStopped = define(Rule{
		ID: "serving-stopped", Input: breaking, Output: breaking,
		Message:     "{it} is no longer served",
		Explanation: "A version of a custom resource is still defined, but requests for it fail.",
		Example:     "`served: true` becomes `served: false`.",
	})
	StorageMoved = define(Rule{
		ID: "storage-moved", Input: compatible, Output: compatible,
		Message:     "{it} is now the stored version",
		Explanation: "Objects are stored in another version from their next write on.",
		Example:     "`storage: true` moves from `v1alpha1` to `v1`.",
	})
	PluralChanged = define(Rule{
		ID: "plural-changed", Input: breaking, Output: breaking,
		Message:     "The name in URLs changed from {old} to {new}",
		Explanation: "A custom resource has another plural name, and so other URLs and access rules.",
		Example:     "`kites` becomes `gliders`.",
	})
	SubresourceAdded = define(Rule{
		ID: "subresource-added", Input: caution, Output: caution,
		Message:     "{it} now has the {new} subresource",
		Explanation: "With a `status` subresource, writes to the resource itself no longer change its status.",
		Example:     "`subresources` gains `status`.",
	})
	SubresourceRemoved = define(Rule{
		ID: "subresource-removed", Input: breaking, Output: breaking,
		Message:     "{it} no longer has the {old} subresource",
		Explanation: "Requests to the subresource fail.",
		Example:     "`subresources` loses `scale`.",
	})
	ScopeChanged = define(Rule{
		ID: "scope-changed", Input: breaking, Output: breaking,
		Message:     "The scope changed from {old} to {new}",
		Explanation: "A custom resource moved between namespaces and the cluster.",
		Example:     "`Namespaced` becomes `Cluster`.",
	})
)
