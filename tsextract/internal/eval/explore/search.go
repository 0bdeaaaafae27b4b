package explore

import (
	"slices"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/lead"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/program"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/syntax"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/reach"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/load/bundle"
)

// Each run with forced branches compiles the code again, so they are bounded in number and in bytes.
const (
	maxForcedRuns  = 3
	maxForcedBytes = 3 << 19
)

// A search looks for the definitions that the plain run did not reach.
type search struct {
	*Target
	options     bundle.Options // that it was bundled with
	bundled     *bundle.Bundle
	forcedRuns  int
	base        *reach.Tour
	definitions []*model.Definition
	withdrawn   []*model.Definition
	names       map[string]bool // of every definition seen, withdrawn ones too
	leads       []*pending

	tolerant  *reach.Tour // nil unless the base failed or left a gap, and was run again
	hasToured bool
	unnamed   []source.Span // the values that look like tools, and whose names were not found
	// needsShapes says that some tools were only recognised by their shape.
	needsShapes bool
	wanted      []bundle.Extra // by tolerant runs
}

// A pending lead is a site or a shape that no run has accounted for so far.
type pending struct {
	site  *lead.Site
	id    int // of the site
	shape *lead.Shape
	tried bool
}

func (l *pending) offset() int {
	if l.site != nil {
		return syntax.Start(l.site.Node)
	}
	return syntax.Start(l.shape.Literal)
}

func newSearch(target *Target, base *reach.Tour) *search {
	s := &search{Target: target, options: target.Bundle, bundled: base.Program.Bundle, base: base, definitions: base.Code.Definitions, names: map[string]bool{}}
	for _, definition := range s.definitions {
		definition.Conditional = definition.Conditional || base.Influence().Decides(base.Trails[definition], base.Given)
	}
	graph := base.Program.Leads
	for id, site := range graph.Sites {
		s.leads = append(s.leads, &pending{site: site, id: id})
	}
	for _, shape := range graph.Shapes {
		if !shape.AtSite && (shape.IsWritten || shape.IsPlain) {
			s.leads = append(s.leads, &pending{shape: shape})
		}
	}
	s.account(base)
	if base.Influence().Decides(graph.Removals, base.Given) {
		s.restoreWithdrawn()
	}
	s.dropLeads(func(l *pending) bool {
		return graph.IsDead(l.offset()) || base.Program.Mixed[s.bundled.Module(l.offset())]
	})
	return s
}

// restoreWithdrawn keeps what was removed because of a setting, since another setting leaves it in place.
func (s *search) restoreWithdrawn() {
	removed := s.withdrawn
	s.withdrawn, s.definitions = nil, slices.Clone(s.definitions)
	for _, definition := range removed {
		s.base.Infer(definition)
		definition.Registration = definition.Registration.Or(definition.Span)
	}
	s.addInferred(removed)
}

func (s *search) dropLeads(isAccounted func(*pending) bool) {
	s.leads = slices.DeleteFunc(s.leads, isAccounted)
}

// account drops the leads that a run has followed to their end.
func (s *search) account(run *reach.Tour) {
	s.withdrawn = append(s.withdrawn, run.Withdrawn...)
	for _, definition := range slices.Concat(run.Code.Definitions, run.Withdrawn) {
		s.names[definition.Name.Str()] = true
	}
	s.dropLeads(func(l *pending) bool {
		if l.site != nil {
			return run.Reached[l.id]
		}
		return s.isRegistered(run, l.shape)
	})
}

// isRegistered reports whether what a literal makes was registered, perhaps under a longer name.
func (s *search) isRegistered(run *reach.Tour, shape *lead.Shape) bool {
	if shape.Name != "" && s.names[shape.Name] {
		return true
	}
	if !run.HasMade(shape) {
		return false
	}
	written := run.Program.Span(shape.Literal)
	return shape.Name == "" || slices.ContainsFunc(run.Code.Definitions, func(d *model.Definition) bool {
		return d.Handler != nil && written.Contains(d.Handler.Span) || written.Contains(d.Description.Where())
	})
}

func (s *search) forceBranches() {
	if s.base == nil || s.base.Failure != nil && s.base.Failure.Cause != model.Undetermined {
		return
	}
	for ; s.forcedRuns < min(maxForcedRuns, maxForcedBytes/len(s.bundled.Script.Text)); s.forcedRuns++ {
		guards := s.nextGuards()
		if len(guards) == len(s.base.Program.Forced) {
			return
		}
		compiled, err := s.compile(s.base.Program.Program, s.base.Program.Leads, guards)
		if err != nil {
			return
		}
		run := s.run(compiled, s.base.Launch)
		s.merge(run)
		// Only this way does the program serve at all, so its failure to do so otherwise says nothing.
		if len(s.base.Code.Servers) == 0 && len(run.Code.Servers) > 0 {
			s.base = run
		}
		s.account(run)
	}
}

// nextGuards gathers the ways to as many untried leads as can be forced together.
func (s *search) nextGuards() []*program.Guard {
	forced := slices.Clone(s.base.Program.Forced)
	for _, l := range s.leads {
		if l.tried || l.site == nil && !l.shape.IsPlain {
			continue
		}
		guards := s.base.Program.GuardsToward(l.offset())
		if slices.ContainsFunc(guards, func(g *program.Guard) bool { return slices.ContainsFunc(forced, g.Contradicts) }) {
			continue
		}
		l.tried = true
		for _, guard := range guards {
			if !slices.Contains(forced, guard) {
				forced = append(forced, guard)
			}
		}
	}
	return forced
}

type identity struct {
	kind model.Kind
	name string
	at   source.Span
}

// identify goes by name alone for a server, which is often written out again for each transport.
func identify(d *model.Definition) identity {
	if d.Platform == model.MCP {
		return identity{kind: d.Kind, name: d.Name.Str()}
	}
	return identity{d.Kind, d.Name.Str(), d.Span}
}

// merge adds what only a forced run defined, and marks what that run did without.
func (s *search) merge(run *reach.Tour) {
	known, present := map[identity]bool{}, map[identity]bool{}
	for _, definition := range run.Code.Definitions {
		present[identify(definition)] = true
	}
	for _, definition := range s.definitions {
		known[identify(definition)] = true
		if run.Failure == nil && !present[identify(definition)] {
			definition.Conditional = true
		}
	}
	for _, definition := range run.Code.Definitions {
		// Forcing a branch does not set what it tests, so a name built from that is not a real one.
		if !isNamed(definition) {
			s.base.Gap(definition.Span, "this %s exists only under some condition, and its name cannot be determined", definition.Kind)
		} else if !known[identify(definition)] {
			known[identify(definition)], definition.Conditional = true, true
			s.definitions = append(s.definitions, definition)
		}
	}
}
