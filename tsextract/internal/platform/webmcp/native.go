package webmcp

import (
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/webmcp/site"
	"github.com/weavetab-lint/weavetab-lint/internal/schema"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/record"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/sandbox"
)

const angular = "@angular/core"

var plainTool = record.Form{SchemaKeys: []string{"inputSchema"}, HandlerKey: "execute"}

// newModelContext has the removed methods too, so that older pages yield their tools.
func (r *run) newModelContext() *goja.Object {
	modelContext := r.StandIn("document.modelContext", sandbox.Members{
		"registerTool": func(call goja.FunctionCall) goja.Value {
			if !r.isRetryByName(call.Argument(0)) {
				definition := r.readNative(plainTool, call.Argument(0))
				definition.Page.Options = r.Argument(call, 1)
				r.register(definition, "modelContext.registerTool")
			}
			// Polyfills and early browsers return a handle.
			result := r.Object(r.Resolved(goja.Undefined))
			r.Set(result, "unregister", r.remove)
			return result
		},
		"provideContext": func(call goja.FunctionCall) goja.Value {
			r.remove(call)
			r.eachIn(r.Get(call.Argument(0), "tools"), func(tool goja.Value) {
				r.register(r.readNative(plainTool, tool), "modelContext.provideContext")
			})
			return goja.Undefined()
		},
		"unregisterTool": r.remove, "clearContext": r.remove,
	})
	r.Guard(modelContext, "modelContext")
	return modelContext
}

// isRetryByName spots a fallback that offers a tool again as registerTool(name, ...), for other
// implementations. A browser accepts the first attempt and never gets there.
func (r *run) isRetryByName(argument goja.Value) bool {
	return goja.IsString(argument) && slices.ContainsFunc(r.Code.Definitions, func(d *model.Definition) bool { return d.Name.Str() == argument.String() })
}

// readNative lets a tool have a Zod schema once one of MCP-B's packages, which convert it, is loaded.
// The hook that takes "handler" reads an empty object as a Zod shape.
func (r *run) readNative(shape record.Form, tool goja.Value) *model.Definition {
	definition := r.read(model.Native, shape, tool)
	given := definition.Schema
	if r.convertsZod && given != nil && (given.Kind != schema.JSON || shape.HandlerKey == "handler" && given.Value.JSON() == "{}") {
		definition.Converter = schema.MCP1
	}
	return definition
}

// wrapperMembers are those of the libraries that pass a tool on to modelContext.
func (r *run) wrapperMembers(library string) sandbox.Members {
	isMCPB := strings.HasPrefix(library, "@mcp-b/") || library == "usewebmcp"
	r.convertsZod = r.convertsZod || isMCPB
	add := func(tool goja.Value) {
		shape := plainTool
		if isMCPB && goja.IsUndefined(r.Get(tool, "execute")) {
			shape.HandlerKey = "handler" // its name in earlier releases
		}
		definition := r.readNative(shape, tool)
		dependOn(definition, definition.Fields.Get("enabled"))
		r.register(definition, "modelContext, through "+library)
	}
	addOne := func(call goja.FunctionCall) goja.Value {
		add(call.Argument(0))
		return r.Unknown("the state of a tool")
	}
	if library != angular {
		return sandbox.Members{"useWebMCP": addOne, "useWebMCPContext": func(call goja.FunctionCall) goja.Value {
			return addOne(goja.FunctionCall{Arguments: []goja.Value{r.toolOfArguments(call, "name", "description", "execute")}})
		}}
	}
	return sandbox.Members{
		"declareExperimentalWebMcpTool": addOne,
		"provideExperimentalWebMcpTools": func(call goja.FunctionCall) goja.Value {
			r.remove(call) // each route has its own
			r.eachIn(call.Argument(0), add)
			return r.Unknown("providers")
		},
	}
}

// toolOfArguments makes a tool object whose fields are where the arguments are written.
func (r *run) toolOfArguments(call goja.FunctionCall, keys ...string) goja.Value {
	tool := r.VM.NewObject()
	for i, key := range keys {
		r.Set(tool, key, call.Argument(i))
		r.NoteOrigin(tool, key, sandbox.Origin{Value: r.Realm.Argument(i)})
	}
	return tool
}

// unknownReceiver keeps a registration on an unknown object from passing in silence.
func (r *run) unknownReceiver(unknown *sandbox.Unknown, method string) goja.Value {
	if strings.HasSuffix(strings.ToLower(unknown.Path), "modelcontext") {
		return r.modelContext
	}
	return r.NewObject(sandbox.Members{method: func(call goja.FunctionCall) goja.Value {
		if method == "registerTool" && r.isForeign(call) {
			r.Withdrawn = append(r.Withdrawn, r.Read(plainTool, call.Argument(0)))
		} else if !r.Guessing {
			r.Blame(unknown)
			r.Gap(r.Callee(), "what this call to %s registers is not checked: it depends on %s", method, unknown.Path)
		}
		return r.Unknown(unknown.Path + "." + method + "()")
	}})
}

// isForeign tells the registerTool of some other framework, which takes a name, a factory or "parameters",
// in a file that has no word of WebMCP.
func (r *run) isForeign(call goja.FunctionCall) bool {
	first, file := call.Argument(0), r.Callee().File
	return file != nil && !site.MentionsAPI(file) && !r.IsUnknown(first) &&
		(goja.IsString(first) || sandbox.IsFunction(first) || r.has(first, "parameters") && !r.has(first, "inputSchema"))
}

func (r *run) newAbortController(call goja.ConstructorCall) *goja.Object {
	r.Set(call.This, "signal", r.StandIn("AbortController().signal", sandbox.Members{"aborted": false}))
	r.Set(call.This, "abort", r.remove)
	return nil
}
