package name

import (
	"fmt"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
	"github.com/weavetab-lint/weavetab-lint/internal/schema"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

func commandWithFlag(flag string) rule.Example {
	return registering(
		`const schema = { type: "object", properties: { `+flag+`: { type: "boolean" } } };`,
		`ctx.cli.registerCommand({ name: "list", description: "Lists the notes.", schema, handler: () => "" });`)
}

var _ = rule.Declare(rule.Rule{
	ID:          "name/reserved-flag",
	Severity:    rule.Warning,
	Platforms:   model.Weavetab,
	Summary:     "A command has a flag that the host takes for itself",
	Explanation: "`weavetab plugin use` reads `--json` as the start of a JSON payload, and 2.6.4 removes `--refresh`, so neither reaches the command's handler.",
	Bad:         commandWithFlag("json"),
	Good:        commandWithFlag("as_json"),
	Needs:       rule.Needs(analyzers.Code, analyzers.Hosts),
	Check: func(pass *rule.Pass) {
		for _, command := range rule.Get(pass, analyzers.Code).Of(model.Command) {
			parameters, _ := schema.ExportParameters(command.Schema)
			for _, flag := range parameters.Get("properties").Entries() {
				taken := rule.Get(pass, analyzers.Hosts).Where(func(h *host.Host) bool { return host.ReservedFlags.Has(h, flag.Key) })
				if taken.Holds() {
					pass.Report(rule.Problem{
						Span:    flag.KeySpan.Or(command.Span),
						Message: fmt.Sprintf(`%s will never pass "--%s" to %s: the flag is reserved`, taken.Subject(), flag.Key, command),
						Help:    "give the flag another name",
					})
				}
			}
		}
	},
})
