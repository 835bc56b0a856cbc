package openapi

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"

	"deltadoc/internal/ingest/document"
	"deltadoc/internal/model"
)

// security returns the sets of credentials that an operation accepts.
func (s *spec) security(operation document.At) model.Traits {
	var traits model.Traits
	for alternative := range cmp.Or(operation.Get("security"), s.root.Get("security")).Elements() {
		var schemes []string
		for scheme := range alternative.Members() {
			name := scheme.Key
			if scopes := scheme.Strings(); scopes != nil {
				slices.Sort(scopes)
				name += "(" + strings.Join(scopes, ",") + ")"
			}
			schemes = append(schemes, name)
		}
		slices.Sort(schemes)
		traits = append(traits, model.Trait{Key: model.TraitSecurity, Value: cmp.Or(strings.Join(schemes, " + "), "none")})
	}
	if traits = sortedTraits(traits); len(traits) == 1 && traits[0].Value == "none" {
		return nil
	}
	return traits
}

// securitySchemes says of each scheme how its credential is sent.
func (s *spec) securitySchemes() model.Traits {
	table := s.root.Child("components").Child("securitySchemes")
	if s.swagger {
		table = s.root.Child("securityDefinitions")
	}
	var traits model.Traits
	for written := range table.Members() {
		at, err := s.follow(table.With(written))
		var scheme *openapi3.SecurityScheme
		if err == nil {
			scheme, err = s.decodeScheme(at.Node)
		}
		if err != nil {
			s.schemas.Gap(&model.Symbol{Key: model.Key{Kind: model.KindConfig, ID: table.Key}}, written.Key, table.With(written), err)
			continue
		}
		name := scheme.Name
		if scheme.In == model.InHeader {
			name = strings.ToLower(name)
		}
		how := scheme.Type
		switch how {
		case "apiKey":
			how = "API key in " + scheme.In + " " + name
		case "http":
			how = "HTTP " + strings.ToLower(scheme.Scheme)
		}
		traits = append(traits, model.Trait{Key: model.TraitSecurityScheme, Value: written.Key + ": " + how})
		traits = append(traits, flowTraits(written.Key, scheme.Flows)...)
	}
	return traits
}

// flowTraits says where each OAuth flow of a scheme gets its tokens.
func flowTraits(scheme string, flows *openapi3.OAuthFlows) model.Traits {
	if flows == nil {
		return nil
	}
	var traits model.Traits
	for name, flow := range map[string]*openapi3.OAuthFlow{
		"implicit": flows.Implicit, "password": flows.Password, "clientCredentials": flows.ClientCredentials, "authorizationCode": flows.AuthorizationCode,
	} {
		if flow != nil {
			urls := userInfo.ReplaceAllLiteralString(strings.TrimSpace(flow.AuthorizationURL+" "+flow.TokenURL), "//")
			traits = append(traits, model.Trait{Key: model.TraitSecurityScheme, Value: scheme + " (" + name + "): " + cmp.Or(urls, "no URL")})
		}
	}
	return sortedTraits(traits)
}

// ownServers returns the base URLs that an operation or its path item has in place of the document's.
func ownServers(holders []document.At) model.Traits {
	for _, holder := range holders {
		if holder.Get("servers").Len() > 0 {
			return servers(holder)
		}
	}
	return nil
}

var userInfo = regexp.MustCompile(`//[^/@]*@`)

// servers returns the base URLs that an object declares.
func servers(at document.At) model.Traits {
	var urls []string
	for server := range at.Get("servers").Elements() {
		urls = append(urls, server.Str("url"))
	}
	if host, base := at.Str("host"), at.Str("basePath"); host == "" {
		urls = append(urls, base)
	} else if schemes := at.Get("schemes").Strings(); schemes == nil {
		urls = append(urls, "//"+host+base)
	} else {
		for _, scheme := range schemes {
			urls = append(urls, scheme+"://"+host+base)
		}
	}
	var traits model.Traits
	for _, url := range urls {
		if url = strings.TrimRight(url, "/"); url != "" {
			traits = append(traits, model.Trait{Key: model.TraitServer, Value: userInfo.ReplaceAllLiteralString(url, "//")})
		}
	}
	return sortedTraits(traits)
}
