package version

import (
	"fmt"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:        "version/mismatch",
	Severity:  rule.Warning,
	Platforms: model.Weavetab,
	Summary:   "package.json, the manifest and the code state different versions",
	Explanation: "npm and Weavetab 2.6.4 go by package.json. Older releases report the code's version, or else the manifest's, " +
		"and on a difference reload the plugin at every pass. Since 2.6.3 the manifest needs no version at all.",
	Bad:   rule.Example{"weavetab.json": `{"version": "0.9.0"}`},
	Good:  rule.Example{"weavetab.json": `{"version": "1.0.0"}`},
	Needs: rule.Needs(analyzers.Manifest, analyzers.PackageJSON, analyzers.Code, analyzers.Hosts),
	Check: func(pass *rule.Pass) {
		stated := []*jsontree.Value{rule.Get(pass, analyzers.PackageJSON).Get("version"), rule.Get(pass, analyzers.Manifest).Get("version")}
		var inCode *jsontree.Value
		if plugin := rule.Get(pass, analyzers.Code).Plugin; plugin != nil {
			inCode = plugin.Fields.Get("version")
		}
		consequence := "so readers are misled"
		if preferred := rule.Get(pass, analyzers.Hosts).Where(func(h *host.Host) bool { return !h.PrefersPackageJSON }); preferred.Holds() {
			consequence = fmt.Sprintf("so %s will report the wrong one", preferred.Subject())
		}
		var truth *jsontree.Value
		for _, version := range append(stated, inCode) {
			switch {
			case version.Str() == "":
			case truth == nil:
				truth = version
			case version.Text == truth.Text:
			case version == inCode:
				pass.Report(behindInCode(pass, version, truth, consequence))
			default:
				pass.Report(behind(version, truth, consequence))
			}
		}
	},
})

// behind reports a copy of the package's version that differs from the original.
func behind(copied, truth *jsontree.Value, consequence string) rule.Problem {
	return rule.Problem{
		Span:    copied.Span,
		Message: fmt.Sprintf("version %q differs from %q in %s, %s", copied.Text, truth.Text, truth.Span.File.Path, consequence),
		Help:    fmt.Sprintf("write %q", truth.Text),
		Related: []rule.Related{{Span: truth.Span, Message: "the package's version is here"}},
		Fixes:   catchUp(copied, truth),
	}
}

// behindInCode is behind for a version that the code gives.
func behindInCode(pass *rule.Pass, copied, truth *jsontree.Value, consequence string) rule.Problem {
	problem := behind(copied, truth, consequence)
	problem.Fixes = catchUpInCode(copied, truth, rule.Get(pass, analyzers.Code).Sources)
	return problem
}

// allBehind makes one problem, with one fix, of the copies in one file that differ from the original.
func allBehind(copies []*jsontree.Value, truth *jsontree.Value, consequence string) (problem rule.Problem, differs bool) {
	for _, copied := range copies {
		if copied.Str() == "" || truth.Str() == "" || copied.Text == truth.Text {
			continue
		}
		next := behind(copied, truth, consequence)
		if !differs {
			problem, differs = next, true
		} else if len(problem.Fixes) > 0 && len(next.Fixes) > 0 {
			problem.Fixes[0].Edits = append(problem.Fixes[0].Edits, next.Fixes[0].Edits...)
		}
	}
	return problem, differs
}
