package manifest

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mcp/client"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/rules/internal/sample"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:        "manifest/client-server",
	Severity:  rule.Error,
	Platforms: model.Client,
	Summary:   "A client cannot use a server's entry",
	Explanation: "An entry needs a `command` or an address, and `args` is an array of strings. Claude Code skips a `url` without a `type`, and reserves some names. " +
		"Codex refuses `bearer_token`, and a key of the other transport. Claude Desktop starts a server in no particular folder, so a relative path is a warning there.",
	Bad:  sample.Configuring(".mcp.json", `{ "url": "https://notes.example.com/mcp" }`),
	Good: sample.Configuring(".mcp.json", remoteNotes),
	Check: func(pass *rule.Pass) {
		config := configOf(pass)
		for _, table := range config.Tables {
			if table.Value.Kind != jsontree.Object && table.Value.Kind != jsontree.Null {
				pass.Report(rule.Problem{
					Span:    table.KeySpan,
					Message: fmt.Sprintf("%q is not an object, so %s will start no server", table.Key, config.Dialect.Client),
					Help:    "give each server's entry under its name",
				})
			}
		}
		for _, server := range config.Servers {
			if problem := entryFault(config.Dialect, server); problem.Message != "" && !server.Off {
				pass.Report(problem)
			}
		}
	},
})

var (
	localKeys  = strings.Fields("args env env_vars cwd")
	remoteKeys = strings.Fields("url bearer_token_env_var http_headers env_http_headers oauth_resource")
)

// entryFault returns the first fault of an entry, or the zero Problem.
func entryFault(d *client.Dialect, s *client.Server) rule.Problem {
	refused := func(at source.Span, fault, help string) rule.Problem {
		return rule.Problem{Span: at, Message: fmt.Sprintf("server %q %s, so %s cannot use it", s.Key, fault, d.Client), Help: help}
	}
	for _, member := range s.Value.Entries() {
		isLocal := s.Words != nil
		switch value := member.Value; {
		case value.Kind == jsontree.Null:
		case member.Key == "args" && (value.Kind != jsontree.Array || slices.ContainsFunc(value.Items, isNoString)):
			return refused(member.KeySpan, `has "args" that are not an array of strings`, "write each argument as a string of its own")
		case member.Key == "env" && value.Kind != jsontree.Object:
			return refused(member.KeySpan, `has an "env" that is not an object`, "give each value under its variable's name")
		case slices.Contains(strings.Fields(d.Refused), member.Key):
			return refused(member.KeySpan, fmt.Sprintf("has %q", member.Key), `name a variable in "bearer_token_env_var"`)
		case d.OneTransport && isLocal && slices.Contains(remoteKeys, member.Key):
			return refused(member.KeySpan, fmt.Sprintf(`has %q beside "command"`, member.Key), "remove one of them")
		case d.OneTransport && !isLocal && s.URL.Value != nil && slices.Contains(localKeys, member.Key):
			return refused(member.KeySpan, fmt.Sprintf(`has %q beside "url"`, member.Key), "remove one of them")
		}
	}
	script := strings.ReplaceAll(s.Launch.Script, `\`, "/")
	switch {
	case s.Words == nil && s.URL.Value.Str() == "" && (!d.Reads("settings") || s.Value.Get("settings") == nil && s.Value.Get("enabled") == nil):
		return refused(s.KeySpan, "has neither a command nor an address", `give it "command" as a string, or "url"`)
	case d.NeedsType && s.Words == nil && s.URL.Key == "url" && s.Value.Get("type") == nil:
		return refused(s.URL.KeySpan, `has a "url" and no "type"`, `add "type": "http"`)
	case slices.Contains(d.Reserved, s.Key):
		return refused(s.KeySpan, "has a reserved name", "rename it")
	case d.NoWorkingFolder && script != "" && !path.IsAbs(script) && strings.Index(script, ":") != 1 && !strings.Contains(script, "$"):
		return rule.Problem{
			Span: s.Words[s.Launch.Word].Span, Severity: rule.Warning, Help: "write the absolute path",
			Message: fmt.Sprintf("%s starts server %q in no particular folder, so it may not find %q", d.Client, s.Key, s.Launch.Script),
		}
	default:
		return rule.Problem{}
	}
}

func isNoString(value *jsontree.Value) bool { return value.Kind != jsontree.String }
