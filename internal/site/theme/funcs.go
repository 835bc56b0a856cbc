package theme

import (
	"html/template"
	"time"

	"deltadoc/internal/summary"
)

// funcs are the functions that every template may call.
var funcs = template.FuncMap{"number": summary.Number, "count": summary.Count, "day": Day}

// Day returns the date of an RFC 3339 time, as written.
func Day(date string) string { return date[:min(len(date), len(time.DateOnly))] }
