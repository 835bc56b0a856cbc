package main

import (
	"bytes"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"go.yaml.in/yaml/v4"

	"deltadoc/internal/build/config"
	"deltadoc/internal/model"
	"deltadoc/internal/must"
)

func compileSchema(t *testing.T, name string) *jsonschema.Schema {
	schema, err := jsonschema.NewCompiler().Compile("../../schemas/" + name + ".schema.json")
	must.OK(t, err)
	return schema
}

// sameMembers checks that a schema declares exactly the members that a Go type has.
func sameMembers(t *testing.T, schema *jsonschema.Schema, goType reflect.Type, tag string) {
	for schema.Ref != nil || schema.Items2020 != nil || schema.AnyOf != nil {
		schema = slices.DeleteFunc(append(slices.Clone(schema.AnyOf), schema.Ref, schema.Items2020), func(s *jsonschema.Schema) bool {
			return s == nil || (s.Ref == nil && schema.AnyOf != nil)
		})[0]
	}
	for goType.Kind() == reflect.Slice || goType.Kind() == reflect.Pointer {
		goType = goType.Elem()
	}
	if goType.Kind() != reflect.Struct {
		return
	}
	members := 0
	for field := range goType.Fields() {
		if name, _, _ := strings.Cut(field.Tag.Get(tag), ","); name != "" && name != "-" {
			if members++; schema.Properties[name] == nil {
				t.Fatalf("%s lacks %q", schema.Location, name)
			}
			sameMembers(t, schema.Properties[name], field.Type, tag)
		}
	}
	if members != len(schema.Properties) {
		t.Errorf("%s has %d members, and %s has %d", schema.Location, len(schema.Properties), goType, members)
	}
}

func TestTheReportSchemaDescribesReports(t *testing.T) {
	schema := compileSchema(t, "report")
	sameMembers(t, schema, reflect.TypeFor[model.Report](), "json")
	report := succeed(t, "diff", "../../testdata/example/kite/1.0.0", "../../testdata/example/kite/2.0.0", "--format", "json")
	value, err := jsonschema.UnmarshalJSON(bytes.NewBufferString(report))
	must.OK(t, err)
	must.OK(t, schema.Validate(value))
}

func TestTheConfigSchemaDescribesConfigs(t *testing.T) {
	schema := compileSchema(t, "config")
	sameMembers(t, schema, reflect.TypeFor[config.Config](), "key")
	data, err := os.ReadFile("testdata/stored/1/deltadoc.yaml")
	must.OK(t, err)
	var value any
	must.OK(t, yaml.Load(data, &value))
	must.OK(t, schema.Validate(value))
}
