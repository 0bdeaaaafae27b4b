package runtime

import (
	"cmp"
	"fmt"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/node"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

func importsTools(specifier string) rule.Example {
	example := compiledAsESM("module")
	example["src/index.ts"] = `import { tools } from "` + specifier + "\";\n\nexport default { tools };\n"
	example["src/tools.ts"] = `export const tools = [{ name: "note_list", description: "Lists the notes.", requiresSession: false, handler: () => "" }];` + "\n"
	return example
}

var _ = rule.Declare(rule.Rule{
	ID:        "runtime/import-extension",
	Severity:  rule.Error,
	Platforms: onNode,
	Summary:   "An ES module imports a file without its extension, or a folder",
	Explanation: "Node completes neither in an ES module, not even within a dependency, and `tsc` leaves the path as it is written. " +
		"The rule is silent about source that a bundler builds, and about imports that may hold only types.",
	Bad:   importsTools("./tools"),
	Good:  importsTools("./tools.js"),
	Needs: rule.Needs(analyzers.NodeModules, analyzers.Packed),
	Check: func(pass *rule.Pass) {
		isBuildJudged := len(rule.Get(pass, analyzers.Packed).Modules) > 0 // by package/broken-import
		for _, module := range rule.Get(pass, analyzers.NodeModules) {
			for _, refused := range module.Refused {
				if refused.Fault != node.Incomplete || isBuildJudged && refused.Specifier[0] == '.' {
					continue
				}
				at := refused.Import.Span
				problem := nodeRefuses(pass, module.AtStart && refused.RunsOnLoad(), fmt.Sprintf("Node does not complete %q in an ES module", refused.Specifier))
				problem.Span, problem.Help = at, fmt.Sprintf("write %q", refused.Meant)
				if inside := at.File.Span(at.Start+1, at.End-1); inside.Text() == refused.Specifier {
					problem.Fixes = []rule.Fix{{Title: "write the whole file name", Edits: []source.Edit{{Span: inside, Text: refused.Meant}}, Kind: rule.Overwrite, Safe: true}}
				}
				pass.Report(problem)
			}
		}
	},
})

func importsJSON(attributes string) rule.Example {
	example := compiledAsESM("module")
	example["src/index.ts"] = `import texts from "./texts.json"` + attributes + ";\n\nexport default { onLoad: (ctx) => ctx.logger.info(texts.ready) };\n"
	example["src/texts.json"] = `{ "ready": "notes are ready" }` + "\n"
	return example
}

var _ = rule.Declare(rule.Rule{
	ID:        "runtime/import",
	Severity:  rule.Error,
	Platforms: onNode,
	Summary:   "Node refuses an import that TypeScript and bundlers accept",
	Explanation: "In an ES module Node refuses:\n\n" +
		"- JSON without `with { type: \"json\" }`, with the older `assert`, or by name;\n" +
		"- a name from CommonJS that it cannot see in the text, as with `import { debounce } from \"lodash\"`;\n" +
		"- a file of another kind, and TypeScript once the package is installed;\n" +
		"- a `#name` that `imports` lacks, and a path that a dependency's `exports` lacks;\n" +
		"- a built-in module, or an export of one, that no release up to Node 26 has.\n\n" +
		"Dependencies are judged only where they are installed. The rule is silent about source that a bundler builds, or that " +
		"tsx, Bun or Deno runs. It is a warning where the import does not run at the start, or where some Node that the package admits may take it.",
	Bad:   importsJSON(""),
	Good:  importsJSON(` with { type: "json" }`),
	Needs: rule.Needs(analyzers.NodeModules, analyzers.PackageJSON),
	Check: func(pass *rule.Pass) {
		for _, module := range rule.Get(pass, analyzers.NodeModules) {
			for _, refused := range module.Refused {
				if refused.Fault == node.Incomplete {
					continue
				}
				cause, help := explainRefusal(refused)
				problem := nodeRefuses(pass, module.AtStart && refused.RunsOnLoad(), cause)
				problem.Span, problem.Help, problem.Fixes = refused.Failure.Span, help, attributeFixes(refused)
				if mayWork(pass, refused) {
					problem.Severity = rule.Warning
				}
				pass.Report(problem)
			}
		}
	},
})

func explainRefusal(refused analyzers.RefusedImport) (cause, help string) {
	specifier, didYouMean := refused.Specifier, ""
	if refused.Meant != "" {
		didYouMean = fmt.Sprintf("did you mean %q?", refused.Meant)
	}
	switch refused.Fault {
	case node.NoAttribute:
		return fmt.Sprintf("Node imports %q only when told that it is JSON", specifier), `add with { type: "json" }`
	case node.Assertion:
		return `Node 22 and later do not parse "assert" in an import`, `write "with"`
	case node.NameFromJSON:
		return fmt.Sprintf("JSON has no export %q, only a default one", refused.Name), "import the default, and take the key from it"
	case node.NameFromCommonJS:
		return fmt.Sprintf("%q is CommonJS, in which Node cannot see an export %q", specifier, refused.Name), "import the default, and take the name from it"
	case node.UnknownExtension:
		return fmt.Sprintf("Node cannot import a file such as %q", specifier), "read it with readFileSync, or build with a bundler"
	case node.TypeScript:
		return fmt.Sprintf("%q is TypeScript, which Node does not run from an installed package", specifier), "build it, and import the built file"
	case node.Unmapped:
		return fmt.Sprintf(`"imports" in package.json does not map %q`, specifier), "map it there, or use a relative path"
	case node.Unexported:
		return fmt.Sprintf(`the dependency's "exports" do not include %q`, specifier), "import a path that its package.json lists"
	case node.UnknownBuiltIn:
		return fmt.Sprintf("Node has no module %q", specifier), cmp.Or(didYouMean, `leave off "node:" if it is a dependency`)
	default:
		if refused.Home != "" {
			didYouMean = fmt.Sprintf("import it from %q", refused.Home)
		}
		return fmt.Sprintf("%q has no export %q", specifier, refused.Name), cmp.Or(didYouMean, "import it from the module that has it")
	}
}

// mayWork reports whether the package may be meant for a Node, or a place, that takes the import.
func mayWork(pass *rule.Pass, refused analyzers.RefusedImport) bool {
	packageJSON := rule.Get(pass, analyzers.PackageJSON)
	switch refused.Fault {
	case node.Assertion:
		admitted, isRange := npm.ParseRange(packageJSON.Get("engines", "node").Str())
		refusing, _ := npm.ParseRange(">=22")
		return isRange && !admitted.Overlaps(refusing)
	case node.TypeScript: // Node strips types in a checkout and in a bundle
		return packageJSON.Get("private").IsTrue() || packageJSON.Get("bin") == nil && packageJSON.Get("main") == nil || rule.Get(pass, analyzers.Input).Options.Bundle
	case node.UnknownBuiltIn, node.UnknownExport: // a later release may bring a name that is unlike any other
		return refused.Meant == "" && refused.Home == "" && !rule.Get(pass, analyzers.Input).Options.Publish
	}
	return false
}

func attributeFixes(refused analyzers.RefusedImport) []rule.Fix {
	switch at := refused.Import.Span; {
	case refused.Fault == node.Assertion:
		return []rule.Fix{{Title: `write "with"`, Edits: []source.Edit{{Span: refused.Keyword, Text: "with"}}, Kind: rule.Overwrite}}
	case refused.Fault == node.NoAttribute && refused.IsStatement() && refused.Attributes == nil && len(refused.Names) == 0:
		return []rule.Fix{{Title: "add the attribute", Edits: []source.Edit{{Span: at.File.Span(at.End, at.End), Text: ` with { type: "json" }`}}}}
	}
	return nil
}
