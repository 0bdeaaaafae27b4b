package runtime

import (
	"fmt"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/node"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

// batchPrograms are installed on Windows as .cmd files.
var batchPrograms = []string{"npm", "npx", "pnpm", "yarn", "corepack", "tsc", "tsx"}

func runsNPM(options string) rule.Example {
	example := toolWith(`handler: () => execFileSync("npm", ["--version"], { ` + options + ` })`)
	example["src/index.ts"] = `import { execFileSync } from "node:child_process";` + "\n\n" + example["src/index.ts"]
	return example
}

var _ = rule.Declare(rule.Rule{
	ID:        "runtime/windows",
	Severity:  rule.Warning,
	Platforms: onNode,
	Summary:   "A call that works elsewhere always fails on Windows",
	Explanation: "`import()` takes a URL, and reads the drive letter of an absolute path as a scheme. `npm`, `npx` and their kin are `.cmd` " +
		"files there, which `spawn` and `execFile` do not start without a shell, even by their whole name.\n\n" +
		"The rule is silent when `os` in package.json rules Windows out.",
	Bad:   runsNPM(`encoding: "utf8"`),
	Good:  runsNPM(`encoding: "utf8", shell: process.platform === "win32"`),
	Needs: needsFlow(analyzers.NodeModules, analyzers.Syntax, analyzers.PackageJSON),
	Check: func(pass *rule.Pass) {
		if !admitsWindows(rule.Get(pass, analyzers.PackageJSON).Get("os")) {
			return
		}
		r := newReporter(pass)
		eachUse(rule.Get(pass, analyzers.Flow).Roots, func(_ *behavior.Trail, use *behavior.Use) {
			if program := batchProgramOf(use); program != "" {
				r.report(nil, rule.Problem{
					Span:    use.Site.Span(),
					Message: fmt.Sprintf("%q is a .cmd file on Windows, which Node does not start without a shell", program),
					Help:    `start it with the package cross-spawn or, if every argument is fixed, pass shell: process.platform === "win32"`,
				})
			}
		})
		for _, module := range rule.Get(pass, analyzers.NodeModules) {
			tokens := rule.Get(pass, analyzers.Syntax).Tokens(module.File)
			if !module.IsESM() && module.File.Path != module.Output { // tsc may turn import() into require()
				continue
			}
			for _, use := range node.PathUses(tokens, "import") {
				if use.Base > node.Relative && !use.IsURL && !use.Callee.IsMember() && !hasFallback(rule.Get(pass, analyzers.Syntax), use.Callee.Span()) {
					r.report(nil, rule.Problem{
						Span:    use.Callee.Through(use.Callee.Next().Closer()),
						Message: "import() is given an absolute path, which fails on Windows",
						Help:    "pass pathToFileURL(path).href, from node:url",
					})
				}
			}
		}
	},
})

// batchProgramOf returns the name of the .cmd file that a call starts with no shell, or "".
func batchProgramOf(use *behavior.Use) string {
	if use.Effect != behavior.RunsProgram || behavior.RootOf(use.Path) != "node:child_process" || use.Conditional {
		return ""
	}
	for i, options := range use.Arguments[min(1, len(use.Arguments)):] {
		mayAskForShell := func(s behavior.Shape) bool {
			return s.Kind == behavior.Record && (s.Open || s.Field("shell") != nil) || s.Kind == behavior.Opaque && i > 0
		}
		if slices.ContainsFunc(options, mayAskForShell) {
			return ""
		}
	}
	name := ""
	isBatch := always(argument(use, 0), func(s behavior.Shape) bool {
		text, isKnown := s.Constant()
		name = strings.TrimSuffix(text, ".cmd")
		return isKnown && slices.Contains(batchPrograms, name)
	})
	if !isBatch {
		return ""
	}
	return name
}
