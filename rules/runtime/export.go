package runtime

import (
	"fmt"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mount"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

const exportAnObject = "export default definePlugin({ ... }), a plain object"

var _ = rule.Declare(rule.Rule{
	ID:        "runtime/wrong-export",
	Severity:  rule.Error,
	Platforms: model.Weavetab,
	Summary:   "The entry exports something that the host cannot use as a plugin",
	Explanation: "The host takes the default export, else the export `plugin`, else the module itself, and never calls, constructs, awaits or builds it. " +
		"It wants an object with a list of definitions, `onLoad` or a hook, and drops anything else without a message. " +
		"Weavetab 2.6.4 copies the object, so a class instance loses its methods; older releases write to it, which fails on an ES module's named exports.",
	Bad:   rule.Example{"src/index.ts": `export default () => ({ name: "weavetab-plugin-notes", onLoad() {} });`},
	Good:  rule.Example{"src/index.ts": `export default { name: "weavetab-plugin-notes", onLoad() {} };`},
	Needs: rule.Needs(analyzers.Code, analyzers.Hosts, analyzers.Grants, analyzers.ModuleFormat),
	Check: func(pass *rule.Pass) {
		code := rule.Get(pass, analyzers.Code)
		plugin := code.Plugin
		if plugin == nil {
			return
		}
		if remedy, useless := uselessShapes[plugin.Shape]; useless {
			pass.Report(rule.Problem{
				Span:    plugin.Span,
				Message: fmt.Sprintf("the host will load nothing: the entry exports %s, %s", plugin.Shape, remedy.why),
				Help:    remedy.help,
			})
			return
		}
		if mount.IsPlugin(plugin) {
			checkCopy(pass, plugin)
			return
		}
		// A misspelt key or a list of the wrong type has a finding of its own, and a plugin may do no
		// more than list tools to remove.
		if !mount.IsObject(plugin) || !code.Complete() || len(misspeltKeys(plugin)) > 0 || len(nonLists(plugin)) > 0 ||
			rule.Get(pass, analyzers.Grants).Manifest.Has("tools", "remove") {
			return
		}
		problem := rule.Problem{
			Span:    plugin.Span,
			Message: "the host will load nothing: the exported object has no list of definitions, no onLoad and no hook",
			Help:    `give it "tools", "prompts", "resources", "commands" or "onLoad"`,
		}
		if plugin.Export == "" {
			problem.Message, problem.Help = `the host will load nothing: the entry has neither a default export nor one named "plugin"`, exportAnObject
			if len(plugin.ExportNames) == 1 {
				problem.Help = fmt.Sprintf("make %q the default export", plugin.ExportNames[0])
			}
		}
		pass.Report(problem)
	},
})

var uselessShapes = map[model.Shape]struct{ why, help string }{
	model.Class:          {"which it never constructs", exportAnObject},
	model.Factory:        {"which it never calls", "export what the function returns"},
	model.Promise:        {"which it never awaits", "export the plugin itself, and do the asynchronous work in onLoad"},
	model.UnbuiltBuilder: {"which it never builds", "end the chain with .build()"},
	model.Primitive:      {"and not a plugin", exportAnObject},
}

// checkCopy finds the exports that work only where the host copies them, or only where it does not.
func checkCopy(pass *rule.Pass, plugin *model.Plugin) {
	hosts := rule.Get(pass, analyzers.Hosts)
	lost := slices.DeleteFunc(slices.Clone(plugin.Inherited), func(key string) bool { return !slices.Contains(host.PluginKeys, key) })
	if copies := hosts.Where(func(h *host.Host) bool { return h.CopiesExport }); copies.Holds() && len(lost) > 0 {
		pass.Report(rule.Problem{
			Span:     plugin.Span,
			Severity: copies.Severity(),
			Message:  fmt.Sprintf("%s will not see %s: it copies the exported instance, without its class's methods", copies.Subject(), strings.Join(lost, ", ")),
			Help:     exportAnObject,
		})
	}
	writes := hosts.Where(func(h *host.Host) bool { return !h.CopiesExport })
	if writes.Holds() && plugin.Export == "" && rule.Get(pass, analyzers.ModuleFormat).ESM {
		pass.Report(rule.Problem{
			Span:     plugin.Span,
			Severity: writes.Severity(),
			Message:  writes.Subject() + " will fail to load a plugin that is made of named exports",
			Help:     exportAnObject + writes.OrRequire(),
		})
	}
}
