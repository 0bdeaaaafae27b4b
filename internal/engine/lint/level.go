package lint

import (
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

// levelOf returns what "rules" in the configuration makes of a finding. An entry there gives no reason, so it
// cannot lower the error for code of which nothing was checked; the finding's help then says so.
func (c *collector) levelOf(r *rule.Rule, found *finding.Finding) (isOff bool, level finding.Severity) {
	isOff, level = c.pkg.Config.Off(r.ID), c.pkg.Config.Severity(r.ID)
	if level == "" || level == finding.Error || !c.saysNothingWasChecked(r, found) {
		return isOff, level
	}
	found.Help = `nothing was checked, so "rules" cannot lower this error: correct it, or accept it with a reason under "ignore" in weavetab-lint.json`
	return false, ""
}

// saysNothingWasChecked is false for a build under --publish, since its source was checked.
func (c *collector) saysNothingWasChecked(r *rule.Rule, found *finding.Finding) bool {
	namesCause := strings.HasPrefix(r.ID, "extract/") || r.ID == "manifest/entry"
	return namesCause && found.Severity == finding.Error && c.pkg.Build == nil && c.code != nil && c.code.IsUnchecked()
}
