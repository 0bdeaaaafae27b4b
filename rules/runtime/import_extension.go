package runtime

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
	"github.com/weavetab-lint/weavetab-lint/internal/text/js"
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
	Severity:  finding.Error,
	Platforms: model.Weavetab,
	Summary:   "An ES module imports a file without its extension, or a folder",
	Explanation: "Node completes neither in an ES module, and `tsc` leaves the path as it is written, so the plugin does not load. " +
		"The rule is silent about source that a bundler builds, and about imports that may hold only types.",
	Bad:   importsTools("./tools"),
	Good:  importsTools("./tools.js"),
	Needs: rule.Needs(analyzers.Code, analyzers.Syntax, analyzers.ModuleFormat, analyzers.PluginEntry, analyzers.PackageJSON, analyzers.Locate),
	Check: func(pass *rule.Pass) {
		code, format, entry := rule.Get(pass, analyzers.Code), rule.Get(pass, analyzers.ModuleFormat), rule.Get(pass, analyzers.PluginEntry)
		isBuildJudged := rule.Get(pass, analyzers.Input).Options.Publish && entry.IsFile // by package/broken-import
		if len(code.Sources) == 0 || !format.ESM || isBuildJudged || code.Sources[0].Path != entry.Path && format.ESMBy == nil {
			return
		}
		files := map[string]*source.File{}
		for _, file := range code.Sources {
			files[file.Path] = file
		}
		for _, imported := range code.Imports {
			whole := completed(imported)
			if whole == "" || moduleType(pass, imported.Span.File.Path) != "module" || mayBeErased(pass, imported, files[imported.Target]) {
				continue
			}
			written := imported.Span.File.Span(imported.Span.Start+1, imported.Span.End-1)
			pass.Report(rule.Problem{
				Span:    imported.Span,
				Message: fmt.Sprintf("the plugin will not load: Node does not complete %q in an ES module", imported.Specifier),
				Help:    fmt.Sprintf("write %q", whole),
				Fixes:   []rule.Fix{{Title: "write the whole file name", Edits: []source.Edit{{Span: written, Text: whole}}, Kind: finding.Overwrite, Safe: true}},
			})
		}
	},
})

// completed returns what Node needs in place of an import statement's relative path, or "" if that will do.
func completed(imported model.Import) string {
	specifier, extension := imported.Specifier, path.Ext(imported.Target)
	if imported.Require || imported.Dynamic || extension != ".js" && extension != ".ts" ||
		!strings.HasPrefix(specifier, ".") || len(imported.Span.Text()) != len(specifier)+len(`""`) {
		return ""
	}
	switch written := path.Join(path.Dir(imported.Span.File.Path), specifier); imported.Target {
	case written + extension:
		return specifier + ".js"
	case path.Join(written, "index"+extension):
		return strings.TrimSuffix(specifier, "/") + "/index.js"
	}
	return ""
}

// mayBeErased reports whether tsc may drop a statement that esbuild keeps: one that passes on types, or
// that takes a const enum.
func mayBeErased(pass *rule.Pass, imported model.Import, target *source.File) bool {
	if path.Ext(imported.Span.File.Path) != ".ts" && path.Ext(imported.Span.File.Path) != ".mts" || len(imported.Names) == 0 || imported.Default {
		return false
	}
	return target == nil || !slices.ContainsFunc(rule.Get(pass, analyzers.Syntax).Exports(target), func(exported js.Export) bool {
		isValue := !exported.TypeOnly && slices.Contains([]string{"const", "let", "var", "enum", "class", "function"}, exported.Declares)
		return isValue && slices.ContainsFunc(imported.Names, func(name js.ImportedName) bool { return name.Name == exported.Name })
	})
}
