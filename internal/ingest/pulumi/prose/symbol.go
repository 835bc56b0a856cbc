// Package prose reads the facts that Pulumi's generators state only as stock sentences in descriptions.
//
// A fact is taken only from a sentence that is understood to its end. A condition, a range or a list
// that trails off into prose yields nothing, because half a fact would show up as a change.
package prose

import (
	"regexp"
	"slices"
	"strings"

	"deltadoc/internal/model"
)

var (
	apiDate = regexp.MustCompile(`\d{4}-\d\d-\d\d(?:-[A-Za-z0-9]+)*`)
	// The openings of the line that names the default API version, in azure-native 3.x, 2.x and 1.x.
	defaultVersionLeads = []string{"Uses Azure REST API version", "Azure REST API version", "API Version:"}
)

// Symbol returns what the description of a resource or function says of its API versions.
func Symbol(description string) model.Traits {
	if !strings.Contains(description, "API ") {
		return nil
	}
	var traits model.Traits
	seen := map[model.Trait]bool{}
	add := func(key model.TraitKey, value string) {
		if trait := described(key, value); !seen[trait] {
			traits, seen[trait] = append(traits, trait), true
		}
	}
	inProviders := false
	for line := range strings.Lines(description) {
		line = strings.TrimSpace(line)
		switch {
		case strings.HasPrefix(line, "#"):
			inProviders = strings.HasSuffix(line, "API Providers")
		case inProviders:
			provider, versions := apiProvider(line)
			for _, version := range versions {
				add(model.TraitAPIProvider, provider+" "+version)
			}
		case strings.HasPrefix(line, "Other available API versions"):
			for _, version := range datesOfFirstSentence(line) {
				add(model.TraitOtherAPIVersion, version)
			}
		case slices.ContainsFunc(defaultVersionLeads, func(lead string) bool { return strings.HasPrefix(line, lead) }):
			if versions := datesOfFirstSentence(line); len(versions) > 0 && !traits.Has(model.TraitDefaultAPIVersion) {
				add(model.TraitDefaultAPIVersion, versions[0])
			}
		}
	}
	return traits
}

func datesOfFirstSentence(line string) []string {
	sentence, _, _ := strings.Cut(line, ". ")
	return apiDate.FindAllString(sentence, -1)
}

// apiProvider reads a bullet such as "* `Microsoft.Sky` - 2031-04-01, 2030-01-01".
func apiProvider(line string) (provider string, versions []string) {
	if !strings.HasPrefix(line, "* ") && !strings.HasPrefix(line, "- ") {
		return "", nil
	}
	provider, rest, _ := strings.Cut(strings.TrimSpace(line[2:]), " ")
	return strings.Trim(provider, "`:"), apiDate.FindAllString(rest, -1)
}

func described(key model.TraitKey, value string) model.Trait {
	return model.Trait{Key: key, Value: value, Described: true}
}
