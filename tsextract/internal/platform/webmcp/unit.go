package webmcp

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/webmcp/site"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/lead"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/program"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/syntax"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/explore"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/reach"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/load/bundle"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/platform/webmcp/markup"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/platform/webmcp/outline"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/stubs/browser"
)

// A unit is code that is bundled and evaluated together.
type unit struct {
	*app
	page    *source.File // nil for the app's modules
	modules []string
	scripts map[string]*bundle.Script // the page's, by module

	// These describe the latest bundle.
	leads   *lead.Graph
	outline *outline.App
	unset   map[string]bool
	// site gathers what any run shows.
	site model.Site
}

type result struct {
	*model.Code
	*unit
}

// registrars are the calls worth reaching.
var registrars = append([]string{
	"registerTool", "provideContext", "registerFormTool", "initWebMCP", "useWebMCPTool", "useWebMCP", "useWebMCPContext",
	"setConfirmationHandler", "declareExperimentalWebMcpTool", "provideExperimentalWebMcpTools",
}, outline.Definers...)

func (u *unit) evaluate() *result {
	code := explore.Evaluate(explore.Target{
		Host: explore.Host{
			Platform: model.WebMCP, Packages: slices.Concat(site.Packages, browser.Packages, []string{angular}),
			Leads: u.study, Browser: true,
			Run: func(tour *reach.Tour) { newRun(u, tour).start() },
		},
		Bundle: bundle.Options{Files: u.files, Layout: u.layout, Entry: u.modules[0], Modules: u.modules, Script: u.script, Omit: u.farFiles()},
		Zod:    cmp.Or(u.zod, "4"), // the kit takes no other
	})
	for i, gap := range code.Gaps {
		if gap.Cause == model.SyntaxError && mayCompile(gap) {
			code.Gaps[i].Cause, code.Gaps[i].Message = model.Undetermined, strings.Replace(gap.Message, "does not compile", "cannot be evaluated", 1)
		}
	}
	return &result{code, u}
}

// strictness occurs in the errors that come of bundling scripts as modules.
var strictness = []string{"already been declared", "output format", "strict mode", "ECMAScript module"}

// mayCompile reports whether code that esbuild refuses may be sound where it really runs.
func mayCompile(gap model.Gap) bool {
	file := gap.Span.File
	return file != nil && (site.IsPage(file.Path) && markup.HasTemplateMarks(file.Text) ||
		!strings.Contains(file.Path, ".ts") && slices.ContainsFunc(strictness, func(words string) bool { return strings.Contains(gap.Message, words) }))
}

func (u *unit) script(module string) *bundle.Script {
	if script := u.scripts[module]; script != nil || !site.IsComponent(module) {
		return script
	}
	file, err := u.files.Read(module)
	if err != nil {
		return nil
	}
	document, ok := u.documents[file]
	if !ok {
		document = markup.Parse(file)
	}
	return componentScript(file, document)
}

// study reads a new bundle before it is compiled.
func (u *unit) study(parsed *program.Program) lead.Rules {
	u.outline, u.unset = outline.Of(parsed), browser.Unset(parsed)
	return lead.Rules{
		Page: true, IsHint: libraryUses(parsed),
		IsSite: func(call *ast.CallExpression) bool { return slices.Contains(registrars, syntax.LastName(call.Callee)) },
	}
}

func (a *app) add(r *result) {
	a.code.Merge(r.Code)
	all := a.code.Site
	all.Inits, all.Approvers = append(all.Inits, r.site.Inits...), append(all.Approvers, r.site.Approvers...)
	all.EmptyEnums, all.Unused = append(all.EmptyEnums, r.site.EmptyEnums...), append(all.Unused, r.site.Unused...)
	if found := r.outline; found != nil {
		all.Invocations, all.Outdated = append(all.Invocations, found.Invocations...), append(all.Outdated, found.Outdated...)
		all.Preconfirmed, a.code.Gaps = append(all.Preconfirmed, found.Preconfirmed...), append(a.code.Gaps, found.Gaps...)
	}
}
