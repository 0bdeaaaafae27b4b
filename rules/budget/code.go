package budget

import (
	"fmt"
	"slices"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm/pack"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/manifest"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var codeWithInstructions = `import { definePlugin } from "@weavetab/sdk";

export default definePlugin({
  name: "weavetab-plugin-notes",
  instructions: "Keep each note to one sentence.",
  onLoad() {},
});
`

var _ = rule.Declare(rule.Rule{
	ID:        "budget/only-in-code",
	Severity:  rule.Warning,
	Platforms: model.Weavetab,
	Summary:   "The only instructions are in the code",
	Explanation: "The host finds them, but the SDK's preflight reads the manifest alone, and refuses to publish until " +
		"`weavetab build` has copied them there. When a build or publishing script runs that command, this is a note.",
	Bad:   rule.Example{"weavetab.json": `{"instructions": null}`, "src/index.ts": codeWithInstructions},
	Good:  rule.Example{"weavetab.json": `{"instructions": "Keep each note to one sentence."}`, "src/index.ts": codeWithInstructions},
	Needs: append(rule.Needs(analyzers.PackageJSON), needs...),
	Check: judge(func(pass *rule.Pass, in instructions) {
		if in.Manifest != nil || in.Code == nil || in.misshapen() {
			return
		}
		problem := rule.Problem{
			Span:    in.Code.Span,
			Message: "the instructions are only in the code, and the SDK will refuse to publish until the manifest has them",
			Help:    "copy them into \"instructions\" in weavetab.json, as `weavetab build` does",
			Related: []rule.Related{{Span: manifest.Opening(in.root), Message: "the manifest"}},
			Fixes:   in.inline(in.Code, true),
		}
		scripts := rule.Get(pass, analyzers.PackageJSON).Get("scripts")
		for _, script := range []string{"build", "postbuild", "prepare", "prepack", "prepublishOnly"} {
			if slices.ContainsFunc(pack.Commands(scripts, script), func(words pack.Command) bool { return host.WritesManifest(words) }) {
				problem.Severity = rule.Note
			}
		}
		pass.Report(problem)
	}),
})

var _ = rule.Declare(rule.Rule{
	ID:        "budget/shadowed",
	Severity:  rule.Warning,
	Platforms: model.Weavetab,
	Summary:   "Two places give different instructions, and one never reaches the agent",
	Explanation: "The host takes the first text that it finds, in the manifest and then in the code, and never joins them. " +
		"`weavetab build` goes the other way, and overwrites the manifest's text with the code's.\n\n" +
		"A differing file that `agentsMd` names is a note. An `AGENTS.md` that nothing names is taken to be for contributors.",
	Bad:   rule.Example{"weavetab.json": `{"instructions": "Keep each note to a paragraph."}`, "src/index.ts": codeWithInstructions},
	Good:  rule.Example{"weavetab.json": `{"instructions": "Keep each note to one sentence.\n"}`, "src/index.ts": codeWithInstructions},
	Needs: needs,
	Check: judge(func(pass *rule.Pass, in instructions) {
		differs := func(other *jsontree.Value) bool {
			return other != nil && normalised(other.Text) != normalised(in.Text.Text)
		}
		if differs(in.Code) {
			pass.Report(rule.Problem{
				Span:    in.Code.Span,
				Message: "these instructions differ from the manifest's, and the agent gets only the manifest's",
				Help:    "keep the text in one place: `weavetab build` would overwrite the manifest's with this",
				Related: []rule.Related{{Span: in.place(), Message: "the instructions that count"}},
			})
		}
		if named := in.root.Get("agentsMd"); named.Truthy() && differs(in.File) {
			pass.Report(rule.Problem{
				Span:     named.Span,
				Severity: rule.Note,
				Message:  fmt.Sprintf("the agent never gets %q, because other instructions come first", in.FileName),
				Help:     `move what the agent needs of it into "instructions"`,
				Related:  []rule.Related{{Span: in.place(), Message: "the instructions that count"}},
			})
		}
	}),
})
