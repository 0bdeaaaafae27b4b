package host

import "slices"

// A Surface is one kind of thing that a plugin can hand to the host.
type Surface struct {
	Kind string
	Window
	List            string   // the key of the plugin object that holds static ones
	Category, Grant string   // the permission that it needs
	Handler         string   // the key of its function
	Callbacks       []string // the keys of its other functions
	Schemas         []string // the keys that may hold its schema, of which the first present counts
	Keys            []string // every key that the host or the SDK reads on it
}

// Surfaces lists every kind but hooks, in the order in which the host mounts them.
var Surfaces = []Surface{
	{Kind: "removal", List: "removeTools", Category: "tools", Grant: "remove"},
	{
		Kind: "override", List: "overrides", Category: "tools", Grant: "override", Handler: "handler",
		Schemas: []string{"schema"},
		Keys:    []string{"name", "description", "schema", "handler"},
	},
	{
		Kind: "tool", List: "tools", Category: "tools", Grant: "add", Handler: "handler",
		Schemas: []string{"schema", "inputSchema", "parameters"},
		Keys:    []string{"name", "description", "schema", "parameters", "inputSchema", "requiresSession", "handler"},
	},
	{
		Kind: "prompt", Window: Window{Since: "2.6.1"}, List: "prompts", Category: "prompts", Grant: "add", Handler: "handler",
		Schemas: []string{"arguments"},
		Keys:    []string{"name", "title", "description", "arguments", "handler"},
	},
	{
		Kind: "resource", Window: Window{Since: "2.6.1"}, List: "resources", Category: "resources", Grant: "add", Handler: "read",
		Callbacks: []string{"list"},
		Keys:      []string{"name", "title", "description", "mimeType", "uri", "uriTemplate", "read", "list", "complete"},
	},
	{
		Kind: "command", Window: Window{Since: "2.6.2"}, List: "commands", Category: "commands", Grant: "add", Handler: "handler",
		Schemas: []string{"schema", "parameters"},
		Keys:    []string{"name", "description", "usage", "schema", "parameters", "examples", "requiresSession", "handler"},
	},
}

// FindSurface returns nil for hooks.
func FindSurface[Kind ~string](kind Kind) *Surface {
	for i := range Surfaces {
		if Surfaces[i].Kind == string(kind) {
			return &Surfaces[i]
		}
	}
	return nil
}

// SurfaceNeeding returns the surface that a grant is for, or nil.
func SurfaceNeeding(category, key string) *Surface {
	for i, surface := range Surfaces {
		if surface.Category == category && surface.Grant == key {
			return &Surfaces[i]
		}
	}
	return nil
}

// PluginKeys are the keys that the host or the SDK reads on the plugin object.
var PluginKeys = []string{
	"name", "version", "description", "instructions", "agentsMd", "defaultConfig", "permissions",
	"tools", "commands", "prompts", "resources", "overrides", "removeTools",
	"onLoad", "onUnload", "hooks", "onBeforeAction", "onAfterAction", "onDOMMutation", "onPageNavigate",
}

// SDKExports are the SDK's values. Importing one from a release that lacks it fails the load.
var SDKExports = always("z", "definePlugin", "defineTool", "defineManifest", "PluginBuilder", "createPlugin", "createTool", "createOverride",
	"sleep", "formatDuration", "matchUrlPattern", "zodToJsonSchema", "exportToolSchema", "exportManifest", "getManifestSchema", "getToolSchema").
	since("2.5.1", "WEAVETAB_VERSION").
	since("2.6.0", "defineOverride", "TabClient", "DesktopClient", "runPreflight", "createMockContext", "simulateToolCall").
	since("2.6.1", "definePrompt", "defineResource").
	since("2.6.2", "defineCommand", "PluginError", "exportCommandSchema", "auditInstructions",
		"createMockSession", "simulateHook", "simulateCommandCall",
		"MAX_INSTRUCTIONS_LINES", "MAX_INSTRUCTIONS_CHARS", "MIN_INSTRUCTIONS_CHARS").
	during(Window{Since: "2.6.2", Until: "2.6.2"}, "auditAgentsMd", "MAX_AGENTS_MD_LINES", "MAX_AGENTS_MD_CHARS", "MIN_AGENTS_MD_CHARS")

// SDKSubpaths are all that the SDK's package exports beside its root.
var SDKSubpaths = []string{"schema", "testing", "preflight", "schema/plugin.json", "schema/tool.json"}

// WritesManifest reports whether a command line has the SDK regenerate weavetab.json.
func WritesManifest(words []string) bool {
	for i := 1; i < len(words); i++ {
		if slices.Contains([]string{"weavetab", "weavetab-sdk", "weavetab-plugin", SDK}, words[i-1]) &&
			slices.Contains([]string{"build", "manifest", "schema"}, words[i]) {
			return true
		}
	}
	return false
}
