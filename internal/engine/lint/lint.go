// Package lint is the one function behind the command line, the language server and the tests.
package lint

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/engine/driver"
	"github.com/weavetab-lint/weavetab-lint/internal/engine/inventory"
	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/detect"
	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/internal/settings/config"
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
}

// Package lints one package. Any error but ErrNothing means that a rule or an analyzer broke; the
// other rules' findings are still returned.
func Package(fsys *files.FS, options analyzers.Options) (Result, error) {
	l, err := begin(fsys, options)
	if err != nil {
		return Result{}, err
	}
	var first, last []*rule.Rule
	work := []*analysis.Analyzer{analyzers.Suppressions.Analyzer(), inventory.Outline.Analyzer()}
	for _, r := range rules.All() {
		switch {
		case !r.Platforms.Has(l.pkg.Platforms) || l.pkg.Config.Off(r.ID):
		case r.Last:
			last = append(last, r)
		default:
			first, work = append(first, r), append(work, r.Analyzer())
		}
	}
	// Flow's results read from the sandbox on demand, so all that use them must share a lane.
	l.driver.RunAll(work, analyzers.Code.Analyzer(), analyzers.Flow.Analyzer())

	findings := newCollector(l.pkg, resultOf(l, analyzers.Suppressions))
	for _, r := range append(first, last...) {
		outcome := l.driver.Run(r.Analyzer())
		l.note(outcome.Err)
		findings.add(r, outcome)
	}
	result := Result{Findings: finding.Sort(findings.causes()), Suppressed: len(finding.Sort(findings.hidden)), Inventory: resultOf(l, inventory.Outline)}
	return result, l.err()
}

// Inspect runs no rules, and returns the whole inventory. A review also needs flow analysis.
func Inspect(fsys *files.FS, options analyzers.Options, withReview bool) (Result, error) {
	l, err := begin(fsys, options)
	if err != nil {
		return Result{}, err
	}
	result := Result{Inventory: resultOf(l, inventory.Taken)}
	if withReview {
		result.Inventory.Review = resultOf(l, inventory.Reviewed)
	}
	return result, l.err()
}

// Abandoned is the result for a package that passes a limit even when its code is left alone.
// The finding is placed in the file home.
func Abandoned(home, cause string) Result {
	return Result{
		Findings: []finding.Finding{{
			Rule:     "extract/limit",
			Severity: finding.Error,
			Message:  "nothing in this package could be checked: " + cause,
			Location: finding.Locate((&source.File{Path: home}).Top()),

			StandsForOthers: true,
		}},
		Inventory: inventory.Package{Gaps: []string{cause}},
	}
}

// A run is one lint under way.
type run struct {
	pkg      *analyzers.Package
	driver   *driver.Driver
	failures []error
}

func begin(fsys *files.FS, options analyzers.Options) (*run, error) {
	pkg := &analyzers.Package{Files: fsys, Positions: source.NewSet(), Platforms: detect.Platforms(fsys), Options: options, Config: &config.Config{}}
	if pkg.Platforms == 0 {
		return nil, ErrNothing
	}
	if !options.NoConfig {
		pkg.Config = config.Load(fsys)
		pkg.Options.Host = cmp.Or(options.Host, pkg.Config.Host())
		pkg.Options.Clients = slices.Concat(options.Clients, pkg.Config.Clients())
	}
	return &run{pkg: pkg, driver: driver.New(pkg.Positions.Tokens, analyzers.Input.Analyzer(), pkg)}, nil
}

// resultOf returns the zero T if the analyzer broke.
func resultOf[T any](l *run, shared analyzers.Shared[T]) T {
	outcome := l.driver.Run(shared.Analyzer())
	l.note(outcome.Err)
	result, _ := outcome.Result.(T)
	return result
}

// note keeps a failure once, though everything that needs a broken analyzer repeats it.
func (l *run) note(err error) {
	if err != nil && !slices.Contains(l.failures, err) {
		l.failures = append(l.failures, err)
	}
}

func (l *run) err() error {
	if len(l.failures) == 0 {
		return nil
	}
	return fmt.Errorf("some checks did not run because of a bug in weavetab-lint: %s", secret.Mask(errors.Join(l.failures...).Error()))
}
