package schema

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
)

// keywords writes what a node says by itself.
func (c *zod4) keywords(e *entry) {
	n, schema := e.node, e.body
	switch n.Kind {
	case Any, Unknown:
	case Never:
		schema.Set("not", jsontree.NewObject())
	case Boolean, Success:
		schema.Set("type", text("boolean"))
	case Null:
		schema.Set("type", text("null"))
		if c.Target == targetOpenAPI3 {
			schema.Set("type", text("string")).Set("nullable", jsontree.NewBool(true)).Set("enum", list(&jsontree.Value{Kind: jsontree.Null}))
		}
	case String:
		c.string(n, schema)
	case Number:
		c.number(n, schema)
	case File:
		file(n, schema)
	case Template:
		schema.Set("type", text("string")).Set("pattern", n.Value)
	case Enum, Literal:
		c.values(n, schema)
	case Object:
		c.object(n, schema)
	case Array:
		sizes(n, schema, "Items").Set("type", text("array")).Set("items", c.visit(n.Inner).use)
	case Tuple:
		c.tuple(n, schema)
	case Record:
		c.record(n, schema)
	case Union, Xor, Discriminated:
		exclusive := n.Kind != Union && n.Minor() > 0
		schema.Set(map[bool]string{true: "oneOf", false: "anyOf"}[exclusive], c.members(n))
	case Intersection:
		c.intersection(n, schema)
	default:
		if n.IsWrapper() || n.Kind == Promise {
			c.wrapper(e)
		} else {
			c.inexpressible(n, strings.Replace(n.Written(), "z.transform", "the result of .transform", 1))
		}
	}
}

func (c *zod4) wrapper(e *entry) {
	n, inner := e.node, e.node.Inner
	if n.Out != nil && (!c.Input || inner.Kind == Transform) {
		inner = n.Out
	}
	e.base = c.visit(inner)
	switch {
	case n.Kind == Nullable && c.Target == targetOpenAPI3:
		e.body.Set("nullable", jsontree.NewBool(true))
	case n.Kind == Nullable:
		e.body.Set("anyOf", list(e.base.use, typed(n.Span, "null")))
		e.base = nil
	case n.Kind == Readonly:
		e.body.Set("readOnly", jsontree.NewBool(true))
	case n.Foreign == "bigint" && n.Kind == Default:
		c.inexpressible(n, "a bigint default")
	case n.LacksValue && n.Kind == Default:
		c.inexpressible(n, "a .default() without a value")
	case n.Kind == Catch && n.Value == nil && n.Foreign == "":
		c.inexpressible(n, "a .catch() that reads its error")
	case n.Kind == Default || n.Kind == Catch:
		e.body.Set("default", n.Value)
	}
}

func (c *zod4) legacy() bool { return c.Target == target04 || c.Target == targetOpenAPI3 }

// tightest returns the strictest of a node's bounds of one kind, or nil.
func tightest(checks []Check, kind CheckKind, exclusive bool) *jsontree.Value {
	pick := math.Max
	if kind == Max {
		pick = math.Min
	}
	var bound *jsontree.Value
	for _, check := range checks {
		if (check.Kind == kind || check.Kind == Length) && check.Exclusive == exclusive {
			bound = tighter(bound, check.Value, pick)
		}
	}
	return bound
}

// Tightest returns the strictest inclusive bound of one kind, or nil.
func Tightest(checks []Check, kind CheckKind) *jsontree.Value { return tightest(checks, kind, false) }

// sizes writes the bounds on a Length or on a number of Items.
func sizes(n *Node, schema *jsontree.Value, unit string) *jsontree.Value {
	for _, kind := range []CheckKind{Min, Max} {
		if bound := tightest(n.Checks, kind, false); bound != nil {
			schema.Set(string(kind)+unit, bound)
		}
	}
	return schema
}

func patterns(n *Node) []*jsontree.Value {
	var found []*jsontree.Value
	for _, check := range n.Checks {
		switch {
		case check.Pattern == nil:
		case zod4Patterns[check.Name] != "":
			found = appendNew(found, check.Pattern) // Zod keeps one expression for each format
		default:
			found = append(found, check.Pattern)
		}
	}
	return found
}

func (c *zod4) string(n *Node, schema *jsontree.Value) {
	sizes(n, schema.Set("type", text("string")), "Length")
	var format string
	lax := false
	for _, check := range n.Checks {
		if check.Kind == Format {
			format, lax = check.Name, lax || check.Lax
			if format == "base64" || format == "base64url" {
				schema.Set("contentEncoding", text(format))
			}
		}
	}
	if format != "" && format != "regex" && format != "time" && !lax {
		schema.Set("format", text(cmp.Or(formatNames[format], format)))
	}
	setEach(schema, "pattern", "allOf", patterns(n))
	if c.Target != Target20 {
		for _, each := range schema.Get("allOf").Elements() {
			each.Set("type", text("string"))
		}
	}
}

// NumberFormats are the ranges of Zod 4's number formats.
var NumberFormats = map[string][2]float64{
	"safeint": {-(1<<53 - 1), 1<<53 - 1},
	"int32":   {math.MinInt32, math.MaxInt32},
	"uint32":  {0, math.MaxUint32},
	"float32": {-math.MaxFloat32, math.MaxFloat32},
	"float64": {-math.MaxFloat64, math.MaxFloat64},
}

func (c *zod4) number(n *Node, schema *jsontree.Value) {
	schema.Set("type", text("number"))
	var checks []Check
	var divisors []*jsontree.Value
	for _, check := range n.Checks {
		switch check.Kind {
		case Min, Max:
			checks = append(checks, check)
		case MultipleOf:
			divisors = appendNew(divisors, check.Value)
		case Format:
			if strings.Contains(check.Name, "int") {
				schema.Set("type", text("integer"))
			}
			if n.Minor() < 6 { // where a format's range replaces the inclusive bounds before it
				checks = slices.DeleteFunc(checks, func(bound Check) bool { return !bound.Exclusive })
			}
			span := NumberFormats[check.Name]
			checks = append(checks, Check{Kind: Min, Value: jsontree.NewNumber(span[0])}, Check{Kind: Max, Value: jsontree.NewNumber(span[1])})
		}
	}
	for _, kind := range []CheckKind{Min, Max} {
		inclusive, exclusive := tightest(checks, kind, false), tightest(checks, kind, true)
		bound := Check{Kind: kind, Value: inclusive}
		if exclusive != nil && tightest([]Check{{Kind: kind, Value: exclusive}, {Kind: kind, Value: cmp.Or(inclusive, exclusive)}}, kind, false) == exclusive {
			bound = Check{Kind: kind, Value: exclusive, Exclusive: true}
		}
		setBound(schema, bound, c.legacy())
	}
	if len(divisors) > 0 {
		others := list()
		for _, divisor := range divisors[1:] {
			others.Items = append(others.Items, only("multipleOf", divisor))
		}
		schema.Set("multipleOf", divisors[0]).Set("allOf", nonEmpty(others))
	}
}

func file(n *Node, schema *jsontree.Value) {
	sizes(n, schema.Set("type", text("string")).Set("format", text("binary")).Set("contentEncoding", text("binary")), "Length")
	for _, check := range n.Checks {
		if check.Kind == Mime {
			setEach(schema, "contentMediaType", "anyOf", check.Value.Elements())
		}
	}
}

func (c *zod4) values(n *Node, schema *jsontree.Value) {
	if n.Foreign != "" {
		c.inexpressible(n, "a literal "+n.Foreign)
	}
	if name := sharedType(n.Values); name != "" {
		schema.Set("type", text(name))
	}
	switch {
	case len(n.Values) == 0 && n.Foreign == "":
		schema.Set("not", jsontree.NewObject())
	case len(n.Values) == 1 && n.Kind == Literal && !c.legacy():
		schema.Set("const", n.Values[0])
	default:
		schema.Set("enum", nonEmpty(list(n.Values...)))
	}
}
