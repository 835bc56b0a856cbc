package markup

import (
	"net/url"
	"regexp"
	"strings"

	"deltadoc/internal/model"
)

// Markers stand for Pulumi's own syntax while the Markdown around it is parsed. They are Unicode noncharacters, which
// are set aside for such use.
const (
	chooserStart = "\uFDD0"
	chooserEnd   = "\uFDD1"
	nameStart    = "\uFDD2"
	nameEnd      = "\uFDD3"
	// markerPrefix is the bytes that all markers start with.
	markerPrefix = "\xEF\xB7"
)

var (
	chooserMarker = regexp.MustCompile(`^(?:\{\{% */?examples? *%\}\}|<!-- *(?:Start|End) PulumiCodeChooser *-->)`)
	refShortcode  = regexp.MustCompile(`^\{\{% *ref +(\S+) *%\}\}`)
	dropMarkers   = strings.NewReplacer(chooserStart, "", chooserEnd, "", nameStart, "", nameEnd, "")
)

func withoutMarkers(text string) string {
	if !strings.Contains(text, markerPrefix) {
		return text
	}
	return dropMarkers.Replace(text)
}

// parseDescription parses Markdown that may hold Pulumi's shortcodes, chooser comments and per-language names.
func parseDescription(description string) *tree {
	description = withoutMarkers(strings.ReplaceAll(description, "\r\n", "\n"))
	if isTangled(description) {
		return verbatim(description)
	}
	// Some generators leave this tag where the line ends of a code fence were.
	if strings.Contains(description, "<break>```") {
		description = strings.ReplaceAll(description, "<break>", "\n")
	}
	var found names
	var source strings.Builder
	for rest := description; rest != ""; {
		at := strings.IndexAny(rest, "<{")
		if at < 0 {
			source.WriteString(rest)
			break
		}
		source.WriteString(rest[:at])
		replacement, length := translate(rest[at:], &found)
		if replacement == chooserStart || replacement == chooserEnd {
			// The marker is a paragraph of its own, which stays in the list item that it is indented to.
			replacement = "\n\n" + indentation(source.String()) + replacement + "\n\n"
		}
		source.WriteString(replacement)
		rest = rest[at+length:]
	}
	t := parse(source.String(), found)
	t.groupChoosers()
	return t
}

// translate returns what to parse in place of the first length bytes of text.
func translate(text string, found *names) (replacement string, length int) {
	switch {
	case strings.HasPrefix(text, "<span"):
		if marker, length := found.add(text); length > 0 {
			return marker, length
		}
	case strings.HasPrefix(text, "{{%"), strings.HasPrefix(text, "<!--"):
		if marker := chooserMarker.FindString(text); marker != "" {
			if strings.ContainsRune(marker, '/') || strings.Contains(marker, "End") {
				return chooserEnd, len(marker)
			}
			return chooserStart, len(marker)
		}
		if match := refShortcode.FindStringSubmatch(text); match != nil {
			return "`" + refName(match[1]) + "`", len(match[0])
		}
	}
	return text[:1], 1
}

// indentation returns the last line of text if that holds only spaces.
func indentation(text string) string {
	if rest := strings.TrimRight(text, " "); strings.HasSuffix(rest, "\n") {
		return text[len(rest):]
	}
	return ""
}

// refName returns the name of what a pointer such as #/resources/toy:sky%2Fkite:Kite/properties/tail refers to.
func refName(pointer string) string {
	if decoded, err := url.PathUnescape(pointer); err == nil {
		pointer = decoded
	}
	return model.ShortName(pointer)
}
