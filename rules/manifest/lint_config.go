package manifest

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mcp/client"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
	"github.com/weavetab-lint/weavetab-lint/internal/settings/config"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/internal/text/suggest"
	"github.com/weavetab-lint/weavetab-lint/manifest"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:        "manifest/lint-config",
	Severity:  finding.Error,
	Platforms: model.AnyPlatform,
	Summary:   "weavetab-lint.json is malformed, or names a rule, a host or a client that does not exist",
	Explanation: "A setting with a slip in it does not do what its author believes. A file that breaks its " +
		"schema is not applied at all, since an `ignore` entry with a misspelt `files` would hide far too much.",
	Bad:  rule.Example{config.FileName: `{ "rules": { "manifest/lint-confg": "warning" } }`},
	Good: rule.Example{config.FileName: `{ "rules": { "manifest/lint-config": "warning" } }`},
	Check: func(pass *rule.Pass) {
		settings := rule.Get(pass, analyzers.Input).Config
		const unapplied = ", so " + config.FileName + " is not applied"
		switch document := settings.Document; {
		case settings.Err != nil:
			pass.Report(rule.Problem{Message: config.FileName + " cannot be read: " + settings.Err.Error()})
		case document == nil:
		case document.Err != nil:
			pass.Report(rule.Problem{Span: document.Err.Span, Message: document.Err.Message + unapplied})
		case len(settings.Violations) > 0:
			for _, violation := range settings.Violations {
				written := violation.Value.Str()
				if violation.Fault == manifest.UnknownKey {
					written = violation.Path.Key()
				}
				help := suggest.DidYouMean(written, violation.Allowed)
				pass.Report(rule.Problem{Span: violation.Span, Message: violation.Message + unapplied, Help: help})
			}
		default:
			checkLintSettings(pass, settings)
		}
	},
})

func checkLintSettings(pass *rule.Pass, settings *config.Config) {
	root := settings.Document.Root
	var known []string
	for _, r := range rule.Declared() {
		known = append(known, config.Selectors(r.ID)...)
	}
	for _, member := range root.Get("rules").Entries() {
		checkRuleID(pass, member.Key, member.KeySpan, known)
	}
	for _, entry := range root.Get("ignore").Elements() {
		for _, id := range entry.Get("rules").Elements() {
			checkRuleID(pass, id.Text, id.Span, known)
		}
	}
	for _, pattern := range settings.BadPatterns {
		pass.Report(rule.Problem{Span: pattern.Span, Message: fmt.Sprintf("%q %s, so it matches no file", pattern.Text, pattern.Reason)})
	}
	for _, profile := range root.Get("clients").Elements() {
		if !slices.Contains(client.Profiles(), profile.Text) {
			pass.Report(rule.Problem{
				Span:    profile.Span,
				Message: fmt.Sprintf("there is no client profile %q, so naming it has no effect", profile.Text),
				Help:    cmp.Or(suggest.DidYouMean(profile.Text, client.Profiles()), "the profiles are "+strings.Join(client.Profiles(), ", ")),
			})
		}
	}
	if version := root.Get("host"); version != nil && host.Find(version.Text) == nil {
		pass.Report(rule.Problem{
			Span:    version.Span,
			Message: fmt.Sprintf("%q is not a known Weavetab version, so the setting has no effect", version.Text),
			Help:    "the known versions are " + host.All().String(),
		})
	}
}

func checkRuleID(pass *rule.Pass, id string, at source.Span, known []string) {
	if !slices.Contains(known, id) {
		pass.Report(rule.Problem{
			Span:     at,
			Severity: finding.Error,
			Message:  fmt.Sprintf("there is no rule %q, so naming it has no effect", id),
			Help:     cmp.Or(suggest.DidYouMean(id, known), "`weavetab-lint rules` lists them"),
		})
	}
}
