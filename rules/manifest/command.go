package manifest

import (
	"fmt"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/budget"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/manifest"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

const minCommandDescription = 5 // UTF-16 units

var _ = rule.Declare(rule.Rule{
	ID:        "manifest/command",
	Severity:  rule.Error,
	Platforms: model.Weavetab,
	Summary:   "A command in weavetab.json lacks its name or description",
	Explanation: "Each command is advertised to the agent, so since 2.6.2 the SDK refuses to publish one without a `name`, " +
		"or without a `description` of at least 5 characters.",
	Bad:   rule.Example{"weavetab.json": `{"commands": [{"name": "list", "description": "List"}]}`},
	Good:  rule.Example{"weavetab.json": `{"commands": [{"name": "list", "description": "Lists the notes"}]}`},
	Needs: rule.Needs(analyzers.Manifest, analyzers.Hosts),
	Check: func(pass *rule.Pass) {
		// The release that brought commands also brought the instructions gate.
		if !rule.Get(pass, analyzers.Hosts).Newest().RequiresInstructions {
			return
		}
		for i, command := range rule.Get(pass, analyzers.Manifest).Get("commands").Elements() {
			report := func(at *jsontree.Value, fault, help string) {
				subject := fmt.Sprintf("commands[%d]", i)
				if name := budget.Trim(command.Get("name").Str()); name != "" {
					subject = fmt.Sprintf("command %q", name)
				}
				pass.Report(rule.Problem{
					Span:    at.Where().Or(manifest.Opening(command)),
					Message: fmt.Sprintf("%s %s, so the SDK will refuse to publish the plugin", subject, fault),
					Help:    help,
				})
			}
			if command.Kind != jsontree.Object {
				report(command, "is not an object", `write { "name": "...", "description": "..." }`)
				continue
			}
			if budget.Trim(command.Get("name").Str()) == "" {
				report(command.Get("name"), "has no name", `give "name" the word by which the command is run`)
			}
			if description := command.Get("description"); budget.Measure(description.Str()).Units < minCommandDescription {
				report(description, fmt.Sprintf("has no description of at least %d characters", minCommandDescription),
					`say in "description" what the command does`)
			}
		}
	},
})
