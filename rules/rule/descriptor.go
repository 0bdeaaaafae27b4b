package rule

import (
	"cmp"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
	"github.com/weavetab-lint/weavetab-lint/internal/text/lazy"
)

// ReportIn states a problem with server.json or a bundle's manifest. Where a script rewrites the file
// for each release, the problem is one level milder. A placeholder for some script to fill is none.
func (p *Pass) ReportIn(descriptor analyzers.Descriptor, problem Problem) {
	if placeholder().MatchString(problem.Span.Text()) && !analyzers.Input.Of(p.Pass).Options.Bundle {
		return
	}
	if descriptor.RewrittenBy.IsValid() {
		milder := finding.Note
		if cmp.Or(problem.Severity, p.rule.Severity) == finding.Error {
			milder = finding.Warning
		}
		problem.Severity, problem.Fixes = milder, nil
		problem.Related = append(problem.Related, Related{Span: descriptor.RewrittenBy, Message: "this script may correct it for the release"})
	}
	p.Report(problem)
}

// placeholder matches JSON as it is written: "{{VERSION}}", "${SHA}", "<version>", "__VERSION__", "0.0.0".
var placeholder = lazy.Regexp(`^"(.*\{\{.*|\$\{?[A-Z_0-9]+\}?|<[\w-]+>|__\w+__|0\.0\.0.*)"$`)
