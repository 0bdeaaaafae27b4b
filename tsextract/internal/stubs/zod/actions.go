package zod

import (
	"github.com/dop251/goja"

	"github.com/weavetab-lint/weavetab-lint/internal/schema"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/sandbox"
)

// An action is a function or a method that returns something other than a new type.
type action func(*call) goja.Value

func actions() map[string]action {
	nothing := func(*call) goja.Value { return goja.Undefined() }
	accepts := func(value goja.Value) action {
		return func(c *call) goja.Value { return c.vm.ToValue(c.accepts(c.typeArg(0), value)) }
	}
	return map[string]action{
		"parse": parse, "decode": parse, "safeParse": safeParse, "safeDecode": safeParse,
		"parseAsync": promised(parse), "safeParseAsync": promised(safeParse), "spa": promised(safeParse),
		"isOptional": accepts(goja.Undefined()), "isNullable": accepts(goja.Null()),
		"flatten": flattenError, "flattenError": flattenError, "prettifyError": prettifyError,
		"format": errorTree("_errors", ""), "formatError": errorTree("_errors", ""), "treeifyError": errorTree("errors", "properties"),
		"config": nothing, "setErrorMap": nothing, "meta": meta, "registry": registry,
		"toJSONSchema": func(c *call) goja.Value { return c.toJSONSchema(c.typeArg(0), c.arg(1)) },
		"apply":        func(c *call) goja.Value { return c.invoke(c.arg(1), c.arg(0)) },
		"register": func(c *call) goja.Value {
			c.send(c.arg(1), "add", c.arg(0), c.arg(2))
			return c.arg(0)
		},
	}
}

func parse(c *call) goja.Value {
	value, issues := c.parse(c.typeArg(0), c.arg(1))
	if len(issues) > 0 {
		panic(c.errorObject(c.library, c.issueObjects(issues)))
	}
	return value
}

func safeParse(c *call) goja.Value {
	value, issues := c.parse(c.typeArg(0), c.arg(1))
	switch {
	case len(issues) > 0:
		return c.record("success", false, "error", c.errorObject(c.library, c.issueObjects(issues)))
	case c.realm.IsUnknown(value):
		return value // whether it would succeed is not known either
	default:
		return c.record("success", true, "data", value)
	}
}

func promised(act action) action {
	return func(c *call) goja.Value {
		promise, resolve, reject := c.vm.NewPromise()
		var result goja.Value
		if thrown := c.vm.Try(func() { result = act(c) }); thrown != nil {
			c.realm.Must(nil, reject(thrown.Value()))
		} else {
			c.realm.Must(nil, resolve(result))
		}
		return c.vm.ToValue(promise)
	}
}

func meta(c *call) goja.Value {
	if len(c.args) == 1 {
		return c.toJS(c.typeArg(0).Meta)
	}
	n := annotated(c.typeArg(0))
	c.addMeta(n, c.arg(1))
	return c.object(n)
}

func (m *model) addMeta(n *schema.Node, meta goja.Value) {
	more := m.snapshot(meta)
	if more.Type() == jsontree.Unknown {
		more = jsontree.NewObject().Set(jsontree.UnknownKey, more)
	}
	n.Meta = merged(n.Meta, more)
}

// globalRegistry is a view of each node's metadata.
func (m *model) globalRegistry() goja.Value {
	if m.registry == nil {
		m.registry = m.realm.StandIn("zod.globalRegistry", sandbox.Members{
			"add": func(args goja.FunctionCall) goja.Value {
				m.addMeta(m.node(args.Argument(0)), args.Argument(1))
				return args.This
			},
			"get": func(args goja.FunctionCall) goja.Value { return m.toJS(m.node(args.Argument(0)).Meta) },
			"has": func(args goja.FunctionCall) goja.Value { return m.vm.ToValue(m.node(args.Argument(0)).Meta != nil) },
		})
	}
	return m.registry
}

func registry(c *call) goja.Value {
	entries := c.construct("Map")
	members := sandbox.Members{}
	for ours, theirs := range map[string]string{"add": "set", "get": "get", "has": "has", "remove": "delete", "clear": "clear"} {
		members[ours] = func(args goja.FunctionCall) goja.Value {
			if result := c.send(entries, theirs, args.Arguments...); ours == "get" || ours == "has" {
				return result
			}
			return args.This
		}
	}
	return c.realm.StandIn("zod.registry()", members)
}
