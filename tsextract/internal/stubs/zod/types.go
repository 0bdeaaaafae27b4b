package zod

import (
	"slices"

	"github.com/dop251/goja"

	"github.com/weavetab-lint/weavetab-lint/internal/schema"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
)

// A call is one use of the API. For a method, the receiver is the first argument, so that
// s.optional() and z.optional(s) are one operation.
type call struct {
	*model
	library schema.Library
	args    []goja.Value
	method  bool
}

func (c *call) arg(i int) goja.Value {
	if i < len(c.args) {
		return c.args[i]
	}
	return goja.Undefined()
}

func (c *call) typeArg(i int) *schema.Node { return c.node(c.arg(i)) }

// create starts a node. Params is the index of the argument that may hold messages.
func (c *call) create(kind schema.Kind, params int) *schema.Node {
	n := &schema.Node{Kind: kind, Library: c.library, Behind: c.behind, Span: c.realm.CallSite(), Live: &live{messages: c.arg(params)}}
	if c.library == schema.Zod3 {
		if description := c.get(c.arg(params), "description"); present(description) {
			n.Meta = c.description(description)
		}
	}
	return n
}

// around is create for a type that holds the first argument. Zod 3 methods pass its description on.
func (c *call) around(kind schema.Kind, params int) *schema.Node {
	n := c.create(kind, params)
	n.Inner = c.typeArg(0)
	if c.method && c.library == schema.Zod3 && !slices.Contains([]schema.Kind{schema.Array, schema.Pipe, schema.Readonly, schema.Refined}, kind) {
		n.Meta = n.Inner.Meta
	}
	return n
}

// description returns metadata that holds only that text.
func (c *call) description(text goja.Value) *jsontree.Value {
	value := c.snapshot(text)
	if value != nil && !value.Span.IsValid() {
		value.Span = c.realm.CallSite()
	}
	return jsontree.NewObject().Set("description", value)
}

func withEffect(n *schema.Node, effect goja.Value) *schema.Node {
	liveOf(n).effect = effect
	return n
}

// A builder is a function or a method that returns a type.
type builder func(*call) *schema.Node

func builders() map[string]builder {
	table := map[string]builder{
		"literal": literal, "enum": enum, "nativeEnum": enum, "extract": subset(true), "exclude": subset(false),
		"templateLiteral": templateLiteral, "stringFormat": stringFormat,
		"object": object(schema.Strip), "strictObject": object(schema.Strict), "looseObject": object(schema.Passthrough),
		"strip": extra(schema.Strip), "strict": extra(schema.Strict), "passthrough": extra(schema.Passthrough),
		"catchall": rest, "extend": extend, "merge": merge, "pick": masked(true), "omit": masked(false),
		"partial": partial, "required": required, "deepPartial": deepPartial, "keyof": keyof, "setKey": setKey,
		"tuple": tuple, "rest": rest, "map": keyed(schema.Map, schema.Strip), "record": keyed(schema.Record, schema.Strip),
		"partialRecord": keyed(schema.Record, schema.Partial), "looseRecord": keyed(schema.Record, schema.Passthrough),
		"union": union(schema.Union, 0), "xor": union(schema.Xor, 0), "discriminatedUnion": union(schema.Discriminated, 1),
		"or": pair(schema.Union), "intersection": pair(schema.Intersection),
		"lazy": lazy, "json": anyJSON, "pipe": pipe, "codec": codec, "stringbool": stringbool,
		"transform": transform, "preprocess": preprocess, "custom": custom, "instanceof": instanceOf,
		"describe": describe, "check": withChecks, "brand": brand,
		"clone":  func(c *call) *schema.Node { return child(c.typeArg(0)) },
		"unwrap": func(c *call) *schema.Node { return open(c.typeArg(0)).Inner },
		"sourceType": func(c *call) *schema.Node {
			n := c.typeArg(0)
			for className(n) == "ZodEffects" {
				n = n.Inner
			}
			return n
		},
		"nullish": func(c *call) *schema.Node {
			n := c.around(schema.Optional, 1)
			n.Inner = c.around(schema.Nullable, 1)
			return n
		},
	}
	for _, kind := range []schema.Kind{
		schema.String, schema.Number, schema.Boolean, schema.BigInt, schema.Date, schema.Symbol, schema.Null, schema.Undefined,
		schema.Void, schema.Never, schema.Any, schema.Unknown, schema.NaN, schema.File, schema.Function,
	} {
		table[string(kind)] = func(c *call) *schema.Node {
			n := c.create(kind, 0)
			n.Coerce = c.get(c.arg(0), "coerce").ToBoolean()
			return n
		}
	}
	for _, kind := range []schema.Kind{
		schema.Array, schema.Set, schema.Optional, schema.NonOptional, schema.Nullable, schema.Readonly, schema.Promise, schema.Success,
	} {
		table[string(kind)] = func(c *call) *schema.Node { return c.around(kind, 1) }
	}
	for _, kind := range []schema.Kind{schema.Default, schema.Prefault, schema.Catch} {
		table[string(kind)] = func(c *call) *schema.Node {
			n := withEffect(c.around(kind, 2), c.arg(1))
			n.LacksValue = len(c.args) < 2 // undefined itself may come from a setting
			return n
		}
	}
	for alias, name := range map[string]string{
		"_default": "default", "_function": "function", "exactOptional": "optional", "exactPartial": "partial", "and": "intersection",
		"pipeline": "pipe", "with": "check", "loose": "passthrough", "nonstrict": "passthrough", "augment": "extend",
		"safeExtend": "extend", "removeDefault": "unwrap", "removeCatch": "unwrap", "innerType": "unwrap",
	} {
		table[alias] = table[name]
	}
	return table
}

func tuple(c *call) *schema.Node {
	n := c.create(schema.Tuple, 2)
	n.Members = c.nodesOf(c.arg(0))
	if c.library.IsZod4() {
		n.Rest = c.zodNode(c.arg(1))
	}
	return n
}

func rest(c *call) *schema.Node {
	n := variant(c.typeArg(0))
	n.Rest = c.typeArg(1)
	return n
}

func keyed(kind schema.Kind, extra schema.Extra) builder {
	return func(c *call) *schema.Node {
		if c.zodNode(c.arg(1)) == nil && !c.realm.IsUnknown(c.arg(1)) {
			n := c.around(kind, 1)
			n.Key = c.create(schema.String, 2)
			return n
		}
		n := c.create(kind, 2)
		n.Key, n.Inner, n.Extra = c.typeArg(0), c.typeArg(1), extra
		return n
	}
}

func union(kind schema.Kind, options int) builder {
	return func(c *call) *schema.Node {
		n := c.create(kind, options+1)
		n.Members, liveOf(n).discriminator = c.nodesOf(c.arg(options)), c.arg(0)
		return n
	}
}

func pair(kind schema.Kind) builder {
	return func(c *call) *schema.Node {
		n := c.around(kind, 2)
		n.Members, n.Inner = []*schema.Node{n.Inner, c.typeArg(1)}, nil
		return n
	}
}

func lazy(c *call) *schema.Node { return c.withGetter(c.create(schema.Lazy, 1), c.arg(0)) }

func (m *model) withGetter(n *schema.Node, getter goja.Value) *schema.Node {
	liveOf(n).fill = func(n *schema.Node) {
		n.Inner = &schema.Node{Kind: schema.Undetermined, Span: n.Span} // stays if the getter throws
		n.Inner = m.node(m.invoke(getter))
	}
	return n
}

func anyJSON(c *call) *schema.Node {
	n := c.create(schema.Lazy, 0)
	part := func(kind schema.Kind, key, inner *schema.Node) *schema.Node {
		return &schema.Node{Kind: kind, Library: n.Library, Behind: n.Behind, Span: n.Span, Key: key, Inner: inner}
	}
	liveOf(n).fill = func(lazy *schema.Node) {
		lazy.Inner = part(schema.Union, nil, nil)
		for _, kind := range []schema.Kind{schema.String, schema.Number, schema.Boolean, schema.Null} {
			lazy.Inner.Members = append(lazy.Inner.Members, part(kind, nil, nil))
		}
		lazy.Inner.Members = append(lazy.Inner.Members, part(schema.Array, nil, n), part(schema.Record, part(schema.String, nil, nil), n))
	}
	return n
}

func brand(c *call) *schema.Node {
	if c.library.IsZod4() {
		return c.typeArg(0)
	}
	return c.around(schema.Branded, 2)
}

func describe(c *call) *schema.Node {
	n := annotated(c.typeArg(0))
	meta := c.description(c.arg(1))
	if n.Meta != nil {
		meta = merged(n.Meta, nil).Set("description", meta.Get("description"))
	}
	n.Meta = meta
	return n
}
