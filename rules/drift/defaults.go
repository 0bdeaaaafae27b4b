package drift

import (
	"fmt"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/schema"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:          "drift/default-config",
	Severity:    rule.Warning,
	Platforms:   model.Weavetab,
	Summary:     "The manifest and the code give different default settings",
	Explanation: "When the plugin object has a `defaultConfig`, the host uses it alone and never merges the manifest's.",
	Bad:         withPlugin(`"defaultConfig": {"limit": 10}`, `tools: [], defaultConfig: { limit: 20 }`),
	Good:        withPlugin(`"defaultConfig": {"limit": 10}`, `tools: [], defaultConfig: { limit: 10 }`),
	Needs:       rule.Needs(analyzers.Manifest, analyzers.Code),
	Check: func(pass *rule.Pass) {
		plugin, stated := rule.Get(pass, analyzers.Code).Plugin, rule.Get(pass, analyzers.Manifest).Get("defaultConfig")
		if plugin == nil || len(stated.Entries()) == 0 {
			return
		}
		// An empty object in the code is the finding of runtime/hidden-defaults.
		if actual := plugin.Fields.Get("defaultConfig"); len(actual.Entries()) > 0 {
			compareDefaults(pass, stated, actual, "")
		}
	},
})

func compareDefaults(pass *rule.Pass, stated, actual *jsontree.Value, within string) {
	differ := func(key string, at, inCode source.Span, says string) {
		pass.Report(rule.Problem{
			Span:    at,
			Message: fmt.Sprintf("the default of %q %s, and the host uses only the code's", schema.Join(within, key), says),
			Help:    "make the two agree",
			Related: []rule.Related{{Span: inCode, Message: "in the code"}},
		})
	}
	ours, theirs := byKey(stated), byKey(actual)
	for _, member := range stated.Entries() {
		switch other := theirs[member.Key].Value; {
		case other.Type() == jsontree.Object && member.Value.Kind == jsontree.Object:
			compareDefaults(pass, member.Value, other, schema.Join(within, member.Key))
		case other.HasUnknown() || theirs[jsontree.UnknownKey].Value != nil:
		case other == nil:
			differ(member.Key, member.KeySpan, actual.Span, "is only in the manifest")
		case !jsontree.Equal(member.Value, other):
			differ(member.Key, member.Value.Span, other.Span, fmt.Sprintf("is %.60s in the manifest but %.60s in the code", member.Value.JSON(), other.JSON()))
		}
	}
	for _, member := range actual.Entries() {
		if ours[member.Key].Value == nil && !member.Value.HasUnknown() {
			differ(member.Key, stated.Span, member.KeySpan, "is missing from the manifest")
		}
	}
}
