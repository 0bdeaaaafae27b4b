package rule

import "github.com/weavetab-lint/weavetab-lint/internal/model/finding"

// A Severity says how much a problem matters.
type Severity = finding.Severity

// The severities, from the most severe.
const (
	Error   = finding.Error
	Warning = finding.Warning
	Note    = finding.Note
)

// A FixKind says which fixes a fix may be applied with, before the package is linted again.
type FixKind = finding.FixKind

// The kinds of fix.
const (
	Restructure = finding.Restructure // adds or removes something
	Overwrite   = finding.Overwrite   // puts one value in place of another
	Respell     = finding.Respell     // corrects how something is written
)
