package weave

import (
	"fmt"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weave/workspace"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/internal/text/suggest"
	"github.com/weavetab-lint/weavetab-lint/manifest"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var configKeys = []string{"server_name", "server_version", "operation"}

var _ = rule.Declare(rule.Rule{
	ID:        "weave/plugin-config",
	Severity:  rule.Error,
	Platforms: model.Weave,
	Summary:   "An MCP plugin's config lacks a key, or has one too many",
	Explanation: "The `config` of an `mcp_tools` plugin that a tool requires has `server_name`, `server_version` and " +
		"`operation`, none of them blank, and nothing else. The url belongs to the tool, and Weave keeps the digests itself.",
	Bad:   inWorkspace(`{"plugins": {"notes_service": {"config": {"url": "http://127.0.0.1:7400/mcp"}}}}`),
	Good:  inWorkspace(`{"plugins": {"notes_service": {"description": "Repeats notes"}}}`),
	Needs: rule.Needs(analyzers.Workspace, analyzers.WorkspaceViolations),
	Check: func(pass *rule.Pass) {
		typos := typosOf(pass)
		for _, plugin := range rule.Get(pass, analyzers.Workspace).Plugins {
			if config := plugin.Value.Get("config"); len(plugin.Tools) > 0 && !mistyped(config, jsontree.Object) {
				checkConfig(pass, typos, plugin, config)
			}
		}
	},
})

func checkConfig(pass *rule.Pass, typos typos, plugin *workspace.Plugin, config *jsontree.Value) {
	refused := func(span source.Span, fault, help string) rule.Problem {
		message := fmt.Sprintf("the config of plugin %q %s, so Weave will refuse the workspace", plugin.Key, fault)
		return rule.Problem{Span: span, Message: message, Help: help}
	}
	lacking := slices.DeleteFunc(slices.Clone(configKeys), func(key string) bool {
		return !isBlank(config.Get(key)) || mistyped(config.Get(key), jsontree.String)
	})
	for _, member := range config.Entries() {
		if slices.Contains(configKeys, member.Key) {
			continue
		}
		problem := refused(member.KeySpan, fmt.Sprintf("may not have %q", member.Key), "keep only "+strings.Join(configKeys, ", "))
		if meant := suggest.Certain(member.Key, lacking); meant != "" && config.Get(meant) == nil {
			lacking = slices.DeleteFunc(lacking, func(key string) bool { return key == meant })
			problem.Help = fmt.Sprintf("did you mean %q?", meant)
			if member.Value.Kind == jsontree.String {
				problem.Fixes = []rule.Fix{{Title: fmt.Sprintf("rename the key to %q", meant), Edits: manifest.Rename(member, meant), Kind: rule.Respell, Safe: true}}
			}
		}
		pass.Report(problem)
	}
	for _, key := range lacking {
		problem := refused(config.Get(key).Where().Or(keyOf(plugin.Member, "config")), fmt.Sprintf("gives no %q", key),
			"copy the value exactly as the server reports it")
		pass.Report(typos.blame(problem, "plugins", plugin.Key, "config"))
	}
}
