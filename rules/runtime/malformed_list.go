package runtime

import (
	"fmt"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mount"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:        "runtime/malformed-list",
	Severity:  rule.Error,
	Platforms: model.Weavetab,
	Summary:   "A list on the plugin object is not an array of definitions",
	Explanation: "The host reads `tools`, `prompts`, `resources`, `commands`, `overrides` and `removeTools` only when they are arrays, and takes anything else for an empty one. " +
		"An entry of `tools` that is not an object, such as the `false` of `enabled && tool`, makes it throw, and the plugins after this one do not load.",
	Bad:   listing("{ list: " + listTool + " }"),
	Good:  listing("[" + listTool + "]"),
	Needs: rule.Needs(analyzers.Code, analyzers.Mounted),
	Check: func(pass *rule.Pass) {
		code := rule.Get(pass, analyzers.Code)
		if code.Plugin == nil || !mount.IsObject(code.Plugin) {
			return
		}
		for _, list := range nonLists(code.Plugin) {
			pass.Report(rule.Problem{
				Span:    list.KeySpan.Or(code.Plugin.Span),
				Message: fmt.Sprintf("the host will ignore %q: its type is %s, not array", list.Key, list.Value.Kind),
				Help:    "write it as an array",
			})
		}
		for _, d := range code.Definitions {
			if rule.Get(pass, analyzers.Mounted).Faults(d)&mount.Malformed != 0 {
				pass.Report(rule.Problem{
					Span:    d.Registration.Or(code.Plugin.Span),
					Message: fmt.Sprintf("the host cannot mount this entry of %q: it is not an object", d.Via),
					Help:    "list only definitions: call a factory, spread a nested list, and filter out what is switched off",
				})
			}
		}
	},
})

func nonLists(plugin *model.Plugin) []jsontree.Member {
	var found []jsontree.Member
	for _, surface := range host.Surfaces {
		if list := plugin.Fields.Member(surface.List); list.Value.Truthy() && list.Value.Kind != jsontree.Array && list.Value.Kind != jsontree.Unknown {
			found = append(found, list)
		}
	}
	return found
}
