package packaging

import (
	"fmt"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
	"github.com/weavetab-lint/weavetab-lint/tsextract/shipped"
)

var _ = rule.Declare(rule.Rule{
	ID:        "package/file-left-out",
	Severity:  rule.Error,
	Platforms: published,
	Summary:   "npm would not pack the manifest, the instructions, an entry or what an install needs",
	Explanation: "npm packs what `files` lists or, without that list, whatever `.npmignore` or else `.gitignore` does not " +
		"exclude. It forces in `main` and `bin`, but knows nothing of `weavetab.json`, its `entry`, `AGENTS.md` or " +
		"`exports`. The package then works in its checkout and not once installed: without `weavetab.json`, a host " +
		"does not even see it as a plugin.\n\n" +
		"npm 12 reads `files` as globs from the root, the last of which wins, and npm 11 much as an ignore file. A file that only one of them leaves out is a warning.",
	Bad:     rule.Example{"package.json": `{"files": ["dist"]}`},
	Good:    rule.Example{".npmignore": "*.json\n"},
	Options: publishing,
	Needs:   rule.Needs(analyzers.Packed, analyzers.Manifest, analyzers.Instructions, analyzers.Hosts),
	Check: func(pass *rule.Pass) {
		release := rule.Get(pass, analyzers.Packed)
		check := func(name string, named source.Span, severity rule.Severity, consequence string) {
			if verdict, isLeftOut := release.LeavesOut(name); isLeftOut {
				problem := leftOut(name, verdict, severity, consequence)
				problem.Span = verdict.Cause.Or(named)
				if verdict.Cause.IsValid() {
					problem.Related = []rule.Related{{Span: named, Message: "it is needed here"}}
				}
				pass.Report(problem)
			}
		}
		if weavetabJSON := rule.Get(pass, analyzers.Manifest); weavetabJSON != nil {
			check("weavetab.json", weavetabJSON.File.Top(), rule.Error, "no host will discover the plugin")
		}
		instructions := rule.Get(pass, analyzers.Instructions)
		readers := rule.Get(pass, analyzers.Hosts).Where(func(h *host.Host) bool { return h.ReadsAgentsMd })
		if file := instructions.File; file != nil && file == instructions.Text && !instructions.CodeUnknown && readers.Holds() {
			check(file.Span.File.Path, file.Span.File.Top(), rule.Warning, "agents will get no instructions"+readers.On())
		}
		for _, need := range release.ForInstall {
			check(need.File, need.Span, rule.Error, "installing the package will fail")
		}
		for _, entry := range release.Entries {
			if entry.Exists || entry.Source != "" {
				check(entry.Path, entry.Span, entrySeverity(entry), entryConsequence(entry))
			}
		}
	},
})

// entrySeverity is lenient about a "main" that something else overrules, which "npm init" leaves behind.
func entrySeverity(entry shipped.Entry) rule.Severity {
	return fatalIf(entry.Essential || entry.Key == "exports")
}

func entryConsequence(entry shipped.Entry) string {
	switch {
	case entry.Loaded:
		return "the host will have no entry to load"
	case entry.Key == "bin":
		return "the installed package will have no command"
	default:
		return fmt.Sprintf("%q will lead nowhere once the package is installed", entry.Key)
	}
}
