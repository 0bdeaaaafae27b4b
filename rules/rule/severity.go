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
