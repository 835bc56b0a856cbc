package openapi

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"deltadoc/internal/ingest/document"
	"deltadoc/internal/model"
)

// location is what a file's path says in a tree of Azure REST specs.
type location struct {
	// apiVersion is empty for a file that is in no stable/VERSION or preview/VERSION folder.
	apiVersion string
	// service is the folder that holds the API versions, from the resource provider on. For a file
	// with no API version it is the file's own folder.
	service     string
	unversioned string
}

var (
	versionFolder = regexp.MustCompile(`^(.*/)?(?i:stable|preview)/(v?\d[^/]*)/(.+)$`)
	aboveService  = regexp.MustCompile(`^(.*/)?(specification|resource-manager|data-plane)/`)
)

func locate(file string) location {
	match := versionFolder.FindStringSubmatch(file)
	if match == nil {
		_, below, found := strings.Cut(file, "specification/")
		if !found {
			below = file
		}
		return location{service: path.Dir(below)}
	}
	service := strings.TrimSuffix(aboveService.ReplaceAllLiteralString(match[1], ""), "/")
	return location{apiVersion: match[2], service: service, unversioned: match[1] + match[3]}
}

// qualify makes a type's ID distinct among services and API versions.
func (l location) qualify(symbol *model.Symbol) {
	if l.service != "." {
		symbol.Module = l.service
	}
	symbol.APIVersion = l.apiVersion
	prefix := strings.TrimPrefix(symbol.Module+"/", "/")
	symbol.Family = prefix + symbol.Name
	if symbol.ID = symbol.Family; l.apiVersion != "" {
		symbol.ID = prefix + l.apiVersion + "/" + symbol.Name
	}
}

// operationID adds the API version to an operation's name, as a request to Azure does.
func (l location) operationID(name string) string {
	switch {
	case l.apiVersion == "":
		return name
	case strings.Contains(name, "?"):
		return name + "&api-version=" + l.apiVersion
	}
	return name + "?api-version=" + l.apiVersion
}

// spelling returns the first spelling met of a path or resource type. Azure ignores their case, and its
// API versions vary in that and in the names of parameters.
func (r *reader) spelling(name string) string {
	key := strings.ToLower(template(name))
	r.spellings[key] = cmp.Or(r.spellings[key], name)
	return r.spellings[key]
}

var providerPath = regexp.MustCompile(`^.*/providers/([A-Za-z]\w*(?:\.\w+)+/[^?{}]+?(?:/[^?]*)?)(?:\?.*)?$`)

// providerSegments returns the resource provider in a path, followed by what is below it: types and names in turn.
func providerSegments(path string) []string {
	if !strings.Contains(path, "/providers/") {
		return nil
	}
	match := providerPath.FindStringSubmatch(path)
	if match == nil {
		return nil
	}
	return strings.Split(strings.TrimRight(match[1], "/"), "/")
}

// azureModule returns the top-level resource type in a path, since each has API versions of its own.
func (s *spec) azureModule(path string) string {
	if segments := providerSegments(path); len(segments) > 1 {
		return s.spelling(segments[0] + "/" + segments[1])
	}
	if s.apiVersion != "" {
		return s.service
	}
	return ""
}

// resourceType returns the type of the resource that a path names, or "" for a collection or an action.
func resourceType(path string) string {
	segments := providerSegments(path)
	if len(segments) < 3 || len(segments)%2 == 0 {
		return ""
	}
	name := segments[0]
	for i := 1; i < len(segments); i += 2 {
		if strings.Contains(segments[i], "{") {
			return ""
		}
		name += "/" + segments[i]
	}
	return name
}

// azureResource adds the resource at a path, if the path names one that can be written or read.
func (s *spec) azureResource(at string, operations map[string]*operation) {
	put, get := operations["put"], operations["get"]
	name := resourceType(at)
	if name == "" || put == nil && get == nil {
		return
	}
	var sent document.At
	returned := cmp.Or(get, put).returned
	if put != nil {
		sent = put.sent
	}
	// A schema that does not resolve has its gap on the operation, and gets another on the resource.
	input, _ := s.follow(sent)
	output, _ := s.follow(returned)
	if sent.Node == nil && returned.Node == nil {
		return
	}
	name = s.spelling(name)
	symbol := &model.Symbol{
		Key: model.Key{Kind: model.KindResource, ID: name}, Family: name, APIVersion: s.apiVersion,
		Module: s.azureModule(at), Name: path.Base(name), Pos: cmp.Or(put, get).symbol.Pos,
		Description: cmp.Or(input.Str("description"), output.Str("description")),
	}
	if s.apiVersion != "" {
		symbol.ID += "@" + s.apiVersion
	}
	for _, o := range operations {
		if o != nil {
			o.symbol.Traits = append(o.symbol.Traits, model.Trait{Key: model.TraitOwner, Value: symbol.ID})
		}
	}
	// A type that lives in several scopes has a path for each, and the first gives its shape.
	if !s.add(symbol) {
		return
	}
	if input.Node != nil && input == output {
		symbol.Shape = s.schemas.Object(symbol, sent)
		return
	}
	fields := slices.Concat(s.oneWay(symbol, sent, model.Input), s.oneWay(symbol, returned, model.Output))
	model.SortFields(fields)
	symbol.Shape = &model.Type{Kind: model.Object, Fields: fields}
}

// oneWay returns the fields of a schema that travel in the given direction.
func (s *spec) oneWay(owner *model.Symbol, schema document.At, direction model.Direction) []model.Field {
	if schema.Node == nil {
		return nil
	}
	var fields []model.Field
	for _, field := range s.schemas.Object(owner, schema).Fields {
		if field.Direction &= direction; field.Direction != 0 {
			fields = append(fields, field)
		}
	}
	return fields
}
