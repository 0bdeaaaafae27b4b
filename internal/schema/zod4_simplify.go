package schema

import (
	"cmp"
	"slices"

	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
)

// simplify gives unions of bare types, numeric record keys and intersections of objects the
// spellings that Zod 4 prefers.
func (c *zod4) simplify() {
	if c.Target != targetOpenAPI3 {
		for _, e := range c.order {
			listTypes(e.body)
		}
	}
	for _, e := range c.order {
		if e.body.Get("propertyNames") == nil {
			continue
		}
		// The keys may have been hoisted. They are written in place only if that changes them.
		record := e
		for record.base != nil && record.node.Key == nil {
			record = record.base
		}
		if keys := c.entries[record.node.Key]; keys != nil && !jsontree.Equal(stringKeys(keys.body), keys.body) {
			e.body.Set("propertyNames", with(stringKeys(keys.body), "id", nil))
		}
	}
	// Inner intersections go first, as they were finished first.
	for _, all := range c.intersections {
		for _, e := range c.order {
			if e.body.Get("allOf") == all {
				foldIntersection(e.body)
			}
		}
	}
}

// listTypes turns an anyOf of bare types into a list of types.
func listTypes(schema *jsontree.Value) {
	options := schema.Get("anyOf").Elements()
	if len(options) == 0 || schema.Get("type") != nil {
		return
	}
	var types []string
	for _, option := range options {
		listTypes(option)
		if len(option.Members) != 1 || option.Get("type") == nil {
			return
		}
		for _, name := range Types(option) {
			types = appendOnce(types, name)
		}
	}
	schema.Set("anyOf", nil).Set("type", oneOrMany(types))
}

// stringKeys restates the schema of numeric keys for the strings that they are in JSON.
func stringKeys(schema *jsontree.Value) *jsontree.Value {
	schema = shallowCopy(schema)
	for _, keyword := range []string{"anyOf", "oneOf"} {
		branches := list()
		for _, branch := range schema.Get(keyword).Elements() {
			branches.Items = append(branches.Items, stringKeys(branch))
		}
		schema.Set(keyword, nonEmpty(branches))
	}
	values := list()
	for _, value := range schema.Get("enum").Elements() {
		values.Items = append(values.Items, asKey(value))
	}
	schema.Set("enum", nonEmpty(values)).Set("const", asKey(schema.Get("const")))
	types := Types(schema)
	number, integer := slices.Contains(types, "number"), slices.Contains(types, "integer")
	if slices.Contains(types, "string") || !number && !integer {
		return schema
	}
	for _, keyword := range []string{"minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf", "format"} {
		schema.Set(keyword, nil)
	}
	if schema.Get("enum") == nil && schema.Get("const") == nil {
		schema.Set("pattern", text(zod4Patterns[map[bool]string{true: "number", false: "integer"}[number]]))
	}
	return schema.Set("type", text("string"))
}

var objectKeywords = []string{"type", "properties", "required", "additionalProperties"}

// foldIntersection merges an allOf of plain objects, spreading it over a union if it holds one.
func foldIntersection(schema *jsontree.Value) {
	if slices.ContainsFunc(objectKeywords, func(keyword string) bool { return schema.Get(keyword) != nil }) {
		return
	}
	sides := schema.Get("allOf").Items
	folded := foldObjects(sides)
	if i := slices.IndexFunc(sides, func(side *jsontree.Value) bool { return cmp.Or(side.Get("oneOf"), side.Get("anyOf")) != nil }); i >= 0 && len(sides[i].Members) == 1 {
		union, others, branches := sides[i].Members[0], slices.Delete(slices.Clone(sides), i, i+1), list()
		for _, branch := range union.Value.Items {
			branches.Items = append(branches.Items, foldObjects(append(slices.Clone(others), branch)))
		}
		if !slices.Contains(branches.Items, nil) {
			folded = only(union.Key, branches)
		}
	}
	if folded != nil {
		assign(schema.Set("allOf", nil), folded)
	}
}

// foldObjects returns nil unless every schema is an object with nothing but objectKeywords.
func foldObjects(objects []*jsontree.Value) *jsontree.Value {
	var catchalls []*jsontree.Value
	var required []string
	closed := true
	for _, object := range objects {
		if object.Get("type").Str() != "object" ||
			slices.ContainsFunc(object.Members, func(member jsontree.Member) bool { return !slices.Contains(objectKeywords, member.Key) }) {
			return nil
		}
		for _, name := range object.Get("required").Elements() {
			required = appendOnce(required, name.Text)
		}
		if rest := catchall(object); rest != nil {
			catchalls = appendNew(catchalls, rest)
		}
		closed = closed && object.Get("additionalProperties").IsFalse()
	}
	properties := jsontree.NewObject()
	for _, object := range objects {
		for _, property := range object.Get("properties").Entries() {
			if properties.Get(property.Key) == nil {
				addProperty(properties, Field{Name: property.Key, Span: property.KeySpan}, foldProperty(objects, property.Key))
			}
		}
	}
	folded := typed(objects[0].Span, "object").Set("properties", properties).Set("required", nonEmpty(texts(required)))
	switch {
	case closed:
		folded.Set("additionalProperties", jsontree.NewBool(false))
	case len(catchalls) == 1:
		folded.Set("additionalProperties", catchalls[0])
	case len(catchalls) > 1:
		folded.Set("additionalProperties", only("allOf", list(catchalls...)))
	}
	return folded
}

func foldProperty(objects []*jsontree.Value, name string) *jsontree.Value {
	var parts []*jsontree.Value
	for _, object := range objects {
		if part := cmp.Or(object.Get("properties", name), catchall(object)); part != nil {
			parts = appendNew(parts, part)
		}
	}
	if len(parts) == 1 {
		return parts[0]
	}
	return cmp.Or(foldObjects(parts), objectAt(parts[0].Span).Set("allOf", list(parts...)))
}

// catchall returns what an object demands of the keys that it does not declare, or nil.
func catchall(object *jsontree.Value) *jsontree.Value {
	if rest := object.Get("additionalProperties"); len(rest.Entries()) > 0 {
		return rest
	}
	return nil
}
