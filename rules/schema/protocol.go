package schema

import (
	"fmt"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mcp/protocol"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:        "schema/protocol",
	Severity:  rule.Error,
	Platforms: model.MCP | model.ToolList,
	Summary:   "A server's information, or something that it lists, does not have the protocol's type",
	Explanation: "The SDK sends these as they are, and the client checks them. It refuses to connect to a server without a `name` and a `version`, " +
		"and one field of the wrong type, such as a `null` description or a hint that is a string, loses the whole list. " +
		"The finding is a warning when the value may be different in a real run, and for an icon whose source is neither `https:` nor `data:`.",
	Bad:   listing(`inputSchema: { type: "object", properties: {} }, annotations: { readOnlyHint: "true" }`),
	Good:  listing(`inputSchema: { type: "object", properties: {} }, annotations: { readOnlyHint: true }`),
	Needs: rule.Needs(analyzers.Protocol),
	Check: func(pass *rule.Pass) {
		for _, v := range rule.Get(pass, analyzers.Protocol) {
			switch v.Effect {
			case protocol.Refused:
			case protocol.Discarded:
				v.Consequence = "clients will not show it"
			default:
				continue
			}
			problem := rule.Problem{Span: v.Span, Message: fmt.Sprintf("%s %s, so %s", v.Subject, v.Found, v.Consequence), Help: v.Help}
			if v.Handler.IsValid() {
				problem.Related = []rule.Related{{Span: v.Handler, Message: "the handler is set here", Explains: "extract/incomplete"}}
			}
			if !v.Certain {
				problem.Severity = rule.Warning
			}
			pass.ReportOnce([2]any{v.Span, v.Found}, problem)
		}
	},
})
