package weave_test

import (
	"strings"
	"testing"

	"github.com/weavetab-lint/weavetab-lint/internal/dev/linttest"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

func patch(text string) rule.Example { return rule.Example{"workspace.json": text} }

func TestWorkspace(t *testing.T) {
	installed := func(mcp string) rule.Example { return patch(`{"tools": {"notes": {"mcp": ` + mcp + `}}}`) }
	plain := func(mcp string) rule.Example {
		return patch(`{"agents": null, "tools": {"files": {"type": "mcp", "mcp": ` + mcp + `}}}`)
	}
	config := func(keys string) rule.Example {
		return patch(`{"plugins": {"notes_service": {"config": ` + keys + `}}}`)
	}
	linttest.Run(t, model.Weave, "weave/", map[string]linttest.Case{
		"clean":                 {},
		"alone":                 {Files: rule.Example{"package.json": "", "README.md": "", "src/index.ts": ""}},
		"comments, nulls":       {Files: patch(`{"version": "1.0", /* a */ "name": "a", "tools": {"t": {"type": "cli", "mcp": null}},}`)},
		"misspelt in the list":  {Files: patch(`{"agents": {"clerk": {"tools": ["Notes"]}}}`), Want: "error unknown-tool: Notes"},
		"blank model":           {Files: patch(`{"agents": {"clerk": {"model": " ", "newer_key": 1}}}`), Want: "error schema: not blank"},
		"heartbeat":             {Files: patch(`{"agents": {"clerk": {"heartbeat": {}}}}`), Want: `error schema: has no "cron"`},
		"type in capitals":      {Files: patch(`{"tools": {"notes": {"type": "MCP"}}}`), Want: `error schema: not "MCP"`},
		"misspelt and required": {Files: patch(`{"agents": {"clerk": {"model": null, "Model": "m"}}}`), Want: "error unknown-key: for lack of"},
		"plugin of another type": {
			Files: patch(`{"plugins": {"notes_service": {"type": "vault"}}}`), Want: `error required-plugin: not of type "mcp_tools"`,
		},
		"shared plugin": {
			Files: patch(`{"agents": null, "tools": {"other": {"type": "mcp", "requires_plugin": "notes_service"}}}`),
			Want:  `error required-plugin: already belongs; error installed-endpoint: needs a "url"`,
		},
		"empty server":       {Files: installed(`{"server": ""}`), Want: `error installed-endpoint: may not have "server"`},
		"slash after path":   {Files: installed(`{"url": "http://127.0.0.1:1/mcp/"}`), Want: "error installed-endpoint: has the path"},
		"query":              {Files: installed(`{"url": "http://127.0.0.1:1/mcp?a"}`), Want: "error installed-endpoint: query"},
		"port out of range":  {Files: installed(`{"url": "http://127.0.0.1:65536/mcp"}`), Want: "error installed-endpoint: port"},
		"default port":       {Files: installed(`{"url": "http://127.0.0.1/mcp"}`)},
		"private not set":    {Files: installed(`{"allow_private_endpoints": null}`), Want: "error installed-settings: private"},
		"number in config":   {Files: config(`{"server_version": 1}`), Want: "error schema: must be a string"},
		"camel case, config": {Files: config(`{"server_name": null, "serverName": "a"}`), Want: "error plugin-config: serverName"},
		"blank operation":    {Files: config(`{"operation": ""}`), Want: `error plugin-config: gives no "operation"`},
		"no way to connect":  {Files: plain(`{}`), Want: "error endpoint: neither"},
		"two ways":           {Files: plain(`{"server": "node", "url": "https://example.com"}`), Want: "error endpoint: both"},
		"user in url":        {Files: plain(`{"url": "https://me@example.com"}`), Want: "error endpoint: user name"},
		"private range":      {Files: plain(`{"url": "http://172.31.0.1/mcp"}`), Want: "error endpoint: private host"},
		"private IPv6":       {Files: plain(`{"url": "http://[fd00::1]/mcp"}`), Want: "error endpoint: private host"},
		"beside the range":   {Files: plain(`{"url": "https://172.32.0.1/mcp"}`)},
		"name on a network":  {Files: plain(`{"url": "http://files:80/mcp"}`)},
		"npx":                {Files: plain(`{"server": "npx", "args": ["files", "--http"]}`), Want: "warning stdio-command: port; warning stdio-command: batch"},
		"relative script":    {Files: plain(`{"server": "node", "args": ["dist/cli.js"]}`), Want: "warning stdio-command: relative"},
		"placeholder":        {Files: plain(`{"server": "node", "args": ["/absolute/path/to/cli.js"]}`), Want: "warning stdio-command: placeholder"},
		"space in a path":    {Files: plain(`{"server": "C:\\Program Files\\node.exe", "args": ["C:\\files\\cli.js"]}`)},
		"secret in args":     {Files: plain(`{"server": "node", "args": ["{secret:a}"]}`), Want: "warning secret-placeholder: not fill in"},
	})
}

func TestGrants(t *testing.T) {
	const broad, missing, idle = "warning wildcard-grant: every", "error missing-grant: no grant", "warning idle-grant: "
	cases := map[string]linttest.Case{}
	for grants, want := range map[string]string{
		"tool:notes:*:note_echo": "", "*:notes:invoke:note_echo": "",
		"*": broad, "tool:*": broad, "tool:notes:*": broad, "tool:*:invoke:*": broad, "tool:*:invoke:note_echo": broad,

		"tool:notes": missing, "tool:notes:note_echo": missing, "tool:notes:invoke": missing, "tool:notes:invoke:": missing,
		"tool:notes:invoke:note_*": missing, "tool:notes:invoke:%2A": missing, "tool:notes:invoke:note_echo:*": missing,
		"tool:notes:approve:note_echo": missing, "tool:notes:invoke:Note_echo": missing,

		"tool:notes:invoke:note_echo tool:notes:connect tool:notes:approve:note_echo plugin:invoke:x": "",
		"tool:notes:invoke:note_echo tool:notes:invoke:other":                                         idle + "the one operation",
		"tool:notes:invoke:note_echo tool:notes:invoke:a/b":                                           idle + "a%2Fb",
		"tool:notes:invoke:note_echo tool:notes_service:invoke:note_echo":                             idle + "names a plugin",
		"tool:notes:invoke:note_echo tool:files:invoke:read":                                          idle + "names no tool",
		"tool:notes:invoke:note_echo tool:note*:connect":                                              idle + "not a pattern",
	} {
		list := `["` + strings.ReplaceAll(grants, " ", `", "`) + `"]`
		cases[grants] = linttest.Case{Files: patch(`{"agents": {"clerk": {"capabilities": ` + list + `}}}`), Want: want}
	}
	linttest.Run(t, model.Weave, "weave/", cases)
}

func TestScriptsOfThePackage(t *testing.T) {
	const absent, unpacked = "warning unshipped-script: builds none", "warning unshipped-script: npm leaves"
	cases := map[string]linttest.Case{}
	for script, want := range map[string]string{
		"/srv/weave-plugin-notes/dist/index.js":                    "",
		"/srv/weave-plugin-notes/src/index.ts":                     "",
		"/srv/weave-plugin-notes/dist/cli.js":                      absent,
		`C:\\weave-plugin-notes\\server.mjs`:                       absent,
		"/srv/node_modules/@acme/weave-plugin-notes/dist/index.js": "",
		"/srv/node_modules/@acme/weave-plugin-notes/src/index.ts":  unpacked,
		"/srv/node_modules/@other/weave-plugin-notes/cli.js":       "",
		"/srv/weave-plugin-notes/node_modules/files/cli.js":        "",
		"/srv/weave-plugin-notes/packages/server/dist/cli.js":      "",
		"/srv/files/dist/cli.js":                                   "",
	} {
		tool := `{"type": "mcp", "mcp": {"server": "node", "args": ["` + script + `"]}}`
		cases[script] = linttest.Case{Files: patch(`{"agents": null, "tools": {"files": ` + tool + `}}`), Want: want}
	}
	linttest.Run(t, model.Weave, "weave/", cases)
}

func TestPinsAgainstTheServer(t *testing.T) {
	pin := func(name, version, operation string) rule.Example {
		return patch(`{"agents": null, "plugins": {"notes_service": {"config": {"server_name": "` + name +
			`", "server_version": "` + version + `", "operation": "` + operation + `"}}}}`)
	}
	stdio := func(script string) rule.Example {
		return patch(`{"plugins": null, "agents": {"clerk": {"capabilities": ["tool:notes:invoke:echo"]}},
			"tools": {"notes": {"requires_plugin": null, "mcp": {"url": null, "server": "node", "args": ["` + script + `"]}}}}`)
	}
	linttest.Run(t, model.Weave, "weave/", map[string]linttest.Case{
		"a range":                {Files: pin("weave-plugin-notes", "^1.0.0", "note_echo"), Want: `error server-identity: reports "1.0.0"`},
		"misspelt name":          {Files: pin("weave-plugin-note", "1.0.0", "note_echo"), Want: "error server-identity: the name"},
		"all but the name":       {Files: pin("memo", "1.0.0", "note_echo"), Want: "error server-identity: the name"},
		"only the operation":     {Files: pin("memo", "3.0.0", "note_echo"), Want: "warning server-identity: the name"},
		"another server":         {Files: pin("weave-plugin-files", "3.0.0", "read_file")},
		"stdio, this package":    {Files: stdio("/srv/weave-plugin-notes/dist/index.js"), Want: `warning unknown-operation: no tool "echo"`},
		"stdio, another package": {Files: stdio("/srv/files/dist/index.js")},
	})
}

func TestWorkspaceInASubfolder(t *testing.T) {
	sound := linttest.Files(t, model.Weave, nil)["workspace.json"]
	wrong := strings.ReplaceAll(sound, "note_echo", "echo_note")
	linttest.Run(t, model.Weave, "weave/", map[string]linttest.Case{
		"sound":              {Files: rule.Example{"workspace.json": "", "deploy/workspace.json": sound}},
		"alone":              {Files: rule.Example{"workspace.json": "", "deploy/workspace.json": wrong}, Want: "error unknown-operation"},
		"below one of Nx":    {Files: rule.Example{"workspace.json": `{"projects": {}}`, "deploy/workspace.json": wrong}, Want: "error unknown-operation"},
		"below a sound one":  {Files: rule.Example{"examples/desk/workspace.json": wrong}, Want: "error unknown-operation"},
		"of a test":          {Files: rule.Example{"test/workspace.json": wrong}},
		"of another package": {Files: rule.Example{"other/package.json": `{"name": "other"}`, "other/workspace.json": wrong}},
	})
}
