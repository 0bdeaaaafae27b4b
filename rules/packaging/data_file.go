package packaging

import (
	"fmt"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

func readsTemplate(listed string) rule.Example {
	return rule.Example{
		"package.json":      `{"files": ["weavetab.json", ` + listed + `]}`,
		"dist/index.js":     built(`import { readFileSync } from "node:fs";`, `readFileSync(new URL("../templates/note.md", import.meta.url));`),
		"templates/note.md": "# Note\n",
	}
}

var _ = rule.Declare(rule.Rule{
	ID:        "package/data-file",
	Severity:  rule.Error,
	Platforms: published,
	Summary:   "Packed code reads a file of the package that an installed copy will lack",
	Explanation: "A path that the code builds from `import.meta` or `__dirname` and fixed names is followed to the file or folder that it " +
		"reads. That fails when npm leaves the file out, or when it lies among the source and the build does not copy it, as `tsc` does not.\n\n" +
		"It is a warning where the read does not run at the start. A read that the code tries, or looks before, is not reported.",
	Bad:     readsTemplate(`"dist"`),
	Good:    readsTemplate(`"dist", "templates"`),
	Options: publishing,
	Needs:   rule.Needs(analyzers.Packed),
	Check: func(pass *rule.Pass) {
		for _, read := range rule.Get(pass, analyzers.Packed).Unreadable {
			consequence := "this read will fail once the package is installed"
			if read.AtStart {
				consequence = "the installed package will not start"
			}
			problem := rule.Problem{
				Severity: fatalIf(read.AtStart),
				Message:  fmt.Sprintf("the build has no %q, so %s", read.Name, consequence),
				Help:     fmt.Sprintf("have the build copy %q there", read.Original),
			}
			if read.Original == "" {
				problem = leftOut(read.Name, read.Verdict, problem.Severity, consequence)
				problem.Related = []rule.Related{{Span: read.Cause, Message: "it is left out here", IsCause: true}}
			}
			problem.Span = read.Span
			pass.ReportOnce(read.Name, problem)
		}
	},
})
