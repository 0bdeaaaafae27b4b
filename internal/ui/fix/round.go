package fix

import (
	"slices"
	"sort"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
)

// A round is fixes that can be applied together. Each costs another lint.
type round struct {
	fixed []finding.Finding
	edits map[string][]finding.Edit // by file, in order of offset
}

// copying are the rules whose fixes only overwrite a value with the code's.
var copying = []string{"drift/attribute", "drift/schema", "drift/wording"}

// areCompatible keeps other rules apart, because two can each add the same key in different places.
func areCompatible(rule, other string) bool {
	return rule == other || slices.Contains(copying, rule) && slices.Contains(copying, other)
}

// choose starts with the manifest's own faults: once a misspelt key is mended, the findings that
// followed from it are gone.
func choose(findings []finding.Finding, consent bool) round {
	chosen := round{edits: map[string][]finding.Edit{}}
	for _, family := range []string{"manifest/", "weave/unknown-key", ""} {
		for _, found := range findings {
			if !strings.HasPrefix(found.Rule, family) || len(chosen.fixed) > 0 && !areCompatible(found.Rule, chosen.fixed[0].Rule) {
				continue
			}
			i := slices.IndexFunc(found.Fixes, func(fix finding.Fix) bool { return fix.Safe || consent })
			if i >= 0 && chosen.take(found.Fixes[i].Edits) {
				found.Fixes = found.Fixes[i : i+1]
				chosen.fixed = append(chosen.fixed, found)
			}
		}
		if len(chosen.fixed) > 0 {
			break
		}
	}
	return chosen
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
