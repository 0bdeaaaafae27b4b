package mount

import (
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
)

// register judges a definition of an MCP server or a WebMCP page.
func register(d *model.Definition) Fault {
	name := d.Name.Str()
	return when(isNameless(d), Nameless) |
		when(IsNative(d) && name != "" && !IsToolName(name), BadName) |
		when((d.Kind != model.Resource || d.Fields.Get("uriTemplate") != nil) && HasRegistry(d) && IsInheritedKey(name), BadName) |
		when(d.Kind == model.Resource && HasRegistry(d) && IsUnclosed(d.Fields.Get("uriTemplate").Str()), BadAddress)
}

// IsNative reports whether a tool goes straight to the browser's WebMCP API.
func IsNative(d *model.Definition) bool {
	return d.Platform == model.WebMCP && strings.Contains(d.Via, "modelContext")
}

// HasRegistry reports whether a definition ends up in the registry of the MCP SDK's McpServer, as
// opposed to a hand-written list handler. Weavetab is built on it.
func HasRegistry(d *model.Definition) bool {
	if d.Platform != model.MCP {
		return d.Platform == model.Weavetab
	}
	switch method(d) {
	case "tool", "registerTool", "registerToolTask", "prompt", "registerPrompt", "resource", "registerResource":
		return true
	default:
		return false
	}
}

func method(d *model.Definition) string { return behavior.NameOf(d.Via) }
