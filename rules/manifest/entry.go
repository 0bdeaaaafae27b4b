package manifest

import (
	"fmt"
	"path"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm/pack"
	"github.com/weavetab-lint/weavetab-lint/internal/project/role"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/manifest"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:        "manifest/entry",
	Severity:  rule.Error,
	Platforms: model.Weavetab,
	Summary:   "The host cannot load the plugin's entry",
	Explanation: "The host loads `entry`, or without that key `main` of package.json, or else `dist/index.js`. The path must " +
		"name a JavaScript file exactly: no extension is added, and an `entry` that is missing does not fall back on `main`.\n\n" +
		"An entry that is not built yet is no fault when its source is there. When a bundler builds it from a source that " +
		"cannot be found, this is an error too, because none of the code is checked.",
	Bad:   rule.Example{"weavetab.json": `{"entry": "dist/index"}`},
	Good:  rule.Example{"weavetab.json": `{"entry": "./dist/index.js"}`},
	Needs: rule.Needs(analyzers.PluginEntry, analyzers.Manifest, analyzers.PackageJSON, analyzers.Hosts),
	Check: checkEntry,
})

func checkEntry(pass *rule.Pass) {
	root, file := rule.Get(pass, analyzers.Manifest).Get(), rule.Get(pass, analyzers.PluginEntry)
	if root.Type() != jsontree.Object || file.Escape != "" && file.Key != "" { // the latter is path/outside-package
		return
	}
	scripts := rule.Get(pass, analyzers.PackageJSON).Get("scripts")
	options := rule.Get(pass, analyzers.Input).Options
	mirrored := pack.BuildOf(scripts).Compiled // so the output has the names of the sources
	switch written, extension := root.Get("entry"), path.Ext(file.Path); {
	case written.Truthy() && written.Kind != jsontree.String:
		pass.Report(unloadable(written.Span, "entry", "must be a string"))
	case file.Escape != "":
		pass.Report(unloadable(file.Span, file.Path, string(file.Escape)))
	case file.IsDir || !file.IsFile && extension == "" && file.Meant != "":
		pass.Report(inexactEntry(pass, root, file))
	case role.IsTypeScript(file.Path):
		pass.Report(unloadable(file.Span, file.Path, "is TypeScript, which Node does not run from an installed package"))
	case !file.IsFile && options.Installed && !options.Tarball: // in a tarball it is package/not-built
		pass.Report(unloadable(file.Span, file.Path, "does not exist, and nothing builds an installed package"))
	case file.IsFile, file.Compiled, file.Lintable && !mirrored:
	case file.Unbuilt && scripts.Get("build") != nil && !mirrored && !options.Publish:
		pass.Report(rule.Problem{
			Span:    file.Span,
			Message: fmt.Sprintf("the entry %q is not built and its source was not found, so the code was not checked", file.Path),
			Help:    "build the plugin, and lint again",
		})
	default:
		pass.Report(unloadable(file.Span, file.Path, "does not exist, and no source file compiles to it"))
	}
}

func unloadable(span source.Span, subject, fault string) rule.Problem {
	return rule.Problem{
		Span:    span,
		Message: fmt.Sprintf("the host will not load the plugin: %q %s", subject, fault),
		Help:    `give "entry" the path of the built file, such as "dist/index.js"`,
	}
}

// inexactEntry is for a folder, or a name without its extension.
func inexactEntry(pass *rule.Pass, root *jsontree.Value, file analyzers.EntryFile) rule.Problem {
	newest := rule.Get(pass, analyzers.Hosts).Newest()
	imported := newest.LoadsTopLevelAwait && rule.Get(pass, analyzers.PackageJSON).Get("type").Str() == "module"
	problem := unloadable(file.Span, file.Path, "is a folder, not a file")
	switch {
	case file.Meant == "":
		return problem
	case file.Meant == file.Path+".js":
		problem = unloadable(file.Span, file.Path, "lacks its extension, and the host adds none")
	case !imported && (file.Path != "." || !newest.ConfinesEntry):
		problem.Message = fmt.Sprintf("the entry %q is a folder, which loads only through require(), and its code was not checked", file.Path)
	}
	problem.Help = fmt.Sprintf(`write "entry": %q`, file.Meant)
	problem.Fixes = []rule.Fix{{Title: problem.Help, Edits: manifest.Set(root, jsontree.NewString(file.Meant), "entry"), Safe: true}}
	return problem
}

var _ = rule.Declare(rule.Rule{
	ID:        "manifest/entry-differs",
	Severity:  rule.Note,
	Platforms: model.Weavetab,
	Summary:   "The manifest's entry is not the package's main",
	Explanation: "The host and the SDK's preflight prefer `entry`, but `weavetab build` prefers `main`, and writes it over " +
		"`entry`. After such a build the host loads another file than before.",
	Bad:   rule.Example{"package.json": `{"main": "dist/library.js"}`},
	Good:  rule.Example{"package.json": `{"main": "./dist/index.js"}`},
	Needs: rule.Needs(analyzers.PluginEntry, analyzers.PackageJSON),
	Check: func(pass *rule.Pass) {
		file, main := rule.Get(pass, analyzers.PluginEntry), rule.Get(pass, analyzers.PackageJSON).Get("main")
		sound := file.Key == "entry" && file.Escape == "" && path.Ext(file.Path) != "" && !role.IsTypeScript(file.Path) && (file.Compiled || file.IsFile)
		if sound && main.Str() != "" && path.Clean(main.Text) != file.Path {
			pass.Report(rule.Problem{
				Span:    file.Span,
				Message: fmt.Sprintf("`weavetab build` would replace the entry %q with the package's main, %q", file.Path, main.Text),
				Help:    "give both the same path",
				Related: []rule.Related{{Span: main.Span, Message: "the package's main"}},
			})
		}
	},
})
