package runtime

import (
	"fmt"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mcp/protocol"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

func asking(field string) rule.Example {
	return serverTool("", `async () => {
    await server.server.elicitInput({ message: "Whose notes?", requestedSchema: { type: "object", properties: { owner: `+field+` } } });
    return { content: [] };
  }`)
}

var _ = rule.Declare(rule.Rule{
	ID:        "runtime/wrong-request",
	Severity:  rule.Warning,
	Platforms: model.MCP,
	Summary:   "A handler sends its client a request or a notification that is refused",
	Explanation: "What is given to `elicitInput` and `createMessage` is held to the protocol's types; a form, for one, may ask only for flat values. " +
		"The SDK throws on a notification whose capability the server has not declared, such as a log message without `logging`.",
	Bad:   asking(`{ type: "object", properties: {} }`),
	Good:  asking(`{ type: "string" }`),
	Needs: needsFlow(analyzers.Code),
	Check: func(pass *rule.Pass) {
		r := newReporter(pass)
		eachUse(rule.Get(pass, analyzers.Flow).Where(answersClient), func(trail *behavior.Trail, use *behavior.Use) {
			sent, isSender := protocol.SentBy(use.Path)
			if !isSender || len(argument(use, 0)) != 1 {
				return
			}
			message := argument(use, 0)[0]
			if refused := protocol.Having(sent.CheckShape(message), protocol.Refused); len(refused) > 0 {
				r.report(trail.Root, rule.Problem{
					Span:    refused[0].Site.Span().Or(use.Site.Span()),
					Message: fmt.Sprintf("%s gives %s() %s, which the client will refuse", trail.Root, behavior.NameOf(use.Path), refused[0].Found),
					Help:    refused[0].Help,
				})
			}
			declared := rule.Get(pass, analyzers.Code).ServerOf(trail.Root.Definition).Greeting.Get("capabilities")
			if needed := protocol.CapabilityOf(textOf(valueOf(message, "method"))); needed != "" && declared.HasKnownKeys() && declared.Get(needed) == nil {
				r.report(trail.Root, rule.Problem{
					Span:    use.Site.Span(),
					Message: fmt.Sprintf("the MCP SDK will throw when %s sends this: the server does not declare the capability %q", trail.Root, needed),
					Help:    fmt.Sprintf("give the server { capabilities: { %s: {} } } as its second argument", needed),
				})
			}
		})
	},
})
