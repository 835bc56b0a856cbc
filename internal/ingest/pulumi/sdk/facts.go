package sdk

import (
	"bytes"
	"slices"
	"strings"

	"deltadoc/internal/ingest/pulumi/shape"
	"deltadoc/internal/model"
	"deltadoc/internal/syntax"
)

// Facts are the traits that an SDK's running code gives to fields, by field name.
type Facts map[string]model.Traits

// Add records a trait.
func (fs *Facts) Add(field string, key model.TraitKey, value string) {
	if *fs == nil {
		*fs = Facts{}
	}
	(*fs)[field] = append((*fs)[field], model.Trait{Key: key, Value: value})
}

// Apply gives a field the traits recorded under name. Only an input has a default.
func (fs Facts) Apply(f *model.Field, name string, dir model.Direction) {
	traits := fs[name]
	if dir != model.Input {
		traits = slices.DeleteFunc(slices.Clone(traits), func(t model.Trait) bool {
			return t.Key == model.TraitDefault || t.Key == model.TraitDefaultEnv
		})
	}
	shape.AddTraits(f, traits...)
}

// ReadDefault records the default that the expression [from, to) falls back on: the environment
// variables that it reads, and its literal.
func (c *Code) ReadDefault(facts *Facts, field string, from, to int) {
	for i := from; i < to; {
		text := c.Text(i)
		value, t, next := c.Literal(i)
		switch {
		case t != nil:
			facts.Add(field, model.TraitDefault, value)
			return
		case c.Byte(i) == '[':
			i = c.Skip(i)
		case string(text) == "void":
			i += 2
		case c.Byte(i+1) == '(' && (bytes.HasPrefix(text, []byte("getEnv")) || bytes.HasPrefix(text, []byte("get_env"))):
			for _, name := range c.strings(i + 1) {
				facts.Add(field, model.TraitDefaultEnv, name)
			}
			i = c.Skip(i + 1)
		default:
			i = next + 1
		}
	}
}

// strings returns the strings within the bracket that opens at i.
func (c *Code) strings(i int) []string {
	var values []string
	for end := c.Skip(i); i < end; i++ {
		if c.Kind(i) == syntax.String {
			values = append(values, c.Name(i))
		}
	}
	return values
}

// Options are the resource options that a generated constructor sets.
type Options struct {
	Aliases []string
	// Facts are keyed by wire name.
	Facts Facts
}

// ReadOption reads the list that opens at i, which is the value of the option named at token name.
// It reports whether it knows the option.
func (c *Code) ReadOption(o *Options, name, i int) bool {
	switch string(c.Text(name)) {
	case "aliases":
		c.readAliases(o, i)
	case "additionalSecretOutputs", "additional_secret_outputs":
		for _, field := range c.strings(i) {
			o.Facts.Add(field, model.TraitSecret, "")
		}
	case "replaceOnChanges", "replace_on_changes":
		for _, path := range c.strings(i) {
			// Where only something inside the field forces replacement, the trait says what.
			field := path[:strings.IndexAny(path+".", ".[")]
			if strings.Trim(path[len(field):], ".[*]") == "" {
				path = ""
			}
			o.Facts.Add(field, model.TraitReplaces, path)
		}
	default:
		return false
	}
	return true
}

func (c *Code) readAliases(o *Options, open int) {
	end := c.Skip(open)
	o.Aliases = slices.Grow(o.Aliases, bytes.Count(c.Between(open, end), []byte("type")))
	for i := open + 2; i < end; i++ {
		if c.Kind(i) == syntax.String && (c.Is(i-2, "type") || c.Is(i-2, "type_")) {
			o.Aliases = append(o.Aliases, c.Name(i))
		}
	}
	info := c.Unit.Info(c.Path)
	info.AliasLists = append(info.AliasLists, c.Span(open, end))
}
