package mcp

import (
	"slices"
	"strings"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/schema"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/syntax"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/sandbox"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/stubs/zod"
)

func (l *loader) register(s *server, method string, call goja.FunctionCall) goja.Value {
	r := &registration{Definition: &model.Definition{Via: method}, filing: filing{key: call.Argument(0).String()}, at: l.Callee()}
	// The SDK ignores whatever follows the callback.
	if i := slices.IndexFunc(call.Arguments, l.isKnownFunction); i > 0 {
		call.Arguments = call.Arguments[:i+1]
	}
	written := l.writtenArguments(method)
	options := l.optionsOf(method, call, written)
	switch {
	case strings.Contains(strings.ToLower(method), "tool"):
		r.Kind, r.table = model.Tool, toolTable
	case strings.HasSuffix(strings.ToLower(method), "prompt"):
		r.Kind, r.table = model.Prompt, promptTable
	case goja.IsString(call.Argument(1)):
		r.Kind, r.table, r.key = model.Resource, resourceTable, call.Argument(1).String()
	default:
		r.Kind, r.table = model.Resource, templateTable
	}
	r.Name = l.SnapshotAt(call.Argument(0), l.nameAsWritten(call.Argument(0), written(0)))
	l.describe(r.Definition, options, lastOf(call), s.converter)
	if r.Kind == model.Resource {
		l.describeAddress(r.Definition, call.Argument(1), written(1))
	}
	s.add(r, l.Get(l.Get(s.registry, r.table), r.key).ToBoolean())
	l.Trails[r.Definition] = l.Trail()
	return options
}

// isKnownFunction leaves out a schema that can be called, as ArkType's can.
func (l *loader) isKnownFunction(value goja.Value) bool {
	return sandbox.IsFunction(value) && !l.IsUnknown(value) && goja.IsUndefined(l.Get(value, "~standard"))
}

// writtenArguments returns the expression for each argument, or nil when the package's own code is
// calling something else, which made this call in turn.
func (l *loader) writtenArguments(method string) func(index int) ast.Expression {
	call, ok := l.CurrentCall().(*ast.CallExpression)
	if !ok || syntax.LastName(call.Callee) != method {
		return func(int) ast.Expression { return nil }
	}
	return l.Realm.Argument
}

// nameAsWritten looks through the helpers that a name was passed down by.
func (l *loader) nameAsWritten(name goja.Value, direct ast.Expression) ast.Expression {
	if _, isLiteral := syntax.Text(direct); isLiteral || !goja.IsString(name) {
		return direct
	}
	for _, offset := range l.Trail() {
		if call, ok := l.Program.CallAt(offset).(*ast.CallExpression); ok {
			for _, argument := range call.ArgumentList {
				if text, ok := syntax.Text(argument); ok && text == name.String() {
					return argument
				}
			}
		}
	}
	return direct
}

// optionsOf gathers the optional arguments of the older methods into what the newer ones take.
func (l *loader) optionsOf(method string, call goja.FunctionCall, written func(int) ast.Expression) goja.Value {
	schemaKey := "inputSchema"
	switch method {
	case "tool":
	case "prompt":
		schemaKey = "argsSchema"
	case "resource", "registerResource":
		if len(call.Arguments) < 4 {
			return l.VM.NewObject()
		}
		return call.Argument(2)
	default:
		return call.Argument(1)
	}
	options := l.VM.NewObject()
	for i := 1; i < len(call.Arguments)-1; i++ {
		key, value := "annotations", call.Arguments[i]
		switch {
		// Of unknown values, only its place tells a description from a shape.
		case i == 1 && (goja.IsString(value) || l.IsUnknown(value) && len(call.Arguments) > 3):
			key = "description"
		case options.Get(schemaKey) == nil && l.isSchema(value):
			key = schemaKey
		}
		l.Set(options, key, value)
		l.NoteOrigin(options, key, sandbox.Origin{Value: written(i)})
	}
	return options
}

// isSchema tells a shape from annotations, none of which is an object.
func (l *loader) isSchema(value goja.Value) bool {
	keys := l.Keys(value)
	return l.Object(value) != nil && (len(keys) == 0 || zod.IsType(l.Realm, value) ||
		slices.ContainsFunc(keys, func(key string) bool {
			return l.Object(l.Get(value, key)) != nil && !l.isKnownFunction(l.Get(value, key))
		}))
}

// describe fills in a definition from the options and the callback of a registration.
func (l *loader) describe(d *model.Definition, options, callback goja.Value, converter schema.Converter) {
	d.Fields = l.Snapshot(options)
	if d.Fields == nil {
		d.Fields = jsontree.NewObject()
	}
	d.Description, d.Handler, d.Converter = d.Fields.Get("description"), l.Function(callback, nil), converter
	if d.Fields.Kind == jsontree.Unknown {
		d.Description = d.Fields
	} else if d.Description == nil {
		d.Description = d.Fields.Get(jsontree.UnknownKey)
	}
	object := l.Object(options)
	if object == nil || d.Kind == model.Resource {
		return
	}
	read := func(key string) (*schema.Node, schema.Converter) {
		if d.Fields.Get(key) == nil && d.Fields.Get(jsontree.UnknownKey) != nil && key != "outputSchema" {
			return &schema.Node{Kind: schema.Undetermined, Span: d.Fields.Span}, converter
		}
		_, at := l.Property(object, key)
		return l.readSchema(l.Get(object, key), at.Or(d.Fields.Span).Or(d.Name.Where()), converter)
	}
	d.SchemaKey = map[model.Kind]string{model.Tool: "inputSchema", model.Prompt: "argsSchema"}[d.Kind]
	d.Schema, d.Converter = read(d.SchemaKey)
	if given := d.Fields.Get(d.SchemaKey); d.Kind == model.Prompt && converter != schema.MCP2 && d.Schema != nil && (given.Type() == jsontree.Number || given.Type() == jsontree.Bool) {
		d.Schema = &schema.Node{Kind: schema.Shape, Span: given.Span} // version 1 looks only at its values, and it has none
	}
	output, by := read("outputSchema")
	d.Output, d.OutputBy = output, &by
	d.Passing = model.AsArguments
	if d.Schema == nil {
		d.SchemaKey, d.Passing = "", model.AsNothing
	}
}

func (l *loader) describeAddress(d *model.Definition, address goja.Value, written ast.Expression) {
	if d.Fields.Kind != jsontree.Object {
		d.Fields = jsontree.NewObject()
	}
	if goja.IsString(address) {
		d.Passing = model.AsNothing // the URL that it gets is the fixed one
		d.Fields.Set("uri", l.SnapshotAt(address, written))
		return
	}
	template := l.Get(address, "uriTemplate")
	if l.Object(template) != nil && !l.IsUnknown(template) {
		template = l.Get(template, "template")
	}
	if constructed, ok := written.(*ast.NewExpression); ok && len(constructed.ArgumentList) > 0 {
		written = constructed.ArgumentList[0]
	}
	d.Passing = model.AsURI
	d.Fields.Set("uriTemplate", l.SnapshotAt(template, written))
	if list := l.Function(l.Get(address, "listCallback"), nil); list != nil {
		d.Callbacks = map[string]*model.Function{"list": list}
	}
}

// update reads a tool again after its handle has changed it.
func (l *loader) update(s *server, name string, entry *goja.Object) {
	for _, r := range s.latest[filing{toolTable, name}] {
		l.describe(r.Definition, entry, l.Get(entry, "handler"), s.converter)
	}
}
