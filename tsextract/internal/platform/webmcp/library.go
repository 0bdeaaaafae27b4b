package webmcp

import (
	"slices"
	"strings"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/webmcp/site"
	"github.com/weavetab-lint/weavetab-lint/internal/schema"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/program"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/syntax"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/record"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/sandbox"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/load/bundle"
)

// There are too many WebMCP libraries for each to have a stand-in. Of the others, only this is assumed:
// what looks like a tool and is handed to one gets registered.
var (
	librarySchemaKeys  = []string{"inputSchema", "input", "schema", "parameters"}
	libraryHandlerKeys = []string{"execute", "handler", "onExecute", "run"}
	// registeringVerbs begin the names of functions that take a tool, as against those that list or call one.
	registeringVerbs = []string{"add", "create", "define", "expose", "provide", "register", "use"}
)

// libraryUses returns a test for the places where code takes something from such a library that may
// register a tool.
func libraryUses(parsed *program.Program) func(ast.Node) bool {
	// The bundler writes a loader for each absent package, and a variable for each import of it.
	holders, holder := map[string]bool{}, ""
	syntax.Inspect(parsed.Tree, func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.Binding:
			if name, ok := n.Target.(*ast.Identifier); ok && n.Initializer != nil {
				holder = name.Name.String()
			}
		case *ast.AssignExpression:
			if name, ok := n.Left.(*ast.Identifier); ok {
				holder = name.Name.String()
			}
		case *ast.CallExpression:
			callee, specifier := syntax.LastName(n.Callee), ""
			if callee == bundle.Require && len(n.ArgumentList) == 1 {
				specifier, _ = syntax.Text(n.ArgumentList[0])
			}
			if site.IsLibrary(specifier) || holders[callee] {
				holders[holder] = true
			}
		}
		return true
	})
	return func(node ast.Node) bool {
		member, ok := node.(*ast.DotExpression)
		if !ok || !holders[syntax.LastName(member.Left)] {
			return false
		}
		name := strings.ToLower(member.Identifier.Name.String())
		return name == "default" || strings.Contains(name, "tool") || strings.Contains(name, "mcp")
	}
}

// callLibrary sees every call of an unknown function.
func (r *run) callLibrary(callee *sandbox.Unknown, arguments []goja.Value) {
	if !site.IsLibrary(callee.Module) || len(arguments) == 0 {
		return
	}
	first, function := arguments[0], lastName(callee)
	takesTools := strings.HasSuffix(strings.TrimSuffix(function, "s"), "Tool") &&
		slices.ContainsFunc(registeringVerbs, func(verb string) bool { return strings.HasPrefix(function, verb) })
	if r.addHandedOver(first, callee.Module) || !takesTools || r.Guessing {
		return
	}
	// What the library itself has made was counted then.
	if unknown := r.AsUnknown(first); unknown != nil && !site.IsLibrary(unknown.Module) || len(arguments) > 1 && goja.IsString(first) {
		r.Blame(callee)
		r.Gap(r.Callee(), "what this call to %s registers is not checked: it is up to %q", function, callee.Module)
	}
}

func lastName(unknown *sandbox.Unknown) string {
	return unknown.Path[strings.LastIndexByte(unknown.Path, '.')+1:]
}

// addHandedOver takes a tool, a list of tools or options with such a list, and reports whether there was one.
func (r *run) addHandedOver(value goja.Value, library string) (found bool) {
	if r.Object(value) == nil || r.IsUnknown(value) {
		return false
	}
	candidates, isList := r.Items(value)
	if !isList {
		candidates, _ = r.Items(r.Get(value, "tools"))
		candidates = append(candidates, value)
	}
	for _, tool := range candidates {
		if r.has(tool, "name") && r.handlerKey(tool) != "" {
			r.register(r.readLibraryTool(tool), library)
			found = true
		}
	}
	return found
}

func (r *run) has(object goja.Value, key string) bool {
	return r.Object(object) != nil && !r.IsUnknown(object) && !sandbox.IsNullish(r.Get(object, key))
}

func (r *run) handlerKey(tool goja.Value) string {
	if i := slices.IndexFunc(libraryHandlerKeys, func(key string) bool { return r.has(tool, key) }); i >= 0 {
		return libraryHandlerKeys[i]
	}
	return ""
}

func (r *run) readLibraryTool(tool goja.Value) *model.Definition {
	definition := r.read(model.Library, record.Form{SchemaKeys: librarySchemaKeys, HandlerKey: r.handlerKey(tool)}, tool)
	dependOn(definition, definition.Fields.Get("enabled"))
	if definition.Schema != nil && definition.Schema.Kind != schema.JSON {
		definition.Converter = schema.MCP1 // it takes both versions of Zod, and raw shapes
	}
	return definition
}

// renderLibrary covers a library's components. One that is a tool may build its schema from its children.
func (r *run) renderLibrary(component *sandbox.Unknown, props *goja.Object) {
	isForm := r.has(props, "toolName")
	if !isForm && (!strings.HasSuffix(lastName(component), "Tool") || !r.has(props, "name")) {
		if r.has(props, "tools") {
			r.addHandedOver(r.Get(props, "tools"), component.Module)
		}
		return
	}
	definition := r.readLibraryTool(props)
	if isForm {
		definition.Name, definition.Description = r.Field(props, "toolName").Value, r.Field(props, "toolDescription").Value
	}
	if definition.Schema == nil {
		definition.Schema = &schema.Node{Kind: schema.Undetermined, Span: definition.Name.Where()}
	}
	r.register(definition, component.Module)
}
