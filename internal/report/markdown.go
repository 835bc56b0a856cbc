package report

import (
	"io"
	"regexp"
	"strings"

	"deltadoc/internal/model"
	"deltadoc/internal/text"
)

// maxComment leaves a little room in the 65,536 characters of a GitHub comment.
const maxComment = 60_000

// WriteMarkdown prints a report in GitHub's Markdown. Unless options.All is set, it fits in a comment.
func WriteMarkdown(w io.Writer, r *model.Report, options Options) error {
	rows := layout(outline(r, options.All), func(rows []row) bool {
		return options.All || (height(rows) <= maxLines && len(markdown(rows)) <= maxComment)
	})
	_, err := io.WriteString(w, markdown(rows))
	return err
}

func markdown(rows []row) string {
	var out strings.Builder
	for i, row := range rows {
		switch {
		case i == 0:
			out.WriteString("## ")
		case row.depth == 0:
			out.WriteString("\n### ")
		case row.prose:
			out.WriteString("\n")
		case rows[i-1].depth == 0:
			out.WriteString("\n- ")
		default:
			out.WriteString(strings.Repeat("  ", row.depth-1) + "- ")
		}
		var source string
		for _, s := range row.line {
			if s.style == code {
				source += codeSpan(text.Visible(s.text))
			} else {
				source += literal(text.Visible(s.text))
			}
		}
		// Indentation, a list marker or a rule at the start would make a block of its own.
		out.WriteString(blockMarker.ReplaceAllString(strings.TrimLeft(source, " "), `$1\$2$3`) + "\n")
	}
	return out.String()
}

var (
	blockMarker = regexp.MustCompile(`^(?:(\d+)([.)])|([-+=]))`)
	// active matches what GitHub turns into a link, mention, reference or emoji even when it is escaped.
	active  = regexp.MustCompile(`(?i)@|#\d|gh-\d|://|www\.|:[\w+-]+:`)
	escaper = strings.NewReplacer(`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "]", `\]`, "<", `\<`, ">", `\>`,
		"&", `\&`, "|", `\|`, "~", `\~`, "#", `\#`, "$", `\$`)
	// An underscore inside a word starts no emphasis, and left alone it lets a name be searched for.
	innerUnderscore = regexp.MustCompile(`([0-9A-Za-z])\\_([0-9A-Za-z])`)
	backticks       = regexp.MustCompile("`+")
)

// literal makes text show as itself.
func literal(text string) string {
	words := strings.Split(text, " ")
	for i, word := range words {
		if active.MatchString(word) {
			core := strings.TrimRight(word, ",;.")
			words[i] = codeSpan(core) + word[len(core):]
		} else {
			words[i] = innerUnderscore.ReplaceAllString(escaper.Replace(word), "${1}_$2")
		}
	}
	return strings.Join(words, " ")
}

func codeSpan(text string) string {
	fence := "`"
	for _, run := range backticks.FindAllString(text, -1) {
		if len(run) >= len(fence) {
			fence = run + "`"
		}
	}
	if len(fence) > 1 {
		text = " " + text + " "
	}
	return fence + text + fence
}
