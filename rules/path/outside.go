package path

import (
	"fmt"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:        "path/outside-package",
	Severity:  rule.Error,
	Platforms: model.Weavetab,
	Summary:   "A path in the manifest leaves the package",
	Explanation: "Only the package is installed, so a path that leaves it names some other file on the user's machine. " +
		"Weavetab 2.6.4 refuses such an `entry`, and older releases run whatever is there. Weavetab 2.6.2 hands the " +
		"file named by `agentsMd` to the agent. That key, `logo` and `banner` are warnings.\n\n" +
		"Parent segments, backslashes, drive letters and symbolic links are all followed, alike on every system.",
	Weakness: rule.Weakness{CWE: 22, Score: 7.5},
	Bad:      rule.Example{"weavetab.json": `{"entry": "dist/../../core/index.js"}`},
	Good:     rule.Example{"weavetab.json": `{"entry": "./src/../dist/index.js"}`},
	Needs:    rule.Needs(analyzers.ManifestPaths, analyzers.Hosts),
	Check: func(pass *rule.Pass) {
		hosts := rule.Get(pass, analyzers.Hosts)
		for _, written := range rule.Get(pass, analyzers.ManifestPaths) {
			if written.Escape == "" {
				continue
			}
			severity, consequence := rule.Warning, "the installed package will not have that file"
			switch {
			case written.IsEntry() && hosts.Newest().ConfinesEntry:
				severity, consequence = rule.Error, "the host will refuse to load it"
			case written.IsEntry():
				severity = rule.Error
			case written.Key == "agentsMd" && hosts.Where(func(h *host.Host) bool { return h.ReadsAgentsMd }).Holds():
				consequence = "Weavetab 2.6.2 can hand a file of the user's to the agent"
			}
			pass.Report(rule.Problem{
				Span:     written.Value.Span,
				Severity: severity,
				Message:  fmt.Sprintf("%s %q %s, so %s", written.Key, written.Value.Text, written.Escape, consequence),
				Help:     "keep the file in the package, and give its path from the package's root",
			})
		}
	},
})
