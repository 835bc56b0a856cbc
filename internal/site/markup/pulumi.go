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
	markerRange  = chooserStart + chooserEnd + nameStart + nameEnd
)

var (
	chooserMarker = regexp.MustCompile(`^(?:\{\{% */?examples? *%\}\}|<!-- *(?:Start|End) PulumiCodeChooser *-->)`)
	refShortcode  = regexp.MustCompile(`^\{\{% *ref +(\S+) *%\}\}`)
	dropMarkers   = strings.NewReplacer(chooserStart, "", chooserEnd, "", nameStart, "", nameEnd, "")
)

// parseDescription parses Markdown that may hold Pulumi's shortcodes, chooser comments and per-language names.
func parseDescription(description string) *tree {
	if strings.Contains(description, markerRange[:2]) {
		description = dropMarkers.Replace(description)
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
				return markerParagraph(chooserEnd), len(marker)
			}
			return markerParagraph(chooserStart), len(marker)
		}
		if match := refShortcode.FindStringSubmatch(text); match != nil {
			return "`" + refName(match[1]) + "`", len(match[0])
		}
	}
	return text[:1], 1
}

func markerParagraph(marker string) string { return "\n\n" + marker + "\n\n" }

// refName returns the name of what a pointer such as #/resources/toy:sky%2Fkite:Kite/properties/tail refers to.
func refName(pointer string) string {
	if decoded, err := url.PathUnescape(pointer); err == nil {
		pointer = decoded
	}
	return model.ShortName(pointer)
}
