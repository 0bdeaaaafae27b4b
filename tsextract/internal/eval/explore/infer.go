package explore

import (
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mount"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/program"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/reach"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/stubs/node"
)

// infer takes the second route, for what starting the program has not shown. A tolerant run says how far
// a real start gets; one more opens every gate, calls what has not run and looks for tools by their shape.
func (s *search) infer() {
	if !s.mayLackTools() {
		return
	}
	compiled := s.base.Program
	if !compiled.Tolerant {
		var err error
		s.spend(s.bundled, compileCost)
		if compiled, err = compiled.CompileTolerant(compiled.Leads, compiled.Forced); err != nil || s.startsTolerantly(compiled) {
			return
		}
	}
	launch := s.base.Launch
	if s.Host.Command { // what has not run so far may be the first to use one
		launch.Constants = slices.Concat(launch.Constants, node.Runtimes)
	}
	tour := s.tour(compiled, launch, true)
	s.hasToured = true
	tour.Host(func() {
		tour.LoadModules()
		tour.VisitAll()
		s.mergeInferred(tour)
		recognised, unnamed := tour.Recognise(s.known())
		s.addInferred(recognised)
		s.unnamed, s.needsShapes = unnamed, len(recognised) > 0
	})
	s.dropLeads(func(l *pending) bool { return l.site == nil && s.isRegistered(tour, l.shape) })
}

// startsTolerantly runs a start that has failed or left a gap again, and reports whether that shows every tool.
func (s *search) startsTolerantly(compiled *program.Compiled) bool {
	if s.base.Failure == nil && len(s.base.Code.Gaps) == 0 {
		return false
	}
	s.tolerant = s.run(compiled, s.base.Launch)
	s.mergeInferred(s.tolerant)
	return s.tolerant.Failure == nil && len(s.tolerant.Code.Gaps) == 0 && len(s.definitions) > 0 && !s.suspectsMore(s.tolerant)
}

// mayLackTools reports whether the second route can add anything.
func (s *search) mayLackTools() bool {
	switch {
	case s.base == nil:
		return false
	case s.Host.Browser: // a page is tolerant and toured from the first run on
		return s.base.Skipped
	case s.base.Failure != nil && s.base.Failure.Cause != model.Undetermined: // a certain crash
		return false
	case s.base.Code.Plugin != nil && !mount.IsPlugin(s.base.Code.Plugin):
		return false
	case len(s.definitions) > 0 && (len(s.base.Program.Mixed) > 0 || !s.canAfford(s.bundled, compileCost+2*runCost)):
		return false
	}
	return s.base.Failure != nil || len(s.base.Code.Gaps) > 0 || s.suspectsMore(s.base)
}

// suspectsMore reports whether a run that went well may have left tools out. Only a setting can do so,
// or a registration that waits for an event.
func (s *search) suspectsMore(run *reach.Tour) bool {
	if slices.ContainsFunc(s.leads, func(l *pending) bool { return l.site != nil && !l.site.Optional }) {
		return true
	}
	if run.IsCertain() {
		return false
	}
	isSuspect := run.Skipped || slices.ContainsFunc(s.leads, func(l *pending) bool { return l.site != nil || !run.HasMade(l.shape) })
	if !isSuspect {
		run.Try(func() {
			recognised, unnamed := run.Recognise(s.known())
			isSuspect = run.HasUnbuiltClass() || len(recognised)+len(unnamed) > 0
		})
	}
	return isSuspect
}

func (s *search) known() []*model.Definition { return slices.Concat(s.definitions, s.withdrawn) }

// mergeInferred adds what a tolerant run has defined. A site counts as reached unless all that it gave
// was a gap, which made-up arguments often do.
func (s *search) mergeInferred(run *reach.Tour) {
	s.wanted = append(s.wanted, run.Wanted...)
	failed := map[source.Span]bool{}
	for _, gap := range run.Code.Gaps {
		failed[gap.Span] = true
	}
	for _, d := range run.Code.Definitions {
		failed[d.Registration] = failed[d.Registration] || !isNamed(d)
	}
	for _, d := range run.Code.Definitions {
		failed[d.Registration] = failed[d.Registration] && !isNamed(d)
	}
	s.addInferred(run.Code.Definitions)
	s.dropLeads(func(l *pending) bool {
		return l.site != nil && run.Reached[l.id] && !failed[run.Program.CalleeSpan(l.site.Callee)] || l.site == nil && s.isRegistered(run, l.shape)
	})
}

// isNamed leaves out a name that was built from what a forced branch or a made-up argument lacks.
func isNamed(d *model.Definition) bool {
	name := d.Name.Str()
	return name != "" && (!strings.Contains(name, "undefined") || strings.Contains(d.Name.Span.Text(), name))
}

func (s *search) addInferred(definitions []*model.Definition) {
	known := map[identity]*model.Definition{}
	for _, d := range s.known() {
		known[identity{kind: d.Kind, name: d.Name.Str()}] = d
	}
	for _, d := range definitions {
		switch id := (identity{kind: d.Kind, name: d.Name.Str()}); {
		case !isNamed(d):
		case known[id] == nil:
			d.Inferred, d.Conditional, d.Late, d.Scope = true, true, false, 0
			known[id], s.names[id.name], s.definitions = d, true, append(s.definitions, d)
		case known[id].Inferred && !isFollowed(known[id]) && isFollowed(d):
			known[id].Handler, known[id].Passing = d.Handler, d.Passing
		}
	}
}

func isFollowed(d *model.Definition) bool { return d.Handler != nil && d.Handler.Origin == "" }
