package fix

import (
	"slices"
	"sort"

	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
)

// A round is fixes that can be applied together. Each costs another lint.
type round struct {
	fixed []finding.Finding
	edits map[string][]finding.Edit // by file, in order of offset
}

// choose takes one fix of each finding, as far as they go together.
func choose(findings []finding.Finding, consent bool) round {
	var fixable []finding.Finding
	for _, found := range findings {
		if i := slices.IndexFunc(found.Fixes, func(fix finding.Fix) bool { return fix.Safe || consent }); i >= 0 {
			found.Fixes = found.Fixes[i : i+1]
			fixable = append(fixable, found)
		}
	}
	chosen := round{edits: map[string][]finding.Edit{}}
	first := max(slices.IndexFunc(fixable, func(found finding.Finding) bool { return found.Fixes[0].Kind == finding.Respell }), 0)
	for _, found := range fixable {
		if goTogether(fixable[first], found) && chosen.take(found.Fixes[0].Edits) {
			chosen.fixed = append(chosen.fixed, found)
		}
	}
	return chosen
}

func goTogether(a, b finding.Finding) bool {
	return a.Rule == b.Rule || a.Fixes[0].Kind == finding.Overwrite && b.Fixes[0].Kind == finding.Overwrite
}

// take adds all the edits of a fix, or none when one touches an edit of another fix: that fix is
// worked out afresh in a later round. A fix that several findings share is taken once.
func (r *round) take(edits []finding.Edit) bool {
	if !slices.ContainsFunc(edits, func(edit finding.Edit) bool { return r.touching(edit) != edit }) {
		return true
	}
	if slices.ContainsFunc(edits, func(edit finding.Edit) bool { return r.touching(edit) != finding.Edit{} }) {
		return false
	}
	for _, edit := range edits {
		taken := r.edits[edit.File]
		i := sort.Search(len(taken), func(i int) bool { return taken[i].EndOffset > edit.Offset })
		r.edits[edit.File] = slices.Insert(taken, i, edit)
	}
	return true
}

// touching returns the first edit that overlaps or adjoins edit, or the zero Edit.
func (r *round) touching(edit finding.Edit) finding.Edit {
	taken := r.edits[edit.File]
	i := sort.Search(len(taken), func(i int) bool { return taken[i].EndOffset >= edit.Offset })
	if i < len(taken) && taken[i].Offset <= edit.EndOffset {
		return taken[i]
	}
	return finding.Edit{}
}
