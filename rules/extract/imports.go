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
	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm/pack"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/suggest"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:        "extract/import",
	Severity:  finding.Error,
	Platforms: model.Weavetab,
	Summary:   "An import names a file, or an export of the SDK, that does not exist",
	Explanation: "Node links every import statement before any code runs, so one that leads nowhere fails the whole load, " +
		"even if only a handler uses it. It is a warning when one of the package's scripts may generate the file, " +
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
	if !pkg.Platforms.Has(model.Weavetab) {
		return nil
	}
	var problems []rule.Problem
	generates := mayGenerate(analyzers.PackageJSON.Of(pass).Get("scripts"))
	for _, imported := range analyzers.Code.Of(pass).Imports {
		switch {
		case imported.Target != "" || imported.Require || imported.Dynamic: // the last two may be tried, and caught
		case imported.Specifier == host.SDK:
			problems = append(problems, absentExports(imported)...)
		case pkg.Options.Publish && !strings.HasSuffix(imported.Span.File.Path, "ts"): // package/broken-import
		case isAbsentFile(imported, analyzers.Locate.Of(pass)):
			problems = append(problems, absentFile(imported, generates))
		}
	}
	return problems
}, analyzers.Code, analyzers.PackageJSON, analyzers.Locate)

// isAbsentFile passes over a file outside the package, and one that is declared for the compiler alone.
func isAbsentFile(imported model.Import, locate func(string) analyzers.Target) bool {
	if !strings.HasPrefix(imported.Specifier, "./") && !strings.HasPrefix(imported.Specifier, "../") {
		return false
	}
	name := path.Join(path.Dir(imported.Span.File.Path), imported.Specifier)
	declarations := []string{strings.TrimSuffix(name, ".js") + ".d.ts", name + "/index.d.ts"}
	return locate(name).Escape == "" && !slices.ContainsFunc(declarations, func(file string) bool { return locate(file).IsFile })
}

func absentFile(imported model.Import, mayBeGenerated bool) rule.Problem {
	problem := rule.Problem{
		Span:     imported.Span,
		Severity: finding.Error,
		Message:  fmt.Sprintf("the package has no file for %q, so the plugin will not load", imported.Specifier),
		Help:     "correct the path, or add the file",
	}
	if mayBeGenerated {
		problem.Severity = finding.Warning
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
			Span: imported.Span, Severity: finding.Error,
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
			Span: name.Span, Severity: finding.Warning,
			Message: fmt.Sprintf("no known release of the SDK exports %q, so the plugin will not load with any of them", name.Name),
			Help:    cmp.Or(suggest.DidYouMean(name.Name, exports), "import it from the package that has it"),
		}
		if suggest.Certain(name.Name, exports) != "" {
			problem.Severity = finding.Error
		}
		problems = append(problems, problem)
	}
	return problems
}
