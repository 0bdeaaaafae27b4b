package budget

import (
	"fmt"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
	"github.com/weavetab-lint/weavetab-lint/manifest"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:        "budget/only-in-agents-md",
	Severity:  rule.Warning,
	Platforms: model.Weavetab,
	Summary:   "The only instructions are in AGENTS.md",
	Explanation: "Weavetab 2.6.2 is the one release that falls back on `AGENTS.md`, or on the file named by `agentsMd`. Later " +
		"hosts give the agent nothing, and later SDKs refuse to publish the plugin. This is a warning while the package " +
		"admits 2.6.2, and an error otherwise.\n\nThe fix copies the text into the manifest and leaves the file. It needs consent, " +
		"because such a file is often meant for the agents that work on the code.",
	Bad:   rule.Example{"weavetab.json": `{"instructions": null}`, "AGENTS.md": "Keep each note to one sentence.\n"},
	Good:  rule.Example{"AGENTS.md": "Run the tests before you commit.\n"},
	Needs: needs,
	Check: judge(func(pass *rule.Pass, in instructions) {
		if !in.onlyInFile() || in.misshapen() {
			return
		}
		problem := rule.Problem{
			Span: in.root.Get("agentsMd").Where().Or(manifest.Opening(in.root)),
			Message: fmt.Sprintf("the only instructions are in %q, which Weavetab 2.6.3 and later never read, so the agent gets none",
				in.FileName),
			Help:    `move the text into "instructions"`,
			Related: []rule.Related{{Span: in.place(), Message: "the instructions"}},
		}
		// Instructions in the code would win over the file, and a copy would hide them.
		if !in.CodeUnknown {
			problem.Fixes = in.inline(in.File, false)
			if !in.hosts.Where(func(h *host.Host) bool { return h.ReadsAgentsMd }).Holds() {
				problem.Severity = rule.Error
			}
		}
		pass.Report(problem)
	}),
})
