package prose

import (
	"strings"
	"testing"

	"deltadoc/internal/model"
)

func spell(traits model.Traits) string {
	var words []string
	for _, t := range traits {
		if t.Described {
			words = append(words, strings.TrimSuffix(string(t.Key)+"="+t.Value, "="))
		}
	}
	return strings.ReplaceAll(strings.Join(words, "; "), "possible value=", "")
}

// Each fact is listed with the wordings that must all give it, so that rewording changes nothing.
func TestField(t *testing.T) {
	for want, wordings := range map[string][]string{
		"default=true": {
			"Flies. Defaults to `true`.", "Flies, defaults to `True`", "The default value is true.", "Default: `true`",
			"Flies (default is `true`).", "If not set, it defaults to \"true\".", "Defaults to `true` if not specified.",
		},
		"default=Box": {"Defaults to Box.", "The default is Box. More words."},
		"default=1.2": {"Defaults to 1.2.", "Default value is `1.2` (seconds).", "Defaults to `\"1.2\"`."},
		"forces replacement": {
			"Changing this forces a new resource to be created.", "The name. Changing this field will force a new Kite",
			"Changing forces a new resource to be created.", "Changing the name forces a new resource.",
			"Changing `args` forces database recreation.", "Changing it recreates the resource.",
			`Changing <span pulumi-lang-nodejs="` + "`aB`" + `">` + "`a_b`" + `</span> forces a new resource.`,
		},
		"Box; Delta": {
			"Possible values are `Delta` and `Box`.", "Valid values: `Box`, `Delta`", "Possibles values are `Box` or `Delta`.",
			"Allowed values include: `Box` (square), and `Delta`.", `Possible values: ["Box", "Delta"]`,
			"Valid options are 'Box', 'Delta'.\n\nMore words.", "Possible values are `Box`,\n`Delta`.", "Possible values are Box and Delta.",
		},
		"default=Box; forces replacement; Box": {"The only possible value is `Box`. Defaults to `Box`. Changing this forces a new Kite."},
		"": {
			"", "efault alue hanging", "Defaults to the name of the kite.", "Defaults to `1` for new kites.", "Defaults to 10 minutes.",
			"Defaults to `a`. On Linux the default is `b`.", "The system default is `x`.",
			"Changing this from `a` to `b` forces a new resource.", "Removing this block forces a new resource to be created.",
			"Changing this does not force a new resource.", "Changing this forces a restart.",
			"Possible values are between `1` and `9`.", "Possible values are `1` to `9`.", "Possible values are `a` or any ID.",
			"Invalid values are `a`.", "Defaults to Azure Public Cloud.", "Defaults to Toy.Sky.", "Possible values are Box kites and Delta.",
		},
	} {
		for _, description := range wordings {
			if got := spell(Field(description)); got != want {
				t.Errorf("Field(%q) = %q, want %q", description, got, want)
			}
		}
	}
}

func TestSymbol(t *testing.T) {
	const preview = "default API version=2031-04-01-preview"
	for description, want := range map[string]string{
		"A kite.\nAPI Version: 2031-04-01-preview.":                                           preview,
		"A kite.\nAzure REST API version: 2031-04-01-preview. Prior API version: 2020-01-01.": preview,
		"Uses Azure REST API version 2031-04-01-preview. In 2.x, it used 2020-01-01.":         preview,
		"Other available API versions: 2030-01-01, 2032-01-01. See 2040-01-01.":               "other API version=2030-01-01; other API version=2032-01-01",
		"## API Providers\n\nIt uses:\n\n* `Toy.Sky` - 2030-01-01, 2031-01-01\n* `Toy.Sea`: 2029-01-01\n## Import\n* `x` - 2040-01-01": "" +
			"API provider=Toy.Sky 2030-01-01; API provider=Toy.Sky 2031-01-01; API provider=Toy.Sea 2029-01-01",
		"A kite. Uses Azure REST API version 2031-04-01-preview.": preview,
		"True since API version 2031-04-01.":                      "",
	} {
		if got := spell(Symbol(description)); got != want {
			t.Errorf("Symbol(%q) = %q, want %q", description, got, want)
		}
	}
}
