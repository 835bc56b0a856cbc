package rule

// Rules on the parts of an HTTP operation. Its parameters and headers are fields.
var (
	ParameterRenamed = define(Rule{
		ID: "parameter-renamed", Input: compatible, Output: compatible,
		Message:     "{it} was renamed from {old}; requests are the same",
		Explanation: "Path parameters pair by position. Requests do not change, though a generated client may rename an argument.",
		Example:     "`/kites/{id}` becomes `/kites/{kiteId}`.",
	})
	StyleChanged = define(Rule{
		ID: "style-changed", Input: breaking, Output: breaking,
		Message:     "The serialisation of {it} changed from {old} to {new}",
		Explanation: "A parameter is written differently in the request.",
		Example:     "`a,b` becomes `a|b`.",
	})
	EncodingChanged = define(Rule{
		ID: "encoding-changed", Input: caution, Output: caution,
		Message:     "The encoding of {what} in {it} changed from {old} to {new}",
		Explanation: "A field of a form has other media types, headers or serialisation.",
		Example:     "`contentType: image/png` becomes `image/gif`.",
	})
	BodyAdded = define(Rule{
		ID: "body-added", Input: compatible, Output: compatible,
		Message:     "{it} was added",
		Explanation: "A request or response that had no body has one.",
		Example:     "`POST /kites/{id}/launch` takes an optional body.",
	})
	RequiredBodyAdded = BodyAdded.except(Rule{
		When: "it must be sent", Input: breaking,
		Message: "{it} was added, and is required",
	})
	BodyRemoved = define(Rule{
		ID: "body-removed", Input: breaking, Output: breaking,
		Message:     "{it} was removed",
		Explanation: "A request or response no longer has a body.",
		Example:     "Response 200 loses its content.",
	})
	MediaTypeAdded = define(Rule{
		ID: "media-type-added", Input: compatible, Output: compatible,
		Message:     "{it} can now be {new}",
		Explanation: "A body has one more media type.",
		Example:     "A request also takes `application/xml`.",
	})
	MediaTypeRemoved = define(Rule{
		ID: "media-type-removed", Input: breaking, Output: breaking,
		Message:     "{it} can no longer be {old}",
		Explanation: "A body has lost a media type that no wildcard covers.",
		Example:     "A response is no longer offered as `application/xml`.",
	})
	ResponseAdded = define(Rule{
		ID: "response-added", Input: compatible, Output: compatible,
		Message:     "Response {new} was added",
		Explanation: "An operation documents another status.",
		Example:     "Response 404 appears.",
	})
	SuccessAdded = ResponseAdded.except(Rule{
		When: "it is a further success status", Input: caution, Output: caution,
		Message: "Response {new} was added: success can now have another status",
	})
	ResponseRemoved = define(Rule{
		ID: "response-removed", Input: compatible, Output: compatible,
		Message:     "Response {old} was removed",
		Explanation: "An operation no longer documents a status.",
		Example:     "Response 404 disappears.",
	})
	SuccessRemoved = ResponseRemoved.except(Rule{
		When: "it is a success status", Input: breaking, Output: breaking,
		Message: "Response {old} was removed: code that expects this success must change",
	})
	SecurityTightened = define(Rule{
		ID: "security-tightened", Input: breaking, Output: breaking,
		Message:     "{it} no longer accepts {what}",
		Explanation: "Credentials that were enough no longer are: a scheme is gone, or more schemes or scopes are needed.",
		Example:     "`oauth(read)` becomes `oauth(read,write)`.",
	})
	SecurityLoosened = define(Rule{
		ID: "security-loosened", Input: compatible, Output: compatible,
		Message:     "{it} now accepts {what}",
		Explanation: "Credentials that were not enough now are.",
		Example:     "An API key is accepted beside OAuth.",
	})
	SchemeChanged = define(Rule{
		ID: "security-scheme-changed", Input: breaking, Output: breaking,
		Message:     "Security scheme {what} changed from {old} to {new}",
		Explanation: "The credentials of a scheme are sent in another way, or an OAuth flow has moved or is gone.",
		Example:     "The key moves from the header `X-Key` to the query.",
	})
	ServerAdded = define(Rule{
		ID: "server-added", Input: compatible, Output: compatible,
		Message:     "{it} is now served at {new}",
		Explanation: "The API, or one operation, has another base URL.",
		Example:     "`servers` gains `https://eu.example.com`.",
	})
	ServerRemoved = define(Rule{
		ID: "server-removed", Input: caution, Output: caution,
		Message:     "{it} is no longer served at {old}",
		Explanation: "A base URL is no longer listed.",
		Example:     "`servers` loses `https://eu.example.com`.",
	})
	PollingAdded = define(Rule{
		ID: "polling-added", Input: caution, Output: caution,
		Message:     "{it} is now long-running: its result must be polled for",
		Explanation: "An operation may now return before it has finished.",
		Example:     "`x-ms-long-running-operation: true` is added.",
	})
	PollingRemoved = define(Rule{
		ID: "polling-removed", Input: caution, Output: caution,
		Message:     "{it} is no longer long-running",
		Explanation: "Generated clients no longer poll for the result.",
		Example:     "`x-ms-long-running-operation: true` is dropped.",
	})
	OperationIDChanged = define(Rule{
		ID: "operation-id-changed", Input: caution, Output: caution,
		Message:     "The operation ID changed from {old} to {new}, which renames it in generated clients",
		Explanation: "Requests do not change, but generated clients name their methods after the ID.",
		Example:     "`getKite` becomes `readKite`.",
	})
	OperationIDAdded = OperationIDChanged.except(Rule{
		When: "there was none", Input: compatible, Output: compatible,
		Message: "{it} now has the operation ID {new}",
	})
	OperationIDRemoved = OperationIDChanged.except(Rule{
		When: "there is none now", Input: caution, Output: caution,
		Message: "{it} no longer has the operation ID {old}, which renames it in generated clients",
	})
)
