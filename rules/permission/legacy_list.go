package permission

import (
	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:        "permission/legacy-list",
	Severity:  rule.Note,
	Platforms: model.Weavetab,
	Summary:   "Permissions are written as a list of strings",
	Explanation: "The host still reads the list form. It has no room for reasons, cannot allow an override or a removal, " +
		"and cannot narrow network or file access to some hosts or paths.",
	Bad:   rule.Example{"weavetab.json": `{"permissions": ["tools.add"]}`},
	Good:  rule.Example{"weavetab.json": `{"permissions": {"tools": {"add": true, "reason": "Adds the note tools"}}}`},
	Needs: rule.Needs(analyzers.Manifest),
	Check: func(pass *rule.Pass) {
		if permissions := rule.Get(pass, analyzers.Manifest).Get().Member("permissions"); len(permissions.Value.Elements()) > 0 {
			pass.Report(rule.Problem{
				Span:    permissions.KeySpan,
				Message: "permissions in the legacy list form give users no reasons",
				Help:    `write them as an object, such as "tools": { "add": true, "reason": "..." }`,
			})
		}
	},
})
