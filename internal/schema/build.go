package schema

import (
	"slices"

	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// The values of $schema.
const (
	Draft04 = "http://json-schema.org/draft-04/schema#"
	Draft07 = "http://json-schema.org/draft-07/schema#"
	Draft19 = "https://json-schema.org/draft/2019-09/schema#"
	Draft20 = "https://json-schema.org/draft/2020-12/schema"
)

// maxValues bounds one converted schema. Inlining a reused type can double the size at each level.
const maxValues = 200_000

func text(s string) *jsontree.Value { return jsontree.NewString(s) }

func count(n int) *jsontree.Value { return jsontree.NewNumber(float64(n)) }

func list(items ...*jsontree.Value) *jsontree.Value { return jsontree.NewArray(items...) }

func texts(items []string) *jsontree.Value {
	values := list()
	for _, item := range items {
		values.Items = append(values.Items, text(item))
	}
	return values
}

// nonEmpty returns nil for an empty array, so that Set leaves the keyword out.
func nonEmpty(array *jsontree.Value) *jsontree.Value {
	if len(array.Items) == 0 {
		return nil
	}
	return array
}

// oneOrMany writes a type keyword: a name, or a list of several.
func oneOrMany(names []string) *jsontree.Value {
	if len(names) == 1 {
		return text(names[0])
	}
	return texts(names)
}

func objectAt(span source.Span) *jsontree.Value {
	return &jsontree.Value{Kind: jsontree.Object, Span: span}
}

func unknownAt(span source.Span) *jsontree.Value {
	return &jsontree.Value{Kind: jsontree.Unknown, Span: span}
}

func isUnknown(value *jsontree.Value) bool { return value.Type() == jsontree.Unknown }

func typed(span source.Span, name string) *jsontree.Value {
	return objectAt(span).Set("type", text(name))
}

func only(keyword string, value *jsontree.Value) *jsontree.Value {
	return objectAt(value.Where()).Set(keyword, value)
}

func noParameters(span source.Span) *jsontree.Value {
	return typed(span, "object").Set("properties", jsontree.NewObject())
}

func addProperty(properties *jsontree.Value, field Field, value *jsontree.Value) {
	properties.Members = append(properties.Members, jsontree.Member{Key: field.Name, KeySpan: field.Span, Value: value})
}

// with sets a keyword, unless the schema is absent or unknown.
func with(schema *jsontree.Value, keyword string, value *jsontree.Value) *jsontree.Value {
	if schema.Type() == jsontree.Object {
		schema.Set(keyword, value)
	}
	return schema
}

// assign is Object.assign.
func assign(target, from *jsontree.Value) *jsontree.Value {
	for _, member := range from.Entries() {
		target.Set(member.Key, member.Value)
	}
	return target
}

func shallowCopy(value *jsontree.Value) *jsontree.Value {
	copied := *value
	copied.Members = slices.Clone(value.Members)
	return &copied
}

func appendNew(values []*jsontree.Value, value *jsontree.Value) []*jsontree.Value {
	if slices.ContainsFunc(values, func(other *jsontree.Value) bool { return jsontree.Equal(value, other) }) {
		return values
	}
	return append(values, value)
}

func appendOnce(names []string, name string) []string {
	if slices.Contains(names, name) {
		return names
	}
	return append(names, name)
}

// tighter returns the bound that pick (min or max) prefers. Next to an unknown one, none is known.
func tighter(current, next *jsontree.Value, pick func(a, b float64) float64) *jsontree.Value {
	if current == nil || isUnknown(next) || !isUnknown(current) && pick(current.Number, next.Number) != current.Number {
		return next
	}
	return current
}

// sharedType returns the JSON type that all values have, or "".
func sharedType(values []*jsontree.Value) string {
	if len(values) == 0 || slices.ContainsFunc(values, func(v *jsontree.Value) bool { return v.Kind != values[0].Kind }) {
		return ""
	}
	return values[0].Kind.String()
}

// fits reports whether a value, written out in full, has at most *room parts.
func fits(value *jsontree.Value, room *int) bool {
	*room--
	if *room < 0 {
		return false
	}
	return value == nil ||
		!slices.ContainsFunc(value.Items, func(item *jsontree.Value) bool { return !fits(item, room) }) &&
			!slices.ContainsFunc(value.Members, func(member jsontree.Member) bool { return !fits(member.Value, room) })
}
