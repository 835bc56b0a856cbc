package nodejs

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"

	"deltadoc/internal/ingest/pulumi/sdk"
	"deltadoc/internal/model"
	"deltadoc/internal/syntax"
)

// script is what the running code of a .js or .ts file says, and declarations cannot.
type script struct {
	sdk.Options
	// token is the resource's own, and calls are those of the functions and methods that are called.
	token string
	calls []string
}

// read finds the stock statements, wherever the compiler has put them.
func (s *script) read(c *sdk.Code) {
	for i, end := 0, c.End(); i < end; i++ {
		if c.Kind(i) != syntax.Name {
			continue
		}
		switch name := c.Text(i); c.Byte(i + 1) {
		case '=':
			if string(name) == "__pulumiType" && c.Kind(i+2) == syntax.String {
				s.token = c.Name(i + 2)
			}
		case '(':
			if string(name) == "super" && c.Kind(i+2) == syntax.String && s.token == "" && sdk.Generated(c.Src) {
				s.token = c.Name(i + 2)
			}
			if c.Kind(i+2) == syntax.String && (bytes.HasPrefix(name, []byte("invoke")) || bytes.HasPrefix(name, []byte("call"))) {
				s.calls = append(s.calls, c.Name(i+2))
			}
		case ':':
			if c.Byte(i+2) == '[' && c.ReadOption(&s.Options, i, i+2) {
				i = c.Skip(i+2) - 1
			}
		case '[':
			if (string(name) == "resourceInputs" || string(name) == "inputs") && c.Byte(i+3) == ']' && c.Byte(i+4) == '=' {
				i = s.readInput(c, i+2, i+5)
			}
		case '.':
			if string(name) == "__config" {
				i = s.readConfig(c, i)
			}
		}
	}
}

// summary spells all that the reading of declarations depends on.
func (s *script) summary(generated bool) string {
	text := strconv.FormatBool(generated) + "\x00" + s.token + "\x00" + strings.Join(s.calls, "\x00")
	if len(s.Facts) > 0 {
		text += fmt.Sprintf("\x00%#v", s.Facts)
	}
	id := model.IDOf([]byte(text))
	return strconv.FormatUint(id[0], 36) + "." + strconv.FormatUint(id[1], 36)
}

// expressionEnd returns the index of what ends the statement that goes on at i.
func expressionEnd(c *sdk.Code, i int) int { return c.Until(i, c.End(), ";)]}") }

// readInput reads the value that a constructor gives to an input, and returns the index after it.
func (s *script) readInput(c *sdk.Code, name, from int) int {
	to := expressionEnd(c, from)
	// Most inputs are passed on as they are, and a bare literal is a constant, which the type states too.
	plain := true
	for i := from; i < to; i++ {
		if c.Byte(i) == '(' {
			plain = false
			if c.Is(i-1, "secret") {
				s.Facts.Add(c.Name(name), model.TraitSecret, "")
			}
		}
	}
	if !plain {
		c.ReadDefault(&s.Facts, c.Name(name), from, to)
	}
	return to
}

// readConfig reads `__config.get("NAME") ?? DEFAULT`, and returns the index after it.
func (s *script) readConfig(c *sdk.Code, from int) int {
	to := expressionEnd(c, from)
	if open := c.Until(from, to, "("); open < to && c.Kind(open+1) == syntax.String {
		c.ReadDefault(&s.Facts, c.Name(open+1), c.Skip(open), to)
	}
	return to
}

// callsBySpelling returns the tokens that are called, by their [sdk.Spelling].
func (s *script) callsBySpelling() map[string]string {
	calls := make(map[string]string, len(s.calls))
	for _, token := range s.calls {
		calls[sdk.Spelling(token)] = token
	}
	return calls
}

const defaultsSuffix = "ProvideDefaults"

// readTypeDefaults reads the functions that fill in the defaults of input types. Their facts are keyed by
// [defaultsKey].
func readTypeDefaults(c *sdk.Code, namespace string, defaults map[string]sdk.Facts) {
	// These are the open namespaces, and the index at which each ends.
	names, ends := []string{namespace}, []int{c.End()}
	for i, end := 0, c.End(); i < end; i++ {
		for i >= ends[len(ends)-1] {
			names, ends = names[:len(names)-1], ends[:len(ends)-1]
		}
		switch {
		case c.Kind(i) != syntax.Name:
		case c.Match(i, "namespace", "", "{"):
			names, ends = append(names, nest(names[len(names)-1], c.Name(i+1))), append(ends, c.Skip(i+2))
		case c.Match(i, "function", "(", "", ")", "{"):
			// A compiled namespace. Its parameter may have been renamed, but not the argument.
			after := c.Skip(i + 4)
			names, ends = append(names, nest(names[len(names)-1], c.Name(after+2))), append(ends, after)
		case c.Match(i, "function", "", "(") && bytes.HasSuffix(c.Text(i+1), []byte(defaultsSuffix)):
			open := c.Until(i, end, "{;")
			name := strings.TrimSuffix(c.Name(i+1), defaultsSuffix)
			i = min(c.Skip(open), end) - 1
			defaults[defaultsKey(nest(names[len(names)-1], name))] = readProperties(c, open, i)
		}
	}
}

// defaultsKey is equal for the dotted names of a type and of the function that fills in its defaults.
func defaultsKey(dotted string) string { return strings.ToLower(dotted) }

// readProperties reads each "NAME: (val.NAME) ?? DEFAULT" in [from, to).
func readProperties(c *sdk.Code, from, to int) (facts sdk.Facts) {
	for i := from + 1; i < to; i++ {
		if c.Byte(i+1) == ':' && (c.Byte(i-1) == '{' || c.Byte(i-1) == ',') {
			end := c.Until(i, to, ",}")
			c.ReadDefault(&facts, c.Name(i), i+2, end)
			i = end
		}
	}
	return facts
}
