package runtime

import (
	"fmt"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/schema"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

func lowLevelServer(capabilities string) rule.Example {
	return rule.Example{"src/index.ts": `import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { ListToolsRequestSchema } from "@modelcontextprotocol/sdk/types.js";

const server = new Server({ name: "notes", version: "1.0.0" }, { capabilities: ` + capabilities + ` });
server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: [{ name: "note_count", inputSchema: { type: "object", properties: {} } }] }));`}
}

var _ = rule.Declare(rule.Rule{
	ID:        "runtime/undeclared-capability",
	Severity:  rule.Error,
	Platforms: model.MCP,
	Summary:   "A server handles a request without the capability for it",
	Explanation: "A `Server` takes a request handler only for a capability that its second argument declares. An `McpServer` declares one " +
		"at the first registration, which it cannot do once it is connected. When the order of the two depends on timing, " +
		"or the code catches the error and goes on, the finding is a warning.",
	Bad:   lowLevelServer(`{}`),
	Good:  lowLevelServer(`{ tools: {} }`),
	Needs: rule.Needs(analyzers.Code),
	Check: func(pass *rule.Pass) { reportRefusals(pass, model.Undeclared) },
})

func reportRefusals(pass *rule.Pass, kind model.RefusalKind) {
	for _, server := range rule.Get(pass, analyzers.Code).Servers {
		for _, refusal := range server.Refusals {
			if refusal.Kind != kind {
				continue
			}
			problem := rule.Problem{Span: refusal.Span, Message: refusal.Message, Help: refusal.Help}
			if refusal.Span != server.Span && kind != model.Misuse {
				problem.Related = []rule.Related{{Span: server.Span, Message: "the server is created here"}}
			}
			if refusal.Unsure {
				problem.Severity = rule.Warning
			}
			pass.ReportOnce([2]any{refusal.Span, refusal.Message}, problem)
		}
	}
}

// serverWith returns an McpServer of version 1, followed by statements.
func serverWith(statements ...string) rule.Example {
	return rule.Example{"src/index.ts": `import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { z } from "zod";

const server = new McpServer({ name: "notes", version: "1.0.0" });
` + strings.Join(statements, "\n") + `
await server.connect(new StdioServerTransport());`}
}

// serverTool returns a server with one tool, which has these options besides its description.
func serverTool(options, handler string) rule.Example {
	return serverWith(`server.registerTool("note_count", { description: "Counts the notes.", ` + options + " },\n  " + handler + ");")
}

var _ = rule.Declare(rule.Rule{
	ID:        "runtime/sdk-misuse",
	Severity:  rule.Error,
	Platforms: model.MCP,
	Summary:   "A server imports or calls the MCP SDK in a way that it refuses",
	Explanation: "The SDK throws on a subpath or an export that it lacks, on arguments of the wrong form, on a registration after a handler " +
		"for the same list was set by hand, and on a second `connect()` or `start()`. A server that is never connected answers nobody. " +
		"The finding is a warning when the code catches the error, or the call rests on something unknown.",
	Bad:   serverWith(`server.tool("note_read", "Reads a note.", z.object({ id: z.string() }), () => ({ content: [] }));`),
	Good:  serverWith(`server.tool("note_read", "Reads a note.", { id: z.string() }, () => ({ content: [] }));`),
	Needs: rule.Needs(analyzers.Code),
	Check: func(pass *rule.Pass) { reportRefusals(pass, model.Misuse) },
})

func httpServer(atStart, perRequest string) rule.Example {
	return rule.Example{"src/index.ts": `import { createServer } from "node:http";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";

function build() {
  const server = new McpServer({ name: "notes", version: "1.0.0" });
  server.registerTool("note_count", { description: "Counts the notes." }, () => ({ content: [] }));
  return server;
}
` + atStart + `
createServer(async (request, response) => {
  const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined });
  await ` + perRequest + `.connect(transport);
  await transport.handleRequest(request, response);
}).listen(3000, "127.0.0.1");`}
}

var _ = rule.Declare(rule.Rule{
	ID:        "runtime/shared-server",
	Severity:  rule.Error,
	Platforms: model.MCP,
	Summary:   "One server or one transport is used for every HTTP client",
	Explanation: "A server has one transport at a time, and a stateless transport handles one request. From 1.26 the SDK throws on the second; " +
		"before that, a reply could reach the wrong client. The finding is a warning when only clients that overlap fail, as when the " +
		"transport is closed with each response, and for one transport with sessions, which admits one client. The reverse is a warning too: a new transport with sessions for each request.",
	Bad:   httpServer("const server = build();", "server"),
	Good:  httpServer("", "build()"),
	Needs: rule.Needs(analyzers.Code),
	Check: func(pass *rule.Pass) { reportRefusals(pass, model.Shared) },
})

func secondVersion(registration string) rule.Example {
	return rule.Example{"src/index.ts": `import { McpServer } from "@modelcontextprotocol/server";

const server = new McpServer({ name: "notes", version: "1.0.0" });
server.` + registration + `, () => ({ content: [] }));`}
}

var _ = rule.Declare(rule.Rule{
	ID:          "runtime/removed-method",
	Severity:    rule.Error,
	Platforms:   model.MCP,
	Summary:     "A server calls a method that version 2 of the MCP SDK has removed",
	Explanation: "`@modelcontextprotocol/server` has no `tool`, `prompt` or `resource`. Their `register` forms take the description and the schema in one object.",
	Bad:         secondVersion(`tool("note_count", "Counts notes."`),
	Good:        secondVersion(`registerTool("note_count", { description: "Counts notes." }`),
	Needs:       rule.Needs(analyzers.Code),
	Check: func(pass *rule.Pass) {
		// The first call throws, and a helper may make it for every tool.
		for _, d := range rule.Get(pass, analyzers.Code).Definitions {
			if d.Converter == schema.MCP2 && slices.Contains([]string{"tool", "prompt", "resource"}, d.Via) {
				pass.Report(rule.Problem{
					Span:    d.Registration,
					Message: fmt.Sprintf("registering %s will throw: version 2 of the MCP SDK has no method %q", d, d.Via),
					Help:    "call register" + strings.ToUpper(d.Via[:1]) + d.Via[1:] + ", here and wherever else the method is used",
				})
				return
			}
		}
	},
})
