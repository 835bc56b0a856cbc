package config

import (
	"encoding"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"deltadoc/internal/ingest/archive"
	"deltadoc/internal/ingest/document"
	"deltadoc/internal/model"
	"deltadoc/internal/summary"
	"deltadoc/internal/text"
)

// decodeFile fills out from a YAML or JSON file. A struct member's tag gives its key, and may add
// "required", and "short" for the member that a lone scalar stands for. A member named Line gets the line.
func decodeFile(path string, out any) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return errorAt(path, 0, "%w", archive.Pathless(err))
	}
	file, err := document.Parse(label(path), data, model.DefaultLimits())
	switch {
	case err != nil:
		return err
	case len(file.Warnings) > 0:
		return errorAt(path, file.Warnings[0].Line, "a key is repeated; keep one")
	case len(file.Roots) > 1:
		return errorAt(path, int(file.Roots[1].Line), `a second document starts here; remove the "---" before it`)
	case len(file.Roots) == 0:
		return nil
	}
	return decoder{path}.value(file.Root(), reflect.ValueOf(out).Elem(), "the file")
}

// label names a file without giving away an absolute path.
func label(path string) string {
	if filepath.IsAbs(path) {
		return filepath.Base(path)
	}
	return path
}

func errorAt(path string, line int, format string, args ...any) error {
	return fmt.Errorf("%s: %w", summary.Place(label(path), line), fmt.Errorf(format, args...))
}

type decoder struct{ path string }

func (d decoder) fault(n *document.Node, format string, args ...any) error {
	return errorAt(d.path, int(n.Line), format, args...)
}

func (d decoder) value(n *document.Node, out reflect.Value, name string) error {
	switch {
	case n.Kind == document.Null:
		return nil
	case out.Kind() == reflect.Struct:
		return d.object(n, out, name)
	case out.Kind() == reflect.Slice:
		return d.list(n, out, name)
	case n.Kind == document.Array || n.Kind == document.Object:
		return d.fault(n, "%s must be a single value", name)
	}
	if err := setScalar(n, out); err != nil {
		return d.fault(n, "%s: %w", name, err)
	}
	return nil
}

func setScalar(n *document.Node, out reflect.Value) error {
	if parsed, ok := out.Addr().Interface().(encoding.TextUnmarshaler); ok {
		return parsed.UnmarshalText([]byte(n.Text))
	}
	switch out.Kind() {
	case reflect.String:
		out.SetString(n.Text)
	case reflect.Bool:
		if !n.True() && !slices.Contains([]string{"false", "no", "off"}, strings.ToLower(n.Text)) {
			return fmt.Errorf("%q is neither true nor false", n.Text)
		}
		out.SetBool(n.True())
	default:
		number, err := strconv.ParseInt(strings.ReplaceAll(n.Text, "_", ""), 10, out.Type().Bits())
		if err != nil || number <= 0 {
			return fmt.Errorf("%q is not a whole number above zero", n.Text)
		}
		out.SetInt(number)
	}
	return nil
}

// list takes a lone value as a list of one.
func (d decoder) list(n *document.Node, out reflect.Value, name string) error {
	items := n.Items
	if n.Kind != document.Array {
		items = []document.Node{*n}
	}
	out.Set(reflect.MakeSlice(out.Type(), len(items), len(items)))
	for i := range items {
		if items[i].Kind == document.Null {
			return d.fault(&items[i], "an entry of %s is empty", name)
		}
		if err := d.value(&items[i], out.Index(i), "an entry of "+name); err != nil {
			return err
		}
	}
	return nil
}

func (d decoder) object(n *document.Node, out reflect.Value, name string) error {
	var keys, required []string
	members := map[string]reflect.Value{}
	if line := out.FieldByName("Line"); line.IsValid() {
		line.SetInt(int64(n.Line))
	}
	for field, value := range out.Fields() {
		tag := strings.Split(field.Tag.Get("key"), ",")
		if tag[0] != "" {
			keys, members[tag[0]] = append(keys, tag[0]), value
		}
		if slices.Contains(tag, "required") {
			required = append(required, tag[0])
		}
		if slices.Contains(tag, "short") && n.Kind != document.Object {
			return d.value(n, value, name)
		}
	}
	if n.Kind != document.Object {
		return d.fault(n, "%s must have keys, such as %q", name, keys[0]+":")
	}
	for member := range n.Members() {
		value, known := members[member.Key]
		if !known {
			nearest, _ := text.Nearest(member.Key, keys)
			return d.fault(member, "unknown key %q; the nearest is %q", member.Key, nearest)
		}
		if err := d.value(member, value, member.Key); err != nil {
			return err
		}
	}
	for _, key := range required {
		if v := members[key]; v.Len() == 0 {
			return d.fault(n, "%s needs %q", name, key)
		}
	}
	return nil
}
