package role

import (
	"path"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/text/js"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// SDK is version 1 of the MCP SDK, which holds the client as well as the server.
const SDK = "@modelcontextprotocol/sdk"

// ServerFrameworks are the packages that only an MCP server has a use for.
var ServerFrameworks = []string{
	"@modelcontextprotocol/server", "fastmcp", "mcp-framework", "mcp-handler", "@vercel/mcp-adapter", "litemcp",
	"xmcp", "tmcp", "mcp-lite", "@rekog/mcp-nest", "@nestjs-mcp/server", "@nuxtjs/mcp-toolkit",
}

// serverModules are the server's side of the packages that have other uses too.
var serverModules = []string{
	SDK + "/server", SDK + "/server/index", SDK + "/server/index.js", SDK + "/server/mcp", SDK + "/server/mcp.js",
	"agents/mcp", "mcp-use/server", "@modelcontextprotocol/ext-apps/server", "@effect/ai/McpServer", "effect/unstable/ai/McpServer",
}

// serverClasses create a server. Each class whose name ends in ServerTransport connects one.
var serverClasses = []string{"McpServer", "MCPServer", "Server", "FastMCP", "LiteMCP"}

// serverStarts are the other ways in which libraries create a server.
var serverStarts = [][]string{
	{"extends", "McpAgent"}, {"extends", "McpServer"}, {"createMcpHandler"}, {"createMCPServer"},
	{"McpModule", ".", "forRoot"}, {"McpModule", ".", "forRootAsync"},
}

// InlinesServer reports whether a script holds the SDK's Server, by a method whose name a minifier keeps.
func InlinesServer(file *source.File) bool { return js.Of(file).Has("getClientVersion", "(", ")") }

// ImportsServer reports whether a script imports the server side of an MCP library, if only for its types.
func ImportsServer(file *source.File) bool {
	code := js.Of(file)
	isServer := func(imported js.Import) bool {
		name := npmSpelling(imported.Specifier)
		return slices.Contains(ServerFrameworks, name) || slices.Contains(serverModules, name) ||
			(name == "@mastra/mcp" || name == "mcp-use") && code.Mentions("MCPServer") ||
			(name == "@effect/ai" || name == "effect/unstable/ai") && code.Mentions("McpServer")
	}
	return slices.ContainsFunc([]string{"modelcontextprotocol", "mcp", "effect/"}, func(part string) bool { return code.ImportsAny(part, isServer) })
}

// imports reports whether a script imports a module whose specifier holds one of parts.
func imports(file *source.File, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return js.Of(file).ImportsAny(part, func(js.Import) bool { return true }) })
}

func hasAny(file *source.File, runs [][]string) bool {
	return slices.ContainsFunc(runs, func(run []string) bool { return js.Of(file).Has(run...) })
}

// npmSpelling turns "npm:@scope/name@1.2/path" into "@scope/name/path".
func npmSpelling(specifier string) string {
	for _, registry := range []string{"npm:", "jsr:", "https://esm.sh/"} {
		specifier = strings.TrimPrefix(specifier, registry)
	}
	at := strings.LastIndex(specifier, "@")
	if at <= 0 {
		return specifier
	}
	_, subpath, _ := strings.Cut(specifier[at:], "/")
	return path.Join(specifier[:at], subpath)
}

// registrations are the calls by which a server gets a tool.
var registrations = [][]string{
	{"registerTool", "("}, {".", "addTool", "("}, {"registerAppTool", "("}, {"ListToolsRequestSchema"},
}

// RegistersTools reports whether a script has a call by which a server gets a tool.
func RegistersTools(file *source.File) bool {
	// Half of all files have the word "tool", and most need not be scanned.
	return hasAny(file, registrations) || js.First(js.Of(file).Strings("tools/list")).Kind() != js.None ||
		strings.Contains(file.Text, ".tool(") && js.Of(file).Has(".", "tool", "(") ||
		strings.Contains(file.Text, "@Tool(") && js.Of(file).Has("@", "Tool", "(")
}

// HasServerCode reports whether a script is a part of a server.
func HasServerCode(file *source.File) bool {
	return InlinesServer(file) || ImportsServer(file) || StartsServer(file) || AnswersByHand(file)
}

// UsesClient reports whether a script imports the client side of an MCP SDK.
func UsesClient(file *source.File) bool {
	return imports(file, SDK+"/client", "@modelcontextprotocol/client")
}

// StartsServer reports whether a script creates an MCP server, or the transport that connects one.
// A bundle that inlines the SDK does not count: its source does.
func StartsServer(file *source.File) bool {
	if !imports(file, SDK+"/server/", "@modelcontextprotocol/server/", "@modelcontextprotocol/node") && !ImportsServer(file) {
		return false
	}
	for keyword := range js.Of(file).Find("new") {
		class := keyword.Next()
		if class.Next().Is(".") { // new sdk.Server()
			class = class.Skip(2)
		}
		if class.Is(serverClasses...) || class.Kind() == js.Name && strings.HasSuffix(class.Text(), "ServerTransport") {
			return true
		}
	}
	for object := range js.Of(file).Find("McpServer", ".") { // Effect's McpServer.layerStdio()
		if strings.HasPrefix(object.Skip(2).Text(), "layer") {
			return true
		}
	}
	return hasAny(file, serverStarts)
}

// AnswersByHand reports whether a script dispatches MCP's requests itself. An inlined SDK does so in a client too.
func AnswersByHand(file *source.File) bool {
	code := js.Of(file)
	for method := range code.Strings("tools/list") {
		if method.Previous().Is("case", "==", "===") || method.Next().Is(":") {
			return code.Says("serverInfo") && !code.Mentions("_requestHandlers")
		}
	}
	return false
}
