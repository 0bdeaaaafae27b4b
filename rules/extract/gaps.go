package extract

import (
	"cmp"
	"slices"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:        "extract/syntax",
	Severity:  finding.Error,
	Platforms: model.AnyPlatform,
	Summary:   "The code does not compile",
	Explanation: `A file that the entry imports has a syntax error, or imports a name that its module does not
export. No host can load it, and none of its definitions can be checked. Types are not checked.`,
	Bad:   rule.Example{"src/index.ts": `export default { tools: [ };`},
	Good:  rule.Example{"src/index.ts": `export default { tools: [] };`},
	Needs: rule.Needs(analyzers.Code),
	Check: reportGaps(model.SyntaxError, "fix this first: nothing in the code is checked until it compiles"),
})

var _ = rule.Declare(rule.Rule{
	ID:        "extract/limit",
	Severity:  finding.Error,
	Platforms: model.AnyPlatform,
	Summary:   "Loading the code exceeds a limit",
	Explanation: `Loading the code takes more steps, time, memory or depth than any sound package needs, so it was
stopped. A host that waits for such a package never becomes ready.`,
	Bad:   rule.Example{"src/index.ts": `export default { onLoad() { for (;;) {} } };`},
	Good:  rule.Example{"src/index.ts": `export default { onLoad() { for (let i = 0; i < 1000; i++) {} } };`},
	Needs: rule.Needs(analyzers.Code),
	Check: reportGaps(model.LimitReached, "keep files and schemas small and loading short, and do long work in a handler"),
})

var _ = rule.Declare(rule.Rule{
	ID:        "extract/load-failure",
	Severity:  finding.Error,
	Platforms: model.AnyPlatform,
	Summary:   "The code throws while it loads",
	Explanation: `The module, or a plugin's ` + "`onLoad`" + `, throws before it has read any setting or used anything
unknown, so it throws on every machine. Whatever it would register after that point is lost.`,
	Bad: rule.Example{"src/index.ts": `const defaults = { log: { level: 1 } };
export default { onLoad(ctx) { ctx.logger.info(defaults.logs.level); } };`},
	Good: rule.Example{"src/index.ts": `const defaults = { log: { level: 1 } };
export default { onLoad(ctx) { ctx.logger.info(defaults.log.level); } };`},
	Needs: rule.Needs(analyzers.Code),
	Check: reportGaps(model.LoadFailure, "correct what throws: nothing that is registered after it reaches the host"),
})

var _ = rule.Declare(rule.Rule{
	ID:        "extract/incomplete",
	Severity:  finding.Warning,
	Platforms: model.AnyPlatform,
	Summary:   "Some definitions could not be recovered",
	Explanation: `A definition depends on something that a lint cannot know: a package that is not installed, the
network, stored data, or an event that comes later. It may be fine, but it has not been checked, and
every rule that would call something unused or missing from the code stays quiet.`,
	Bad: rule.Example{"src/index.ts": `import { snakeCase } from "change-case";
export default { tools: [{ name: snakeCase("Note Echo"), description: "Repeats a note.", handler: () => "" }] };`},
	Good: rule.Example{"src/index.ts": `import { snakeCase } from "change-case";
export default { tools: [{ name: "note_echo", description: "Repeats a note.", handler: () => snakeCase("a b") }] };`},
	Needs: rule.Needs(analyzers.Code, deadImports),
	Check: func(pass *rule.Pass) {
		// An import that fails the load is the likely cause of what is unknown, and is mended first.
		if slices.ContainsFunc(rule.Get(pass, deadImports), func(p rule.Problem) bool { return p.Severity == finding.Error }) {
			return
		}
		reportGaps(model.Undetermined, "install the dependencies, or declare definitions from values that the package itself holds")(pass)
		// On Weavetab the manifest and path rules name the cause of a missing entry.
		if !rule.Get(pass, analyzers.Input).Platforms.Has(model.Weavetab) {
			reportGaps(model.NoEntry, "build the package first, or correct the path")(pass)
		}
	},
})

func reportGaps(cause model.Cause, help string) func(*rule.Pass) {
	return func(pass *rule.Pass) {
		for _, gap := range rule.Get(pass, analyzers.Code).Gaps {
			if gap.Cause == cause {
				pass.Report(rule.Problem{Span: gap.Span, Message: gap.Message, Help: cmp.Or(gap.Help, help)})
			}
		}
	}
}
