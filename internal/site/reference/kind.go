package reference

import (
	"strings"

	"deltadoc/internal/model"
)

// kind is a sort of symbol with the words for it.
type kind struct {
	model.Kind
	heading string
}

// kinds is in the order in which pages list them.
var kinds = []kind{
	{model.KindResource, "Resources"},
	{model.KindDataSource, "Data sources"},
	{model.KindFunction, "Functions"},
	{model.KindMethod, "Methods"},
	{model.KindOperation, "Operations"},
	{model.KindConfig, "Configuration"},
	{model.KindType, "Types"},
}

func noun(k model.Kind) string {
	if k == model.KindConfig {
		return "configuration"
	}
	return strings.ReplaceAll(string(k), "-", " ")
}
