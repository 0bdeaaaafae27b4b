// Package diff tells what changed between two releases of a package, for those who use the older one.
package diff

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/weavetab-lint/weavetab-lint/internal/engine/inventory"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weave/workspace"
)

// A Release identifies one side of a comparison.
type Release struct {
	Path    string `json:"path"`
	Name    string `json:"name"`
	Version string `json:"version"`
}

// A Result is a whole comparison.
type Result struct {
	Old Release `json:"old"`
	New Release `json:"new"`
	// Complete is false when there may be changes besides those listed.
	Complete bool     `json:"complete"`
	Changes  []Change `json:"changes"` // the gravest first
}

// Compare returns the changes from one release to another. Pins are those of Weave workspaces that
// may use the older release.
func Compare(before, after *inventory.Package, pins []workspace.Pin) *Result {
	changes := slices.Concat(gaps("old", before), gaps("new", after))
	for i, section := range before.Sections() {
		changes = append(changes, compareSection(before, after, section, after.Sections()[i])...)
	}
	changes = append(changes, comparePermissions(before.Permissions, after.Permissions)...)
	changes = append(changes, checkVersion(before.Version, after.Version, changes)...)
	// Weave refuses any new version, so pins have no say in how large the bump must be.
	changes = append(changes, checkPins(before, after, pins)...)
	slices.SortStableFunc(changes, func(a, b Change) int { return cmp.Compare(a.Impact.rank(), b.Impact.rank()) })
	result := &Result{
		Old:     Release{before.Path, before.Name, before.Version},
		New:     Release{after.Path, after.Name, after.Version},
		Changes: append([]Change{}, changes...),
	}
	result.Complete = result.Count(Undecided) == 0
	return result
}

// Count returns how many changes have an impact.
func (r *Result) Count(impact Impact) int {
	count := 0
	for _, change := range r.Changes {
		if change.Impact == impact {
			count++
		}
	}
	return count
}

// Fails reports whether something breaks or is granted; or, when strict, is unknown or misnumbered.
func (r *Result) Fails(strict bool) bool {
	return r.Count(Breaking)+r.Count(Wider) > 0 || strict && r.Count(Undecided)+r.Count(Misleading) > 0
}

func gaps(side string, p *inventory.Package) []Change {
	var changes []Change
	for _, gap := range p.Gaps {
		changes = append(changes, Change{Impact: Undecided, Kind: "package", Message: fmt.Sprintf("in the %s release, %s", side, gap)})
	}
	return changes
}
