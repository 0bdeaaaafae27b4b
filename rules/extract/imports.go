package extract

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/tools/go/analysis"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm/pack"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
	"github.com/weavetab-lint/weavetab-lint/internal/project/role"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/suggest"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:        "extract/import",
	Severity:  rule.Error,
	Platforms: model.Weavetab | model.MCP | model.WebMCP,
	Summary:   "An import names a file, or an export of the SDK, that does not exist",
	Explanation: "Node links every import statement before any code runs, so one that leads nowhere fails the whole load, " +
		"even if only a handler uses it. It is a warning when one of the package's scripts may generate the file (a note, in a server or a page, if an ignore file names it too), " +
		"and when the name is unlike any that the SDK has, since a later release may bring it.",
	Bad:   rule.Example{"src/index.ts": storesNotes},
	Good:  rule.Example{"src/index.ts": storesNotes, "src/store.ts": "export const load = () => {};\n"},
	Needs: rule.Needs(deadImports),
	Check: func(pass *rule.Pass) {
		for _, problem := range rule.Get(pass, deadImports) {
			pass.Report(problem)
		}
	},
})

const storesNotes = `import { load } from "./store.js";

export default { tools: [], onUnload: () => load() };
`

var deadImports = analyzers.Share("deadimports", "find the imports that lead nowhere", func(pass *analysis.Pass) []rule.Problem {
	pkg := analyzers.Input.Of(pass)
	var problems []rule.Problem
	unchecked := map[string]bool{}
	generates := mayGenerate(analyzers.PackageJSON.Of(pass).Get("scripts"))
	for _, imported := range analyzers.Code.Of(pass).Imports {
		switch {
		case imported.Target != "" || imported.Require || imported.Dynamic: // the last two may be tried, and caught
		case imported.Specifier == host.SDK && pkg.Platforms.Has(model.Weavetab):
			problems = append(problems, absentExports(imported)...)
		case pkg.Options.Publish && !strings.HasSuffix(imported.Span.File.Path, "ts"): // package/broken-import
		case isAbsentFile(imported, analyzers.Locate.Of(pass)):
			name := path.Join(path.Dir(imported.Span.File.Path), imported.Specifier)
			problem := absentFile(imported, pkg.Platforms, generates)
			if !pkg.Platforms.Has(model.Weavetab) && generates && isIgnored(pkg, name) {
				problem.Severity = rule.Note
			}
			if problem.Severity == rule.Error || !unchecked[name] {
				problems, unchecked[name] = append(problems, problem), true
			}
		}
	}
	return problems
}, analyzers.Code, analyzers.PackageJSON, analyzers.Locate)

// isIgnored reports whether an ignore file names a script, as it would one that is generated.
func isIgnored(pkg *analyzers.Package, name string) bool {
	list := pack.New(pkg.Files, nil)
	return !list.Judge(name).Packed || !list.Judge(strings.TrimSuffix(name, ".js")+".ts").Packed
}

// isAbsentFile passes over a file outside the package, and one that is declared for the compiler alone.
func isAbsentFile(imported model.Import, locate func(string) analyzers.Target) bool {
	if !strings.HasPrefix(imported.Specifier, "./") && !strings.HasPrefix(imported.Specifier, "../") {
		return false
	}
	specifier, _, _ := strings.Cut(imported.Specifier, "?") // "./notes.md?raw"
	name := path.Join(path.Dir(imported.Span.File.Path), specifier)
	standIns := []string{name, strings.TrimSuffix(name, ".js") + ".d.ts", name + "/index.d.ts"}
	return locate(name).Escape == "" && !slices.ContainsFunc(standIns, func(file string) bool { return locate(file).IsFile })
}

func absentFile(imported model.Import, platforms model.Platform, mayBeGenerated bool) rule.Problem {
	consequence := "the app will not build"
	switch {
	case platforms.Has(model.Weavetab):
		consequence = "the plugin will not load"
	case platforms.Has(model.MCP):
		consequence = "the server will not start"
	}
	// Frameworks and builds write into such folders with no script that says so.
	isInOutput := slices.ContainsFunc(strings.Split(imported.Specifier, "/"), func(folder string) bool {
		return role.IsOutputFolder(folder) || strings.Contains(folder, "gen") || strings.Trim(folder, ".") != "" && strings.ContainsAny(folder[:1], ".+$_")
	})
	problem := rule.Problem{
		Span:     imported.Span,
		Severity: rule.Error,
		Message:  fmt.Sprintf("the package has no file for %q, so %s", imported.Specifier, consequence),
		Help:     "correct the path, or add the file",
	}
	if mayBeGenerated || isInOutput {
		problem.Severity = rule.Warning
		problem.Message = fmt.Sprintf("the package has no file for %q, so that code is not checked", imported.Specifier)
		problem.Help = "correct the path or, if a script generates the file, run it before linting"
	}
	return problem
}

// mayGenerate reports whether a script may write a source file: one that is named for generating, or a
// part of the install or the build that is neither the compiler nor the SDK.
func mayGenerate(scripts *jsontree.Value) bool {
	for _, name := range []string{"postinstall", "prepare", "prebuild", "build", "postbuild", "prepack"} {
		if slices.ContainsFunc(pack.Commands(scripts, name), func(c pack.Command) bool { return c.MayWriteSource() && !host.WritesManifest(c) }) {
			return true
		}
	}
	return slices.ContainsFunc(scripts.Entries(), func(script jsontree.Member) bool { return strings.Contains(script.Key, "gen") })
}

// absentExports leaves out capitalised names, which may be types that the compiler erases.
func absentExports(imported model.Import) []rule.Problem {
	var problems []rule.Problem
	if imported.Default {
		problems = append(problems, rule.Problem{
			Span: imported.Span, Severity: rule.Error,
			Message: "the SDK has no default export, so the plugin will not load",
			Help:    "import by name, as in { definePlugin, z }",
		})
	}
	exports := host.SDKExports.On(host.All().Newest())
	for _, name := range imported.Names {
		if _, known := host.SDKExports.Find(name.Name); known || strings.IndexFunc(name.Name, unicode.IsLower) != 0 {
			continue
		}
		problem := rule.Problem{
			Span: name.Span, Severity: rule.Warning,
			Message: fmt.Sprintf("no known release of the SDK exports %q, so the plugin will not load with any of them", name.Name),
			Help:    cmp.Or(suggest.DidYouMean(name.Name, exports), "import it from the package that has it"),
		}
		if suggest.Certain(name.Name, exports) != "" {
			problem.Severity = rule.Error
		}
		problems = append(problems, problem)
	}
	return problems
}
