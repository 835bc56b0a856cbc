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
	// The openings of the sentence that names the default API version, in azure-native 3.x, 2.x and 1.x.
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
		default:
			for sentence := range strings.SplitSeq(line, ". ") {
				switch key, versions := statedVersions(sentence); {
				case key == model.TraitOtherAPIVersion:
					for _, version := range versions {
						add(key, version)
					}
				case len(versions) > 0 && !traits.Has(key):
					add(key, versions[0])
				}
			}
		}
	}
	return traits
}

// statedVersions returns the API versions in a stock sentence, and what they are to the symbol.
func statedVersions(sentence string) (model.TraitKey, []string) {
	opens := func(lead string) bool { return strings.HasPrefix(sentence, lead) }
	switch {
	case opens("Other available API versions"):
		return model.TraitOtherAPIVersion, apiDate.FindAllString(sentence, -1)
	case slices.ContainsFunc(defaultVersionLeads, opens):
		return model.TraitDefaultAPIVersion, apiDate.FindAllString(sentence, 1)
	}
	return "", nil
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
