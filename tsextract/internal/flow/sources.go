package flow

import (
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
	"github.com/weavetab-lint/weavetab-lint/internal/schema"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/flow/hazard"
)

// uriName is the argument that a resource's address counts as.
const uriName = "uri"

// hookParameters are the values of a hook's parameters, by their names in host.Hooks.
var hookParameters = map[string]behavior.Path{
	"tool": behavior.HookTool, "result": behavior.HookResult, "session": behavior.Session, "url": "hook.url", "delta": "hook.delta",
}

// parameters returns what the host calls a root with.
func (in *interpreter) parameters(root *behavior.Root) []value {
	definition, extra := root.Definition, object(&api{path: behavior.RequestContext})
	switch {
	case definition == nil:
		return []value{context(host.LoadContext)}
	case definition.Platform == model.Weavetab && root.Role == behavior.Callback && root.Function == definition.Callbacks["list"]:
		return []value{context(host.SurfaceContext)}
	case definition.Platform == model.Weavetab && root.Role == behavior.Callback: // a completion
		return []value{anyText}
	case definition.Platform == model.Weavetab:
		return in.weavetabParameters(root, in.arguments(definition))
	case root.Role == behavior.Callback:
		return []value{unknown, unknown, unknown}
	case definition.Platform != model.MCP, definition.Passing == model.AsUnknown:
		return []value{in.arguments(definition), unknown}
	case definition.Passing == model.AsNothing && definition.Kind == model.Resource:
		return []value{asURL(anyText), extra}
	case definition.Passing == model.AsNothing:
		return []value{extra, unknown}
	case definition.Passing == model.AsRequest:
		return []value{in.request(root), extra}
	case definition.Passing == model.AsURI:
		return []value{asURL(address(definition)), in.arguments(definition), extra}
	default:
		return []value{in.arguments(definition), extra}
	}
}

func (in *interpreter) weavetabParameters(root *behavior.Root, arguments value) []value {
	switch definition := root.Definition; {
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
		return []value{address(definition), arguments, context(host.SurfaceContext)}
	case definition.Kind == model.Prompt:
		return []value{arguments, context(host.SurfaceContext)}
	case definition.Kind == model.Command:
		return []value{arguments, context(host.CommandContext)}
	case root.Function.Length >= 3:
		return []value{arguments, opaque(behavior.Session), opaque(behavior.HostConfig)}
	default:
		return []value{arguments, context(host.ToolContext)}
	}
}

func context(receiver host.Receiver) value {
	return object(&api{path: behavior.Context, receiver: string(receiver)})
}

// arguments returns the object of a definition's arguments, as it is after validation.
func (in *interpreter) arguments(definition *model.Definition) value {
	all := taint{hazards: hazard.All, members: memberTypes{hazards: hazardsOf(definition)}}
	if definition.Kind == model.Hook || definition.Kind == model.Resource {
		return tainted(all)
	}
	all.members.enforced.node = in.enforced(definition)
	validated := in.applyEffects(all.members.enforced.node, tainted(all).inForm(behavior.AsSent), 0)
	if definition.Passing != model.AsUnknown || all.members.enforced.node == nil {
		return validated
	}
	// A framework may pass them under a key: execute({ context }).
	holder := record{spread: validated}
	for _, key := range []string{"context", "args", "arguments", "input", "params"} {
		if !slices.ContainsFunc(objectIn(all.members.enforced.node).Fields, func(f schema.Field) bool { return f.Name == key }) {
			holder.fields = append(holder.fields, field{name: key, value: validated})
		}
	}
	return in.allocate(holder, nil)
}

// hazardsOf returns what an argument can hold, whatever its schema says.
func hazardsOf(definition *model.Definition) hazard.Set {
	isReserved := func(operator string) bool {
		return strings.Contains(definition.Fields.Get("uriTemplate").Str(), operator)
	}
	switch {
	case definition.Kind == model.Hook:
		return 0 // a hook sees what is meant for another tool
	case definition.Kind != model.Resource:
		return hazard.Any
	case slices.ContainsFunc([]string{"{+", "{#", "{?", "{&"}, isReserved):
		return hazard.Any &^ hazard.Newline
	default: // a plain variable stops at a slash, and is not decoded
		return hazard.Any &^ (hazard.Path | hazard.Host | hazard.Newline | hazard.Backtick | hazard.DoubleQuote | hazard.Space)
	}
}

// request is what a low-level MCP handler gets when it is asked for a root's definition.
func (in *interpreter) request(root *behavior.Root) value {
	name := unknown
	if known := root.Definition.Name.Str(); known != "" {
		name = constant(known).with(func(a *atom) { a.isRequested = true })
	} else if root.Role == behavior.Unlisted {
		name = anyText.with(func(a *atom) { a.isRequested, a.truth = true, truthy })
	}
	// Nothing compares the address with those that the server lists.
	address := tainted(taint{subject: subject{name: uriName}, hazards: hazard.Any}).inForm(behavior.AsString)
	fields := []field{{name: "name", value: name}, {name: "arguments", value: in.arguments(root.Definition)}, {name: uriName, value: address}}
	params := in.allocate(record{fields: fields, spread: opaque(behavior.RequestParams)}, nil)
	return in.allocate(record{fields: []field{{name: "params", value: params}}, spread: opaque(behavior.Request)}, nil)
}

func address(definition *model.Definition) value {
	if definition.Fields.Get("uriTemplate") == nil {
		return anyText
	}
	// It has been parsed as a URL, which takes parent segments out.
	return tainted(taint{subject: subject{name: uriName}, hazards: hazardsOf(definition) &^ (hazard.Parent | hazard.Host | hazard.Dash)})
}

// memberTypes tell what the members of an argument can hold.
type memberTypes struct {
	hazards hazard.Set
	// enforced is the host's schema, and parsed one that the code has applied itself.
	enforced, parsed typeAt
}

var anyMembers = memberTypes{hazards: hazard.Any}

func (m memberTypes) isParsed() bool { return m.parsed.node != nil }

// A typeAt is the part of a schema at a dotted path of keys. Without a node it allows anything.
type typeAt struct {
	node *schema.Node
	path string
}

func (t typeAt) member(key string) typeAt {
	if t.node == nil {
		return t
	}
	return typeAt{t.node, strings.TrimPrefix(t.path+"."+key, ".")}
}

// assuranceOf returns what validation establishes about a value of the type.
func (in *interpreter) assuranceOf(t typeAt) assurance {
	if t.node == nil {
		return assurance{}
	}
	return in.assurances.get(t, func() assurance {
		guarantee := schema.Served{Checked: t.node}.Enforces(strings.FieldsFunc(t.path, func(r rune) bool { return r == '.' })...)
		stopped := in.patterns.Enforced(guarantee)
		if guarantee.IsString {
			stopped.Proved |= hazard.Members
		}
		return assurance{cleared: stopped.Proved, doubted: stopped.Proved | stopped.Undecided, tested: stopped.Proved | stopped.Undecided}
	})
}

// maxNesting is in keys, and ends the descent of a recursive function into an argument.
const maxNesting = 6

// argumentMember reads a key of an argument that may be an object.
func (in *interpreter) argumentMember(object *taint, key string) value {
	if !in.state.facts.settle(object).hazards.Has(hazard.Members) || strings.Count(object.name, ".") >= maxNesting {
		return unknown
	}
	member := taint{subject: object.subject, members: object.members}
	member.name = strings.TrimPrefix(object.name+"."+key, ".")
	member.members.enforced, member.members.parsed = object.members.enforced.member(key), object.members.parsed.member(key)
	return in.typed(member)
}

// unnamedMember reads a key that is not known, which is then any of them.
func (in *interpreter) unnamedMember(object *taint) value {
	member := *object
	member.traits |= unnamed
	if object.name == "" {
		member.form, in.frame.body.ForwardsArguments = everyMember, true
	}
	return in.typed(member).retaint(func(t *taint) { t.hazards |= hazard.Members })
}

// typed gives a taint the hazards that its types allow.
func (in *interpreter) typed(t taint) value {
	t.hazards = t.members.hazards | hazard.Members
	t.assure(in.assuranceOf(t.members.enforced).and(in.assuranceOf(t.members.parsed)))
	if !t.hazards.Has(hazard.Members) {
		t.members = memberTypes{}
	}
	return tainted(t)
}
