package theme

import (
	"html/template"
	"strconv"
	"strings"
	"time"
)

// funcs are the functions that every template may call.
var funcs = template.FuncMap{"number": Number, "count": Count, "day": Day}

// Number writes a count with a comma between thousands.
func Number(n int) string {
	digits := strconv.Itoa(n)
	for i := len(digits) - 3; i > 0 && digits[i-1] != '-'; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// Count writes a number and a regular noun: "1 file", "1,024 files".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Number(n) + " " + noun
}

// Day returns the date of an RFC 3339 time, as written.
func Day(date string) string {
	return strings.TrimSpace(date[:min(len(date), len(time.DateOnly))])
}
