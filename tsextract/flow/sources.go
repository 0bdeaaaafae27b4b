package flow

import (
	"slices"
	"strings"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
	"github.com/weavetab-lint/weavetab-lint/internal/schema"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/tsextract/flow/hazard"
	"github.com/weavetab-lint/weavetab-lint/tsextract/stubs/zod"
)

// uriName is the argument that a resource's address counts as.
const uriName = "uri"

// hookParameters are the values of a hook's parameters, by their names in host.Hooks.
var hookParameters = map[string]behavior.Path{
	"tool": behavior.HookTool, "result": behavior.HookResult, "session": behavior.Session, "url": "hook.url", "delta": "hook.delta",
}

// parameters returns what the host calls the root with.
func (in *interpreter) parameters() []value {
	definition := in.root.Definition
	arguments := tainted(taint{hazards: hazard.All})
	switch {
	case definition == nil:
		return []value{context(host.LoadContext)}
	case definition.Platform == model.Weavetab:
		return in.weavetabParameters(arguments)
	case in.root.Role == behavior.Callback, definition.Passing == model.AsNothing:
		return []value{unknown, unknown, unknown}
	case definition.Passing == model.AsRequest:
		return []value{in.request(arguments), unknown}
	case definition.Passing == model.AsURI:
		return []value{asURL(in.address()), arguments, unknown}
	default:
		return []value{arguments, unknown}
	}
}

func (in *interpreter) weavetabParameters(arguments value) []value {
	definition := in.root.Definition
	switch {
	case in.root.Role == behavior.Callback:
		return []value{context(host.SurfaceContext)}
	case definition.Kind == model.Hook:
		var values []value
		for _, name := range host.FindHook(definition.Name.Str()).Parameters {
			if path, ok := hookParameters[name]; ok {
				values = append(values, opaque(path))
			} else {
				values = append(values, arguments)
			}
		}
		return values
	case definition.Kind == model.Override:
		return []value{arguments, opaque(behavior.Session), opaque(behavior.HostConfig), opaque(behavior.Original)}
	case definition.Kind == model.Resource:
		return []value{in.address(), arguments, context(host.SurfaceContext)}
	case definition.Kind == model.Prompt:
		return []value{arguments, context(host.SurfaceContext)}
	case definition.Kind == model.Command:
		return []value{arguments, context(host.CommandContext)}
	case in.root.Function.Length >= 3:
		return []value{arguments, opaque(behavior.Session), opaque(behavior.HostConfig)}
	default:
		return []value{arguments, context(host.ToolContext)}
	}
}

func context(receiver host.Receiver) value {
	return value{{api: &api{path: behavior.Context, receiver: string(receiver)}, truth: truthy}}
}

// request is what a low-level MCP handler gets when it is asked for the root's definition.
func (in *interpreter) request(arguments value) value {
	name := unknown
	if in.selector = in.root.Definition.Name.Str(); in.selector != "" {
		name = constant(in.selector)
	}
	// Nothing compares the address with those that the server lists.
	address := tainted(taint{subject: subject{name: uriName}, hazards: hazard.Any})
	params := record{fields: []field{{name: "name", value: name}, {name: "arguments", value: arguments}, {name: uriName, value: address}}, spread: unknown}
	return in.allocate(record{fields: []field{{name: "params", value: in.allocate(params, nil)}}, spread: unknown}, nil)
}

func (in *interpreter) address() value {
	if in.root.Definition.Fields.Get("uriTemplate") == nil {
		return anyText
	}
	// It has been parsed as a URL, which takes parent segments out.
	return tainted(taint{subject: subject{name: uriName}, hazards: in.allowed(uriName) &^ (hazard.Parent | hazard.Host)})
}

// allowed returns the hazards that reach the root in one argument.
func (in *interpreter) allowed(name string) hazard.Set {
	definition := in.root.Definition
	switch {
	case definition == nil, definition.Kind == model.Hook:
		return hazard.Members // a hook sees what is meant for another tool
	case definition.Kind == model.Resource:
		template := definition.Fields.Get("uriTemplate").Str()
		if slices.ContainsFunc([]string{"{+", "{#", "{?", "{&"}, func(operator string) bool { return strings.Contains(template, operator) }) {
			return hazard.Any &^ hazard.Newline
		}
		// A plain variable stops at a slash, and is not decoded.
		return hazard.Any &^ (hazard.Path | hazard.Host | hazard.Newline | hazard.Backtick | hazard.DoubleQuote)
	default:
		return in.allowedBy(in.enforced(definition, keys(name)...))
	}
}

func (in *interpreter) allowedBy(guarantee schema.Guarantee) hazard.Set {
	members := hazard.Members
	if guarantee.IsString {
		members = 0
	}
	if guarantee.Uncertain {
		return members
	}
	return members | in.patterns.Allowed(guarantee)
}

func keys(name string) []string {
	if name == "" {
		return nil
	}
	return strings.Split(name, ".")
}

// A validator is a Zod schema that the code applies itself, at some depth of the arguments.
type validator struct {
	schema schema.Served
	depth  int
}

// argumentMember reads a key of an argument that may be an object.
func (in *interpreter) argumentMember(t taint, key string) value {
	if !in.state.checks.settle(t).hazards.Has(hazard.Members) || strings.Count(t.name, ".") >= maxNesting {
		return unknown
	}
	member := taint{subject: subject{name: strings.TrimPrefix(t.name+"."+key, "."), cut: t.cut}, parsed: t.parsed, traits: t.traits & decoded}
	member.hazards = in.allowedIn(member)
	return tainted(member)
}

// maxNesting is in keys, and ends the descent of a recursive function into an argument.
const maxNesting = 6

func (in *interpreter) allowedIn(t taint) hazard.Set {
	allowed := hazard.All
	if strings.HasPrefix(t.name, aliasMark) {
		return hazard.Members // which argument it is, and so its schema, has been forgotten
	}
	if !t.is(decoded) {
		allowed = in.allowed(t.name)
		in.frame.consult(t.name, allowed)
	}
	if t.parsed != nil {
		allowed &= in.allowedBy(t.parsed.schema.Enforces(keys(t.name)[t.parsed.depth:]...))
	}
	return allowed
}

func (f *frame) consult(name string, allowed hazard.Set) {
	if f.consulted == nil {
		f.consulted = map[string]hazard.Set{}
	}
	f.consulted[name] = allowed
}

// zodParsers tells, for each method that validates, whether it reports a failure instead of throwing.
var zodParsers = map[string]bool{"parse": false, "parseAsync": false, "safeParse": true, "safeParseAsync": true}

func isZodParser(method string) bool {
	_, is := zodParsers[method]
	return is
}

// buildSchema is any of Zod's functions that does not parse. They are most of a server's top level, and
// use nothing but the callbacks that they are given.
func buildSchema(c invocation) value {
	if c.argument(0).has(functionKind) {
		c.callBack(c.arguments[:1], c.at)
	}
	return anySchema
}

var anySchema = value{{api: &api{path: "zod()"}, truth: truthy}}

// parse applies a Zod schema.
func (in *interpreter) parse(object *goja.Object, safe bool, input value, at ast.Node) value {
	if in.validators[object] == nil {
		in.validators[object] = &validator{schema: schema.Served{Checked: zod.Read(in.realm, object, source.Span{})}}
	}
	var passed checks
	output := in.validated(in.validators[object], nil, input, &passed)
	if !safe {
		in.mayFail()
		in.learn(passed)
		return output
	}
	success := in.allocate(record{fields: []field{{name: "success", value: yes}, {name: "data", value: output}}}, at)
	failure := in.allocate(record{fields: []field{{name: "success", value: no}, {name: "error", value: value{{api: unknown[0].api, truth: truthy}}}}}, at)
	return join(success.assuming(passed), failure)
}

// runZod is what the functions of an inlined Zod 4 come down to: schema._zod.run({value, issues}).
func (in *interpreter) runZod(object *goja.Object, payload value, at ast.Node) value {
	output := in.parse(object, false, in.member(payload, "value", nil), at)
	return in.allocate(record{fields: []field{{name: "value", value: output}, {name: "issues", value: in.listOf(nil)}}}, at)
}

// validated returns the output of a schema for the input at a path, and adds what passing it proves.
func (in *interpreter) validated(by *validator, path []string, input value, passed *checks) value {
	return input.each(func(a *atom) value {
		if a.kind == recordKind && len(path) < maxNesting {
			r := *in.content(a)
			r.fields = slices.Clone(r.fields)
			for i, f := range r.fields {
				r.fields[i].value = in.validated(by, append(slices.Clip(path), f.name), f.value, passed)
			}
			r.spread = in.validated(by, path, r.spread, passed)
			return in.allocate(r, a.at)
		}
		return value{a.retaint(func(_ int, t *taint) {
			stopped := hazard.Any &^ in.allowedBy(by.schema.Enforces(path...))
			t.hazards &^= stopped
			*passed = passed.and(checks{{subject: t.subject, cleared: stopped}})
			if len(path) > 0 {
				return
			}
			t.parsed = by.at(len(keys(t.name)))
			// The code may go on with its input, and not with the output.
			for _, f := range by.schema.Checked.Fields {
				member := subject{name: strings.TrimPrefix(t.name+"."+f.Name, "."), cut: t.cut}
				if stopped := hazard.Any &^ in.allowedBy(by.schema.Enforces(f.Name)); stopped != 0 {
					*passed = passed.and(checks{{subject: member, cleared: stopped}})
				}
			}
		})}
	})
}

func (v *validator) at(depth int) *validator {
	if depth == v.depth {
		return v
	}
	return &validator{v.schema, depth}
}
