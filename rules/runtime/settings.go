package runtime

import (
	"cmp"
	"fmt"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

const pluginConfig = behavior.Context + ".config"

var _ = rule.Declare(rule.Rule{
	ID:        "runtime/host-config",
	Severity:  rule.Warning,
	Platforms: model.Weavetab,
	Summary:   "A plugin's setting is read from the host's configuration, or from the session",
	Explanation: "The third parameter of a tool or an override is the host's own configuration, and before 2.6.4 so is `config` on a tool's context. " +
		"A key of the plugin's `defaultConfig` is undefined there, so the user's choice is ignored. " +
		"A hook gets no context at all: its last parameters are the session and the arguments, and the session has no settings.",
	Bad:   pluginWith("defaultConfig: { marker: \"-\" },\ntools: [{ name: \"note_marker\", handler: (args, session, config) => config.marker }]"),
	Good:  pluginWith("defaultConfig: { marker: \"-\" },\ntools: [{ name: \"note_marker\", handler: (args, ctx) => ctx.config.marker }]"),
	Needs: needsFlow(analyzers.Code, analyzers.Manifest, analyzers.Hosts),
	Check: func(pass *rule.Pass) {
		plugin, r := rule.Get(pass, analyzers.Code).Plugin, newReporter(pass)
		if plugin == nil {
			return
		}
		isSetting := func(name string) bool {
			return cmp.Or(plugin.Fields.Get("defaultConfig", name), rule.Get(pass, analyzers.Manifest).Get("defaultConfig", name)) != nil
		}
		checkSessionSettings(r, isSetting)
		roots, settled := handlers(pass, model.Tool, model.Override), map[string]bool{}
		eachRead(roots, func(_ *behavior.Trail, read *behavior.Read) {
			if read.Of == pluginConfig && read.Receiver == string(host.LoadContext) && read.Choice != 0 {
				settled[read.Name] = true // the code falls back on the right one
			}
		})
		reported := map[behavior.Path]bool{}
		eachRead(roots, func(trail *behavior.Trail, read *behavior.Read) {
			onContext := read.Of == pluginConfig && read.Receiver == string(host.ToolContext)
			if !onContext && read.Of != behavior.HostConfig || settled[read.Name] {
				return
			}
			wrong := rule.Get(pass, analyzers.Hosts).Where(func(h *host.Host) bool { return !onContext || !h.ToolGetsPluginConfig })
			if isSetting(read.Name) && wrong.Holds() && !reported[read.Of] {
				reported[read.Of] = true
				r.report(trail.Root, rule.Problem{
					Span:    read.Site.Span(),
					Message: fmt.Sprintf("the setting %q will be undefined%s: this is the host's configuration, and not the plugin's", read.Name, wrong.On()),
					Help:    "read it from the context of onLoad" + wrong.OrRequire(),
				})
			}
		})
	},
})

// checkSessionSettings reports session?.config?.width and session.width, which are undefined. Without the
// "?." the first throws, and is for runtime/missing-member.
func checkSessionSettings(r reporter, isSetting func(string) bool) {
	for _, root := range handlers(r.pass, model.Hook, model.Override) {
		var suspects []*behavior.Read
		right, wrong := map[string]bool{}, map[string]bool{} // the keys that are read from ctx.config, and from the session
		eachRead([]*behavior.Root{root}, func(_ *behavior.Trail, read *behavior.Read) {
			right[read.Name] = right[read.Name] || read.Of == pluginConfig
			wrong[read.Name] = wrong[read.Name] || read.Of == behavior.Session || read.Of == behavior.Session+".config"
			if read.Of == behavior.Session && (read.Name == "config" && read.Optional || isSetting(read.Name) && !host.Session.Has(host.All().Newest(), read.Name)) {
				suspects = append(suspects, read)
			}
		})
		fallsBack := false // as in session?.config ?? ctx.config
		for key := range right {
			fallsBack = fallsBack || right[key] && wrong[key]
		}
		if len(suspects) > 0 && !fallsBack && !assigned(r.pass)[behavior.Session+"."+suspects[0].Name] {
			r.report(root, rule.Problem{
				Span:    suspects[0].Site.Span(),
				Message: fmt.Sprintf("%q will be undefined, so the user's settings never apply: %s reads it from the session", suspects[0].Name, root),
				Help:    "keep ctx.config from onLoad, and read the settings from that",
			})
		}
	}
}
