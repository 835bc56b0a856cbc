package summary

import (
	"cmp"
	"strconv"
	"strings"

	"deltadoc/internal/model"
)

// Number writes a count with commas between thousands.
func Number(n int) string {
	digits := strconv.Itoa(n)
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// Count writes a number with a noun whose plural is regular: "1 file", "1,200 files", "2 aliases".
func Count(n int, noun string) string {
	switch {
	case n == 1:
	case strings.HasSuffix(noun, "s"):
		noun += "es"
	default:
		noun += "s"
	}
	return Number(n) + " " + noun
}

// List joins at most the given number of names, and counts the rest.
func List(names []string, most int) string {
	// "And 1 more" might as well name it.
	if len(names)-1 <= most {
		return strings.Join(names, ", ")
	}
	return strings.Join(names[:most], ", ") + " and " + Number(len(names)-most) + " more"
}

// Title names a comparison, as in "kite 1.0.0 → 1.1.0". Releases that their versions do not tell apart go by their sources.
func Title(r *model.Report) string {
	old, new := r.Old.Version, r.New.Version
	switch {
	case r.APIVersions != nil:
		return cmp.Or(strings.TrimSpace(r.New.Name+" "+new), r.New.Source) + ", API version " + r.APIVersions.Old + " → " + r.APIVersions.New
	case old == new || old == "" || new == "":
		return cmp.Or(r.Old.Source, old) + " → " + cmp.Or(r.New.Source, new)
	case r.Old.Name != r.New.Name:
		new = strings.TrimSpace(r.New.Name + " " + new)
	}
	return strings.TrimSpace(r.Old.Name+" "+old) + " → " + new
}

// Place writes a path with its line, if that is known.
func Place(path string, line int) string {
	if line > 0 {
		return path + ":" + strconv.Itoa(line)
	}
	return path
}
