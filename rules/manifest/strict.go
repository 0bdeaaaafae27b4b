package manifest

import (
	"fmt"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weave/workspace"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:        "manifest/not-strict-json",
	Severity:  rule.Error,
	Platforms: model.AnyPlatform | model.Client | model.Plugins,
	Summary:   "A strict JSON file has a comment or a trailing comma",
	Explanation: "`weavetab.json` and `package.json` are read with `JSON.parse`, which allows neither comments nor a comma " +
		"after the last element. The rest of the file is still linted. Weave accepts both in `workspace.json`. Of the clients, Claude Desktop accepts neither. " +
		"Claude Code is not known to accept them, so there they are a warning.",
	Bad:   rule.Example{"weavetab.json": wholeManifest(",")},
	Good:  rule.Example{"weavetab.json": `{"homepage": "https://notes.example.com/a,]"}`},
	Needs: rule.Needs(analyzers.JSONFiles),
	Check: func(pass *rule.Pass) {
		if named := rule.Get(pass, analyzers.Input).Document; named != nil && !named.Config.Dialect.Strict && !named.Config.Dialect.PlainJSON {
			return
		}
		for _, document := range documents(pass) {
			if document.Err == nil && document.File.Path != workspace.FileName {
				reportExtras(pass, "comment", document.Comments, rule.Fix{Edits: document.RemoveComments(), Kind: rule.Respell})
				reportExtras(pass, "trailing comma", document.TrailingCommas, rule.Fix{Edits: document.RemoveTrailingCommas(), Kind: rule.Respell, Safe: true})
			}
		}
	},
})

func reportExtras(pass *rule.Pass, noun string, places []source.Span, removal rule.Fix) {
	const mostShown = 10
	if len(places) == 0 {
		return
	}
	removal.Title = "remove the " + noun
	if len(places) > 1 {
		removal.Title = fmt.Sprintf("remove the %d %ss", len(places), noun)
	}
	problem := rule.Problem{
		Span:    places[0],
		Message: fmt.Sprintf("JSON does not allow a %s, so %s", noun, refusal(pass, places[0].File.Path)),
		Help:    removal.Title,
		Fixes:   []rule.Fix{removal},
	}
	if named := rule.Get(pass, analyzers.Input).Document; named != nil && named.Config.Dialect.PlainJSON {
		problem.Severity = rule.Warning
		problem.Message = fmt.Sprintf("JSON does not allow a %s, so %s may refuse the file", noun, named.Config.Dialect.Client)
	}
	for _, place := range places[1:min(len(places), mostShown)] {
		problem.Related = append(problem.Related, rule.Related{Span: place, Message: "another " + noun})
	}
	pass.Report(problem)
}
