package diff

import (
	"math"
	"slices"

	"github.com/weavetab-lint/weavetab-lint/internal/schema"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
)

// A shape is one alternative of a JSON Schema, of one type. Reducing schemas to shapes makes
// different spellings equal: a list of types and an anyOf, an enum and a union of constants, a
// reference and its target.
type shape struct {
	kind  string            // a JSON Schema type
	parts []*jsontree.Value // the schemas that all apply
}

var kinds = []string{"string", "number", "boolean", "array", "object", "null"}

// shapes returns the alternatives of a schema in a document. A nil schema accepts everything.
func (c *schemaComparison) shapes(document, node *jsontree.Value) []shape {
	var found []shape
	for _, parts := range c.alternatives(document, node, nil) {
		for _, kind := range kinds {
			if s, ok := narrow(shape{kind, parts}); ok {
				found = append(found, s)
			}
		}
	}
	return found
}

func (c *schemaComparison) alternatives(document, node *jsontree.Value, above []*jsontree.Value) [][]*jsontree.Value {
	if node.IsFalse() || node.Get("not").JSON() == "{}" || slices.Contains(above, node) || !c.spend(1+len(above)) {
		return nil
	}
	above = append(above, node)
	all := [][]*jsontree.Value{{node}}
	intersect := func(options ...*jsontree.Value) {
		var product [][]*jsontree.Value
		for _, option := range options {
			for _, right := range c.alternatives(document, option, above) {
				for _, left := range all {
					if c.spend(len(left) + len(right)) {
						product = append(product, slices.Concat(left, right))
					}
				}
			}
		}
		all = product
	}
	if referred := schema.Resolve(document, node.Get("$ref").Str()); referred != nil {
		intersect(referred)
	}
	for _, part := range node.Get("allOf").Elements() {
		intersect(part)
	}
	for _, keyword := range []string{"anyOf", "oneOf"} {
		if options := node.Get(keyword).Elements(); options != nil {
			intersect(options...)
		}
	}
	return all
}

// target looks through a schema that is nothing but a reference.
func target(document, node *jsontree.Value) *jsontree.Value {
	if found := schema.Resolve(document, node.Get("$ref").Str()); found != nil && len(node.Members) == 1 {
		return found
	}
	return node
}

// narrow returns false when the parts admit no value of the shape's type.
func narrow(s shape) (shape, bool) {
	for _, types := range s.all("type") {
		has := func(kind string) bool {
			return types.Str() == kind || slices.ContainsFunc(types.Elements(), func(v *jsontree.Value) bool { return v.Str() == kind })
		}
		switch {
		case has(s.family()):
		case s.family() == "number" && has("integer"):
			s.kind = "integer"
		default:
			return s, false
		}
	}
	values, listed := s.values()
	return s, !listed || len(values) > 0
}

// family counts integers among numbers.
func (s shape) family() string {
	if s.kind == "integer" {
		return "number"
	}
	return s.kind
}

func (s shape) all(keyword string) []*jsontree.Value {
	var found []*jsontree.Value
	for _, part := range s.parts {
		if value := part.Get(keyword); value != nil {
			found = append(found, value)
		}
	}
	return found
}

func (s shape) get(keyword string) *jsontree.Value {
	if found := s.all(keyword); found != nil {
		return found[0]
	}
	return nil
}

// values returns the only values that the shape admits, if it lists them.
func (s shape) values() (values []*jsontree.Value, listed bool) {
	if constant := s.get("const"); constant != nil {
		values, listed = []*jsontree.Value{constant}, true
	} else if enum := s.get("enum"); enum != nil {
		values, listed = slices.Clone(enum.Items), true
	} else if s.kind == "boolean" {
		return []*jsontree.Value{jsontree.NewBool(true), jsontree.NewBool(false)}, true
	} else if s.kind == "null" {
		return []*jsontree.Value{{Kind: jsontree.Null}}, true
	}
	return slices.DeleteFunc(values, func(v *jsontree.Value) bool { return v.Kind.String() != s.family() }), listed
}

// members returns the named schemas under a keyword such as "properties".
func (s shape) members(keyword string) map[string]*jsontree.Value {
	found := map[string]*jsontree.Value{}
	for _, object := range s.all(keyword) {
		for _, member := range object.Entries() {
			if found[member.Key] == nil {
				found[member.Key] = member.Value
			}
		}
	}
	return found
}

func (s shape) required() map[string]bool {
	found := map[string]bool{}
	for _, list := range s.all("required") {
		for _, name := range list.Elements() {
			found[name.Str()] = true
		}
	}
	return found
}

// items returns the schemas of an array's first items and of the rest, in either draft's spelling.
func (s shape) items() (first []*jsontree.Value, rest *jsontree.Value) {
	if items := s.get("items"); items.Type() == jsontree.Array {
		return items.Items, s.get("additionalItems")
	}
	return s.get("prefixItems").Elements(), s.get("items")
}

// A limit is a keyword that bounds a number, a length or a count.
type limit struct {
	inclusive, exclusive string
	sign                 float64 // 1 for a lower limit, -1 for an upper one
	phrase               string
}

var limits = map[string][]limit{
	"number": {{"minimum", "exclusiveMinimum", 1, "minimum"}, {"maximum", "exclusiveMaximum", -1, "maximum"}},
	"string": {{"minLength", "", 1, "minimum length"}, {"maxLength", "", -1, "maximum length"}},
	"array":  {{"minItems", "", 1, "minimum number of items"}, {"maxItems", "", -1, "maximum number of items"}},
	"object": {{"minProperties", "", 1, "minimum number of keys"}, {"maxProperties", "", -1, "maximum number of keys"}},
}

// Zod 4 bounds every integer by JavaScript's safe range, which refuses nothing that worked before.
const maxSafeInteger = 1<<53 - 1

// bound returns a limit as a number that grows as it tightens, and as it reads.
func (s shape) bound(l limit) (tightness float64, text string) {
	tightness, text = -maxSafeInteger, "none"
	if l.sign > 0 && s.family() != "number" {
		tightness = 0
	}
	for _, value := range s.all(l.inclusive) {
		if at := value.Number * l.sign; value.Kind == jsontree.Number && at > tightness {
			tightness, text = at, value.JSON()
		}
	}
	for _, value := range s.all(l.exclusive) {
		at := math.Nextafter(value.Number*l.sign, math.Inf(1))
		if s.kind == "integer" {
			at = math.Ceil(at)
		}
		if value.Kind == jsontree.Number && at > tightness {
			tightness, text = at, value.JSON()+" (exclusive)"
		}
	}
	return tightness, text
}
