package manifest

import (
	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/settings/config"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:        "manifest/lint-config",
	Severity:  rule.Error,
	Platforms: model.AnyPlatform,
	Summary:   "weavetab-lint.json is malformed, or names a rule, a host or a client that does not exist",
	Explanation: "A setting with a mistake in it does not do what its author believes. A file that breaks its " +
		"schema is not applied at all, since an `ignore` entry with a misspelt `files` would hide far too much.",
	Bad:  rule.Example{config.FileName: `{ "rules": { "manifest/lint-confg": "warning" } }`},
	Good: rule.Example{config.FileName: `{ "rules": { "manifest/lint-config": "warning" } }`},
	Check: func(pass *rule.Pass) {
		settings := rule.Get(pass, analyzers.Input).Config
		if settings.Err != nil {
			pass.Report(rule.Problem{Message: config.FileName + " cannot be read: " + settings.Err.Error()})
		}
		for _, fault := range settings.Faults(rule.IDs) {
			if fault.IsFatal {
				fault.Message += ", so " + config.FileName + " is not applied"
			}
			pass.Report(rule.Problem{Span: fault.Span, Message: fault.Message, Help: fault.Help})
		}
	},
})
