package flow

import (
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/weavetab-lint/weavetab-lint/internal/schema"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/flow/hazard"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/stubs/zod"
)

// addIssue is the path of what a refinement calls to refuse a value.
const addIssue = "zod.RefinementCtx.addIssue"

// schemaMethod returns the model of a method of a Zod type.
func schemaMethod(n *schema.Node, name string) builtIn {
	switch name {
	case "parse", "parseAsync":
		return func(c invocation) value { return c.parse(n, c.argument(0)) }
	case "safeParse", "safeParseAsync":
		return func(c invocation) value { return c.safeParse(n) }
	case "run": // what the functions of an inlined Zod 4 come down to: schema._zod.run({value, issues})
		return func(c invocation) value {
			output := c.parse(n, c.member(c.argument(0), "value", nil))
			return c.objectOf(c.at, field{name: "value", value: output}, field{name: "issues", value: c.listOf(nil)})
		}
	default:
		return func(c invocation) value { return c.buildSchema(n, name) }
	}
}

func (c invocation) parse(n *schema.Node, input value) value {
	c.mayFail()
	c.noteForwarded(input)
	return c.applyEffects(n, c.constrain(typeAt{node: n}, input), 0)
}

func (c invocation) safeParse(n *schema.Node) value {
	before := c.state.facts
	output := c.parse(n, c.argument(0))
	passed := c.state.facts.since(before)
	c.state.facts = before
	success := c.objectOf(c.at, field{name: "success", value: yes}, field{name: "data", value: output})
	failure := c.objectOf(c.at, field{name: "success", value: no}, field{name: "error", value: object(unknown[0].api)})
	return join(success.assuming(passed), failure)
}

// constrain returns a value that has passed as a type. The code may go on with the input, so it
// learns the same of that.
func (in *interpreter) constrain(t typeAt, input value) value {
	return input.each(func(a *atom) value {
		if a.kind == recordKind && strings.Count(t.path, ".") < maxNesting {
			r := *in.content(a)
			r.fields, r.isParsed = slices.Clone(r.fields), true
			for i, f := range r.fields {
				r.fields[i].value = in.constrain(t.member(f.name), f.value)
			}
			r.spread = in.constrain(t, r.spread)
			return in.allocate(r, a.at)
		}
		return value{a.retaint(func(_ int, passed *taint) {
			known := in.assuranceOf(t)
			known.cleared &= hazard.Any
			in.learn(knowing(passed.subject, known.and(checked(known.cleared))))
			passed.assure(known)
			passed.members.parsed = t
			if t.path != "" {
				return
			}
			for _, f := range objectIn(t.node).Fields {
				member, known := passed.subject, in.assuranceOf(t.member(f.Name))
				member.name = strings.TrimPrefix(member.name+"."+f.Name, ".")
				if known.doubted.Has(hazard.Any) {
					in.learn(knowing(member, known.and(checked(known.cleared))))
				}
			}
		})}
	})
}

// objectIn looks through the refinements around a type.
func objectIn(n *schema.Node) *schema.Node {
	for n.Kind == schema.Refined || n.Kind == schema.Transformed {
		n = n.Inner
	}
	return n
}

// applyEffects runs the refinements of a type as guards and its transforms as sanitizers, and returns
// its output:
//
//	z.string().refine((url) => new URL(url).origin === ORIGIN).transform((url) => url.trim())
func (in *interpreter) applyEffects(n *schema.Node, v value, depth int) value {
	if n == nil || depth > 3*maxNesting || !in.hasEffects.get(n, func() bool { return hasEffects(n) }) {
		return v
	}
	inner := func(n *schema.Node, v value) value { return in.applyEffects(n, v, depth+1) }
	switch n.Kind {
	case schema.Object:
		v = in.applyToFields(n, v, inner)
	case schema.Array, schema.Set:
		elements := in.elements(v)
		if output := inner(n.Inner, elements); !identical(output, elements) {
			v = in.listOf(output)
		}
	case schema.Record:
		inner(n.Key, in.elements(in.keysOf(v)))
		inner(n.Inner, v)
	case schema.Union, schema.Xor, schema.Discriminated:
		v = in.applyToAny(n.Members, v, inner)
	case schema.Intersection, schema.Tuple:
		for _, member := range n.Members {
			v = inner(member, v)
		}
	case schema.Transform, schema.Transformed:
		v = in.transform(n, inner(n.Inner, v))
	case schema.Preprocess:
		v = inner(n.Inner, in.constrain(typeAt{node: n.Inner}, in.transform(n, v)))
	case schema.Pipe:
		v = inner(n.Out, in.constrain(typeAt{node: n.Out}, inner(n.Inner, v)))
	case schema.Codec:
		v = inner(n.Out, in.constrain(typeAt{node: n.Out}, in.transform(n, inner(n.Inner, v))))
	case schema.Optional, schema.Nullable:
		if output := inner(n.Inner, v); !identical(output, v) {
			v = join(output, undefined)
		}
	default:
		v = inner(n.Inner, v)
	}
	for _, check := range n.Checks {
		if check.Kind == schema.Refinement {
			in.refine(zod.RefinementOf(check), v)
		}
	}
	return v
}

func hasEffects(n *schema.Node) (found bool) {
	n.Walk(func(inner *schema.Node) {
		found = found || slices.Contains([]schema.Kind{schema.Transform, schema.Transformed, schema.Preprocess, schema.Codec}, inner.Kind) ||
			slices.ContainsFunc(inner.Checks, func(check schema.Check) bool { return check.Kind == schema.Refinement })
	})
	return found
}

func (in *interpreter) applyToFields(n *schema.Node, v value, apply func(*schema.Node, value) value) value {
	var transformed []field
	for _, f := range n.Fields {
		member := in.member(v, f.Name, nil)
		if output := apply(f.Node, member); !identical(output, member) {
			transformed = append(transformed, field{name: f.Name, value: output})
		}
	}
	if transformed == nil {
		return v
	}
	in.noteForwarded(v)
	return in.allocate(record{fields: transformed, spread: v}, nil)
}

// applyToAny joins the outcomes of the members of a union that can hold harmful text.
func (in *interpreter) applyToAny(members []*schema.Node, v value, apply func(*schema.Node, value) value) value {
	before, isChanged := in.state, false
	var after exit
	for _, member := range members {
		if in.assuranceOf(typeAt{node: member}).cleared&hazard.Any != hazard.Any {
			in.state = before
			output := apply(member, v)
			isChanged = isChanged || !identical(output, v)
			in.gather(&after, in.state, output)
		}
	}
	in.state = before
	if after.state.reached {
		in.state = after.state
	}
	if isChanged {
		return after.value
	}
	return v
}

// callEffect calls a schema's function, and reports whether that is the package's own, and can return.
func (in *interpreter) callEffect(function goja.Value, arguments ...value) (result value, isFollowed bool) {
	callee := in.lift(function)[0]
	if callee.kind == functionKind && in.isForeign(callee.function.node) || callee.kind != functionKind && (callee.kind != opaqueKind || libraryFunction(callee.api.path) == nil) {
		return nil, false
	}
	before, outer := in.state, in.catcher
	in.catcher = outermost()
	result = in.callAtom(callee, undefined, arguments, nil)
	in.catcher = outer
	if !in.state.reached {
		in.state = before
		return nil, false
	}
	return result, true
}

func (in *interpreter) refinementContext(v value) value {
	issues := in.objectOf(nil, field{name: "push", value: opaque(addIssue)})
	return in.allocate(record{fields: []field{{name: "addIssue", value: opaque(addIssue)}, {name: "issues", value: issues}, {name: "value", value: v}}, spread: unknown}, nil)
}

func (in *interpreter) refine(refinement zod.Refinement, v value) {
	first := v
	if refinement.TakesPayload {
		first = in.refinementContext(v)
	}
	result, isFollowed := in.callEffect(refinement.Function, first, in.refinementContext(v))
	if !isFollowed {
		in.learn(in.doubts(nil, v))
		return
	}
	if passes, _ := in.branches(result, nil); refinement.Answers && passes.reached {
		in.state = passes
	}
	in.state.facts = in.state.facts.withSettings(nil)
}

func (in *interpreter) transform(n *schema.Node, v value) value {
	result, isFollowed := in.callEffect(zod.TransformOf(n), v, in.refinementContext(v))
	if !isFollowed {
		in.learn(in.doubts(nil, v))
		return v
	}
	return result
}

func asSchema(n *schema.Node) value { return object(&api{path: "zod()", schema: n}) }

// unknownType may restrict a value in any way.
var unknownType = &schema.Node{Kind: schema.Undetermined}

// schemaOf returns the Zod type that a value is.
func (in *interpreter) schemaOf(v value) *schema.Node {
	switch a := v.only(); {
	case a != nil && a.kind == opaqueKind && a.api.schema != nil:
		return a.api.schema
	case a != nil && a.kind == liveKind && in.zodType(a.live) != nil:
		return in.zodType(a.live)
	default:
		return unknownType
	}
}

// buildSchema follows a type that a handler builds, as in z.object({ id: z.string().uuid() }).parse(args).
// Base is nil for a function of Zod's namespace. At start-up, types use nothing but their callbacks.
func (c invocation) buildSchema(base *schema.Node, name string) value {
	if c.argument(0).has(functionKind) {
		c.callBack(c.arguments[:1], c.at)
	}
	if c.isLoading {
		return asSchema(unknownType)
	}
	if base == nil {
		return asSchema(c.newType(name))
	}
	derived := *base
	switch {
	case slices.Contains(keepsText, name):
	case name == "regex" && c.argument(0).has(patternKind):
		pattern := c.argument(0)[0].pattern
		derived.Checks = append(slices.Clip(base.Checks), schema.Check{Kind: schema.Format, Name: name, Pattern: jsontree.NewString(pattern.Source), Flags: pattern.Flags})
	case slices.Contains(textFormats, name):
		derived.Checks = append(slices.Clip(base.Checks), schema.Check{Kind: schema.Format, Name: name})
	case name == "array":
		derived = schema.Node{Kind: schema.Array, Inner: base}
	case name == "passthrough":
		derived.Extra = schema.Passthrough
	case base.Kind == schema.Object && name == "extend":
		derived.Fields = slices.Concat(c.fieldsOf(c.argument(0)), base.Fields)
	case base.Kind == schema.Object && (name == "pick" || name == "omit"):
		mask := c.fieldsOf(c.argument(0))
		derived.Fields = without(base.Fields, func(f schema.Field) bool {
			return slices.ContainsFunc(mask, func(masked schema.Field) bool { return masked.Name == f.Name }) == (name == "omit")
		})
	default:
		return asSchema(unknownType)
	}
	return asSchema(&derived)
}

var (
	// keepsText are the methods after which a type lets the same kinds of text through.
	keepsText = strings.Fields(`optional nullable nullish default describe meta min max length nonempty trim toLowerCase toUpperCase
		int positive nonnegative negative gt gte lt lte finite strict strip partial required readonly`)
	textFormats = strings.Fields("url uuid email cuid ulid datetime date ip ipv4 ipv6")
	inertTypes  = strings.Fields("number int boolean bigint date enum nativeEnum literal null")
)

func (c invocation) newType(name string) *schema.Node {
	switch {
	case name == "string":
		return &schema.Node{Kind: schema.String}
	case name == "any", name == "unknown", name == "record":
		return &schema.Node{Kind: schema.Any}
	case slices.Contains(inertTypes, name):
		return &schema.Node{Kind: schema.Number}
	case slices.Contains(textFormats, name):
		return &schema.Node{Kind: schema.String, Checks: []schema.Check{{Kind: schema.Format, Name: name}}}
	case name == "array", name == "optional":
		return &schema.Node{Kind: schema.Kind(name), Inner: c.schemaOf(c.argument(0))}
	case name == "object" && c.fieldsOf(c.argument(0)) != nil:
		return &schema.Node{Kind: schema.Object, Fields: c.fieldsOf(c.argument(0))}
	default:
		return unknownType
	}
}

func (in *interpreter) fieldsOf(shape value) (fields []schema.Field) {
	if a := shape.only(); a != nil && (a.kind == recordKind || a.kind == liveKind) {
		for _, f := range in.ownProperties(a).fields {
			fields = append(fields, schema.Field{Name: f.name, Node: in.schemaOf(f.value)})
		}
	}
	return fields
}
