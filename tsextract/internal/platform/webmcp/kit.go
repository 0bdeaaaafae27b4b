package webmcp

import (
	"slices"
	"strings"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/webmcp/site"
	"github.com/weavetab-lint/weavetab-lint/internal/schema"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/syntax"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/record"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/sandbox"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/platform/webmcp/form"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/platform/webmcp/outline"
)

// kit is what the stand-in for @vampaz/webmcp-kit keeps. It refuses nothing: rules report what the
// real one throws on, and the tools after it are still checked.
type kit struct {
	defined []defined
	// madeBy knows the tools of defineServerTool and defineZodTool by the one property that these
	// add, which survives a spread.
	madeBy map[*goja.Object]made
	// registered holds the tools that were registered, and their functions.
	registered map[*goja.Object]bool
}

type defined struct {
	*model.Definition
	tool, execute *goja.Object
	definer       string
	call          ast.Expression
	callee        source.Span
}

type made struct{ tool, options goja.Value }

func newKit() kit { return kit{madeBy: map[*goja.Object]made{}, registered: map[*goja.Object]bool{}} }

// kitMembers are those of all its subpaths, which share no name but that of the hook.
func (r *run) kitMembers(specifier string) sandbox.Members {
	isReact := strings.HasSuffix(specifier, "/react")
	members := r.schemaBuilders()
	for definer, addedKey := range map[string]string{"defineTool": "", "defineServerTool": "execute", "defineZodTool": "inputSchema"} {
		members[definer] = func(call goja.FunctionCall) goja.Value { return r.define(definer, addedKey, call.Argument(0)) }
	}
	if specifier == site.UnscopedKit {
		members["defineTool"] = r.defineInEitherKit
	}
	members["registerTool"] = func(call goja.FunctionCall) goja.Value {
		r.register(r.takeKitTool(call.Argument(0)), "registerTool")
		return r.handle(call.Argument(0))
	}
	members["useWebMCPTool"] = func(call goja.FunctionCall) goja.Value {
		definition := r.takeKitTool(call.Argument(0))
		dependOn(definition, r.Argument(call, 1).Get("when"))
		definition.Page.Unmemoised = isReact && isMadeInPlace(r.Realm.Argument(0))
		r.register(definition, "useWebMCPTool")
		return r.handle(call.Argument(0))
	}
	members["registerFormTool"], members["initWebMCP"], members["unregisterTool"] = r.registerFormTool, r.initWebMCP, r.remove
	members["setConfirmationHandler"] = func(call goja.FunctionCall) goja.Value {
		r.addApprover(call.Argument(0))
		return goja.Undefined()
	}
	return members
}

// defineInEitherKit tells the kit from the unrelated package of its earlier name, which takes only Zod schemas.
func (r *run) defineInEitherKit(call goja.FunctionCall) goja.Value {
	if definition := r.readLibraryTool(call.Argument(0)); definition.SchemaKey == "inputSchema" && definition.Schema.Kind == schema.Object {
		definition.Converter = schema.ZodOutput
		r.register(definition, site.UnscopedKit)
		return r.Unknown("a tool")
	}
	return r.define("defineTool", "", call.Argument(0))
}

func isMadeInPlace(argument ast.Expression) bool {
	call, isCall := argument.(*ast.CallExpression)
	_, isLiteral := argument.(*ast.ObjectLiteral)
	return isLiteral || isCall && slices.Contains(outline.Definers, syntax.LastName(call.Callee))
}

func (r *run) handle(tool goja.Value) goja.Value {
	return r.StandIn("a registration", sandbox.Members{"tool": tool, "unregister": r.remove, "destroy": r.remove})
}

func (r *run) define(definer, addedKey string, options goja.Value) goja.Value {
	tool := options
	if object := r.Object(options); addedKey != "" && object != nil && !r.IsUnknown(options) {
		copied, added := r.VM.NewObject(), r.Unknown(definer+"()."+addedKey)
		r.copyInto(copied, object)
		r.Set(copied, addedKey, added)
		tool, r.madeBy[r.Object(added)] = copied, made{copied, options}
	}
	if definition := r.readKitTool(tool); !r.isGuess(definition) {
		r.defined = append(r.defined, defined{definition, r.Object(tool), r.Object(r.Get(tool, "execute")), definer, r.CurrentCall(), r.Callee()})
	}
	return tool
}

func (r *run) copyInto(target, from *goja.Object) {
	for _, key := range r.Keys(from) {
		value := r.Get(from, key)
		r.Set(target, key, value)
		r.NoteOrigin(target, key, r.OriginOf(from, key, value))
	}
}

func (r *run) takeKitTool(tool goja.Value) *model.Definition {
	r.registered[r.Object(tool)], r.registered[r.Object(r.Get(tool, "execute"))] = true, true
	return r.readKitTool(tool)
}

func (r *run) readKitTool(tool goja.Value) *model.Definition {
	original := func(by made) goja.Value {
		if by.tool == tool {
			return by.options
		}
		return tool
	}
	if by, ok := r.madeBy[r.Object(r.Get(tool, "execute"))]; ok {
		return r.read(model.KitServer, record.Form{SchemaKeys: plainTool.SchemaKeys}, original(by))
	}
	if by, ok := r.madeBy[r.Object(r.Get(tool, "inputSchema"))]; ok {
		definition := r.read(model.Kit, record.Form{SchemaKeys: []string{"schema"}, HandlerKey: "execute"}, original(by))
		// The output schema stays JSON Schema, which this converter does not take.
		definition.Converter, definition.Output = schema.ZodOutput, nil
		return definition
	}
	return r.read(model.Kit, plainTool, tool)
}

// addUnregistered accounts for the tools that were only defined. One that is exported may be registered
// by another package.
func (r *run) addUnregistered() {
	for _, d := range r.defined {
		switch {
		case r.registered[d.tool] || d.execute != nil && r.registered[d.execute]:
			r.Withdrawn = append(r.Withdrawn, d.Definition) // a copy may have another name
		case r.unit.outline.Discarded[d.call] && d.Name.Str() != "":
			r.unit.site.Unused = append(r.unit.site.Unused, model.Mention{Name: d.Name.Text, Span: d.Name.Span})
			r.Withdrawn = append(r.Withdrawn, d.Definition)
		default:
			d.Conditional, r.era = true, r.era+1
			d.Scope = r.unit.scopeID(scope{unit: r.unit, era: r.era})
			r.Add(d.Definition, d.definer, d.callee)
		}
	}
}

func (r *run) registerFormTool(call goja.FunctionCall) goja.Value {
	definition := r.read(model.KitForm, record.Form{HandlerKey: "execute"}, call.Argument(0))
	definition.Schema = &schema.Node{Kind: schema.Undetermined, Span: definition.Fields.Get("form").Where()}
	if id := r.idOf(r.Get(call.Argument(0), "form")); id != "" {
		if element := r.unit.formWithID(id); element != nil {
			form.ForKit(definition, element)
		}
	}
	r.register(definition, "registerFormTool")
	return r.handle(r.Unknown("a form tool"))
}

// idOf returns the id by which an element was looked up, or "".
func (r *run) idOf(element goja.Value) string {
	lookup := r.AsUnknown(element)
	if lookup == nil || len(lookup.Arguments) != 1 || !goja.IsString(lookup.Arguments[0]) {
		return ""
	}
	switch text := lookup.Arguments[0].String(); lookup.Path {
	case "document.getElementById()":
		return text
	case "document.querySelector()":
		if id, ok := strings.CutPrefix(strings.TrimPrefix(text, "form"), "#"); ok {
			return id
		}
	}
	return ""
}

func (r *run) initWebMCP(call goja.FunctionCall) goja.Value {
	options := call.Argument(0)
	r.unit.site.Inits = append(r.unit.site.Inits, r.Argument(call, 0))
	r.addApprover(r.Get(options, "confirmationHandler"))
	r.eachIn(r.Get(options, "tools"), func(tool goja.Value) { r.register(r.takeKitTool(tool), "initWebMCP") })
	return r.handle(goja.Undefined())
}

func (r *run) addApprover(handler goja.Value) {
	if sandbox.IsFunction(handler) {
		r.unit.site.Approvers = append(r.unit.site.Approvers, r.answers(handler))
	}
}
