package manifest

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/prose"
	"github.com/weavetab-lint/weavetab-lint/internal/text/suggest"
)

var typeNames = map[string]string{
	"array": "a list", "boolean": "true or false", "integer": "a whole number", "null": "null",
	"number": "a number", "object": "an object", "string": "a string",
}

// explain words the failure of one schema keyword at one place. The validator's own message is the
// fallback for keywords that our schemas seldom use.
func explain(at, keyword place, fallback string) []Violation {
	schema, subject := keyword.parent, "the top-level value"
	if len(at.path) > 0 {
		subject = strconv.Quote(at.path.String())
	}
	violation := Violation{Fault: WrongValue, Path: at.path, Span: at.value.Span, Parent: at.parent, Value: at.value}
	wanted := schema.Get("x-expected").Str()
	switch keyword.path.Key() {
	case "required":
		return missingKeys(at, schema, subject)
	case "additionalProperties":
		return unknownKeys(at, schema)
	case "maxLength":
		violation.Message = fmt.Sprintf("%s has %d characters, and at most %s are allowed",
			subject, utf8.RuneCountInString(at.value.Text), keyword.value.JSON())
		return []Violation{violation}
	case "type":
		violation.Fault, wanted = WrongType, cmp.Or(wanted, describeType(schema))
	case "const":
		wanted = keyword.value.JSON()
	case "enum":
		var choices []string
		for _, choice := range keyword.value.Items {
			choices, violation.Allowed = append(choices, choice.JSON()), append(violation.Allowed, choice.Str())
		}
		wanted, violation.Meant = prose.Or(choices), suggest.Nearest(at.value.Str(), violation.Allowed)
	}
	violation.Message = fmt.Sprintf("%s must be %s, not %s", subject, wanted, Describe(at.value))
	if wanted == "" {
		violation.Message = subject + " is invalid: " + fallback
	}
	return []Violation{violation}
}

// missingKeys passes over a key that is only misspelt, which is one fault and not two.
func missingKeys(at place, schema *jsontree.Value, subject string) []Violation {
	var unknown, violations []Violation
	if schema.Get("additionalProperties").IsFalse() {
		unknown = unknownKeys(at, schema)
	}
	for _, key := range schema.Get("required").Items {
		if at.value.Get(key.Text) == nil && !slices.ContainsFunc(unknown, func(v Violation) bool { return v.Meant == key.Text }) {
			violations = append(violations, Violation{
				Fault: MissingKey, Required: true, Path: append(slices.Clip(at.path), key.Text), Parent: at.value,
				Span:    at.keySpan.Or(Opening(at.value)),
				Message: fmt.Sprintf("%s has no %q", subject, key.Text),
			})
		}
	}
	return violations
}

func unknownKeys(at place, schema *jsontree.Value) []Violation {
	var allowed, unused []string
	for _, property := range schema.Get("properties").Entries() {
		allowed = append(allowed, property.Key)
		if at.value.Get(property.Key) == nil {
			unused = append(unused, property.Key)
		}
	}
	var violations []Violation
	for _, member := range at.value.Entries() {
		if slices.Contains(allowed, member.Key) {
			continue
		}
		violation := Violation{
			Fault: UnknownKey, Path: append(slices.Clip(at.path), member.Key), Span: member.KeySpan,
			Message: fmt.Sprintf("unknown key %q", member.Key), Parent: at.value, Value: member.Value,
			Allowed: allowed, Meant: suggest.Nearest(member.Key, allowed),
		}
		violation.Required = slices.Contains(unused, violation.Meant) &&
			slices.ContainsFunc(schema.Get("required").Elements(), func(key *jsontree.Value) bool { return key.Text == violation.Meant })
		if len(at.path) > 0 {
			violation.Message += fmt.Sprintf(" in %q", at.path)
		}
		if i := slices.Index(unused, suggest.Certain(member.Key, allowed)); i >= 0 {
			violation.Respelling, unused = Rename(member, violation.Meant), slices.Delete(unused, i, i+1)
		}
		violations = append(violations, violation)
	}
	return violations
}

func describeType(schema *jsontree.Value) string {
	types := schema.Get("type").Items
	if len(types) == 0 {
		types = append(types, schema.Get("type"))
	}
	var names []string
	for _, name := range types {
		switch item := schema.Get("items", "type").Str(); {
		case name.Text == "null" && len(types) > 1: // tolerated, but not worth recommending
		case name.Text == "array" && item != "":
			names = append(names, "a list of "+item+"s")
		default:
			names = append(names, typeNames[name.Text])
		}
	}
	return prose.Or(names)
}

// Describe names a value in a message: a short scalar by itself, anything else by its type.
func Describe(value *jsontree.Value) string {
	const longest = 60 // bytes
	switch {
	case value.Kind == jsontree.Array, value.Kind == jsontree.Object, len(value.Text) > longest:
		return typeNames[value.Kind.String()]
	case value.Kind == jsontree.String:
		return strconv.Quote(value.Text)
	default:
		return value.Span.Text()
	}
}
