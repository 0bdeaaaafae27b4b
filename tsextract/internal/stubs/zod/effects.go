package zod

import (
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/weavetab-lint/weavetab-lint/internal/schema"
)

func pipe(c *call) *schema.Node {
	n := c.around(schema.Pipe, 2)
	n.Out = c.typeArg(1)
	return n
}

func codec(c *call) *schema.Node {
	n := withEffect(pipe(c), c.get(c.arg(2), "decode"))
	n.Kind = schema.Codec
	return n
}

func stringbool(c *call) *schema.Node {
	n := c.create(schema.Codec, 0)
	n.Inner, n.Out = c.create(schema.String, 0), c.create(schema.Boolean, 0)
	params := c.arg(0)
	return withEffect(n, c.function(func(args goja.FunctionCall) goja.Value {
		word := args.Argument(0).String()
		for _, meaning := range [][2]string{{"truthy", "true 1 yes on y enabled"}, {"falsy", "false 0 no off n disabled"}} {
			words := strings.Fields(meaning[1])
			if given := c.get(params, meaning[0]); present(given) {
				_ = c.vm.ExportTo(given, &words) // anything but a list leaves the usual words
			}
			if slices.ContainsFunc(words, func(each string) bool {
				return each == word || c.get(params, "case").String() != "sensitive" && strings.EqualFold(each, word)
			}) {
				return c.vm.ToValue(meaning[0] == "truthy")
			}
		}
		return args.Argument(0) // which the boolean then refuses
	}))
}

func transform(c *call) *schema.Node {
	switch {
	case c.library == schema.Zod3:
		return withEffect(c.around(schema.Transformed, 2), c.arg(1))
	case c.method:
		n := c.around(schema.Pipe, 2)
		n.Out = withEffect(c.create(schema.Transform, 2), c.arg(1))
		return n
	default:
		return withEffect(c.create(schema.Transform, 1), c.arg(0))
	}
}

func preprocess(c *call) *schema.Node {
	if c.library == schema.Zod3 {
		n := withEffect(c.create(schema.Preprocess, 2), c.arg(0))
		n.Inner = c.typeArg(1)
		return n
	}
	n := c.create(schema.Pipe, 2)
	n.Inner, n.Out = transform(c), c.typeArg(1)
	return n
}

func custom(c *call) *schema.Node {
	n := c.create(schema.Custom, 2)
	if c.library == schema.Zod3 {
		n.Kind = schema.Any
	}
	if !present(c.arg(0)) {
		return n
	}
	return c.refined(n, refine(c))
}

func instanceOf(c *call) *schema.Node {
	class := c.arg(0).ToObject(c.vm)
	c.args = []goja.Value{c.function(func(args goja.FunctionCall) goja.Value {
		return c.vm.ToValue(c.realm.IsUnknown(class) || c.vm.InstanceOf(args.Argument(0), class))
	}), c.arg(1)}
	return custom(c)
}
