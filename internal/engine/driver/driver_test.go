package driver

import (
	"go/token"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
)

func analyzer(name string, run func(), requires ...*analysis.Analyzer) *analysis.Analyzer {
	return &analysis.Analyzer{Name: name, Requires: requires, Run: func(*analysis.Pass) (any, error) {
		run()
		return name, nil
	}}
}

func TestWhatNeedsNoStageDoesNotWaitForIt(t *testing.T) {
	input, released, runs := &analysis.Analyzer{}, make(chan struct{}), 0
	slow := analyzer("slow", func() { <-released }, input)
	quick := analyzer("quick", func() { close(released) }, input) // a second run would panic
	first, second := analyzer("first", func() { runs++ }, slow, quick), analyzer("second", func() { runs++ }, slow, quick)

	d := New(token.NewFileSet(), input, nil)
	d.RunAll([]*analysis.Analyzer{first, second}, slow)
	if outcome := d.Run(second); runs != 2 || outcome.Result != "second" {
		t.Errorf("%d runs, and %+v", runs, outcome)
	}
}

func TestAPanicCostsOnlyWhatDependsOnIt(t *testing.T) {
	input := &analysis.Analyzer{}
	broken := analyzer("broken", func() { panic("a bug") }, input)
	dependent, other := analyzer("dependent", func() {}, broken), analyzer("other", func() {}, input)

	d := New(token.NewFileSet(), input, nil)
	d.RunAll([]*analysis.Analyzer{dependent, other})
	if err := d.Run(dependent).Err; err == nil || !strings.Contains(err.Error(), "broken: a bug") {
		t.Errorf("the dependent analyzer gives %v", err)
	}
	if outcome := d.Run(other); outcome.Err != nil || outcome.Result != "other" {
		t.Errorf("the other analyzer gives %+v", outcome)
	}
}
