package manifest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mcp/client"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/prose"
	"github.com/weavetab-lint/weavetab-lint/internal/text/suggest"
	"github.com/weavetab-lint/weavetab-lint/rules/internal/sample"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

const remoteNotes = `{ "type": "http", "url": "https://notes.example.com/mcp" }`

var _ = rule.Declare(rule.Rule{
	ID:        "manifest/client-key",
	Severity:  rule.Error,
	Platforms: model.Client,
	Summary:   "A client's configuration has another client's key, or a misspelt one",
	Explanation: "The servers are under `servers` in VS Code, `context_servers` in Zed, `mcp_servers` in Codex and `mcpServers` elsewhere. " +
		"Clients also differ on the keys for an address, for headers, and for switching off a server or a tool. They pass over a key that they do not know. " +
		"It is an error where no server results, and otherwise a warning.",
	Bad:   sample.Configuring(".vscode/mcp.json", remoteNotes),
	Good:  sample.Configuring(".cursor/mcp.json", remoteNotes),
	Check: checkClientKeys,
})

func configOf(pass *rule.Pass) *client.Config { return rule.Get(pass, analyzers.Input).Document.Config }

func checkClientKeys(pass *rule.Pass) {
	config := configOf(pass)
	d := config.Dialect
	if d == client.Unknown {
		return
	}
	for _, table := range config.Tables {
		problem := rule.Problem{Span: table.KeySpan, Help: fmt.Sprintf("put the servers under %q", d.Key)}
		switch {
		case table.Key == d.Key, table.Key == "" && d.MayOmitKey, len(table.Value.Entries()) == 0:
			continue
		case table.Key == "":
			problem.Message = fmt.Sprintf("%s looks for servers under %q, so it will start none of these", d.Client, d.Key)
		default:
			problem.Message = fmt.Sprintf("%q is the key of %s, so %s will start none of these servers", table.Key, prose.And(client.Readers(table.Key)), d.Client)
		}
		pass.Report(problem)
	}
	for _, server := range config.Servers {
		for _, member := range server.Value.Entries() {
			if problem, isStray := strayKey(d, server, member); isStray {
				pass.Report(problem)
			}
		}
	}
}

func strayKey(d *client.Dialect, server *client.Server, member jsontree.Member) (rule.Problem, bool) {
	if d.Reads(member.Key) {
		return rule.Problem{}, false
	}
	problem := rule.Problem{Span: member.KeySpan, Severity: rule.Warning}
	i := slices.IndexFunc(client.Synonyms, func(keys []string) bool { return slices.Contains(keys, member.Key) })
	if i < 0 {
		meant := suggest.Nearest(member.Key, d.OwnKeys())
		problem.Message = fmt.Sprintf("%s does not read %q, so it has no effect on server %q", d.Client, member.Key, server.Key)
		problem.Help = fmt.Sprintf("rename it to %q", meant)
		return problem, meant != "" && server.Value.Get(meant) == nil && len(client.Readers(member.Key)) == 0
	}
	if member.Key == "disabled" && !member.Value.Truthy() || member.Key == "enabled" && member.Value.Truthy() {
		return problem, false // it is what happens anyway
	}
	problem.Message = fmt.Sprintf("%q is a key of %s, so %s will disregard it on server %q", member.Key, prose.And(client.Readers(member.Key)), d.Client, server.Key)
	problem.Help = "remove it: " + d.Client + " has no such setting in this file"
	if own := slices.IndexFunc(client.Synonyms[i], d.Reads); own >= 0 {
		problem.Help = fmt.Sprintf("use %q", client.Synonyms[i][own])
		if member.Key == server.URL.Key && server.Words == nil {
			problem.Severity = rule.Error
		}
	}
	return problem, true
}

var _ = rule.Declare(rule.Rule{
	ID:        "manifest/client-variable",
	Severity:  rule.Warning,
	Platforms: model.Client,
	Summary:   "A client will not fill in a variable",
	Explanation: "Claude Code takes `${NAME}`, Gemini CLI that and `$NAME`, and VS Code, Cursor and Windsurf `${env:NAME}`. Claude Desktop, Codex and Zed fill in nothing. " +
		"Any other form reaches the server as text, so a token or a path is silently wrong. The arguments of a shell, and of `mcp-remote`, are left to those.",
	Bad:  sample.Configuring(".mcp.json", `{ "command": "notes-server", "env": { "NOTES_TOKEN": "${env:NOTES_TOKEN}" } }`),
	Good: sample.Configuring(".mcp.json", `{ "command": "notes-server", "env": { "NOTES_TOKEN": "${NOTES_TOKEN}" } }`),
	Check: func(pass *rule.Pass) {
		config := configOf(pass)
		for _, server := range config.Servers {
			values := []*jsontree.Value{server.URL.Value, server.Value.Get("cwd")}
			for _, setting := range server.Settings() {
				values = append(values, setting.Value)
			}
			if len(server.Words) > 0 && !client.IsShell(server.Words[0].Text) && server.Launch.Package != "mcp-remote" {
				values = append(values, server.Words...)
			}
			for _, value := range values {
				checkVariables(pass, config, value)
			}
		}
	},
})

func checkVariables(pass *rule.Pass, config *client.Config, value *jsontree.Value) {
	d := config.Dialect
	for _, v := range client.VariablesIn(value.Str()) {
		written := value.Text[v.Start:v.End]
		if v.Syntax == client.Defaulted { // the default may be a credential
			written = "${" + v.Name + ":-"
		}
		problem := rule.Problem{Span: value.Span, Message: fmt.Sprintf("%s does not fill in %q, so the server gets that text itself", d.Client, written), Help: "write out the value"}
		if at := strings.Index(value.Span.Text(), written); at >= 0 {
			problem.Span = value.Span.File.Span(value.Span.Start+at, value.Span.Start+at+len(written))
		}
		isDeclared := func(input *jsontree.Value) bool { return input.Get("id").Str() == v.Name }
		switch isKnown := d.Variables&v.Syntax != 0; {
		case isKnown && v.Syntax == client.Input && d != client.Unknown && !slices.ContainsFunc(config.Get("inputs").Elements(), isDeclared):
			problem.Message, problem.Help = fmt.Sprintf(`no entry of "inputs" has the id %q, so %s cannot ask for it`, v.Name, d.Client), `declare it under "inputs"`
		case isKnown:
			continue
		case v.Syntax&(client.Editor|client.FileContents) == 0 && d.Spelling(v.Name) != "":
			problem.Help = "write " + d.Spelling(strings.ReplaceAll(v.Name, "-", "_"))
		case d.Reads("env_vars"):
			problem.Help = `name the variable in "env_vars", "env_http_headers" or "bearer_token_env_var"`
		}
		pass.Report(problem)
	}
}
