package schema

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
)

// The targets of zod-to-json-schema that are modelled.
const (
	target7       = "jsonSchema7"
	target19      = "jsonSchema2019-09"
	targetOpenAPI = "openApi3"
)

// unmodelledOptions make the result unknown: they run the author's code, or rewrite it wholesale.
var unmodelledOptions = []string{"override", "postProcess", "errorMessages", "applyRegexFlags"}

// ZodToJSONSchema does what the zod-to-json-schema package does. Options is its second argument,
// or nil, and definitions stands for the option of that name.
func ZodToJSONSchema(root *Node, options *jsontree.Value, definitions ...Field) *jsontree.Value {
	if options.Type() == jsontree.String {
		options = only("name", options)
	}
	c := &zod3{options: options, seen: map[*Node][]string{}, room: maxValues}
	c.target = c.option("target", target7)
	if root.Kind == Undetermined || options.HasUnknown() || c.target == "openAi" ||
		slices.ContainsFunc(unmodelledOptions, func(name string) bool { return options.Get(name).Truthy() }) {
		return unknownAt(root.Span)
	}
	base := []string{"#"}
	if given := options.Get("basePath"); given != nil {
		base = nil
		for _, step := range given.Items {
			base = append(base, step.Str())
		}
	}
	result := c.document(root, base, definitions)
	if c.room < 0 {
		return unknownAt(root.Span)
	}
	if dialect := map[string]string{target7: Draft07, target19: Draft19}[c.target]; dialect != "" {
		with(result, "$schema", text(dialect))
	}
	return result
}

type zod3 struct {
	options *jsontree.Value
	target  string
	seen    map[*Node][]string // where each node was first written
	room    int
}

// A place is where a schema goes in the document.
type place struct {
	path     []string
	property bool // directly under "properties", where being optional needs no keyword
}

func (p place) below(steps ...string) place { return place{path: slices.Concat(p.path, steps)} }

func (c *zod3) option(name, fallback string) string {
	return cmp.Or(c.options.Get(name).Str(), fallback)
}

func (c *zod3) document(root *Node, base []string, definitions []Field) *jsontree.Value {
	section := c.option("definitionPath", "definitions")
	top := place{path: base}
	for _, definition := range definitions {
		c.seen[definition.Node] = top.below(section, definition.Name).path
	}
	defined := jsontree.NewObject()
	for _, definition := range definitions {
		addProperty(defined, definition, orAny(c.write(definition.Node, top.below(section, definition.Name)), definition.Node))
	}
	name := c.options.Get("name")
	if name != nil {
		top = top.below(section, name.Str())
	}
	main := orAny(c.convert(root, top), root)
	if name != nil && c.option("nameStrategy", "ref") != "title" {
		if c.option("$refStrategy", "root") == "relative" {
			top.path = top.path[len(base):]
		}
		return objectAt(root.Span).Set("$ref", text(strings.Join(top.path, "/"))).Set(section, defined.Set(name.Str(), main))
	}
	if name != nil {
		with(main, "title", name)
	}
	if len(definitions) > 0 {
		with(main, section, defined)
	}
	return main
}

func orAny(schema *jsontree.Value, n *Node) *jsontree.Value {
	return cmp.Or(schema, objectAt(n.Span))
}

// convert returns nil for a type that the package leaves out.
func (c *zod3) convert(n *Node, at place) *jsontree.Value {
	first, seen := c.seen[n]
	if !seen || n.Kind == Undetermined {
		return c.write(n, at)
	}
	shared := 0
	for shared < min(len(first), len(at.path)) && first[shared] == at.path[shared] {
		shared++
	}
	switch strategy := c.option("$refStrategy", "root"); {
	case strategy == "root":
		return objectAt(n.Span).Set("$ref", text(strings.Join(first, "/")))
	case strategy == "relative":
		steps := slices.Concat([]string{strconv.Itoa(len(at.path) - shared)}, first[shared:])
		return objectAt(n.Span).Set("$ref", text(strings.Join(steps, "/")))
	case strategy == "seen" || shared == len(first) && shared < len(at.path):
		return objectAt(n.Span)
	default:
		return c.write(n, at)
	}
}

func (c *zod3) write(n *Node, at place) *jsontree.Value {
	c.room--
	if c.room < 0 || n.Kind == Undetermined {
		return unknownAt(n.Span)
	}
	if n.Library != Zod3 {
		return nil
	}
	c.seen[n] = at.path
	schema := c.body(n, at)
	if description := n.Description(); description != nil {
		with(schema, "description", description)
		if c.options.Get("markdownDescription").Truthy() {
			with(schema, "markdownDescription", description)
		}
	}
	return schema
}

func (c *zod3) body(n *Node, at place) *jsontree.Value {
	switch n.Kind {
	case Any, Unknown:
		return objectAt(n.Span)
	case Never, NaN, Undefined:
		return only("not", objectAt(n.Span))
	case Object:
		return c.object(n, at)
	case Array, Set:
		return c.array(n, at)
	case Tuple:
		return c.tuple(n, at)
	case Record, Map:
		return c.record(n, at)
	case Union, Discriminated:
		return c.union(n, at)
	case Intersection:
		return c.intersection(n, at)
	case Optional:
		return c.optional(n, at)
	case Nullable:
		return c.nullable(n, at)
	case Pipe:
		return c.pipe(n, at)
	case Default:
		return with(orAny(c.convert(n.Inner, at), n), "default", n.Value)
	case Refined, Transformed, Preprocess:
		if c.option("effectStrategy", "input") != "input" {
			return objectAt(n.Span)
		}
		return c.convert(n.Inner, at)
	case Lazy, Promise, Branded, Readonly, Catch:
		return c.convert(n.Inner, at)
	default:
		return c.scalar(n)
	}
}

func (c *zod3) optional(n *Node, at place) *jsontree.Value {
	if at.property {
		return c.convert(n.Inner, at)
	}
	inner := c.convert(n.Inner, at.below("anyOf", "1"))
	if inner == nil {
		return objectAt(n.Span)
	}
	return objectAt(n.Span).Set("anyOf", list(only("not", objectAt(n.Span)), inner))
}

func (c *zod3) nullable(n *Node, at place) *jsontree.Value {
	name, openAPI := plainType(n.Inner), c.target == targetOpenAPI
	switch {
	case name != "" && openAPI:
		return typed(n.Inner.Span, name).Set("nullable", jsontree.NewBool(true))
	case name != "":
		return objectAt(n.Inner.Span).Set("type", texts([]string{name, "null"}))
	case openAPI:
		inner := c.convert(n.Inner, at)
		if inner.Get("$ref") != nil {
			inner = objectAt(n.Span).Set("allOf", list(inner))
		}
		return with(inner, "nullable", jsontree.NewBool(true))
	}
	inner := c.convert(n.Inner, at.below("anyOf", "0"))
	if inner == nil {
		return nil
	}
	return objectAt(n.Span).Set("anyOf", list(inner, typed(n.Span, "null")))
}

func (c *zod3) pipe(n *Node, at place) *jsontree.Value {
	switch c.option("pipeStrategy", "all") {
	case "input":
		return c.convert(n.Inner, at)
	case "output":
		return c.convert(n.Out, at)
	}
	sides := list()
	for _, side := range []*Node{n.Inner, n.Out} {
		if schema := c.convert(side, at.below("allOf", strconv.Itoa(len(sides.Items)))); schema != nil {
			sides.Items = append(sides.Items, schema)
		}
	}
	return objectAt(n.Span).Set("allOf", sides)
}
