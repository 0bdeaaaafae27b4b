package manifest

import (
	"fmt"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mcp/registry"
	"github.com/weavetab-lint/weavetab-lint/manifest"
	"github.com/weavetab-lint/weavetab-lint/rules/internal/sample"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

const registryRefusal = "the MCP registry will refuse the entry"

var _ = rule.Declare(rule.Rule{
	ID:        "manifest/registry",
	Severity:  rule.Error,
	Platforms: model.MCP,
	Summary:   "The MCP registry would refuse server.json, or drop a part of it",
	Explanation: "`mcp-publisher` runs after npm has the release, so a refusal costs another version. The file is held to all that " +
		"the publisher and the registry check without the network, which is more than the published schema says: a description of " +
		"at most 100 characters, a version with no `x` in it, a plain repository URL.\n\n" +
		"An unknown key is dropped without a word. That is an error when a required key was meant, a warning when another was, and else a note.",
	Bad:   sample.ServerJSON(`"stdio"`, `"http", "url": "http://localhost:3000"`),
	Good:  sample.ServerJSON(`"stdio"`, `"streamable-http", "url": "http://localhost:3000"`),
	Needs: rule.Needs(analyzers.ServerJSON),
	Check: func(pass *rule.Pass) {
		descriptor := rule.Get(pass, analyzers.ServerJSON)
		var snakeCase []manifest.Violation
		for _, violation := range registry.Validate(descriptor.Get()) {
			switch {
			case violation.Fault != manifest.UnknownKey:
				pass.ReportIn(descriptor, refused(violation, registryRefusal))
			case violation.Meant != "" && strings.Contains(violation.Path.Key(), "_"):
				snakeCase = append(snakeCase, violation)
			case !isFree(violation):
				pass.ReportIn(descriptor, dropped(violation))
			}
		}
		if len(snakeCase) > 0 {
			pass.ReportIn(descriptor, droppedTogether(snakeCase))
		}
	},
})

// refused words a violation for which a publisher refuses the whole file.
func refused(violation manifest.Violation, consequence string) rule.Problem {
	problem := rule.Problem{Span: violation.Span, Message: violation.Message + ", so " + consequence, Help: "correct the value"}
	switch {
	case violation.Meant != "":
		problem.Help = fmt.Sprintf("did you mean %q?", violation.Meant)
		problem.Fixes = []rule.Fix{{Title: fmt.Sprintf("rename the key to %q", violation.Meant), Edits: violation.Respelling, Kind: rule.Respell, Safe: violation.Required}}
	case violation.Fault == manifest.UnknownKey:
		problem.Help = "remove it; the keys here are " + strings.Join(violation.Allowed, ", ")
	case violation.Fault == manifest.MissingKey:
		problem.Help = fmt.Sprintf("add %q", violation.Path.Key())
	}
	return problem
}

func dropped(key manifest.Violation) rule.Problem {
	problem := refused(key, "")
	problem.Message = "mcp-publisher will silently drop the " + key.Message
	switch {
	case key.Required:
		problem.Message += ", and " + registryRefusal
	case key.Meant != "":
		problem.Severity = rule.Warning
	default:
		problem.Severity = rule.Note
	}
	return problem
}

// droppedTogether makes one finding of the keys in snake_case, as the first schema spelt them all.
func droppedTogether(keys []manifest.Violation) rule.Problem {
	worst, fix := keys[0], rule.Fix{Title: "write the keys in camelCase", Kind: rule.Respell}
	for _, key := range keys {
		fix.Edits = append(fix.Edits, key.Respelling...)
		if key.Required && !worst.Required {
			worst = key
		}
	}
	problem := dropped(worst)
	if len(keys) > 1 {
		problem.Help, problem.Fixes = fmt.Sprintf("write this and the %d other keys in camelCase", len(keys)-1), []rule.Fix{fix}
	}
	return problem
}
