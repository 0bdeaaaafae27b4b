package explore

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mount"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/tsextract/bind/program"
	"github.com/weavetab-lint/weavetab-lint/tsextract/bind/syntax"
	"github.com/weavetab-lint/weavetab-lint/tsextract/eval/record"
	"github.com/weavetab-lint/weavetab-lint/tsextract/load/bundle"
)

// Each run with forced branches compiles the code again, so they are bounded in number and in bytes.
const (
	maxForcedRuns  = 3
	maxForcedBytes = 3 << 19
)

// A search looks for the definitions that the plain run did not reach.
type search struct {
	*Target
	bundled     *bundle.Bundle
	forcedRuns  int
	base        *record.Recorder
	definitions []*model.Definition
	withdrawn   []*model.Definition
	names       map[string]bool // of every definition seen, withdrawn ones too
	leads       []*lead
}

// A lead is code that seems to define something, and that no run has accounted for so far.
type lead struct {
	node ast.Node
	// site or literal is its index in that table of the compiled program; the other is -1.
	site, literal int
	name          string // a literal's name, if it is spelt out
	tried         bool
}

func newSearch(target *Target, base *record.Recorder) *search {
	s := &search{Target: target, bundled: base.Program.Bundle, base: base, definitions: base.Code.Definitions, names: map[string]bool{}}
	for _, definition := range s.definitions {
		definition.Conditional = definition.Conditional || base.Influence().Decides(base.Trails[definition], base.Given)
	}
	for i, site := range base.Program.Sites {
		if s.Host.IsSite == nil || s.Host.IsSite(site) {
			s.leads = append(s.leads, &lead{node: site, site: i, literal: -1})
		}
	}
	for i, literal := range base.Program.Literals {
		if name, ok := definitionLike(literal); ok {
			s.leads = append(s.leads, &lead{node: literal, site: -1, literal: i, name: name})
		}
	}
	s.account(base)
	s.leads = slices.DeleteFunc(s.leads, func(l *lead) bool {
		at := syntax.Start(l.node)
		return !s.Host.Browser && base.Program.IsDead(at) || base.Program.Mixed[base.Program.Bundle.Module(at)]
	})
	return s
}

// definitionLike reports whether a literal has the keys of a tool.
func definitionLike(literal ast.Expression) (name string, ok bool) {
	object, isObject := literal.(*ast.ObjectLiteral)
	if !isObject {
		return "", false
	}
	var hasName, hasDescription, hasBody bool
	for _, property := range object.Value {
		switch key, _, value := syntax.Property(property); key {
		case "name":
			hasName = true
			name, _ = syntax.Text(value)
		case "description":
			hasDescription = true
		case "handler", "execute", "inputSchema":
			hasBody = true
		}
	}
	return name, hasName && hasDescription && hasBody
}

// account drops the leads that a run has followed to their end.
func (s *search) account(run *record.Recorder) {
	s.withdrawn = append(s.withdrawn, run.Withdrawn...)
	for _, definition := range slices.Concat(run.Code.Definitions, run.Withdrawn) {
		s.names[definition.Name.Str()] = true
	}
	s.leads = slices.DeleteFunc(s.leads, func(l *lead) bool {
		if l.site >= 0 {
			return run.Reached[l.site]
		}
		return l.name != "" && s.names[l.name] || len(run.Instances) > 0 && s.isRegistered(run, l)
	})
}

// isRegistered reports whether all that a literal made was registered, perhaps under a longer name.
func (s *search) isRegistered(run *record.Recorder, l *lead) bool {
	made := run.Instances[l.literal]
	return len(made) > 0 && (l.name == "" || slices.ContainsFunc(run.Code.Definitions, func(d *model.Definition) bool {
		return d.Handler != nil && run.Program.Span(l.node).Contains(d.Handler.Span) || run.Program.Span(l.node).Contains(d.Description.Where())
	}))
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
		compiled, err := s.compile(s.base.Program.Program, guards)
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
		if l.tried {
			continue
		}
		guards := s.base.Program.GuardsToward(syntax.Start(l.node))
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
func (s *search) merge(run *record.Recorder) {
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
		name := definition.Name.Str()
		// Forcing a branch does not set what it tests, so a name built from that is not a real one.
		if name == "" || strings.Contains(name, "undefined") {
			s.base.Gap(definition.Span, "this %s exists only under some condition, and its name cannot be determined", definition.Kind)
		} else if !known[identify(definition)] {
			known[identify(definition)], definition.Conditional = true, true
			s.definitions = append(s.definitions, definition)
		}
	}
}

// result returns what has been found so far. A failure, a gap, or an export that the host does not
// mount explains every lead that is left.
func (s *search) result(withLeads bool) *model.Code {
	code := &model.Code{Sources: s.bundled.Sources, Imports: s.bundled.Imports, Gaps: slices.Clone(s.bundled.Gaps)}
	if s.base == nil {
		return code
	}
	code.Definitions, code.Plugin, code.Servers = s.definitions, s.base.Code.Plugin, s.base.Code.Servers
	code.Trees = []model.Tree{s.base.Program.Program}
	code.Withdrawn, code.Gaps = s.withdrawn, append(code.Gaps, s.base.Code.Gaps...)
	code.RequiredVariables = s.base.Code.RequiredVariables
	if failure := s.base.Failure; failure != nil {
		gap := model.Gap{Cause: failure.Cause, Message: "the code does not finish loading: " + failure.Message, Help: failure.Help, Span: failure.Span}
		if failure.Cause == model.Undetermined {
			gap.Help = "if it fails under Node too, mend it; if not, install the dependencies, or move this into a handler"
		}
		code.Gaps = append(code.Gaps, gap)
	} else if withLeads && len(s.base.Code.Gaps) == 0 && (code.Plugin == nil || mount.IsPlugin(code.Plugin)) {
		code.Gaps = append(code.Gaps, s.leadGaps()...)
	}
	return code
}

func (s *search) leadGaps() []model.Gap {
	var gaps []model.Gap
	for _, l := range s.leads {
		if call, isSite := l.node.(*ast.CallExpression); isSite {
			gaps = append(gaps, model.Gap{
				Cause:   model.Undetermined,
				Message: fmt.Sprintf("this call to %s does not run while the package loads, so what it registers is not checked", syntax.LastName(call.Callee)),
				Help:    "make the call while the package loads, or review it by reading and suppress this finding",
				Span:    s.base.Program.CalleeSpan(call.Callee),
			})
		}
	}
	// With no setting read, a definition that is not registered never will be. A page has its visitors too.
	if len(gaps) > 0 || len(s.base.Settings) == 0 && !s.Host.Browser {
		return summarise(gaps)
	}
	format := "%q is not registered under default settings, so it is not checked"
	if s.Host.Browser {
		format = "%q looks like a tool, but was not seen to reach the browser, so it is not checked"
	}
	for _, l := range s.leads {
		if l.name != "" {
			gaps = append(gaps, model.Gap{
				Cause:   model.Undetermined,
				Message: fmt.Sprintf(format, l.name),
				Span:    s.base.Program.Bundle.Span(syntax.Start(l.node), syntax.Start(l.node)+1),
			})
		}
	}
	return summarise(gaps)
}

// summarise makes one gap of several that are alike, since one setting tends to cause them all.
func summarise(gaps []model.Gap) []model.Gap {
	if len(gaps) <= 2 {
		return gaps
	}
	gaps[0].Message += fmt.Sprintf("; the same goes for %d more", len(gaps)-1)
	return gaps[:1]
}
