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
	// EstimatedTokens is its cost in context. It is nil when that is not known.
	EstimatedTokens *int `json:"estimatedTokens,omitempty"`
}

func releaseOf(p *inventory.Package) Release {
	release := Release{Path: p.Path, Name: p.Name, Version: p.Version}
	if p.Review != nil {
		release.EstimatedTokens = &p.Review.Context.EstimatedTokens
	}
	return release
}

// A Result is a whole comparison.
type Result struct {
	Old Release `json:"old"`
	New Release `json:"new"`
	// Complete is false when there may be changes besides those listed.
	Complete bool     `json:"complete"`
	Changes  []Change `json:"changes"` // the most severe first
	// Unseen says where neither release could be followed, so that a change there would not show.
	Unseen []string `json:"unseen"`
}

// Compare returns the changes from one release to another. Pins are those of Weave workspaces that
// may use the older release.
func Compare(before, after *inventory.Package, pins []workspace.Pin) *Result {
	var changes []Change
	unseen := unseenInBoth(before, after)
	if hasApprovedGaps(before, after) {
		unseen = append(unseen, after.Gaps...)
	} else {
		changes = slices.Concat(gaps("old", before), gaps("new", after))
	}
	for i, section := range before.Sections() {
		changes = append(changes, compareSection(before, after, section, after.Sections()[i])...)
	}
	changes = slices.Concat(changes, comparePermissions(before.Permissions, after.Permissions), compareReach(before, after), compareInstructions(before, after))
	if !before.Sparse && !after.Sparse {
		changes = slices.Concat(changes, compareInstallScripts(before.InstallScripts, after.InstallScripts), compareDependencies(before.Dependencies, after.Dependencies),
			compareExecutables(before.Executables, after.Executables))
	}
	changes = append(changes, checkVersion(before.Version, after.Version, changes)...)
	// Weave refuses any new version, so pins have no say in how large the bump must be.
	changes = append(changes, checkPins(before, after, pins)...)
	result := &Result{
		Old:     releaseOf(before),
		New:     releaseOf(after),
		Changes: append([]Change{}, changes...),
		Unseen:  append([]string{}, unseen...),
	}
	result.finish()
	return result
}

func (r *Result) finish() {
	slices.SortStableFunc(r.Changes, func(a, b Change) int { return cmp.Compare(a.rank(), b.rank()) })
	r.Complete = r.Count(Undecided) == 0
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

// Rewordings returns how many texts read otherwise.
func (r *Result) Rewordings() int {
	return len(slices.DeleteFunc(slices.Clone(r.Changes), func(change Change) bool { return !change.IsRewording() }))
}

// NewTexts returns how many additions give a model something new to read. An argument and its description count once.
func (r *Result) NewTexts() int {
	places := map[[4]string]bool{}
	for _, change := range r.Changes {
		if change.isNewText() {
			places[[4]string{change.Member, change.Kind, change.Name, change.Argument}] = true
		}
	}
	return len(places)
}

// Fails reports whether something breaks or is wider; or, when strict, is unknown, reworded, new to a model or misnumbered.
func (r *Result) Fails(strict bool) bool {
	return r.Count(Breaking)+r.Count(Wider) > 0 || strict && r.Count(Undecided)+r.Rewordings()+r.NewTexts()+r.Count(Misleading) > 0
}

// hasApprovedGaps reports whether the gaps are those of a snapshot, in the same code. Whoever saved it has
// accepted them, and otherwise no release of the package could ever pass a strict comparison.
func hasApprovedGaps(before, after *inventory.Package) bool {
	return before.Saved && before.Review != nil && after.Review != nil && before.Review.Digest != "" && before.Review.Digest == after.Review.Digest &&
		slices.EqualFunc(before.Gaps, after.Gaps, func(a, b string) bool { return inventory.Reason(a) == inventory.Reason(b) })
}

func gaps(side string, p *inventory.Package) []Change {
	var changes []Change
	gaps := p.Gaps
	if p.Sparse {
		gaps = append(slices.Clip(gaps), "each tool's own reach and annotations, the instructions, the dependencies and the install scripts are unknown: "+
			"it was saved by a weavetab-lint that did not record them")
	}
	for _, gap := range gaps {
		changes = append(changes, Change{Impact: Undecided, Kind: "package", Message: fmt.Sprintf("in the %s release, %s", side, gap)})
	}
	return changes
}
