package runtime

import (
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:          "runtime/exits-host",
	Severity:    rule.Warning,
	Platforms:   model.Weavetab,
	Summary:     "A plugin calls `process.exit`, which ends the host",
	Explanation: "A plugin runs in the host's own process. Exiting takes every tool and the browser session away from the agent. Only a command has a process to itself.",
	Bad:         toolWith(`handler: () => process.exit(1)`),
	Good:        toolWith(`handler: () => { throw new Error("There is no notebook."); }`),
	Needs:       needsFlow(),
	Check: func(pass *rule.Pass) {
		r := newReporter(pass)
		eachUse(inHostProcess(pass), func(trail *behavior.Trail, use *behavior.Use) {
			if use.Path == "process.exit" && !mayBeScript(trail.Root, use) {
				r.report(trail.Root, rule.Problem{Span: use.Site.Span(), Message: "process.exit will end the host's process, and not just the plugin", Help: "throw an error instead"})
			}
		})
	},
})
