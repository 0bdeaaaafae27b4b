package zod

import (
	"cmp"
	"math"
	"strings"

	"github.com/dop251/goja"

	"github.com/weavetab-lint/weavetab-lint/internal/schema"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
)

// liveCheck is the part of a check that exists only in the sandbox.
type liveCheck struct {
	operand goja.Value // the bound, the expression or the author's function
	params  goja.Value // the message, or an object holding it
	style   checkStyle
}

// A checkStyle is how the author's function reports a fault.
type checkStyle uint8

const (
	byResult  checkStyle = iota // (value) => boolean
	byContext                   // (value, context) => void
	byPayload                   // ({value, issues}) => void
)

func liveCheckOf(check schema.Check) liveCheck {
	l, _ := check.Live.(liveCheck)
	return l
}

// A checker is a method, or in Zod 4 also a function, that makes a check. It gets no receiver.
type checker func(*call) schema.Check

func limit(kind schema.CheckKind, exclusive bool) checker {
	return func(c *call) schema.Check {
		check := schema.Check{Kind: kind, Exclusive: exclusive, Value: c.bound(c.arg(0)), Live: liveCheck{operand: c.arg(0), params: c.arg(1)}}
		// NaN itself may come of arithmetic on an unknown value.
		if math.IsNaN(check.Value.Number) && !goja.IsNumber(c.arg(0)) && !c.realm.HasUnknownText(c.arg(0).String()) && (len(c.args) == 0 || !c.realm.IsPartial() && !c.realm.DependsOnSetting(c.realm.Argument(0))) {
			check.Foreign, check.Span = cmp.Or(map[string]string{"undefined": "undefined", "string": "a word"}[typeOf(c.arg(0))], "no number"), c.realm.Callee()
		}
		return check
	}
}

func fixed(kind schema.CheckKind, exclusive bool, value float64) checker {
	return func(c *call) schema.Check {
		return schema.Check{Kind: kind, Exclusive: exclusive, Value: jsontree.NewNumber(value), Live: liveCheck{params: c.arg(0)}}
	}
}

func named(kind schema.CheckKind, name string) checker {
	return func(c *call) schema.Check {
		return schema.Check{Kind: kind, Name: name, Live: liveCheck{operand: c.arg(0), params: c.arg(0)}}
	}
}

func refinement(style checkStyle) checker {
	return func(c *call) schema.Check {
		return schema.Check{Kind: schema.Refinement, Span: c.realm.CallSite(), Live: liveCheck{c.arg(0), c.arg(1), style}}
	}
}

func refine(c *call) schema.Check { return refinement(byResult)(c) }

func checkers() map[string]checker {
	table := map[string]checker{
		"gt": limit(schema.Min, true), "lt": limit(schema.Max, true),
		"positive": fixed(schema.Min, true, 0), "nonnegative": fixed(schema.Min, false, 0), "nonempty": fixed(schema.Min, false, 1),
		"negative": fixed(schema.Max, true, 0), "nonpositive": fixed(schema.Max, false, 0), "finite": named(schema.Finite, ""),
		"refine": refine, "refinement": refine, "superRefine": refinement(byContext), "check": refinement(byPayload),
		"regex": regex, "startsWith": affix("starts_with"), "endsWith": affix("ends_with"), "includes": affix("includes"),
		"int": named(schema.Format, "safeint"), "safe": named(schema.Format, "safeint"),
		"mime": func(c *call) schema.Check {
			types := c.snapshot(c.arg(0))
			if types.Type() != jsontree.Array {
				types = jsontree.NewArray(types)
			}
			return schema.Check{Kind: schema.Mime, Value: types}
		},
	}
	add := func(names string, build func(name string) checker) {
		for name := range strings.FieldsSeq(names) {
			table[name] = build(name)
		}
	}
	add("min gte minLength minSize minimum", func(string) checker { return limit(schema.Min, false) })
	add("max lte maxLength maxSize maximum", func(string) checker { return limit(schema.Max, false) })
	add("length size", func(string) checker { return limit(schema.Length, false) })
	add("multipleOf step", func(string) checker { return limit(schema.MultipleOf, false) })
	add("trim toLowerCase toUpperCase normalize slugify overwrite", func(name string) checker { return named(schema.Overwrite, name) })
	add(numberFormats[len("int "):], func(name string) checker { return named(schema.Format, name) })
	add(stringFormats+" "+isoFormats+" ip cidr lowercase uppercase", format)
	return table
}

// checked applies a check to a type, as a method does.
func (c *call) checked(n *schema.Node, name string) *schema.Node {
	check := c.checkers[name](c)
	switch {
	case check.Kind == schema.Refinement:
		return c.refined(n, check)
	case check.Kind == schema.Finite && n.Library.IsZod4():
		return n
	}
	n = child(n)
	if name == "safe" && n.Library == schema.Zod3 {
		span := schema.NumberFormats["safeint"]
		n.Checks = append(n.Checks, fixed(schema.Min, false, span[0])(c), fixed(schema.Max, false, span[1])(c))
	} else {
		n.Checks = append(n.Checks, check)
	}
	return n
}

func (c *call) refined(n *schema.Node, check schema.Check) *schema.Node {
	if n.Library == schema.Zod3 {
		return &schema.Node{Kind: schema.Refined, Library: n.Library, Span: check.Span, Inner: n, Checks: []schema.Check{check}}
	}
	n = child(n)
	n.Checks = append(n.Checks, check)
	return n
}

// An addition is what one argument of Zod 4's .check() adds to a type.
type addition struct {
	checks []schema.Check
	meta   *jsontree.Value
}

func (m *model) checkObject(added addition) goja.Value {
	object := m.vm.NewObject()
	m.additions[object] = added
	return object
}

func withChecks(c *call) *schema.Node {
	n := child(c.typeArg(0))
	for _, arg := range c.args[1:] {
		object, _ := arg.(*goja.Object)
		added, known := c.additions[object]
		if _, isFunction := goja.AssertFunction(arg); isFunction && !c.realm.IsUnknown(arg) {
			added.checks = []schema.Check{{Kind: schema.Refinement, Span: c.realm.CallSite(), Live: liveCheck{operand: arg, style: byPayload}}}
		} else if format := c.zodNode(arg); format != nil {
			added.checks = format.Checks
		} else if !known {
			return c.undetermined(arg)
		}
		n.Checks = append(n.Checks, added.checks...)
		if added.meta != nil {
			n.Meta = merged(n.Meta, added.meta)
		}
	}
	return n
}
