package manifest

import (
	"fmt"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/manifest"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:        "manifest/removed-key",
	Severity:  rule.Error,
	Platforms: model.Weavetab,
	Summary:   "weavetab.json has a key that the SDK refuses",
	Explanation: "Since 2.6.3 the SDK refuses to publish a manifest with `id` or `agentsMd`. The build of SDK 2.6.2 writes " +
		"`agentsMd` by itself, so that key is only a warning while the package admits 2.6.2.",
	Bad:   rule.Example{"weavetab.json": `{"id": "notes"}`},
	Good:  rule.Example{"weavetab.json": `{"defaultConfig": {"id": "notes"}}`},
	Needs: rule.Needs(analyzers.Manifest, analyzers.Hosts, analyzers.Instructions),
	Check: func(pass *rule.Pass) {
		root, hosts := rule.Get(pass, analyzers.Manifest).Get(), rule.Get(pass, analyzers.Hosts)
		refused := hosts.Where(func(h *host.Host) bool { return h.RefusesLegacyKeys })
		if root.Get("id").Truthy() {
			problem := removedKey(root, "id", `a plugin is known by its "name", and its title is "displayName"`)
			problem.Fixes[0].Safe = isRepeatedIn(root.Get("name"), root.Get("id"))
			if !refused.Holds() {
				problem.Severity = rule.Warning
			}
			if root.Get("name") == nil {
				problem.Help, problem.Fixes = `write "name" in its place`, nil
			}
			pass.Report(problem)
		}
		if root.Get("agentsMd").Truthy() && refused.Holds() {
			problem := removedKey(root, "agentsMd", `the text belongs in "instructions"`)
			if hosts.Where(func(h *host.Host) bool { return h.ReadsAgentsMd }).Holds() {
				problem.Severity = rule.Warning
			}
			// It holds the name of a file, which stays, or else the text itself.
			instructions := rule.Get(pass, analyzers.Instructions)
			problem.Fixes[0].Safe = instructions.File != nil && root.Get("agentsMd").Kind == jsontree.String ||
				isRepeatedIn(instructions.Manifest, root.Get("agentsMd"))
			if instructions.Manifest == nil {
				problem.Fixes = nil // the key may be the only way to the text
			}
			pass.Report(problem)
		}
	},
})

func isRepeatedIn(kept, removed *jsontree.Value) bool {
	return removed.Kind == jsontree.String && strings.Contains(kept.Str(), strings.TrimSpace(removed.Text))
}

func removedKey(root *jsontree.Value, key, instead string) rule.Problem {
	return rule.Problem{
		Span:    root.Member(key).KeySpan,
		Message: fmt.Sprintf("SDK 2.6.3 and later refuse to publish a manifest that has %q", key),
		Help:    "remove the key: " + instead,
		Fixes:   []rule.Fix{{Title: fmt.Sprintf("remove %q", key), Edits: manifest.Remove(root, key)}},
	}
}
