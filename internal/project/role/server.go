package role

import (
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/text/lazy"
)

// SDK is version 1 of the MCP SDK, which holds the client as well as the server.
const SDK = "@modelcontextprotocol/sdk"

// ServerFrameworks are the packages that only an MCP server has a use for.
var ServerFrameworks = []string{"@modelcontextprotocol/server", "fastmcp", "mcp-framework", "mcp-handler", "@vercel/mcp-adapter", "litemcp"}

// serverImports occur in the code of a server and not in that of a client.
var serverImports = func() []string {
	signs := []string{SDK + "/server/mcp", SDK + "/server/index", SDK + `/server"`, SDK + "/server'"}
	for _, name := range ServerFrameworks {
		signs = append(signs, `"`+name+`"`, "'"+name+"'")
	}
	return signs
}()

var (
	serverStart  = lazy.Regexp(`\bnew (McpServer|Server|FastMCP|\w*ServerTransport)\b|\bcreateMcpHandler\b`)
	listDispatch = lazy.Regexp(`(case|==) ?["']tools/list["']|["']tools/list["'] ?:`)
)

// UsesServer reports whether a script imports or inlines the server side of an MCP library.
func UsesServer(text string) bool {
	return importsServer(text) || strings.Contains(text, "getClientVersion()") // a method of Server, which a minifier keeps
}

func importsServer(text string) bool {
	return slices.ContainsFunc(serverImports, func(sign string) bool { return strings.Contains(text, sign) })
}

// UsesClient reports whether a script imports the client side of an MCP SDK.
func UsesClient(text string) bool {
	return strings.Contains(text, SDK+"/client") || strings.Contains(text, "@modelcontextprotocol/client")
}

// StartsServer reports whether a script creates an MCP server, or the transport that connects one.
// A bundle that inlines the SDK does not count: its source does.
func StartsServer(text string) bool {
	usesTransport := strings.Contains(text, SDK+"/server/") || strings.Contains(text, "@modelcontextprotocol/server/") || strings.Contains(text, "@modelcontextprotocol/node")
	return (usesTransport || importsServer(text)) && serverStart().MatchString(text)
}

// AnswersByHand reports whether a script dispatches MCP's requests itself. An inlined SDK does so in a client too.
func AnswersByHand(text string) bool {
	return strings.Contains(text, "tools/list") && strings.Contains(text, "serverInfo") && !strings.Contains(text, "_requestHandlers") && listDispatch().MatchString(text)
}
