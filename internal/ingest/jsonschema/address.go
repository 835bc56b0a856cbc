package jsonschema

import "regexp"

var credentials = regexp.MustCompile(`(//)[^/@]*@|\?[^#]*`)

// withoutCredentials drops the user and the query of an address, where tokens travel.
func withoutCredentials(address string) string { return credentials.ReplaceAllString(address, "$1") }
