package runtime

import (
	"fmt"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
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
	Severity:  finding.Error,
	Platforms: model.MCP,
	Summary:   "A server offers tools, prompts or resources without the capability",
	Explanation: "A `Server` takes a request handler only for a capability that its second argument declares. An `McpServer` declares one " +
		"at the first registration, which it cannot do once it is connected. When the order of the two depends on timing, " +
		"or the code catches the error and goes on, the finding is a warning.",
	Bad:   lowLevelServer(`{}`),
	Good:  lowLevelServer(`{ tools: {} }`),
	Needs: rule.Needs(analyzers.Code),
	Check: func(pass *rule.Pass) {
		for _, server := range rule.Get(pass, analyzers.Code).Servers {
			for _, call := range server.Undeclared {
				problem := rule.Problem{
					Span:    call.Span,
					Message: fmt.Sprintf("the MCP SDK will throw here: the server does not declare the capability %q", call.Capability),
					Help:    fmt.Sprintf("give the server { capabilities: { %s: {} } } as its second argument", call.Capability),
					Related: []rule.Related{{Span: server.Span, Message: "the server is created here"}},
				}
				if call.Late {
					problem.Message = fmt.Sprintf("the MCP SDK will throw here: the first of the server's %s is registered after connect()", call.Capability)
					problem.Help = "register before connecting"
				}
				if call.Caught {
					problem.Message += fmt.Sprintf("; the error is caught, so its %s are missing", call.Capability)
				}
				if call.Unsure || call.Caught {
					problem.Severity = finding.Warning
				}
				pass.Report(problem)
			}
		}
	},
})

func secondVersion(registration string) rule.Example {
	return rule.Example{"src/index.ts": `import { McpServer } from "@modelcontextprotocol/server";

const server = new McpServer({ name: "notes", version: "1.0.0" });
server.` + registration + `, () => ({ content: [] }));`}
}

var _ = rule.Declare(rule.Rule{
	ID:          "runtime/removed-method",
	Severity:    finding.Error,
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
