package rules_test

import (
	"errors"
	"path"
	"strings"
	"testing"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/dev/linttest"
	"github.com/weavetab-lint/weavetab-lint/internal/engine/lint"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/rules/internal/sample"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

func TestConfigurations(t *testing.T) {
	const codex = ".codex/config.toml"
	linttest.Run(t, model.Client, "manifest/", map[string]linttest.Case{
		"comments in VS Code":        {Files: rule.Example{".vscode/mcp.json": "\uFEFF{ // mine\r\n\"servers\": {\"a\": {\"command\": \"a\"},},}"}},
		"comments in Claude Code":    {Files: rule.Example{".mcp.json": "{ // mine\n}"}, Want: "warning not-strict-json: Claude Code may refuse"},
		"comments in Claude Desktop": {Files: rule.Example{"claude_desktop_config.json": "{ // mine\n}"}, Want: "error not-strict-json: will start none"},
		"a plugin's bare list":       {Files: rule.Example{".mcp.json": `{"a": {"command": "a"}}`}},
		"a bare list in Cursor":      {Files: rule.Example{".cursor/mcp.json": `{"a": {"command": "a"}}`}, Want: `error client-key: under "mcpServers"`},
		"no known client":            {Files: sample.Configuring("servers.json", `{"serverUrl": "https://a.example/${input:a}"}`)},
		"a switch that is not read": {
			Files: sample.Configuring(".mcp.json", `{"command": "a", "disabled": true, "autoApprove": []}`), Want: `warning client-key: "disabled"`,
		},
		"an undeclared input": {
			Files: rule.Example{".vscode/mcp.json": `{"inputs": [{"id": "a"}], "servers": {"a": {"command": "a", "args": ["${input:a}", "${input:b}"]}}}`},
			Want:  `warning client-variable: the id "b"`,
		},
		"a shell's variable, and a password": {Files: sample.Configuring(".mcp.json", `{"command": "sh", "args": ["-c", "a $HOME"], "env": {"A": "pa$$WORD"}}`)},
		"Zed's forms":                        {Files: rule.Example{".zed/settings.json": `{"context_servers": {"a": {"command": {"path": "a", "args": []}}, "b": {"settings": {}}}}`}},
		"two transports":                     {Files: rule.Example{codex: "[mcp_servers.a]\nurl = 'https://a.example'\nenv.A = 'b'"}, Want: `error client-server: "env" beside "url"`},
		"bad TOML":                           {Files: rule.Example{codex: "[mcp_servers.a"}, Want: "error syntax: not valid TOML"},
		"huge TOML":                          {Files: rule.Example{codex: strings.Repeat("#", 1<<20+1)}, Want: "error syntax: limit of 1 MiB"},
	})
}

func TestConfigurationOfWhichNothingWasReadFails(t *testing.T) {
	const far, near = `"far": {"url": "https://a.example/mcp"}`, `"near": {"command": "npx", "args": ["notes@1.0.0"]}`
	in := func(servers string) rule.Example {
		return rule.Example{".cursor/mcp.json": `{"mcpServers": {` + servers + `}}`}
	}
	linttest.Run(t, model.Client, "extract/", map[string]linttest.Case{
		"none of one":  {Files: in(far), Want: "error not-on-disk: no server was read"},
		"one of two":   {Files: in(far + "," + near).With(sample.InstalledServer("notes", `["search"]`)), Want: "warning not-on-disk: far"},
		"none of none": {Files: in("")},
		"by a policy":  {Files: in(far).With(rule.Example{"weavetab-lint.json": `{"allow": {"hosts": ["a.example"]}}`}), Want: "warning not-on-disk: far"},
	})
}

func TestServersOfDifferentProjectsDoNotClash(t *testing.T) {
	const entry = `{"command": "npx", "args": ["notes@1.0.0"], "cwd": "${HERE}"}`
	in := func(user string) rule.Example {
		return rule.Example{".claude.json": `{"mcpServers": {` + user + `}, "projects": {"a": {"mcpServers": {"a": ` + entry + `}}, "b": {"mcpServers": {"b": ` + entry + `}}}}`}
	}
	t.Setenv("HERE", linttest.Write(t, sample.InstalledServer("notes", `["search"]`)))
	linttest.Run(t, model.Client, "name/", map[string]linttest.Case{
		"apart":           {Files: in("")},
		"with the user's": {Files: in(`"a": ` + entry), Want: `note server-clash: server "a" and server "b"`},
	})
}

func TestPluginThatIsSwitchedOffClashesWithNothing(t *testing.T) {
	const tools = `tools: [{ name: "list", description: "Lists them.", handler: () => "" }]`
	both := sample.InstalledPlugin("a", `"tools": { "add": true }`, tools).With(sample.InstalledPlugin("b", `"tools": { "add": true }`, tools))
	linttest.Run(t, model.Plugins, "name/", map[string]linttest.Case{
		"off":           {Files: both.With(rule.Example{"state.json": `{"disabled": ["b"]}`})},
		"damaged state": {Files: both.With(rule.Example{"state.json": `{"disabled": ["b"],}`}), Want: "warning plugin-clash: silently replaces"},
		"not granted":   {Files: both.With(sample.InstalledPlugin("b", "", tools))},
	})
}

func TestSavedLists(t *testing.T) {
	const tool = `{"name": "note_list", "description": "Lists the notes.", "inputSchema": {"type": "object", "properties": {}}}`
	const noCode = "note not-on-disk: no code"
	saved := func(text string) rule.Example { return rule.Example{"tools.json": text} }
	linttest.Run(t, model.ToolList, "extract/", map[string]linttest.Case{
		"response": {Files: saved(`{"jsonrpc": "2.0", "id": 1, "result": {"tools": [` + tool + `]}}`), Want: noCode},
		"array":    {Files: saved("[" + tool + "]"), Want: noCode},
		"one page": {Files: saved(`{"tools": [` + tool + `], "nextCursor": "2"}`), Want: noCode + "; warning incomplete: another page"},
		"refusal":  {Files: saved(`{"jsonrpc": "2.0", "id": 1, "error": {"code": -32601}}`), Want: "error incomplete: no array"},
	})
}

// FuzzDocument takes a configuration or a saved list through its reader and every rule.
func FuzzDocument(f *testing.F) {
	names := []string{"/p/tools.json", "/p/.mcp.json", "/p/.vscode/mcp.json", "/p/.codex/config.toml", "/p/.zed/settings.json"}
	for i := range names {
		f.Add(uint8(i), `{"tools": [{"name": "a", "inputSchema": {"$ref": "#"}}, null]}`)
		f.Add(uint8(i), `{"mcpServers": {"a": {"command": "npx a", "args": [1], "env": {"KEY": "${A:-b}"}}, "b": {"url": "http://a@b"}, "c": 1}}`)
		f.Add(uint8(i), "[mcp_servers.a]\ncommand = 'sh'\nargs = ['-c', ' ']\nenv = { A = '$AB' }")
	}
	f.Fuzz(func(t *testing.T, kind uint8, text string) {
		name := names[int(kind)%len(names)]
		_, err := lint.Vet(files.InMemory(map[string]string{path.Base(name): text}), analyzers.Options{Document: name})
		if err != nil && !errors.Is(err, lint.ErrNothing) {
			t.Error(err)
		}
	})
}
