package extract

import (
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:        "extract/incomplete",
	Severity:  rule.Warning,
	Platforms: model.AnyPlatform | model.ToolList,
	Summary:   "Some definitions could not be recovered",
	Explanation: `A definition depends on something that a lint cannot know: a package that is not installed, the
network, stored data, or an event that comes later. It may be fine, but it has not been checked, and
every rule that would call something unused or missing from the code stays quiet.

When no definition at all was recovered, this is an error, since a pass would mean nothing. To accept that, give
a reason in a suppression comment or under ` + "`ignore`" + ` in weavetab-lint.json; a level under ` + "`rules`" + ` does not lower it.`,
	Bad: rule.Example{"src/index.ts": `import { snakeCase } from "change-case";
export default { tools: [{ name: snakeCase("Note Echo"), description: "Repeats a note.", handler: () => "" }] };`},
	Good: rule.Example{"src/index.ts": `import { snakeCase } from "change-case";
export default { tools: [{ name: "note_echo", description: "Repeats a note.", handler: () => snakeCase("a b") }] };`},
	Needs: rule.Needs(analyzers.Code, deadImports),
	Check: checkIncomplete,
})

func checkIncomplete(pass *rule.Pass) {
	// An import that fails the load is the likely cause of what is unknown, and is fixed first.
	if slices.ContainsFunc(rule.Get(pass, deadImports), func(p rule.Problem) bool { return p.Severity == rule.Error }) {
		return
	}
	pkg, code := rule.Get(pass, analyzers.Input), rule.Get(pass, analyzers.Code)
	var problems []rule.Problem
	failsAlready := false
	for _, gap := range code.Gaps {
		switch {
		case gap.Cause == model.Undetermined:
			problems = append(problems, problemOf(gap, "declare definitions from values that the package itself holds, or review these by reading"))
		case gap.Cause == model.NoEntry && !pkg.Platforms.Has(model.Weavetab):
			problem := problemOf(gap, "build the package first, or correct the path")
			if pkg.Options.Installed && !pkg.Options.Tarball { // it cannot start; in a tarball that is package/not-built
				problem.Severity = rule.Error
			}
			problems = append(problems, problem)
		default: // another rule's error; on Weavetab the manifest and path rules name the cause of a missing entry
			failsAlready = true
		}
	}
	if len(problems) > 0 && code.IsUnchecked() && !failsAlready {
		problems[0] = nothingChecked(problems[0])
	}
	for _, problem := range problems {
		pass.Report(problem)
	}
}

// nothingChecked adds no quoted text to the message, which would change the finding's fingerprint.
func nothingChecked(problem rule.Problem) rule.Problem {
	problem.Severity = rule.Error
	problem.Message = "no tool could be checked: " + strings.TrimPrefix(problem.Message, "no code was checked: ")
	problem.Help += `; or accept it, with a reason, under "ignore" in weavetab-lint.json`
	return problem
}
