package mcp

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm"
	"github.com/weavetab-lint/weavetab-lint/internal/schema"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/reach"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/record"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/sandbox"
)

// inference is what a run has learnt of definitions that no modelled server was given.
type inference struct {
	// assumed stands for every unknown value that is used as one of the SDK's servers.
	assumed *server
	// inferred are still to be recorded.
	inferred []*model.Definition
	// methods complete the definitions of decorated methods, once their classes can be constructed.
	methods []func()
}

// callUnknown sees every call of an unknown function.
func (l *loader) callUnknown(callee *sandbox.Unknown, arguments []goja.Value) {
	l.watchExchange(callee, arguments)
	row, name := frameworkOf(npm.PackageName(callee.Module)), callee.Path[strings.LastIndexByte(callee.Path, '.')+1:]
	if row == nil && strings.Contains(callee.Module, "mcp") {
		row = &anyFramework
	}
	switch {
	case len(arguments) == 0:
	case row != nil && l.callFramework(row, callee, name, arguments):
	case callee.Module == "" || row != nil:
		l.callAssumed(name, arguments)
	}
}

func (l *loader) callFramework(row *framework, callee *sandbox.Unknown, name string, arguments []goja.Value) bool {
	for ending, kind := range row.calls {
		if strings.HasSuffix(callee.Path, "."+ending) {
			if made := l.AsUnknown(arguments[0]); made == nil || npm.PackageName(made.Module) != npm.PackageName(callee.Module) { // or it was counted then
				l.infer(l.readCall(kind, arguments), "a framework's "+name) // its tool() is not the SDK's
			}
			return true
		}
	}
	switch decorator := strings.TrimSuffix(name, "()"); {
	case decorator != name && row.decorators[decorator] != "":
		l.decorate(row.decorators[decorator], callee.Arguments, slices.Clone(arguments))
	case name != "" && name == row.server:
		l.readTables(row, arguments[0])
	case slices.Contains(row.handlers, name):
		l.attachHandlers(arguments[0])
	default:
		return false
	}
	return true
}

// callAssumed takes an unknown value for a server if it is called as one: a made-up argument, say.
func (l *loader) callAssumed(method string, arguments []goja.Value) {
	isNamed := goja.IsString(arguments[0]) || l.IsUnknown(arguments[0])
	hasHandler := slices.ContainsFunc(arguments[1:], sandbox.IsFunction)
	switch {
	case method == "setRequestHandler" && hasHandler && l.methodOf(arguments[0]) != "":
		protocol := l.assumedServer().protocol
		l.Call(l.Get(protocol, method), protocol, arguments...)
	case method == "registerToolTask" && isNamed:
		tasks := l.Get(l.Get(l.assumedServer().registry, "experimental"), "tasks")
		l.Call(l.Get(tasks, method), tasks, arguments...)
	case slices.Contains(registryMethods, method) && isNamed && hasHandler:
		registry := l.assumedServer().registry
		l.Call(l.Get(registry, method), registry, arguments...)
	case slices.Contains([]string{"tool", "registerTool", "addTool"}, method) && (len(arguments) > 1 || !isNamed):
		if d := l.readCall(model.Tool, arguments); d.Handler != nil {
			l.infer(d, "a framework's "+method) // the SDK takes no handler among the options
		}
	}
}

func (l *loader) assumedServer() *server {
	if l.assumed == nil {
		capabilities := l.ParseJSON(`{"capabilities": {"tools": {}, "prompts": {}, "resources": {}}}`)
		registry := l.Must(l.VM.New(l.Get(l.sdk(l.converterInUse()), "McpServer"), l.Unknown("a server's name"), capabilities))
		l.assumed = l.serverOf(l.Object(l.Get(registry, "server")))
		l.servers = slices.DeleteFunc(l.servers, func(s *server) bool { return s == l.assumed })
	}
	return l.assumed
}

// readCall gathers a definition from arguments such as (name, options, handler) or ({ name, execute }).
func (l *loader) readCall(kind model.Kind, arguments []goja.Value) *model.Definition {
	options := goja.Value(l.VM.NewObject())
	if i := slices.IndexFunc(arguments, func(value goja.Value) bool { return l.Object(value) != nil && !sandbox.IsFunction(value) }); i >= 0 {
		options = arguments[i]
	}
	d := l.readOptions(kind, options)
	if first := arguments[0]; goja.IsString(first) || l.IsUnknown(first) {
		d.Name = l.SnapshotAt(first, l.Realm.Argument(0))
	}
	if last := arguments[len(arguments)-1]; len(arguments) > 1 && sandbox.IsFunction(last) {
		d.Handler = l.Function(last, nil)
	}
	return d
}

func (l *loader) readOptions(kind model.Kind, options goja.Value) *model.Definition {
	form := record.Form{Kind: kind, SchemaKeys: []string{reach.SchemaKey(l.Realm, options)}, HandlerKey: reach.HandlerKey(l.Realm, options)}
	return l.Read(form, options)
}

func (l *loader) infer(d *model.Definition, via string) {
	d.Via, d.Registration = via, l.Callee()
	l.inferred = append(l.inferred, d)
}

// decorate takes both kinds of decorator call: (prototype, key, descriptor) and (method, context).
func (l *loader) decorate(kind model.Kind, options, target []goja.Value) {
	if len(target) < 2 || sandbox.IsNullish(target[1]) {
		return
	}
	d, key := l.readOptions(kind, append(slices.Clip(options), l.VM.NewObject())[0]), target[1]
	if !goja.IsString(key) {
		d.Handler, key = l.Function(target[0], l.Unknown("this")), l.Get(key, "name")
	} else {
		l.methods = append(l.methods, func() {
			instance := l.tour.Instantiate(l.Get(target[0], "constructor"))
			d.Handler = l.Function(l.Get(instance, key.String()), instance)
		})
	}
	d.Name = cmp.Or(d.Name, l.Snapshot(key))
	l.infer(d, "a decorator")
	d.Registration = d.Fields.Where().Or(d.Registration)
}

// readTables reads tools that a factory of the library may have made, as in { convert: createTool({ ... }) }.
func (l *loader) readTables(row *framework, options goja.Value) {
	for _, option := range slices.Sorted(maps.Keys(row.tables)) {
		table := l.Get(options, option)
		for _, key := range l.Keys(table) {
			tool := l.Get(table, key)
			for made := l.AsUnknown(tool); made != nil; made = made.Parent {
				if len(made.Arguments) > 0 && l.Object(made.Arguments[0]) != nil {
					tool = made.Arguments[0] // the first of a chain of calls has the options
				}
			}
			d := l.readOptions(model.Tool, tool)
			d.Name = l.Snapshot(l.VM.ToValue(row.tables[option] + key))
			d.Name.Span, _ = l.Property(l.Object(table), key)
			d.Passing = model.AsUnknown
			l.infer(d, row.server)
		}
	}
}

func (l *loader) attachHandlers(table goja.Value) {
	for _, d := range slices.Concat(l.inferred, l.Code.Definitions) {
		if handler := l.Get(table, d.Name.Str()); d.Name.Str() != "" && !l.IsUnknown(table) && sandbox.IsFunction(handler) {
			d.Handler = l.Function(handler, nil)
		}
	}
}

// addInferred records what frameworks and the assumed server have been given.
func (l *loader) addInferred() {
	first, failure := len(l.Code.Definitions), l.Failure
	l.Failure = nil
	defer func() { l.Failure = failure }()
	for _, complete := range l.methods {
		complete()
	}
	for _, d := range l.inferred {
		l.complete(d)
		l.Add(d, d.Via, d.Registration)
	}
	l.methods, l.inferred = nil, nil
	if s := l.assumed; s != nil {
		registered := l.addRegistered(s)
		for _, list := range listings {
			l.addListed(s, list, registered)
		}
	}
	added := slices.DeleteFunc(l.Code.Definitions[first:], func(d *model.Definition) bool {
		isRepeat := l.served[placeOf(d)]
		l.served[placeOf(d)] = true
		return isRepeat
	})
	l.Code.Definitions = l.Code.Definitions[:first+len(added)]
	for _, d := range added {
		l.Infer(d)
	}
}

// complete gives an inferred definition the converter that suits its schema, and a handler if it has none
// of its own: the one that answers every call, or else an unknown one.
func (l *loader) complete(d *model.Definition) {
	if d.Fields == nil {
		d.Fields = jsontree.NewObject()
	}
	switch given := d.Schema; {
	case given != nil && given.Kind == schema.JSON && (given.Value.Get("type") != nil || given.Value.Get("properties") != nil):
	case given != nil && given.Kind == schema.JSON && given.Value.JSON() == "{}":
		d.Schema, d.SchemaKey, d.Converter = nil, "", schema.MCP1
	case given != nil && given.Kind == schema.JSON: // a notation of the framework's own
		d.Schema, d.Converter = &schema.Node{Kind: schema.Undetermined, Span: given.Span}, schema.MCP1
	default:
		d.Converter = schema.MCP1 // it takes both versions of Zod, and raw shapes
	}
	if d.Kind == model.Resource {
		d.Passing = model.AsUnknown
	}
	for _, s := range append(slices.Clip(l.servers), l.assumed) {
		if d.Handler == nil && d.Kind == model.Tool && s != nil && l.FunctionOf(s.handlers["tools/call"].function) != nil {
			d.Handler, d.Passing = l.Function(s.handlers["tools/call"].function, nil), model.AsRequest
		}
	}
	if d.Handler == nil {
		d.Handler = l.tour.Unreached()
	}
}

// collect asks every server again, after a tour has called more of the code.
func (l *loader) collect() {
	for _, s := range l.allServers() {
		l.survey(s)
	}
	l.addInferred()
}
