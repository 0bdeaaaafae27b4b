package weave

import (
	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

func servingOlderClients(how string) rule.Example {
	return rule.Example{"src/index.ts": `import { McpServer, createMcpHandler } from "@modelcontextprotocol/server";

export default createMcpHandler(() => {
  const server = new McpServer({ name: "weave-plugin-notes", version: "1.0.0" });
  server.registerTool("note_echo", { description: "Repeats the last note." }, () => ({ content: [] }));
  return server;
}, { legacy: "` + how + `" });`}
}

var _ = rule.Declare(rule.Rule{
	ID:          "weave/handshake",
	Severity:    rule.Warning,
	Platforms:   model.Weave,
	Summary:     "The server turns away the handshake that Weave sends",
	Explanation: "Weave opens a connection with `initialize`, as clients did before the revision of 2026-07-28. With `legacy: \"reject\"` version 2 of the MCP SDK refuses that.",
	Bad:         servingOlderClients("reject"),
	Good:        servingOlderClients("stateless"),
	Needs:       rule.Needs(analyzers.Syntax),
	Check: func(pass *rule.Pass) {
		// The call often stands in a branch that a default start does not take.
		syntax := rule.Get(pass, analyzers.Syntax)
		for _, call := range append(syntax.Calls("createMcpHandler"), syntax.Calls("serveStdio")...) {
			if len(call.Arguments) < 2 || !call.Arguments[1].Span.IsValid() {
				continue
			}
			options := call.Arguments[1].Span
			for key := range syntax.Tokens(options.File).Find("legacy", ":") {
				if options.Contains(key.Span()) && key.Skip(2).Value() == "reject" {
					pass.Report(rule.Problem{
						Span:    key.Through(key.Skip(2)),
						Message: "the server refuses the older handshake, which is the one that Weave sends, so Weave will fail to connect",
						Help:    "remove the option",
					})
				}
			}
		}
	},
})
