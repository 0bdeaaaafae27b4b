package runtime

import (
	"fmt"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mount"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/prose"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

func builtWith(chain string) rule.Example {
	return rule.Example{
		"weavetab.json": `{"defaultConfig": {"limit": 20}}`,
		"src/index.ts":  "import { createPlugin } from \"@weavetab/sdk\";\n\nexport default createPlugin(\"weavetab-plugin-notes\")" + chain + ".build();\n",
	}
}

var _ = rule.Declare(rule.Rule{
	ID:        "runtime/hidden-defaults",
	Severity:  rule.Warning,
	Platforms: model.Weavetab,
	Summary:   "An empty `defaultConfig` in the code hides the manifest's defaults",
	Explanation: "The host takes the defaults from the code if it has any, and otherwise from the manifest; it never merges the two. " +
		"`PluginBuilder` starts with an empty `defaultConfig`, which is enough to hide all of the manifest's.",
	Bad:   builtWith(""),
	Good:  builtWith(".defaultConfig({ limit: 20 })"),
	Needs: rule.Needs(analyzers.Code, analyzers.Manifest),
	Check: func(pass *rule.Pass) {
		plugin, stated := rule.Get(pass, analyzers.Code).Plugin, rule.Get(pass, analyzers.Manifest).Get().Member("defaultConfig")
		if !mount.IsPlugin(plugin) || len(stated.Value.Entries()) == 0 {
			return
		}
		inCode := plugin.Fields.Get("defaultConfig")
		if inCode.Type() != jsontree.Object || len(inCode.Members) > 0 {
			return
		}
		var settings []string
		for _, setting := range stated.Value.Entries() {
			settings = append(settings, setting.Key)
		}
		whose := "the code's"
		if plugin.Builder {
			whose = "the builder's"
		}
		pass.Report(rule.Problem{
			Span:    stated.KeySpan,
			Message: fmt.Sprintf("%s will be undefined in ctx.config: %s empty defaultConfig hides the manifest's", prose.Quoted(settings), whose),
			Help:    "give the same defaults in the code",
			Related: []rule.Related{{Span: inCode.Span.Or(plugin.Span), Message: "the defaults that count come from here"}},
		})
	},
})
