package report

import (
	"fmt"
	"slices"

	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
)

// fixOf returns the fix that a flag would apply to a finding, or nil.
func (r *Report) fixOf(f *finding.Finding) *finding.Fix {
	if len(f.Fixes) == 0 || r.ReadOnly[f.Package] {
		return nil
	}
	return &f.Fixes[max(0, slices.IndexFunc(f.Fixes, func(fix finding.Fix) bool { return fix.Safe }))]
}

func flagFor(fix *finding.Fix) string {
	if fix.Safe {
		return "--fix"
	}
	return "--fix-unsafe"
}

// fixMark is as in "[--fix]", and empty for a finding without a fix.
func (r *Report) fixMark(f *finding.Finding) string {
	if fix := r.fixOf(f); fix != nil {
		return "[" + flagFor(fix) + "]"
	}
	return ""
}

// fixable is the end of the summary line, as in "; 2 fixable with --fix".
func (r *Report) fixable() (text string) {
	counts := map[string]int{}
	for i := range r.Findings {
		if fix := r.fixOf(&r.Findings[i]); fix != nil {
			counts[flagFor(fix)]++
		}
	}
	for _, flag := range []string{"--fix", "--fix-unsafe"} {
		if counts[flag] > 0 {
			text += fmt.Sprintf("; %d fixable with %s", counts[flag], flag)
		}
	}
	return text
}
