package role

import (
	"path"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/text/lazy"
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

var (
	// serverStart is how each library creates a server or connects one.
	serverStart  = lazy.Regexp(`^(?:new (?:\w+\.)?(?:McpServer|MCPServer|Server|FastMCP|LiteMCP|\w*ServerTransport)\b|extends Mcp(?:Agent|Server)\b|createM(?:cpHandler|CPServer)\b|McpModule\.forRoot|McpServer\.layer)`)
	startWords   = []string{"new ", "extends Mcp", "createM", "McpModule.", "McpServer."}
	listDispatch = lazy.Regexp(`(case|==) ?["']tools/list["']|["']tools/list["'] ?:`)
)

// InlinesServer reports whether a script holds the SDK's Server, by a method whose name a minifier keeps.
func InlinesServer(text string) bool { return strings.Contains(text, "getClientVersion()") }

// ImportsServer reports whether a script imports the server side of an MCP library, if only for its types.
func ImportsServer(text string) bool {
	if !strings.Contains(text, "mcp") && !strings.Contains(text, "Mcp") && !strings.Contains(text, "modelcontextprotocol") {
		return false
	}
	for specifier := range Specifiers(text) {
		switch name := npmSpelling(specifier); {
		case slices.Contains(ServerFrameworks, name), slices.Contains(serverModules, name),
			(name == "@mastra/mcp" || name == "mcp-use") && strings.Contains(text, "MCPServer"),
			(name == "@effect/ai" || name == "effect/unstable/ai") && strings.Contains(text, "McpServer"):
			return true
		}
	}
	return false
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

// RegistersTools reports whether a script has a call by which a server gets a tool.
func RegistersTools(text string) bool {
	return slices.ContainsFunc([]string{"registerTool(", ".tool(", ".addTool(", "registerAppTool(", "@Tool(", "ListToolsRequestSchema", "tools/list"}, func(sign string) bool {
		return strings.Contains(text, sign)
	})
}

// HasServerCode reports whether a script is a part of a server.
func HasServerCode(text string) bool {
	return InlinesServer(text) || ImportsServer(text) || StartsServer(text) || AnswersByHand(text)
}

// UsesClient reports whether a script imports the client side of an MCP SDK.
func UsesClient(text string) bool {
	return strings.Contains(text, SDK+"/client") || strings.Contains(text, "@modelcontextprotocol/client")
}

// StartsServer reports whether a script creates an MCP server, or the transport that connects one.
// A bundle that inlines the SDK does not count: its source does.
func StartsServer(text string) bool {
	usesTransport := strings.Contains(text, SDK+"/server/") || strings.Contains(text, "@modelcontextprotocol/server/") || strings.Contains(text, "@modelcontextprotocol/node")
	if !usesTransport && !ImportsServer(text) {
		return false
	}
	// Trying the pattern only at these words is many times faster than searching with it.
	for _, word := range startWords {
		for _, rest, found := strings.Cut(text, word); found; _, rest, found = strings.Cut(rest, word) {
			if serverStart().MatchString(text[len(text)-len(rest)-len(word):]) {
				return true
			}
		}
	}
	return false
}

// AnswersByHand reports whether a script dispatches MCP's requests itself. An inlined SDK does so in a client too.
func AnswersByHand(text string) bool {
	return strings.Contains(text, "tools/list") && strings.Contains(text, "serverInfo") && !strings.Contains(text, "_requestHandlers") && listDispatch().MatchString(text)
}
