package client

import (
	"path"
	"slices"
	"strings"
)

// A Dialect is how one client lists its servers.
type Dialect struct {
	Client string // as a message and a Limit name it
	// UserFiles and ProjectFiles are how the paths of its files end.
	UserFiles, ProjectFiles []string
	// Key holds the servers. MayOmitKey says that they can stand at the top instead, as in a Claude Code plugin.
	Key        string
	MayOmitKey bool
	// Keys are those that it reads on a server, beside commonKeys. Clients add keys often, so one that
	// is not here is a fault only if it is among synonyms, or misspelt.
	Keys string
	// Refused keys make it refuse a server.
	Refused string
	// Reserved are names that a server may not have.
	Reserved  []string
	Variables Syntax

	Strict          bool // no comments, and no trailing commas
	PlainJSON       bool // its documents show neither, but none says that they are refused
	NeedsType       bool // a url without a type is skipped
	OneTransport    bool // a key of the other transport is refused
	NoWorkingFolder bool // where a server starts is undefined
	Prefixes        bool // the model sees a tool under its server's name

	Source string
}

const commonKeys = "command args env type"

// Synonyms are the keys by which different clients mean one thing.
var Synonyms = [][]string{
	URLKeys, includeKeys, excludeKeys, {"headers", "http_headers"}, {"enabled", "disabled"}, {"envFile"},
}

var includeKeys, excludeKeys = []string{"includeTools", "enabled_tools"}, []string{"excludeTools", "disabled_tools", "disabledTools"}

// URLKeys may hold the address of a remote server.
var URLKeys = []string{"url", "httpUrl", "serverUrl"}

// ServerKeys may hold the servers.
var ServerKeys = []string{"mcpServers", "servers", "context_servers", "mcp_servers"}

var dialects = []*Dialect{{
	// It fails with the messages of JSON.parse: https://github.com/GLips/Figma-Context-MCP/issues/89
	Client: "Claude Desktop", UserFiles: []string{"claude_desktop_config.json"}, Key: "mcpServers", Strict: true, NoWorkingFolder: true,
	Source: "https://modelcontextprotocol.io/docs/develop/connect-local-servers",
}, {
	Client: claudeCode, UserFiles: []string{".claude.json"}, ProjectFiles: []string{".mcp.json"}, Key: "mcpServers", MayOmitKey: true,
	Keys: "url headers headersHelper timeout alwaysLoad oauth", Variables: Braced | Defaulted, PlainJSON: true, NeedsType: true, Prefixes: true,
	Reserved: []string{"workspace", "claude-in-chrome", "computer-use", "Claude Preview", "Claude Browser"}, Source: claudeCodeDocs,
}, {
	Client: vsCode, UserFiles: []string{"User/mcp.json"}, ProjectFiles: []string{".vscode/mcp.json"}, Key: "servers",
	Keys: "url headers cwd envFile dev sandbox sandboxEnabled oauth", Variables: EnvPrefixed | Input | Editor, Source: vsCodeConfigDocs,
}, {
	Client: vsCode, UserFiles: []string{".copilot/mcp-config.json"}, Key: "mcpServers", Keys: "url headers tools", Variables: Braced | Defaulted,
	Source: vsCodeConfigDocs,
}, {
	Client: "Cursor", ProjectFiles: []string{".cursor/mcp.json"}, Key: "mcpServers", Keys: "url headers envFile auth disabled",
	Variables: EnvPrefixed | Editor, Prefixes: true, Source: "https://cursor.com/docs/mcp",
}, {
	Client: "Gemini CLI", ProjectFiles: []string{".gemini/settings.json"}, Key: "mcpServers",
	Keys: "url httpUrl headers cwd timeout trust includeTools excludeTools oauth description", Variables: Bare | Braced | Defaulted, Prefixes: true,
	Source: "https://github.com/google-gemini/gemini-cli/blob/main/docs/tools/mcp-server.md",
}, {
	Client: "Codex", ProjectFiles: []string{".codex/config.toml"}, Key: "mcp_servers", Refused: "bearer_token", OneTransport: true, Prefixes: true,
	Keys: "url cwd env_vars bearer_token_env_var http_headers env_http_headers oauth oauth_resource enabled required startup_timeout_sec " +
		"startup_timeout_ms tool_timeout_sec enabled_tools disabled_tools scopes default_tools_approval_mode tools",
	Source: "https://github.com/openai/codex/blob/main/codex-rs/config/src/mcp_types.rs",
}, {
	Client: "Windsurf", UserFiles: []string{"windsurf/mcp_config.json", ".codeium/mcp_config.json"}, Key: "mcpServers",
	Keys: "url serverUrl headers disabled disabledTools", Variables: EnvPrefixed | FileContents, Source: "https://docs.devin.ai/desktop/cascade/mcp",
}, {
	Client: "Zed", UserFiles: []string{"zed/settings.json", "Zed/settings.json"}, ProjectFiles: []string{".zed/settings.json"}, Key: "context_servers",
	Keys: "url headers timeout settings enabled source", Source: "https://github.com/zed-industries/zed/blob/main/crates/settings_content/src/project.rs",
}}

const vsCodeConfigDocs = "https://github.com/microsoft/vscode-docs/blob/main/docs/agents/reference/mcp-configuration.md"

// Unknown is the dialect of a file whose name tells no client. It reads whatever some client does.
var Unknown = &Dialect{Client: "the client", Variables: ^Syntax(0)}

// DialectOf goes by a file's path, with forward slashes. Project is the folder that a project's file configures.
func DialectOf(file string) (dialect *Dialect, project string) {
	for _, d := range dialects {
		for i, end := range slices.Concat(d.ProjectFiles, d.UserFiles) {
			folder, isMatch := strings.CutSuffix("/"+file, "/"+end)
			switch {
			case isMatch && i < len(d.ProjectFiles):
				return d, path.Clean(strings.TrimPrefix(folder, "/"))
			case isMatch:
				return d, ""
			}
		}
	}
	return Unknown, ""
}

// OwnKeys lists the keys that the client is known to read on a server.
func (d *Dialect) OwnKeys() []string { return strings.Fields(commonKeys + " " + d.Keys) }

// Reads reports whether a key of a server has an effect.
func (d *Dialect) Reads(key string) bool { return d == Unknown || slices.Contains(d.OwnKeys(), key) }

// Readers names the clients that read a key, at the top or on a server.
func Readers(key string) []string {
	var names []string
	for _, d := range dialects {
		if (d.Key == key || d.Reads(key)) && !slices.Contains(names, d.Client) {
			names = append(names, d.Client)
		}
	}
	return names
}

// Limits returns the client's own limits on an aspect, or every client's when it is not known.
func (d *Dialect) Limits(aspect Aspect) Limits {
	return On(aspect).Where(func(l Limit) bool { return d == Unknown || l.Client == d.Client })
}
