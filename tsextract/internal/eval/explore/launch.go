package explore

import (
	"maps"
	"slices"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/program"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/reach"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/stubs/node"
)

// maxLaunches bounds the runs that are spent on getting past start-up.
const maxLaunches = 16

// A launcher gets the code past the checks that it makes as it starts.
type launcher struct {
	*Target
	last *reach.Tour // the run that is being built on
	best *reach.Tour

	launches     int
	hasArguments bool
	tried        map[string]bool // variables and arguments
	waived       map[int]bool    // the places of failures
	required     []string        // the variables that a complaint named
}

// start runs the code with an empty environment and no arguments but a flag for stdio. If it dies, it is given one thing at
// a time: answering every read would switch on tools that are off by default.
func (t *Target) start(compiled *program.Compiled) *reach.Tour {
	launch := node.Launch{Entry: t.Bundle.Entry, Env: map[string]string{}, Args: t.Args}
	maps.Copy(launch.Env, t.Env)
	if t.Host.Command && len(t.Args) == 0 && compiled.Spells(stdioFlag) {
		launch.Args = []string{stdioFlag}
	}
	first := t.run(compiled, launch)
	if first.Failure != nil && len(launch.Args) > len(t.Args) && first.Mentions("'"+stdioFlag+"'") { // it is meant for some other program
		launch.Args = nil
		first = t.run(compiled, launch)
	}
	l := &launcher{Target: t, last: first, best: first, tried: map[string]bool{}, waived: map[int]bool{}}
	for l.last.Failure != nil && l.last.Failure.Cause == model.Undetermined && l.launches < maxLaunches && t.canAfford(compiled.Bundle, runCost) {
		if !l.giveConstant() && !l.giveVariable(named) && !l.giveArguments() && !l.giveVariable(plausible) && !l.waiveCheck() {
			break
		}
	}
	if l.best.Failure == nil {
		l.best.Code.RequiredVariables = slices.DeleteFunc(l.required, func(name string) bool { return l.best.Launch.Env[name] == "" })
	}
	return l.best
}

// try makes a run, and builds on it if it gets somewhere else or if keep says so.
func (l *launcher) try(compiled *program.Compiled, launch node.Launch, keep bool) {
	l.launches++
	run := l.run(compiled, launch)
	if run.Failure != nil && run.Failure.Cause != model.Undetermined {
		run.Failure.Cause = model.Undetermined // what was made up may be to blame
	}
	moved := run.Failure == nil || run.Failure.Span != l.last.Failure.Span || run.LastWords() != l.last.LastWords()
	if moved || keep {
		l.last = run
	}
	if run.Failure == nil || moved && len(run.Code.Definitions) >= len(l.best.Code.Definitions) {
		l.best = run
	}
}

func (l *launcher) giveVariable(atLeast evidence) bool {
	name, strength := missingVariable(l.last, l.tried)
	if strength < atLeast {
		return false
	}
	l.tried[name] = true
	launch := l.last.Launch
	launch.Env = maps.Clone(launch.Env)
	launch.Env[name] = dummyFor(name)
	l.try(l.last.Program, launch, strength > named) // one check may want several variables
	if strength >= named {
		l.required = append(l.required, name)
	}
	return true
}

func (l *launcher) giveArguments() bool {
	if !l.Host.Command || !l.last.ReadArguments || l.hasArguments {
		return false
	}
	for _, arguments := range likelyArguments(l.last) {
		if key := "\x00" + arguments[len(arguments)-1]; !l.tried[key] {
			l.tried[key] = true
			launch, before := l.last.Launch, *l
			launch.Args = append(slices.Clone(arguments), launch.Args...)
			// Another failure is as likely to be a complaint about these arguments.
			l.try(l.last.Program, launch, false)
			if l.last.Failure != nil && l.last.Mentions(arguments[0]) {
				l.last, l.best = before.last, before.best
			}
			l.hasArguments = l.last != before.last
			return true
		}
	}
	return false
}

// waiveCheck turns round the test that led to the failure: one of a key's format, say, or of a service
// that cannot be reached.
func (l *launcher) waiveCheck() bool {
	if !l.Host.Command || !l.canAfford(l.last.Program.Bundle, compileCost) {
		return false
	}
	for _, offset := range l.last.Causes() {
		waiver := l.last.Program.GuardAgainst(offset)
		if waiver == nil || l.waived[offset] || slices.ContainsFunc(l.last.Program.Forced, waiver.Contradicts) {
			continue
		}
		l.waived[offset] = true
		compiled, err := l.compile(l.last.Program.Program, l.last.Program.Leads, append(slices.Clone(l.last.Program.Forced), waiver))
		if err != nil {
			return false
		}
		l.try(compiled, l.last.Launch, false)
		return true
	}
	return false
}
