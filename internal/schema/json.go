package schema

import (
	"net/url"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// Types returns the names in a JSON Schema's type keyword.
func Types(schema *jsontree.Value) []string {
	var names []string
	for _, name := range append([]*jsontree.Value{schema.Get("type")}, schema.Get("type").Elements()...) {
		if name.Type() == jsontree.String {
			names = append(names, name.Text)
		}
	}
	return names
}

// IsRequired reports whether a JSON Schema lists a property as required.
func IsRequired(schema *jsontree.Value, name string) bool {
	return slices.ContainsFunc(schema.Get("required").Elements(), func(item *jsontree.Value) bool { return item.Str() == name })
}

// Join extends the dotted name of a parameter.
func Join(within, name string) string {
	if within == "" {
		return name
	}
	return within + "." + name
}

// A Part is a JSON Schema, or a schema within one.
type Part struct {
	*jsontree.Value
	Keyword  string      // the one that holds it; "" for the root
	Field    string      // the dotted name of the parameter that it belongs to; "" outside any
	Depth    int         // how many objects enclose it
	Indirect bool        // some keyword other than "properties" lies on the way to it
	At       source.Span // its own span, or else the nearest one around it
}

// The keywords that hold schemas.
var (
	namedParts = []string{"properties", "patternProperties", "dependentSchemas", "$defs", "definitions"}
	plainParts = []string{
		"items", "prefixItems", "additionalItems", "unevaluatedItems", "contains", "additionalProperties",
		"unevaluatedProperties", "propertyNames", "anyOf", "oneOf", "allOf", "not", "if", "then", "else",
	}
)

// Parts returns a JSON Schema and all the schemas in it that are known, each before its own parts.
func Parts(root *jsontree.Value) []Part {
	var parts []Part
	var add func(Part)
	add = func(part Part) {
		if kind := part.Type(); kind == jsontree.Absent || kind == jsontree.Unknown {
			return
		}
		part.At = part.Span.Or(part.At)
		parts = append(parts, part)
		for _, member := range part.Members {
			inner := Part{Value: member.Value, Keyword: member.Key, Field: part.Field, Depth: part.Depth, At: member.KeySpan.Or(part.At)}
			inner.Indirect = part.Indirect || member.Key != "properties"
			switch {
			case slices.Contains(namedParts, member.Key):
				for _, named := range member.Value.Entries() {
					each := inner
					each.Value, each.At = named.Value, named.KeySpan.Or(inner.At)
					if member.Key == "properties" {
						each.Field, each.Depth = Join(part.Field, named.Key), part.Depth+1
					}
					add(each)
				}
			case !slices.Contains(plainParts, member.Key):
			case member.Value.Type() == jsontree.Array:
				for _, inner.Value = range member.Value.Items {
					add(inner)
				}
			default:
				add(inner)
			}
		}
	}
	add(Part{Value: root})
	return parts
}

// Resolve follows a JSON Pointer reference such as "#/$defs/a". It returns nil when that leads nowhere.
func Resolve(root *jsontree.Value, reference string) *jsontree.Value {
	pointer, local := strings.CutPrefix(reference, "#")
	if decoded, err := url.PathUnescape(pointer); err == nil {
		pointer = decoded
	}
	if !local || pointer != "" && pointer[0] != '/' {
		return nil
	}
	return root.Follow(pointer).Value
}
