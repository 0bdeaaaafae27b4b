// Package lint judges one package in this process. The command line and the language server reach it through a worker.
package lint

import (
	"errors"
	"io/fs"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/engine/inventory"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/detect"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/installed"
	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/internal/text/secret"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/rules"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

// ErrNothing is the error for a folder that is written for none of the platforms.
var ErrNothing = errors.New("nothing to lint")

// A Result is the verdict on one package.
type Result struct {
	Findings   []finding.Finding
	Suppressed int // how many more were hidden by comments and the configuration
	Inventory  inventory.Package
	Offers     Offers
	// Leads say where the servers of a configuration may be.
	Leads []installed.Lead
	// Footprint is set by a worker that is asked for it, unless the lint was cut short.
	Footprint files.Footprint
}

// Package lints one package. Any error but ErrNothing means that a rule or an analyzer broke; the
// other rules' findings are still returned.
func Package(fsys *files.FS, options analyzers.Options) (Result, error) {
	l, ok := begin(fsys, options)
	if !ok {
		return unopened(fsys)
	}
	result := l.judge()
	if l.pkg.Platforms.Has(model.Client | model.Plugins) { // what it starts may hold a credential
		result.Inventory = l.inventory(false)
		return result, l.err()
	}
	result.Inventory, result.Offers = resultOf(l, inventory.Outline), l.offers()
	result.Inventory.Mask(secret.NewMasker(nil)) // it holds little but a name, which is not worth the learning
	return result, l.err()
}

// Vet is Package with the inventory of a review.
func Vet(fsys *files.FS, options analyzers.Options) (Result, error) {
	l, ok := begin(fsys, options)
	if !ok {
		return unopened(fsys)
	}
	result := l.judge()
	result.Inventory, result.Offers = l.inventory(true), l.offers()
	return result, l.err()
}

// judge returns a result without its inventory.
func (l *run) judge() Result {
	applicable := slices.DeleteFunc(slices.Clone(rules.All()), func(r *rule.Rule) bool { return !r.Platforms.Has(l.pkg.Platforms) })
	inSource := l.check(applicable, nil)
	shown, hidden := inSource.results()
	shownInBuild, hiddenInBuild := l.checkBuild(applicable, inSource)
	return Result{Findings: finding.Sort(append(shown, shownInBuild...)), Suppressed: hidden + hiddenInBuild, Leads: l.leads()}
}

// check runs rules. One that is set off runs too, so that what it would report can be counted.
func (l *run) check(applicable []*rule.Rule, admit func(*finding.Finding) bool) *collector {
	var first, last []*rule.Rule
	work := []*analysis.Analyzer{analyzers.Suppressions.Analyzer()}
	for _, r := range applicable {
		if r.Last {
			last = append(last, r)
		} else {
			first, work = append(first, r), append(work, r.Analyzer())
		}
	}
	l.driver.RunAll(work, analyzers.Code.Analyzer(), analyzers.Flow.Analyzer())

	findings := newCollector(l, admit)
	for _, r := range append(first, last...) {
		outcome := l.driver.Run(r.Analyzer())
		if !l.pkg.Config.Off(r.ID) { // or there would be no way around a rule that breaks
			l.note(outcome.Err)
		}
		findings.add(r, outcome)
	}
	return findings
}

// Inspect runs no rules, and returns the whole inventory. A review also needs flow analysis.
func Inspect(fsys *files.FS, options analyzers.Options, withReview bool) (Result, error) {
	l, ok := begin(fsys, options)
	if !ok {
		return unopened(fsys)
	}
	result := Result{Inventory: l.inventory(withReview), Offers: l.offers(), Leads: l.leads()}
	return result, l.err()
}

func (l *run) inventory(withReview bool) (p inventory.Package) {
	if withReview {
		p = resultOf(l, inventory.Reviewed)
	}
	if p.Review == nil { // if flow analysis broke, the definitions are still known
		p = resultOf(l, inventory.Taken)
	}
	p.Mask(l.masker())
	return p
}

// unopened is the outcome for a folder that shows no platform. That says nothing if the folder, or a
// file that would tell, cannot be read.
func unopened(fsys *files.FS) (Result, error) {
	if _, err := fsys.List("."); errors.Is(err, fs.ErrPermission) {
		return Abandoned(detect.Home(fsys), "its folder cannot be read: "+err.Error()), nil
	}
	if _, err := fsys.Read("package.json"); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return Abandoned("package.json", "package.json cannot be read: "+err.Error()), nil
	}
	return Result{}, ErrNothing
}

// Abandoned is the result for a package that cannot be read, or that passes a limit even when its code
// is left alone. The finding is placed in the file home.
func Abandoned(home, cause string) Result {
	cause = secret.Mask(cause)
	return Result{
		Findings: []finding.Finding{{
			Rule:     "extract/limit",
			Severity: finding.Error,
			Message:  "nothing in this package could be checked: " + cause,
			Location: finding.Locate((&source.File{Path: home}).Top()),

			StandsForOthers: true,
			SaysUnchecked:   true,
		}},
		Inventory: inventory.Package{Gaps: []string{cause}},
	}
}
