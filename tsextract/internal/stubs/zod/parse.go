package zod

import (
	"fmt"
	"math"
	"slices"

	"github.com/dop251/goja"

	"github.com/weavetab-lint/weavetab-lint/internal/schema"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/sandbox"
)

// A parser checks one value, as servers check their settings while loading. What cannot be known
// passes, and stays unknown.
type parser struct {
	*model
	path   []any // strings and indexes
	issues []issue
	depth  int
}

// A Fault is the first thing in a value that a schema refuses.
type Fault struct{ Path []string }

// Parse returns what a schema makes of a value. An author's function may throw.
func Parse(realm *sandbox.Realm, n *schema.Node, value goja.Value) (goja.Value, *Fault) {
	parsed, issues := modelOf(realm).parse(n, value)
	if len(issues) == 0 {
		return parsed, nil
	}
	fault := &Fault{}
	for _, step := range issues[0].path {
		fault.Path = append(fault.Path, fmt.Sprint(step))
	}
	return parsed, fault
}

func (m *model) parse(n *schema.Node, value goja.Value) (goja.Value, []issue) {
	p := parser{model: m}
	return p.parse(n, value), p.issues
}

func (m *model) accepts(n *schema.Node, value goja.Value) bool {
	_, issues := m.parse(n, value)
	return len(issues) == 0
}

func (p *parser) report(found issue) {
	found.path = slices.Concat(p.path, found.path)
	p.issues = append(p.issues, found)
}

// fatalSince reports whether a fault found after a point stops the checks that would follow.
func (p *parser) fatalSince(start int) bool {
	return slices.ContainsFunc(p.issues[start:], func(found issue) bool { return found.fatal })
}

// try parses without keeping the issues.
func (p *parser) try(n *schema.Node, value goja.Value) (goja.Value, []issue) {
	trial := parser{model: p.model, path: p.path, depth: p.depth}
	return trial.parse(n, value), trial.issues
}

func (p *parser) at(step any, n *schema.Node, value goja.Value) goja.Value {
	p.path = append(p.path, step)
	defer func() { p.path = p.path[:len(p.path)-1] }()
	return p.parse(n, value)
}

func (p *parser) parse(n *schema.Node, value goja.Value) goja.Value {
	p.depth++
	defer func() { p.depth-- }()
	switch {
	case p.realm.IsUnknown(value) || goja.IsString(value) && p.realm.HasUnknownText(value.String()):
		p.realm.Doubt()
		return value
	case n.Kind == schema.JSON && !n.Value.HasUnknown() && len(p.path) > 0: // z.object({ port: 3000 })
		p.realm.Throw("", fmt.Sprintf("the field %q is not a Zod type", fmt.Sprint(p.path[len(p.path)-1])))
	case n.Library == schema.NoLibrary || n.Kind == schema.Undetermined || p.depth > maxDepth:
		p.realm.Doubt()
		return p.realm.Unknown("a parsed value")
	case liveOf(n).real:
		return p.delegate(n, value)
	case !goja.IsString(value) || !slices.Contains(p.realm.MadeUp, value.String()):
	case n.Kind == schema.String: // the real setting has the right length and format
		return value
	case n.Kind == schema.Enum, n.Kind == schema.Literal, n.Coerce:
		return p.realm.Unknown("a setting")
	}
	start := len(p.issues)
	value = p.byKind(open(n), p.coerced(n, value))
	for _, check := range n.Checks {
		if !p.fatalSince(start) && !p.realm.IsUnknown(value) {
			value = p.check(n, check, value)
		}
	}
	return value
}

func (p *parser) delegate(n *schema.Node, value goja.Value) goja.Value {
	result := p.send(liveOf(n).object, "safeParse", value)
	if !p.get(result, "success").ToBoolean() {
		p.report(issue{code: "custom", message: "Invalid input", fatal: true})
	}
	return p.get(result, "data")
}

func (p *parser) coerced(n *schema.Node, value goja.Value) goja.Value {
	if !n.Coerce {
		return value
	}
	_ = p.vm.Try(func() { // a value that cannot be coerced is refused as it stands
		if n.Kind == schema.Date {
			value = p.construct("Date", value)
		} else {
			value = p.invoke(p.vm.Get(layoutOf(n).class), value)
		}
	})
	return value
}

// typeOf names a value's type as Zod's messages do.
func typeOf(value goja.Value) string {
	object, isObject := value.(*goja.Object)
	switch {
	case goja.IsString(value):
		return "string"
	case goja.IsNaN(value):
		return "nan"
	case goja.IsNumber(value):
		return "number"
	case goja.IsNull(value):
		return "null"
	case foreignType(value) != "":
		return foreignType(value)
	case !isObject:
		if _, isSymbol := value.(*goja.Symbol); isSymbol {
			return "symbol"
		}
		return "boolean"
	}
	if _, isFunction := goja.AssertFunction(value); isFunction {
		return "function"
	}
	if name, special := map[string]string{"Array": "array", "Date": "date"}[object.ClassName()]; special {
		return name
	}
	return "object"
}

func (p *parser) expect(n *schema.Node, expected string, value goja.Value) bool {
	if typeOf(value) == expected {
		return true
	}
	p.refuse(n, expected, value)
	return false
}

func (p *parser) refuse(n *schema.Node, expected string, value goja.Value) {
	p.report(issue{code: "invalid_type", node: n, expected: expected, received: typeOf(value), params: liveOf(n).messages, fatal: true})
}

func (p *parser) byKind(n *schema.Node, value goja.Value) goja.Value {
	switch n.Kind {
	case schema.Any, schema.Unknown, schema.Custom:
	case schema.String, schema.Boolean, schema.BigInt, schema.Symbol, schema.Null, schema.Undefined, schema.NaN, schema.Function, schema.Never:
		p.expect(n, string(n.Kind), value)
	case schema.Void:
		p.expect(n, "undefined", value)
	case schema.Number, schema.Date:
		if p.expect(n, string(n.Kind), value) && (math.IsNaN(value.ToFloat()) || n.Library.IsZod4() && goja.IsInfinity(value)) {
			p.refuse(n, "a valid "+string(n.Kind), value)
		}
	case schema.Template:
		if p.expect(n, "string", value) {
			p.check(n, schema.Check{Kind: schema.Format, Name: "template", Pattern: n.Value}, value)
		}
	case schema.Literal, schema.Enum, schema.NativeEnum:
		if !slices.ContainsFunc(liveOf(n).values, value.StrictEquals) {
			p.report(issue{code: "invalid_value", node: n, received: typeOf(value), params: liveOf(n).messages, fatal: true})
		}
	case schema.Object:
		return p.object(n, value)
	case schema.Array, schema.Tuple:
		return p.list(n, value)
	case schema.Record:
		return p.dictionary(n, value)
	case schema.Union, schema.Xor, schema.Discriminated:
		return p.union(n, value)
	case schema.Intersection:
		return p.intersection(n, value)
	case schema.Set, schema.Map, schema.File, schema.Promise:
		// What they hold is not checked.
		if class := p.realm.Object(p.vm.Get(layoutOf(n).class)); class == nil || !p.vm.InstanceOf(value, class) {
			p.refuse(n, string(n.Kind), value)
		}
	default:
		return p.wrapper(n, value)
	}
	return value
}

// defaulted reports whether a Zod 4 type supplies a value for an absent one.
func defaulted(n *schema.Node) bool {
	for depth := 0; n != nil && depth < maxDepth; n, depth = open(n).Inner, depth+1 {
		switch {
		case n.Kind == schema.Default || n.Kind == schema.Prefault:
			return true
		case n.Kind == schema.NonOptional || !n.IsWrapper():
			return n.Kind != schema.Tuple && n.Kind != schema.Intersection && slices.ContainsFunc(n.Members, defaulted)
		}
	}
	return false
}

func (p *parser) wrapper(n *schema.Node, value goja.Value) goja.Value {
	absent, start, effect := goja.IsUndefined(value), len(p.issues), liveOf(n).effect
	switch {
	case n.Kind == schema.Nullable && goja.IsNull(value):
		return value
	case n.Kind == schema.Optional && absent:
		if n.Library.IsZod4() && defaulted(n.Inner) {
			if supplied, issues := p.try(n.Inner, value); len(issues) == 0 {
				return supplied
			}
		}
		return value
	case n.Kind == schema.Default && absent && n.Library.IsZod4():
		return p.fallback(n, value)
	case (n.Kind == schema.Default || n.Kind == schema.Prefault) && absent:
		value = p.fallback(n, value)
	case n.Kind == schema.Transform:
		return p.run(effect, value)
	case n.Kind == schema.Preprocess:
		value = p.run(effect, value)
	case n.Kind == schema.Catch || n.Kind == schema.Success:
		parsed, issues := p.try(n.Inner, value)
		if n.Kind == schema.Success {
			return p.vm.ToValue(len(issues) == 0)
		} else if len(issues) > 0 {
			return p.fallback(n, p.record("error", p.errorObject(n.Library, p.issueObjects(issues)), "input", value, "value", value))
		}
		return parsed
	}
	value = p.parse(n.Inner, value)
	if len(p.issues) > start {
		if n.Out != nil && n.Library.IsZod4() {
			p.issues[start].fatal = true
		}
		return value
	}
	switch {
	case n.Kind == schema.Transformed:
		return p.run(effect, value)
	case n.Kind == schema.Codec:
		return p.parse(n.Out, p.run(effect, value))
	case n.Kind == schema.Pipe:
		return p.parse(n.Out, value)
	case n.Kind == schema.NonOptional && goja.IsUndefined(value):
		p.refuse(n, "nonoptional", value)
	case n.Kind == schema.Default && goja.IsUndefined(value) && n.Library.IsZod4():
		return p.fallback(n, value)
	}
	return value
}

// run calls an author's effect with a value and the context through which it reports faults.
func (p *parser) run(effect, value goja.Value) goja.Value {
	if p.realm.IsUnknown(value) {
		return value
	}
	var result goja.Value
	p.withContext(value, func(context goja.Value) { result = p.invoke(effect, value, context) })
	return result
}

func (p *parser) withContext(value goja.Value, use func(context goja.Value)) {
	added := p.vm.NewArray()
	use(p.record("value", value, "issues", added, "path", p.vm.NewArray(p.path...),
		"addIssue", p.function(func(args goja.FunctionCall) goja.Value { return p.send(added, "push", args.Argument(0)) })))
	for _, each := range p.items(added) {
		p.report(p.customIssue(each))
	}
}
