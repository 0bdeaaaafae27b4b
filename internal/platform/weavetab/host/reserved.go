package host

import "strings"

// Names that belong to the host.
var (
	// ReservedPrompts are skipped with a warning. The host finds the last in its registry, as in any object.
	ReservedPrompts = always("page_context", "agent", "constructor")
	// ReservedSchemes make the host skip a resource, in any letter case.
	ReservedSchemes = always("weavetab", "file", "http", "https", "data", "javascript")
	// ReservedCommands are answered by "weavetab plugin use" before it looks at the plugin.
	ReservedCommands = always("help", "--help", "-h", "instructions", "--instructions", "agents", "--agents").
				during(Window{Until: "2.6.2"}, "agents.md")
	// ReservedFlags never reach a command's handler.
	ReservedFlags = always("json").since("2.6.4", "refresh", "__proto__", "constructor", "prototype")
	// ReservedStorageKeys make storage.set reject.
	ReservedStorageKeys = Names{}.since("2.6.4", "__proto__", "constructor", "prototype")
	// ReservedStorageFiles are the host's own, and not protected, in a plugin's storage folder.
	ReservedStorageFiles = always("config.json", "storage.json")
	// ReservedPluginNames are the host's own entries beside the plugins' storage folders.
	ReservedPluginNames = always("node_modules", "package.json", "package-lock.json", "state.json")
)

// OfficialScope is kept for Weavetab's own packages.
const OfficialScope = "@weavetab/"

// IsUnsafeName reports whether a plugin's name could lead out of the folder that holds its storage.
func IsUnsafeName(name string) bool {
	if strings.HasPrefix(name, "@") {
		name = strings.Replace(name, "/", "_", 1)
	}
	return name == "." || strings.Contains(name, "..") || strings.ContainsAny(name, `/\`)
}
