// Package explore runs one entry as often as it takes to see all that it defines: again with a
// variable that it will not start without, with a module that it turned out to need, and with the
// branches forced that lead to registrations it has not reached.
package explore

import (
	"cmp"
	"slices"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	builtin "github.com/weavetab-lint/weavetab-lint/internal/platform/node"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/lead"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/program"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/reach"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/record"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/sandbox"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/load/bundle"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/stubs/node"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/stubs/schemalib"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/stubs/zod"
)

// A Host is what loads the code on one platform.
type Host struct {
	Platform model.Platform
	// Packages are those that Run provides stand-ins for.
	Packages []string
	// Leads say how the code registers a definition. They may depend on the program.
	Leads func(*program.Program) lead.Rules
	// Run installs the stand-ins, loads the code as the real host would, and records what it defines.
	Run func(*reach.Tour)
	// Unserved, if set, returns the offsets of the ways of serving that a run has not taken.
	Unserved func(*reach.Tour) []int
	// Browser says that the code is a web app. Markup may call any of its functions, so none is dead,
	// and its packages draw the page, so only one that a definition depends on is worth loading.
	Browser bool
	// MayBePage says that the code may turn out to run in a browser.
	MayBePage bool
	// Command says that the code is a program, which may want arguments and checks its surroundings.
	Command bool
	// Dependencies are bundled from the start if they are installed.
	Dependencies []string
	// Foundations are as in bundle.Options.
	Foundations []string
	// Observed are the classes by which an inlined copy of the host's library is followed.
	Observed []program.Class
}

// compile makes a page tolerant from the start, since none of its code has what it really runs with.
func (t *Target) compile(parsed *program.Program, leads *lead.Graph, forced []*program.Guard) (*program.Compiled, error) {
	t.spend(parsed.Bundle, compileCost)
	if t.Host.Browser {
		return parsed.CompileTolerant(leads, forced)
	}
	return parsed.Compile(leads, forced)
}

// A Target is one entry to evaluate.
type Target struct {
	Host    Host
	Bundle  bundle.Options
	Zod     string // the installed version or the declared range; "" for neither
	*Budget        // nil for one of its own
	// MayDefine says that a build is still to come which may define constants, as bundlers do.
	MayDefine bool
	// Env and Args are what the author says that the program is started with.
	Env  map[string]string
	Args []string

	// Unimported, if set, returns the package's own modules that may define tools although the entry does
	// not import them. They are loaded only if it seems to find modules by itself.
	Unimported func() []string

	isZodSettled bool
}

// These bound how often the code is bundled again with more modules: for a real start, and for inference.
const (
	maxBundles          = 6
	maxInferringBundles = 2
)

// Evaluate returns what an entry defines.
func Evaluate(target Target) *model.Code {
	target.Budget = cmp.Or(target.Budget, &Budget{})
	target.Bundle.Reserved = node.Globals()
	target.Bundle.Modelled = func(name string) bool {
		return builtin.IsBuiltIn(name) || slices.Contains(zod.Packages, name) || slices.Contains(schemalib.Packages, name) || slices.Contains(target.Host.Packages, name)
	}
	target.Bundle.IsMain, target.Bundle.Dependencies = target.Host.Command, slices.Clone(target.Host.Dependencies)
	target.Bundle.Foundations = target.Host.Foundations
	var best *search
	for range maxBundles {
		s := target.load()
		// Forcing branches can wait while the plain run lacks something that another bundle may supply.
		if isWhole(s.result(false)) {
			s.forceBranches()
		}
		if best == nil || s.base != nil && isBetter(s.result(true), best.result(true)) {
			best = s
		}
		if s.base == nil || isWhole(s.result(true)) || !target.canAfford(s.base.Program.Bundle, bundleCost+compileCost) || !target.addModules(s.base) {
			break
		}
	}
	best.forceBranches()
	best.infer()
	for range maxInferringBundles {
		target.Bundle = best.options
		if best.base == nil || !target.addInferredModules(best) {
			break
		}
		s := target.load()
		s.forceBranches()
		s.infer()
		if s.base == nil || !isBetter(s.result(true), best.result(true)) {
			break
		}
		best = s
	}
	best.detour()
	return best.result(true)
}

// load bundles the code and gets it started. The search has no base when the code does not compile.
func (t *Target) load() *search {
	bundled := bundle.Build(t.Bundle)
	if bundled.Script == nil {
		return &search{bundled: bundled}
	}
	t.spend(bundled, bundleCost)
	var compiled *program.Compiled
	parsed, err := program.Parse(bundled)
	if err == nil {
		parsed.Observed = t.Host.Observed
		compiled, err = t.compile(parsed, parsed.FindLeads(t.Host.Leads(parsed)), nil)
	}
	if err != nil {
		message, at := program.Unsupported(bundled, err)
		bundled.Gaps = append(bundled.Gaps, model.Gap{Cause: model.Undetermined, Message: "the code " + message, Span: at})
		return &search{bundled: bundled}
	}
	return newSearch(t, t.start(compiled))
}

func (t *Target) run(compiled *program.Compiled, launch node.Launch) *reach.Tour {
	return t.tour(compiled, launch, false)
}

func (t *Target) tour(compiled *program.Compiled, launch node.Launch, opensGates bool) *reach.Tour {
	t.spend(compiled.Bundle, runCost)
	realm := sandbox.New(compiled, t.Bundle.Files, compiled.Bundle.Extras)
	recorder := reach.NewTour(record.New(node.Install(realm, launch), t.Host.Platform), opensGates)
	zod.Install(realm, t.Zod)
	schemalib.Install(realm, func(name string) string { return bundle.Version(t.Bundle.Files, name) })
	realm.Host(func() { t.Host.Run(recorder) })
	for _, at := range realm.Cuts {
		recorder.Code.Gaps = append(recorder.Code.Gaps, model.Gap{Cause: model.LimitReached, Span: at, Message: "this schema holds itself, or is too deep or too large to be checked"})
	}
	return recorder
}

func isWhole(code *model.Code) bool {
	return code.Complete() && unknownParts(code) == 0 && !slices.ContainsFunc(code.Definitions, isInferred)
}

func isInferred(d *model.Definition) bool { return d.Inferred }

func unknownParts(code *model.Code) int {
	count := 0
	for _, definition := range code.Definitions {
		if definition.Description.Type() == jsontree.Unknown {
			count++
		}
		if definition.Schema.HasUnknown() {
			count++
		}
	}
	return count
}

func isBetter(code, than *model.Code) bool {
	named := func(c *model.Code) int {
		return len(slices.DeleteFunc(slices.Clone(c.Definitions), func(d *model.Definition) bool { return d.Name.Str() == "" }))
	}
	if named(code) != named(than) {
		return named(code) > named(than)
	}
	doubts := func(c *model.Code) int {
		return len(c.Gaps) + unknownParts(c) + len(c.Definitions) - len(slices.DeleteFunc(slices.Clone(c.Definitions), isInferred))
	}
	return doubts(code) < doubts(than)
}
