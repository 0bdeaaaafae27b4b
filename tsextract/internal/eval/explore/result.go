package explore

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mount"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/syntax"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/reach"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/load/bundle"
)

// result returns what has been found so far. A failure, a gap, or an export that the host does not
// mount explains every lead that is left.
func (s *search) result(withLeads bool) *model.Code {
	code := &model.Code{Sources: s.bundled.Sources, Imports: s.bundled.Imports, Gaps: slices.Clone(s.bundled.Gaps)}
	if s.base == nil {
		return code
	}
	code.Definitions, code.Withdrawn, code.RequiredVariables = s.definitions, s.withdrawn, s.base.Code.RequiredVariables
	code.Plugin, code.Servers = s.base.Code.Plugin, s.base.Code.Servers
	if !s.base.Program.Tolerant && len(s.base.Program.Forced) == 0 {
		code.RefusedByNode = slices.Clone(s.base.Refused)
	}
	code.Trees = []model.Tree{s.base.Program.Program}
	gaps, failure := s.base.Code.Gaps, s.base.Failure
	if s.tolerant != nil && (len(s.definitions) > len(s.base.Code.Definitions) || slices.ContainsFunc(s.definitions, isInferred)) {
		if len(code.Servers) == 0 {
			code.Servers = s.tolerant.Code.Servers
		}
		gaps = s.remainingGaps()
		if len(gaps) == 0 && s.needsShapes && s.isExcused() {
			gaps, failure = []model.Gap{s.shapesGap()}, nil
		} else if s.isExcused() && (failure != nil && failure.IsIdle || len(gaps) == 0 && len(s.leadGaps()) == 0) {
			failure = nil
		}
		code.Definitions = slices.DeleteFunc(slices.Clone(code.Definitions), func(d *model.Definition) bool { return len(gaps) == 0 && d.Name.HasUnknown() })
	}
	code.Gaps = append(code.Gaps, gaps...)
	if failure != nil {
		code.Gaps = append(code.Gaps, s.failureGap())
	} else if withLeads && len(gaps) == 0 && (code.Plugin == nil || mount.IsPlugin(code.Plugin)) {
		code.Gaps = append(code.Gaps, s.leadGaps()...)
	}
	for i, gap := range code.Gaps {
		if gap.Cause == model.Undetermined && gap.Help == "" {
			code.Gaps[i].Help = s.adviceOnAbsent(s.base)
		}
	}
	return code
}

// remainingGaps returns the gaps that tolerance has not closed. After a failure, the tolerant run has got
// further, and has its own.
func (s *search) remainingGaps() []model.Gap {
	gaps := s.tolerant.Code.Gaps
	if s.base.Failure != nil {
		gaps = slices.DeleteFunc(slices.Clone(gaps), func(gap model.Gap) bool { return !slices.Contains(s.base.Code.Gaps, gap) && !s.isExcused() })
	}
	return gaps
}

// shapesGap is for a start-up that did not get as far as registering the tools, even with tolerance. Those
// that come from elsewhere have no shape to be seen by.
func (s *search) shapesGap() model.Gap {
	const consequence = "so there may be more tools than those found in the source"
	gap := model.Gap{
		Cause: model.Undetermined, Message: "start-up was not seen to register the tools, " + consequence, Span: s.bundled.Sources[0].Top(),
		Help: cmp.Or(s.adviceOnAbsent(s.tolerant), `install the dependencies, or say how the server is started under "entries", "env" and "args" in weavetab-lint.json`),
	}
	if obstacle := s.tolerant.Obstacle; obstacle != nil && obstacle.Span.IsValid() {
		cause := strings.Replace(obstacle.Message, "throws Error: it calls", "calls", 1) // tolerant code throws where it would exit
		gap.Span, gap.Message = obstacle.Span, "start-up stops here, "+consequence+": "+strings.ReplaceAll(cause, `"`, "'")
	}
	return gap
}

// isExcused reports whether start-up has only stopped for want of what a real machine has. Any other
// failure may be a fault, and is reported even when it has cost no tool.
func (s *search) isExcused() bool {
	if s.base.Failure == nil {
		return true
	}
	slip := s.base.AsSlip(s.base.Failure.Error)
	isMadeUp := len(s.base.Program.Forced) > 0 || len(s.base.Launch.Env) > len(s.Env) && (slip == nil || slip.IsOfMissing)
	return s.Host.Command && (isMadeUp || !s.base.MayBeFault())
}

func (s *search) failureGap() model.Gap {
	failure := s.base.Failure
	gap := model.Gap{Cause: failure.Cause, Message: "the code does not finish loading: " + failure.Message, Help: failure.Help, Span: failure.Span}
	if failure.Cause != model.Undetermined {
		return gap
	}
	if words := s.base.Complaint(); words != "" {
		gap.Message += " after printing: " + strings.ReplaceAll(words, `"`, "'") // a fingerprint rests on what is quoted
	}
	switch {
	case gap.Help != "":
	case s.adviceOnAbsent(s.base) != "":
		gap.Help = s.adviceOnAbsent(s.base)
	case s.base.MayBeFault() || !s.Host.Command:
		gap.Help = "if it fails under Node too, correct it; if not, move this into a handler"
	default:
		gap.Help = `give it the variables and arguments that it needs, under "env" and "args" in weavetab-lint.json`
	}
	return gap
}

// adviceOnAbsent names the packages that a run needed and that are not installed, or returns "".
func (s *search) adviceOnAbsent(run *reach.Tour) string {
	var absent []string
	for _, specifier := range slices.Sorted(maps.Keys(run.Blamed)) {
		name := npm.PackageName(specifier)
		if _, isInstalled := bundle.Installed(s.Bundle.Files, name, s.Bundle.Entry); name != "" && !isInstalled && !s.Bundle.Modelled(name) && !slices.Contains(absent, name) {
			absent = append(absent, name)
		}
	}
	if len(absent) == 0 {
		return ""
	}
	return "install the dependencies, so that " + strings.Join(absent[:min(len(absent), 3)], " and ") + " can be read"
}

func (s *search) leadGaps() []model.Gap {
	var gaps []model.Gap
	for _, l := range s.leads {
		if l.site != nil && !l.site.Optional {
			gaps = append(gaps, model.Gap{
				Cause:   model.Undetermined,
				Message: fmt.Sprintf("this call to %s does not run while the package loads, so what it registers is not checked", s.base.Program.Symbols().NameOf(l.site.Callee)),
				Help:    "make the call while the package loads, or review it by reading and suppress this finding",
				Span:    s.base.Program.CalleeSpan(l.site.Callee),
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
		if l.site == nil && l.shape.Name != "" && l.shape.IsPlain {
			at := syntax.Start(l.shape.Literal)
			gaps = append(gaps, model.Gap{
				Cause: model.Undetermined, Message: fmt.Sprintf(format, l.shape.Name), Span: s.bundled.Span(at, at+1),
				Help: "register it where it is written, or delete it if it is unused",
			})
		}
	}
	for _, at := range s.unnamed {
		gaps = append(gaps, model.Gap{
			Cause: model.Undetermined, Span: at, Message: "this looks like a tool that default settings leave out, and its name cannot be determined, so it is not checked",
			Help: `switch it on for the lint, under "env" or "args" in weavetab-lint.json`,
		})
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
