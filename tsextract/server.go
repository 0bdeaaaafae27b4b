package tsextract

import (
	"cmp"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/detect"
	"github.com/weavetab-lint/weavetab-lint/internal/project/role"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/tsextract/entry"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/load/bundle"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/platform/mcp"
)

// These bound the entries that are evaluated; a library may export hundreds.
const (
	maxServerEntries = 24
	// maxBlindEntries is for those that show no sign of a server, which is then in a dependency.
	maxBlindEntries = 4
)

// A serverSearch evaluates the entries of a package until it has seen every part of its servers.
type serverSearch struct {
	*extractor
	graph *bundle.Graph
	runs  []serverRun
	gaps  []model.Gap
	// shipped is the declared file that stands for the build, when that is what is evaluated.
	shipped string

	tried   map[string]bool       // by the name of the file
	covered map[*source.File]bool // loaded by an entry that has settled
	signs   map[*source.File]bool // whether each is a part of a server
}

type serverRun struct {
	entry entry.Entry
	*model.Code
}

// server returns what all the package's servers define.
func (e *extractor) server() *model.Code {
	s := &serverSearch{
		extractor: e, graph: bundle.NewGraph(e.Files, e.Built),
		tried: map[string]bool{}, covered: map[*source.File]bool{}, signs: map[*source.File]bool{},
	}
	declared := entry.OfServer(e.Files)
	s.shipped = e.shipped(declared)
	for _, named := range e.Start.Entries {
		s.run(named)
	}
	s.followSigns(declared)
	// An installed package may ship source that never runs.
	isShipped := e.Built && slices.ContainsFunc(declared, func(candidate entry.Entry) bool { return s.open(candidate) != nil })
	if !isShipped {
		s.followSigns(entry.Routes(e.Files))
	}
	// A script that nothing declared leads to is dead code, unless there is no other.
	var starting, using []entry.Entry
	if !s.hasSettled() && !isShipped {
		starting, using = entry.Undeclared(e.Files)
		s.followSigns(s.outermostFirst(slices.Concat(entry.Usual(e.Files), starting)))
	}
	isDoubtful := detect.Server(e.Files) == detect.Possible && len(e.Start.Entries) == 0
	if len(s.runs) == 0 {
		if isDoubtful && len(using) == 0 && !isShipped {
			return &model.Code{IsNoServer: true}
		}
		s.guess(declared, using)
	}
	code := mergeServers(s.telling(declared))
	code.Gaps = append(code.Gaps, s.gaps...)
	if isDoubtful && !slices.ContainsFunc(code.Definitions, func(d *model.Definition) bool { return d.Name.Str() != "" }) && !slices.ContainsFunc(s.runs, s.serves) {
		return &model.Code{IsNoServer: true}
	}
	code.IsAuxiliary = (isDoubtful || code.Complete()) && !slices.ContainsFunc(s.runs, func(run serverRun) bool { return run.entry.IsProgram() })
	return code
}

// followSigns evaluates each entry that leads to a part of a server which no earlier one has accounted for.
func (s *serverSearch) followSigns(entries []entry.Entry) {
	for _, candidate := range entries {
		file := s.open(candidate)
		if file == nil || s.tried[file.Path] || s.covered[file] || !s.leadsToUncovered(file) {
			continue
		}
		if len(s.runs) == maxServerEntries || len(s.runs) > 0 && s.budget.IsSpent() {
			if !candidate.IsLibrary() && len(s.gaps) == 0 {
				s.gaps = append(s.gaps, model.Gap{Cause: model.Undetermined, Span: file.Top(), Message: "the app has too many servers for this one to be checked"})
			}
			continue
		}
		s.run(candidate)
	}
}

// guess tries the likeliest entries although none leads to a sign of a server.
func (s *serverSearch) guess(declared, using []entry.Entry) {
	candidates := slices.DeleteFunc(slices.Concat(declared, entry.Usual(s.Files), using), func(candidate entry.Entry) bool { return s.open(candidate) == nil })
	for _, candidate := range candidates {
		if len(s.runs) == maxBlindEntries || s.hasSettled() || len(s.runs) > 0 && s.budget.IsSpent() {
			break
		}
		if !s.tried[s.open(candidate).Path] {
			s.run(candidate)
		}
	}
	if len(s.runs) == 0 {
		s.run(append(declared, entry.Entry{Path: "index.js"})[0]) // which says what is missing
	}
}

// outermostFirst puts a script before those that it imports, since it may add to their server.
func (s *serverSearch) outermostFirst(entries []entry.Entry) []entry.Entry {
	sizes := map[string]int{}
	for _, candidate := range entries {
		if file := s.open(candidate); file != nil {
			sizes[candidate.Path] = len(slices.Collect(s.graph.Reach(file)))
		}
	}
	slices.SortStableFunc(entries, func(a, b entry.Entry) int { return cmp.Compare(sizes[b.Path], sizes[a.Path]) })
	return entries
}

// shipped returns the first file that a user of the build can start or import, or "" if the source is evaluated.
func (e *extractor) shipped(declared []entry.Entry) string {
	for _, candidate := range declared {
		if e.Built && isPublic(candidate) {
			if name, found := e.find(candidate); found {
				return name
			}
		}
	}
	return ""
}

// isPublic reports whether an entry is what a user of the installed package starts or imports.
func isPublic(candidate entry.Entry) bool {
	return candidate.IsCommand() || candidate.Key == "main" || candidate.Key == "exports"
}

// isLeftover reports whether a file is source that only lies beside the build. It will not run, even if a
// script such as "dev" names it, so it cannot answer for the build.
func (s *serverSearch) isLeftover(candidate entry.Entry, name string) bool {
	if s.shipped == "" || isPublic(candidate) || candidate.Key == entry.Worker || candidate.Key == entry.Route {
		return false
	}
	return role.IsTypeScript(name) && !role.IsTypeScript(s.shipped) || s.layout.IsOutput(s.shipped) && !s.layout.IsOutput(name)
}

// open returns nil for an entry without a file that can be read and will run.
func (s *serverSearch) open(candidate entry.Entry) *source.File {
	name, found := s.find(candidate)
	if !found || s.isLeftover(candidate, name) {
		return nil
	}
	file, _ := s.Files.Read(name)
	return file
}

// leadsToUncovered stops at the first such file, and leaves the rest for esbuild to read in parallel.
func (s *serverSearch) leadsToUncovered(entry *source.File) bool {
	for file := range s.graph.Reach(entry) {
		if s.isUncovered(file) {
			return true
		}
	}
	return false
}

// isUncovered reports whether a file is a part of a server that has yet to be seen.
func (s *serverSearch) isUncovered(file *source.File) bool {
	if s.covered[file] {
		return false
	}
	isPart, ok := s.signs[file]
	if !ok {
		isPart = role.InlinesServer(file) || role.StartsServer(file) || role.AnswersByHand(file) ||
			role.RegistersTools(file) && !role.UsesClient(file)
		s.signs[file] = isPart
	}
	return isPart
}

func (s *serverSearch) run(candidate entry.Entry) {
	name, _ := s.find(candidate)
	s.tried[name] = true
	if file := s.open(candidate); file != nil && !s.Steps.Begin("entry "+name) {
		s.skip(candidate, file)
		return
	}
	host := mcp.Host(s.version, !candidate.IsCommand())
	code := s.evaluate(candidate, host)
	if s.needsBuild(code, candidate) {
		built := *s.extractor
		built.Built = true
		if other := built.evaluate(candidate, host); other.Complete() && len(other.Definitions) >= len(code.Definitions) {
			code = other
		}
	}
	s.runs = append(s.runs, serverRun{candidate, code})
	s.cover(code, name)
}

// skip accounts for an entry in which an earlier attempt passed a limit. The other entries are still checked.
func (s *serverSearch) skip(candidate entry.Entry, file *source.File) {
	if s.hasSettled() {
		s.gaps = append(s.gaps, model.Gap{Cause: model.Undetermined, Span: file.Top(), Message: "this entry is not checked: " + s.Steps.Cause})
		return
	}
	code := &model.Code{Sources: slices.Collect(s.graph.Reach(file)), Gaps: []model.Gap{{Cause: model.LimitReached, Message: s.Steps.Cause}}}
	s.runs = append(s.runs, serverRun{candidate, code})
	s.cover(code, file.Path)
}

// cover notes what a run has accounted for: all that its entry leads to, if it has settled.
func (s *serverSearch) cover(code *model.Code, name string) {
	if file, err := s.Files.Read(name); err == nil && isSettled(code) {
		for _, loaded := range slices.AppendSeq(slices.Clone(code.Sources), s.graph.Reach(file)) {
			s.covered[loaded] = true
		}
	}
}

func (s *serverSearch) hasSettled() bool {
	return slices.ContainsFunc(s.runs, func(run serverRun) bool { return isSettled(run.Code) })
}

// serves reports whether a run is that of a program which creates a server, or is meant to. A web app may import
// a constant from beside a server's factory.
func (s *serverSearch) serves(run serverRun) bool {
	isMeant := run.entry.Key != entry.Script || strings.Contains(s.PackageJSON.Get("name").Str(), "mcp")
	return run.entry.IsProgram() && (len(run.Servers) > 0 || isMeant && slices.ContainsFunc(run.Sources, role.StartsServer))
}

// telling returns the runs that say something. One that found nothing does so only if no other has settled, or if
// it is a program with a server of its own.
func (s *serverSearch) telling(declared []entry.Entry) []serverRun {
	if !s.hasSettled() {
		return s.runs[:1]
	}
	runs := slices.DeleteFunc(slices.Clone(s.runs), func(run serverRun) bool {
		return !isSettled(run.Code) && run.entry.Key != entry.Named && (!run.entry.IsProgram() || !slices.ContainsFunc(run.Sources, s.isUncovered))
	})
	// A command that leads nowhere is a fault, unless a build is to write it.
	if len(declared) > 0 && declared[0].IsCommand() && s.open(declared[0]) == nil && (s.Built || !s.layout.IsOutput(declared[0].Path) && !slices.ContainsFunc(runs, isCompiled)) {
		runs = append(runs, serverRun{declared[0], s.evaluate(declared[0], mcp.Host(s.version, false))})
	}
	return runs
}

func isCompiled(run serverRun) bool {
	return len(run.Sources) > 0 && role.IsTypeScript(run.Sources[0].Path)
}

// isSettled reports whether there is no point in trying another entry.
func isSettled(code *model.Code) bool {
	return len(code.Definitions) > 0 || len(code.Servers) > 0 && code.Complete() || isBroken(code)
}

// needsBuild reports whether source failed for want of what only its build supplies, such as a constant
// that the bundler defines or a generated file, while the build is there to be read instead.
func (e *extractor) needsBuild(code *model.Code, declared entry.Entry) bool {
	usedSource := len(code.Sources) > 0 && code.Sources[0].Path != declared.Path
	return usedSource && !e.budget.IsSpent() && !isBroken(code) && e.Files.IsFile(declared.Path) && slices.ContainsFunc(code.Gaps, func(gap model.Gap) bool {
		return len(code.Definitions) == 0 || strings.Contains(gap.Message, "ReferenceError")
	})
}

// isBroken reports a fault of the code itself, which no other entry makes up for.
func isBroken(code *model.Code) bool {
	return slices.ContainsFunc(code.Gaps, func(gap model.Gap) bool {
		return gap.Cause != model.Undetermined && gap.Cause != model.NoEntry
	})
}
