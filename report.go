package lint

import (
	"github.com/weavetab-lint/weavetab-lint/internal/engine/inventory"
	"github.com/weavetab-lint/weavetab-lint/internal/engine/survey"
	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

// A Report is the outcome of [Lint]. Its texts quote the linted packages with credentials masked;
// escape them for wherever you show them.
type Report struct {
	Findings []Finding // by file, line and column
	Packages []Package
}

// A Package says how far the absence of findings in one package can be trusted.
type Package struct {
	Path, Name string
	Complete   bool // all of its code was read
	Hidden     int  // findings that its comments and configuration hid
}

// A Location is a range in a file. Lines and columns start at 1, columns count UTF-16 units,
// and EndColumn is exclusive.
type Location struct {
	File                             string // with forward slashes
	Line, Column, EndLine, EndColumn int
}

// A Finding is one fault, with its consequence and its remedy.
type Finding struct {
	Rule     string
	Severity rule.Severity
	Location
	Message, Help string
	Related       []Related
	Fixes         []Fix
}

// Related is another place that explains a finding.
type Related struct {
	Location
	Message string
}

// A Fix is a set of edits that removes a finding.
type Fix struct {
	Title string
	Safe  bool // it may be applied without asking
	Edits []Edit
}

// An Edit replaces a range.
type Edit struct {
	Location
	Text string
}

func reportOf(outcome survey.Outcome) Report {
	return Report{
		Findings: mapped(outcome.Findings, findingOf),
		Packages: mapped(outcome.Packages, func(p inventory.Package) Package {
			return Package{Path: p.Path, Name: p.Name, Complete: p.Complete, Hidden: outcome.Hidden[p.Path]}
		}),
	}
}

func findingOf(f finding.Finding) Finding {
	return Finding{
		Rule: f.Rule, Severity: f.Severity, Location: Location(f.Location), Message: f.Message, Help: f.Help,
		Related: mapped(f.Related, func(r finding.Related) Related { return Related{Location(r.Location), r.Message} }),
		Fixes: mapped(f.Fixes, func(fix finding.Fix) Fix {
			return Fix{fix.Title, fix.Safe, mapped(fix.Edits, func(e finding.Edit) Edit { return Edit{Location(e.Location), e.Text} })}
		}),
	}
}
