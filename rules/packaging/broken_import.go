package packaging

import (
	"fmt"
	"slices"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
	"github.com/weavetab-lint/weavetab-lint/tsextract/shipped"
)

var _ = rule.Declare(rule.Rule{
	ID:        "package/broken-import",
	Severity:  rule.Error,
	Platforms: published,
	Summary:   "Packed code imports a file that an installed copy will not find",
	Explanation: "The imports of the built entries are followed through the files that npm would pack. One fails when its " +
		"file is left out of the tarball or was never built, or when an ES module leaves off the extension, which " +
		"TypeScript and bundlers allow and Node does not. Imports of types are gone after the build, and do not count.\n\n" +
		"It is a warning where the import does not run at the start.",
	Bad: rule.Example{
		"package.json":  `{"files": ["dist/index.js", "weavetab.json"]}`,
		"dist/index.js": built(`import "./store.js";`),
		"dist/store.js": "export {};\n",
	},
	Good:    rule.Example{"dist/index.js": built(`import "./store.js";`), "dist/store.js": "export {};\n"},
	Options: publishing,
	Needs:   rule.Needs(analyzers.Packed, analyzers.Code),
	Check: func(pass *rule.Pass) {
		release := rule.Get(pass, analyzers.Packed)
		if code := rule.Get(pass, analyzers.Code); len(release.Gaps) > 0 && !slices.ContainsFunc(code.Gaps, isUnreadable) {
			pass.Report(rule.Problem{
				Span:     release.Gaps[0].Span,
				Severity: rule.Warning,
				Message:  "the imports of the build could not all be checked, because " + release.Gaps[0].Message,
				Help:     "build again from a clean output folder",
			})
		}
		// One pattern that hides a whole folder is one fault, and may be an entry's.
		reported := map[source.Span]bool{}
		for _, entry := range release.Entries {
			reported[entry.Cause] = reported[entry.Cause] || !entry.Packed && entry.Essential
		}
		for _, imported := range gravestFirst(release.Broken) {
			problem := rule.Problem{Span: imported.Span, Severity: fatalIf(imported.AtStart)}
			switch imported.Fault {
			case shipped.LeftOut:
				if reported[imported.Cause] && imported.Cause.IsValid() && imported.Cause.Text() != `"files"` {
					continue
				}
				reported[imported.Cause] = true
				problem = leftOut(imported.Name, imported.Verdict, problem.Severity, importConsequence(imported))
				problem.Span = imported.Span
				problem.Related = []rule.Related{{Span: imported.Cause, Message: "it is left out here", IsCause: true}}
			case shipped.Missing:
				problem.Message = fmt.Sprintf("the package has no %q, so %s", imported.Name, importConsequence(imported))
				problem.Help = "correct the path, or have the build write the file and npm pack it"
			case shipped.Unbuilt:
				pass.ReportOnce(imported.Fault, leftToBuild(imported.Span, imported.Name, release.Build.Pending.Key))
				continue
			case shipped.Inexact:
				problem.Message = fmt.Sprintf("Node does not complete %q to %q in an ES module, so %s", imported.Specifier, imported.Name, importConsequence(imported))
				problem.Help = `write the whole file name in the source; "moduleResolution": "NodeNext" makes tsc insist on it`
			default:
				continue
			}
			pass.Report(problem)
		}
	},
})

// isUnreadable is true of a gap that has its own finding, and that a build would merely repeat.
func isUnreadable(gap model.Gap) bool {
	return gap.Cause == model.SyntaxError || gap.Cause == model.LimitReached
}

func gravestFirst(imports []shipped.Import) []shipped.Import {
	var atStart, later []shipped.Import
	for _, imported := range imports {
		if imported.AtStart {
			atStart = append(atStart, imported)
		} else {
			later = append(later, imported)
		}
	}
	return append(atStart, later...)
}

func importConsequence(imported shipped.Import) string {
	if imported.AtStart {
		return "the installed package will not start"
	}
	return "this import will fail once the package is installed"
}
