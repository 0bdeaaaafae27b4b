package runtime

import (
	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

func onSignal(listener string) rule.Example {
	return rule.Example{"src/index.ts": `import { definePlugin } from "@weavetab/sdk";

const flush = () => console.error("Saved");
process.on("SIGTERM", ` + listener + `);

export default definePlugin({ name: "weavetab-plugin-notes" });
`}
}

var _ = rule.Declare(rule.Rule{
	ID:        "runtime/node-misuse",
	Severity:  rule.Warning,
	Platforms: model.Weavetab | model.MCP,
	Summary:   "Start-up code or an HTTP route uses Node in a way that it refuses",
	Explanation: "It passes a built-in function a kind of value on which that throws, such as `undefined` to `path.join`, or calls a member that a built-in module, " +
		"an HTTP server or a response does not have. A value that may be a missing setting passes, as does a member that the code tests for.",
	Bad:   onSignal("flush()"),
	Good:  onSignal("flush"),
	Needs: rule.Needs(analyzers.Code, analyzers.Own),
	Check: func(pass *rule.Pass) {
		for _, refused := range rule.Get(pass, analyzers.Code).RefusedByNode {
			if rule.Get(pass, analyzers.Own)(refused.Span) {
				pass.ReportOnce(refused.Span, rule.Problem{
					Span: refused.Span, Message: "Node will throw here: " + refused.Message, Help: "check the call against Node's documentation",
				})
			}
		}
	},
})
