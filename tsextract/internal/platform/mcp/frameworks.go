package mcp

import (
	"slices"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
)

// A framework is a library that has no stand-in. Its exports are unknown values, and its row says where the
// definitions pass by. They are inferred, since how the library serves them is not modelled.
type framework struct {
	packages []string
	// calls take a definition: a name, options and a handler, in any order and in as many arguments. A
	// key is how the path of the function ends.
	calls map[string]model.Kind
	// decorators make a definition of a method.
	decorators map[string]model.Kind
	// tables are the options of server that hold tools by name, each with the prefix that the name gets.
	server string
	tables map[string]string
	// handlers take the handlers of tools that were declared before, by name.
	handlers []string
	// folders hold a module for each definition.
	folders map[string]model.Kind
	// globals return the definition that they are given, and need no import in those modules.
	globals []string
	// isOptional says that it has other uses, so an installed copy may be worth running.
	isOptional bool
}

var methodCalls = map[string]model.Kind{"tool": model.Tool, "prompt": model.Prompt, "resource": model.Resource}

var frameworks = []framework{
	{packages: []string{"tmcp"}, calls: map[string]model.Kind{
		"tool": model.Tool, "defineTool": model.Tool, "prompt": model.Prompt, "definePrompt": model.Prompt,
		"resource": model.Resource, "defineResource": model.Resource,
	}},
	{packages: []string{"mcp-lite"}, calls: map[string]model.Kind{"tool": model.Tool, "prompt": model.Prompt}},
	{packages: []string{"mcp-use"}, calls: methodCalls},
	{packages: []string{"@rekog/mcp-nest", "@nestjs-mcp/server"}, decorators: map[string]model.Kind{"Tool": model.Tool, "Prompt": model.Prompt, "Resource": model.Resource}},
	{packages: []string{"@mastra/mcp", "@mastra/core"}, server: "MCPServer", tables: map[string]string{"tools": "", "agents": "ask_", "workflows": "run_"}},
	{
		packages: []string{"effect", "@effect/ai"}, isOptional: true,
		calls: map[string]model.Kind{"Tool.make": model.Tool, "AiTool.make": model.Tool}, handlers: []string{"toLayer", "of"},
	},
	{packages: []string{"xmcp"}, folders: map[string]model.Kind{"src/tools": model.Tool, "src/prompts": model.Prompt}},
	{packages: []string{"@nuxtjs/mcp-toolkit"}, folders: map[string]model.Kind{"server/mcp/tools": model.Tool}, globals: []string{"defineMcpTool"}},
	{packages: []string{"mcp-framework"}, isOptional: true, folders: map[string]model.Kind{"src/tools": model.Tool}},
	// These take a server only to connect it, and register nothing.
	{packages: []string{"agents", "@hono/mcp", "fetch-to-node"}},
}

// anyFramework is assumed of every other absent package that is named for MCP.
var anyFramework = framework{
	calls:      map[string]model.Kind{"defineTool": model.Tool, "createTool": model.Tool},
	decorators: map[string]model.Kind{"Tool": model.Tool, "McpTool": model.Tool},
}

// frameworkOf returns the row for a package, or nil.
func frameworkOf(name string) *framework {
	if i := slices.IndexFunc(frameworks, func(f framework) bool { return slices.Contains(f.packages, name) }); i >= 0 {
		return &frameworks[i]
	}
	return nil
}

// frameworkPackages are never bundled, so that the result is the same before and after an install.
func frameworkPackages() (names []string) {
	for _, f := range frameworks {
		if !f.isOptional {
			names = append(names, f.packages...)
		}
	}
	return names
}
