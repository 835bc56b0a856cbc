package model

// Limits bound what an input may ask of memory and time. Input past one is refused.
type Limits struct {
	// UnpackedBytes bounds the sum of a release's file sizes.
	UnpackedBytes int64 `key:"unpackedBytes"`
	// FileBytes bounds one file. It cannot exceed 2 GiB, since positions are 32 bits wide.
	FileBytes int64 `key:"fileBytes"`
	// Entries bounds the number of entries in a release.
	Entries int `key:"entries"`
	// Nesting bounds the depth of a JSON or YAML document and of a type expression.
	Nesting int `key:"nesting"`
	// AliasNodes bounds the nodes that YAML aliases may add to a document.
	AliasNodes int `key:"aliasNodes"`
}

// DefaultLimits returns limits well above what the largest known SDK needs.
func DefaultLimits() Limits {
	return Limits{UnpackedBytes: 4 << 30, FileBytes: 1 << 30, Entries: 1_000_000, Nesting: 500, AliasNodes: 5_000_000}
}
