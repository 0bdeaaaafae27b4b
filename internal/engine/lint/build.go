package lint

import (
	"go/token"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

// checkBuild runs the rules on code once more, on the build that would be packed. It returns the faults
// that the source does not have, and how many of them are hidden.
func (l *run) checkBuild(applicable []*rule.Rule, inSource *collector) (shown []finding.Finding, hidden int) {
	if !l.pkg.Options.Publish || l.pkg.Options.Installed {
		return nil, 0
	}
	pkg := *l.pkg
	pkg.Build = resultOf(l, analyzers.Counterpart)
	if pkg.Build == nil {
		return nil, 0
	}
	build, readsCode := newRun(&pkg), map[*analysis.Analyzer]bool{analyzers.Code.Analyzer(): true}
	applicable = slices.DeleteFunc(slices.Clone(applicable), func(r *rule.Rule) bool {
		// The rules of publishing have judged the build already, and suppression comments are judged in the source.
		return r.Options.Publish || r.Last || !dependsOn(r.Analyzer(), readsCode)
	})
	findings := build.check(applicable, func(found *finding.Finding) bool {
		if found.Rule == "extract/incomplete" { // the source stands in for it, so not all is unchecked
			found.Severity = finding.Warning
		}
		// An edit to the build is lost in the next, and one to a manifest would make it agree with a faulty build.
		found.Fixes = nil
		return found.Severity != finding.Note && !inSource.faults.has(found)
	})
	for _, failure := range build.failures {
		l.note(failure)
	}
	return findings.results()
}

// dependsOn reports whether an analyzer needs, at any remove, one for which known is true. It adds to known.
func dependsOn(analyzer *analysis.Analyzer, known map[*analysis.Analyzer]bool) bool {
	if _, ok := known[analyzer]; !ok {
		known[analyzer] = slices.ContainsFunc(analyzer.Requires, func(required *analysis.Analyzer) bool { return dependsOn(required, known) })
	}
	return known[analyzer]
}

// faults holds findings by what a build keeps of them: the rule and the values that the message quotes.
type faults map[string]bool

func (f faults) add(found *finding.Finding) { f[found.Rule], f[faultOf(found)] = true, true }

// has goes by the rule alone where a value may be a name that a minifier chose.
func (f faults) has(found *finding.Finding) bool {
	const maxMinified = 2 // bytes
	isRenamed := slices.ContainsFunc(finding.Quoted(found.Message), func(value string) bool { return token.IsIdentifier(value) && len(value) <= maxMinified })
	return f[faultOf(found)] || isRenamed && f[found.Rule]
}

func faultOf(found *finding.Finding) string {
	return found.Rule + "\x00" + strings.Join(finding.Quoted(found.Message), "\x00")
}
