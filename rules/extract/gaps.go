package extract

import (
	"cmp"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:        "extract/syntax",
	Severity:  rule.Error,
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
	Severity:  rule.Error,
	Platforms: model.AnyPlatform | model.NoPackage,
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
	Severity:  rule.Error,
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

func reportGaps(cause model.Cause, help string) func(*rule.Pass) {
	return func(pass *rule.Pass) {
		for _, gap := range rule.Get(pass, analyzers.Code).Gaps {
			if gap.Cause == cause {
				pass.Report(problemOf(gap, help))
			}
		}
	}
}

func problemOf(gap model.Gap, usualHelp string) rule.Problem {
	return rule.Problem{Span: gap.Span, Message: gap.Message, Help: cmp.Or(gap.Help, usualHelp)}
}
