// Package driver runs go/analysis analyzers over something that is not a Go package.
package driver

import (
	"fmt"
	"go/token"
	"slices"
	"sync"

	"golang.org/x/tools/go/analysis"
)

// A Driver runs each analyzer at most once, after those that it requires. It is safe for concurrent use.
type Driver struct {
	positions *token.FileSet

	mu       sync.Mutex
	outcomes map[*analysis.Analyzer]func() Outcome
}

// An Outcome is what one analyzer produced.
type Outcome struct {
	Result      any
	Diagnostics []analysis.Diagnostic
	// Err is its failure or panic, or that of an analyzer that it requires.
	Err error
}

// New returns a driver in which the analyzer input already has its result.
func New(positions *token.FileSet, input *analysis.Analyzer, result any) *Driver {
	given := func() Outcome { return Outcome{Result: result} }
	return &Driver{positions: positions, outcomes: map[*analysis.Analyzer]func() Outcome{input: given}}
}

// Run returns the outcome of an analyzer.
func (d *Driver) Run(analyzer *analysis.Analyzer) Outcome {
	d.mu.Lock()
	outcome, ok := d.outcomes[analyzer]
	if !ok {
		outcome = sync.OnceValue(func() Outcome { return d.execute(analyzer) })
		d.outcomes[analyzer] = outcome
	}
	d.mu.Unlock()
	return outcome()
}

// RunAll runs analyzers and all that they require in lanes, so that none waits for a slow stage that it
// does not need. Those whose last needed stage is the same share a lane, and run one at a time.
func (d *Driver) RunAll(analyzers []*analysis.Analyzer, stages ...*analysis.Analyzer) {
	lanes, known := make([][]*analysis.Analyzer, 1+len(stages)), map[*analysis.Analyzer]int{}
	var laneOf func(*analysis.Analyzer) int
	laneOf = func(analyzer *analysis.Analyzer) int {
		lane, ok := known[analyzer]
		if !ok {
			lane = 1 + slices.Index(stages, analyzer)
			for _, required := range analyzer.Requires {
				lane = max(lane, laneOf(required))
			}
			known[analyzer], lanes[lane] = lane, append(lanes[lane], analyzer)
		}
		return lane
	}
	for _, analyzer := range analyzers {
		laneOf(analyzer)
	}
	var running sync.WaitGroup
	for _, lane := range lanes {
		running.Go(func() {
			for _, analyzer := range lane {
				d.Run(analyzer)
			}
		})
	}
	running.Wait()
}

func (d *Driver) execute(analyzer *analysis.Analyzer) (outcome Outcome) {
	pass := &analysis.Pass{
		Analyzer: analyzer,
		Fset:     d.positions,
		ResultOf: make(map[*analysis.Analyzer]any, len(analyzer.Requires)),
		Report:   func(diagnostic analysis.Diagnostic) { outcome.Diagnostics = append(outcome.Diagnostics, diagnostic) },
	}
	for _, required := range analyzer.Requires {
		prior := d.Run(required)
		if prior.Err != nil {
			return Outcome{Err: prior.Err}
		}
		pass.ResultOf[required] = prior.Result
	}
	defer func() {
		if cause := recover(); cause != nil {
			outcome = Outcome{Err: fmt.Errorf("%s: %v", analyzer.Name, cause)}
		}
	}()
	outcome.Result, outcome.Err = analyzer.Run(pass)
	return outcome
}
