package rule

// Rules on symbols that come, go or get another name.
var (
	ResourceAdded = define(Rule{
		ID: "resource-added", Input: compatible, Output: compatible,
		Message:     "{it} was added",
		Explanation: "A resource is new, on its own or with its API version. Its fields, and the types that only it uses, are not listed.",
		Example:     "`toy:sky:Reel` appears.",
	})
	ResourceRemoved = define(Rule{
		ID: "resource-removed", Input: breaking, Output: breaking,
		Message:     "{it} was removed",
		Explanation: "A resource is gone, on its own or with its API version.",
		Example:     "`toy:sky:Reel` disappears.",
	})
	AliasedResourceRemoved = ResourceRemoved.except(Rule{
		When: "another resource has its token as an alias", Input: breaking, Output: breaking,
		Message: "{it} was removed: programs must move to {what}, whose alias keeps deployed state",
	})
	StoredResourceRemoved = ResourceRemoved.except(Rule{
		When: "it was the stored version of a custom resource", Input: breaking, Output: breaking,
		Message: "{it} was removed, and was the stored version: existing objects must be migrated first",
	})
	ResourceRenamed = define(Rule{
		ID: "resource-renamed", Input: breaking, Output: breaking,
		Message:     "{it} was renamed from {old}: source code must use the new name, and an alias keeps deployed state",
		Explanation: "The old token is gone, and a new token in the same API version has it as an alias. Fields are compared across the rename.",
		Example:     "`toy:sky:KiteID` becomes `toy:sky:KiteId`, with an alias.",
	})
	FunctionAdded = define(Rule{
		ID: "function-added", Input: compatible, Output: compatible,
		Message:     "{it} was added",
		Explanation: "A function is new.",
		Example:     "`toy:sky:getWind` appears.",
	})
	FunctionRemoved = define(Rule{
		ID: "function-removed", Input: breaking, Output: breaking,
		Message:     "{it} was removed",
		Explanation: "A function is gone.",
		Example:     "`toy:sky:getWind` disappears.",
	})
	DataSourceAdded = define(Rule{
		ID: "data-source-added", Input: compatible, Output: compatible,
		Message:     "{it} was added",
		Explanation: "A Terraform data source is new.",
		Example:     "`data.toy_wind` appears.",
	})
	DataSourceRemoved = define(Rule{
		ID: "data-source-removed", Input: breaking, Output: breaking,
		Message:     "{it} was removed",
		Explanation: "A Terraform data source is gone.",
		Example:     "`data.toy_wind` disappears.",
	})
	MethodAdded = define(Rule{
		ID: "method-added", Input: compatible, Output: compatible,
		Message:     "{it} was added",
		Explanation: "An existing resource has a new method.",
		Example:     "`Kite` gains `launch`.",
	})
	MethodRemoved = define(Rule{
		ID: "method-removed", Input: breaking, Output: breaking,
		Message:     "{it} was removed",
		Explanation: "A resource that remains has lost a method.",
		Example:     "`Kite` loses `launch`.",
	})
	OperationAdded = define(Rule{
		ID: "operation-added", Input: compatible, Output: compatible,
		Message:     "{it} was added",
		Explanation: "An HTTP operation or webhook is new.",
		Example:     "`GET /reels` appears.",
	})
	OperationRemoved = define(Rule{
		ID: "operation-removed", Input: breaking, Output: breaking,
		Message:     "{it} was removed",
		Explanation: "An HTTP operation or webhook is gone. Paths that differ only in the names of their parameters are one operation.",
		Example:     "`GET /reels` disappears.",
	})
	TypeAdded = define(Rule{
		ID: "type-added", Input: compatible, Output: compatible,
		Message:     "{it} was added",
		Explanation: "A named type that nothing uses is new. A type in use comes with the field or symbol that uses it.",
		Example:     "`Bow` appears, unused.",
	})
	TypeRemoved = define(Rule{
		ID: "type-removed", Input: compatible, Output: compatible,
		Message:     "{it} was removed; nothing referred to it",
		Explanation: "A named type that nothing used is gone. A type in use goes with the field or symbol that used it.",
		Example:     "The unused `Bow` disappears.",
	})
	SDKTypeRemoved = TypeRemoved.except(Rule{
		When: "an SDK declared it", Input: caution, Output: caution,
		Message: "{it} was removed: nothing used it, but code that names it must change",
	})
	TypeRenamed = define(Rule{
		ID: "type-renamed", Input: compatible, Output: compatible,
		Message:     "{it} replaces {old}",
		Explanation: "A named type is gone, and the fields that used it use another. Those fields have not changed; the two types are compared.",
		Example:     "`Tail` becomes `KiteTail`.",
	})
	SDKTypeRenamed = TypeRenamed.except(Rule{
		When: "an SDK declared it", Input: caution, Output: compatible,
		Message: "{it} replaces {old}: code that names the old type must change",
	})
	AliasAdded = define(Rule{
		ID: "alias-added", Input: compatible, Output: compatible,
		Message:     "Alias {new} was added",
		Explanation: "Deployed state under another token now belongs to these resources. One change lists every resource that gained the alias.",
		Example:     "Every API version of `Kite` gains the alias `toy:sky/v20310401:Kite`.",
	})
	AliasRemoved = define(Rule{
		ID: "alias-removed", Input: caution, Output: caution,
		Message:     "Alias {old} was removed: state still under that token would be replaced",
		Explanation: "Source code is unaffected, but a stack last deployed under the alias would delete and recreate the resource.",
		Example:     "`Kite` loses the alias `toy:air:Kite`.",
	})
	NameChanged = define(Rule{
		ID: "name-changed", Input: breaking, Output: breaking,
		Message:     "{it} is now {new} in {what}, not {old}",
		Explanation: "The name in one language changed, and the wire name did not. Only programs in that language break.",
		Example:     "Python's `kite_i_ds` becomes `kite_ids`.",
	})
	ClientNameChanged = NameChanged.except(Rule{
		When: "the name only guides client generators", Input: caution, Output: caution,
		Message: "{it} is now {new} in generated clients, not {old}",
	})
)
