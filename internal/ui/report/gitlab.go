package report

import (
	"io"

	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
)

var codeQualitySeverities = map[finding.Severity]string{finding.Error: "critical", finding.Warning: "major", finding.Note: "info"}

// GitLab writes a Code Quality report.
func GitLab(w io.Writer, r *Report, _ bool) error {
	type lines struct {
		Begin int `json:"begin"`
		End   int `json:"end"`
	}
	type location struct {
		Path  string `json:"path"`
		Lines lines  `json:"lines"`
	}
	type issue struct {
		Description string   `json:"description"`
		CheckName   string   `json:"check_name"`
		Fingerprint string   `json:"fingerprint"`
		Severity    string   `json:"severity"`
		Location    location `json:"location"`
	}
	issues := make([]issue, len(r.Findings))
	for i, identity := range r.identities() {
		f := &r.Findings[i]
		issues[i] = issue{unlinked(f.Message), f.Rule, identity, codeQualitySeverities[f.Severity], location{r.InRepository(f.File), lines{f.Line, f.EndLine}}}
	}
	return WriteJSON(w, issues)
}
