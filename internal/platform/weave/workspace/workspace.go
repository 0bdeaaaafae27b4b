// Package workspace reads a Weave workspace.json: its tools and agents, the servers that it pins,
// and what its grants allow.
package workspace

import (
	_ "embed" // the schema
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/project/role"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/manifest"
)

// FileName is what Weave looks for.
const FileName = "workspace.json"

//go:embed workspace.schema.json
var schemaText string

// Schema holds what Weave's parser and validator demand of each value by itself.
var Schema = manifest.NewSchema(schemaText)

// An Owner is whose a file named workspace.json is.
type Owner uint8

// The owners.
const (
	Unclear Owner = iota // the file does not parse, and shows no telling key
	Weave
	Other // such as Nx, Angular or an editor
)

// OwnerOf goes by a file's keys.
func OwnerOf(document *manifest.Document) Owner {
	has := func(key string) bool { return document.Get(key).Type() == jsontree.Object }
	if document.Err != nil {
		has = func(key string) bool { return strings.Contains(document.File.Text, `"`+key+`"`) }
	}
	switch {
	case has("projects"):
		return Other
	case has("tools"), has("agents"), has("plugins") && document.Get("version") != nil,
		document.Get("version").Str() == "1.0" && document.Get("name") != nil:
		return Weave
	case document.Err != nil:
		return Unclear
	}
	return Other
}

// A Workspace is the parts of the file that refer to each other. Each list is in written order, and
// leaves out what is not an object.
type Workspace struct {
	Plugins []*Plugin
	Tools   []*Tool
	Agents  []jsontree.Member

	plugins map[string]*Plugin
	tools   map[string]*Tool
}

// A Plugin is an entry of "plugins".
type Plugin struct {
	jsontree.Member
	Tools []*Tool // the MCP tools installed through it; Weave allows one
}

// A Tool is an entry of "tools".
type Tool struct {
	jsontree.Member
	// Plugin is the mcp_tools plugin through which an MCP tool is installed, or nil.
	Plugin *Plugin
}

// Read links the parts of a file. A nil root gives an empty workspace.
func Read(root *jsontree.Value) *Workspace {
	w := &Workspace{Agents: objects(root.Get("agents")), plugins: map[string]*Plugin{}, tools: map[string]*Tool{}}
	for _, member := range objects(root.Get("plugins")) {
		w.plugins[member.Key] = &Plugin{Member: member}
		w.Plugins = append(w.Plugins, w.plugins[member.Key])
	}
	for _, member := range objects(root.Get("tools")) {
		tool := &Tool{Member: member}
		w.Tools, w.tools[member.Key] = append(w.Tools, tool), tool
		required, named := member.Value.Get("requires_plugin").AsString()
		if plugin := w.plugins[required]; named && tool.IsMCP() && plugin != nil && plugin.IsMCP() {
			tool.Plugin, plugin.Tools = plugin, append(plugin.Tools, tool)
		}
	}
	return w
}

func objects(section *jsontree.Value) []jsontree.Member {
	return slices.DeleteFunc(slices.Clone(section.Entries()), func(member jsontree.Member) bool { return member.Value.Kind != jsontree.Object })
}

// Tool returns the tool with that key, or nil.
func (w *Workspace) Tool(key string) *Tool { return w.tools[key] }

// Plugin returns the plugin with that key, or nil.
func (w *Workspace) Plugin(key string) *Plugin { return w.plugins[key] }

// IsMCP reports whether the tool is served by an MCP server.
func (t *Tool) IsMCP() bool { return strings.EqualFold(t.Value.Get("type").Str(), "mcp") }

// Script returns the word of a stdio tool's command that names the JavaScript or TypeScript file to run, or nil.
func (t *Tool) Script() *jsontree.Value {
	mcp := t.Value.Get("mcp")
	if !t.IsMCP() || t.Plugin != nil {
		return nil
	}
	for _, word := range append([]*jsontree.Value{mcp.Get("server")}, mcp.Get("args").Elements()...) {
		if role.IsScript(word.Str()) && !strings.HasPrefix(word.Text, "-") {
			return word
		}
	}
	return nil
}

// Operation returns the one operation that an installed tool offers, and "" for any other tool.
func (t *Tool) Operation() string {
	if t.Plugin == nil {
		return ""
	}
	return t.Plugin.Pin().Operation.Str()
}

// IsMCP reports whether the plugin installs an MCP tool.
func (p *Plugin) IsMCP() bool { return strings.EqualFold(p.Value.Get("type").Str(), "mcp_tools") }

// A Pin is the server and operation to which an installation is tied. Weave refuses to connect when
// the server's name or version differs, or when the operation's description or schema has changed.
type Pin struct {
	Plugin                               string
	ServerName, ServerVersion, Operation *jsontree.Value // nil when absent
}

// Pin returns what the plugin's config says.
func (p *Plugin) Pin() Pin { return pinOf(p.Key, p.Value.Get("config")) }

func pinOf(plugin string, config *jsontree.Value) Pin {
	return Pin{plugin, config.Get("server_name"), config.Get("server_version"), config.Get("operation")}
}

// Pins lists those that are in force: a plugin that no tool requires is never started.
func (w *Workspace) Pins() []Pin {
	var pins []Pin
	for _, plugin := range w.Plugins {
		if len(plugin.Tools) > 0 {
			pins = append(pins, plugin.Pin())
		}
	}
	return pins
}
