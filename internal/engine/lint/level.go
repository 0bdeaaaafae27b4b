package lint

import (
	"slices"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

// leftUnchecked reports whether a rule's finding says that something could not be used, and whether that left
// nothing to check. The latter never holds for a build under --publish, since its source was checked.
func (c *collector) leftUnchecked(r *rule.Rule, at source.Span) (something, everything bool) {
	code := c.code
	if code == nil { // its analyzer broke, which fails the run
		code = &model.Code{}
	}
	isMissingEntry := func(gap model.Gap) bool { return gap.Cause == model.NoEntry && gap.Span == at }
	switch {
	case r.Family() == "extract", r.ID == "manifest/entry", r.ID == "path/outside-package" && slices.ContainsFunc(code.Gaps, isMissingEntry):
		return true, c.pkg.Build == nil && code.IsUnchecked()
	case r.ID == "manifest/syntax", r.ID == "manifest/unreadable", r.ID == "runtime/wrong-export":
		return true, c.pkg.Build == nil && (code.IsUnchecked() || len(code.Definitions) == 0)
	default:
		return r.ID == "manifest/lint-config", false
	}
}

// levelOf returns what "rules" in the configuration makes of a finding. An entry there gives no reason, so it
// cannot lower the error that left nothing to check; the finding's help then says so.
func (c *collector) levelOf(found *finding.Finding, leftNothing bool) (isOff bool, level finding.Severity) {
	isOff, level = c.pkg.Config.Off(found.Rule), c.pkg.Config.Severity(found.Rule)
	if level == "" || level == finding.Error || found.Severity != finding.Error || !leftNothing {
		return isOff, level
	}
	found.Help = `nothing was checked, so "rules" cannot lower this error: correct it, or accept it with a reason under "ignore" in weavetab-lint.json`
	return false, ""
}
