// Package explore runs one entry as often as it takes to see all that it defines: again with a
// variable that it will not start without, with a module that it turned out to need, and with the
// branches forced that lead to registrations it has not reached.
package explore

import (
	"cmp"
	"errors"
	"slices"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/tsextract/bind/program"
	"github.com/weavetab-lint/weavetab-lint/tsextract/eval/record"
	"github.com/weavetab-lint/weavetab-lint/tsextract/eval/sandbox"
	"github.com/weavetab-lint/weavetab-lint/tsextract/load/bundle"
	"github.com/weavetab-lint/weavetab-lint/tsextract/stubs/node"
	"github.com/weavetab-lint/weavetab-lint/tsextract/stubs/zod"
)

// A Host is what loads the code on one platform.
type Host struct {
	Platform model.Platform
	// Packages are those that Run provides stand-ins for.
	Packages []string
	// Registrars are the functions and methods that register a definition.
	Registrars []string
	// Run installs the stand-ins, loads the code as the real host would, and records what it defines.
	Run func(*record.Recorder)
	// Compile, if set, stands for the program's own method, for a host that instruments the code further.
	Compile func(*program.Program, []*program.Guard) (*program.Compiled, error)
	// Browser says that the code is a web app. Markup may call any of its functions, so none is dead,
	// and its packages draw the page, so only one that a definition depends on is worth loading.
	Browser bool
	// Command says that the code is a program, which may want arguments and checks its surroundings.
	Command bool
	// Dependencies are bundled from the start if they are installed.
	Dependencies []string
	// Foundations are as in bundle.Options.
	Foundations []string
	// Observed are the classes by which an inlined copy of the host's library is followed.
	Observed []program.Class
	// IsSite, if set, tells a call to one of Registrars from one to something else of that name.
	IsSite func(*ast.CallExpression) bool
}

func (t *Target) compile(parsed *program.Program, forced []*program.Guard) (*program.Compiled, error) {
	t.spend(parsed.Bundle, compileCost)
	h := &t.Host
	if h.Compile != nil {
		return h.Compile(parsed, forced)
	}
	return parsed.Compile(h.Registrars, forced)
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

	isZodSettled bool
}

// maxBundles bounds how often the code is bundled again with more modules.
const maxBundles = 6

// Evaluate returns what an entry defines.
func Evaluate(target Target) *model.Code {
	target.Budget = cmp.Or(target.Budget, &Budget{})
	target.Bundle.Reserved = node.Globals()
	target.Bundle.Modelled = func(name string) bool {
		return node.IsBuiltIn(name) || slices.Contains(zod.Packages, name) || slices.Contains(target.Host.Packages, name)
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
		compiled, err = t.compile(parsed, nil)
	}
	if err != nil {
		bundled.Gaps = append(bundled.Gaps, unsupportedSyntax(bundled, err))
		return &search{bundled: bundled}
	}
	return newSearch(t, t.start(compiled))
}

func (t *Target) run(compiled *program.Compiled, launch node.Launch) *record.Recorder {
	t.spend(compiled.Bundle, runCost)
	realm := sandbox.New(compiled, t.Bundle.Files, compiled.Bundle.Extras)
	recorder := record.New(node.Install(realm, launch), t.Host.Platform)
	zod.Install(realm, t.Zod)
	realm.Host(func() { t.Host.Run(recorder) })
	for _, at := range realm.Cuts {
		recorder.Code.Gaps = append(recorder.Code.Gaps, model.Gap{Cause: model.LimitReached, Span: at, Message: "this schema holds itself, or is too deep or too large to be checked"})
	}
	return recorder
}

func isWhole(code *model.Code) bool { return code.Complete() && unknownParts(code) == 0 }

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
	return len(code.Gaps)+unknownParts(code) < len(than.Gaps)+unknownParts(than)
}

// unsupportedSyntax is the gap for code that esbuild accepts and goja does not, which is no fault of its author.
func unsupportedSyntax(bundled *bundle.Bundle, err error) model.Gap {
	gap := model.Gap{Cause: model.Undetermined, Message: "the code uses syntax that cannot be evaluated: " + err.Error()}
	if syntaxErr, ok := errors.AsType[*goja.CompilerSyntaxError](err); ok && syntaxErr.File != nil {
		gap.Message = "the code uses syntax that cannot be evaluated: " + syntaxErr.Message
		gap.Span = bundled.Span(syntaxErr.Offset, syntaxErr.Offset+1)
	}
	return gap
}
