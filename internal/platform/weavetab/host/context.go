package host

import (
	"slices"
	"strings"
)

// A Receiver is an object that the host hands to plugin code. Its value is what messages call it.
type Receiver string

// The contexts, then the objects on them.
const (
	LoadContext    Receiver = "the context of onLoad and onUnload"
	ToolContext    Receiver = "a tool's context" // it also inherits from the CDP client
	SurfaceContext Receiver = "the context of a prompt or resource"
	CommandContext Receiver = "a command's context"

	CLI       Receiver = "cli"
	Desktop   Receiver = "desktop"
	Extension Receiver = "extension"
	HookAPI   Receiver = "hooks"
	Logger    Receiver = "logger"
	MCP       Receiver = "mcp"
	Memory    Receiver = "memory"
	Session   Receiver = "session" // the CDP client
	Storage   Receiver = "storage"
	Tab       Receiver = "tab"

	CommandTab Receiver = "a command's tab"
)

const tabMethods = "isAvailable url title evaluate extract waitForSelector"

// Members lists what each receiver has, and since which release.
var Members = map[Receiver]Names{
	LoadContext: fields("name version pluginDir config storage memory extension mcp hooks logger").
		since("2.6.0", "desktop").since("2.6.2", "cli"),
	ToolContext: Names{}.since("2.6.0", "tab", "desktop", "storage", "session", "config").
		since("2.6.4", "extension", "memory", "logger", "serverConfig"),
	SurfaceContext: fields("tab storage config logger"),
	CommandContext: fields("args flags tab desktop storage config logger session").
		since("2.6.4", "extension", "memory", "getSession"),

	CLI:     fields("registerCommand unregisterCommand"),
	Desktop: fields("listApps getApp getTargets").since("2.6.4", "isAvailable"),
	Extension: fields("showThought clearThought setHudState injectStyles injectCss injectScript hideOverlay restoreOverlay send").
		since("2.6.4", "mountPanel", "clearPanel"),
	HookAPI: fields("onBeforeAction beforeToolCall onAfterAction afterToolCall onDOMMutation onPageNavigate"),
	Logger:  fields("info warn error debug"),
	MCP: fields("registerTool unregisterTool overrideTool removeTool").
		since("2.6.1", "registerPrompt", "unregisterPrompt", "registerResource", "unregisterResource").
		since("2.6.2", "registerCommand", "unregisterCommand"),
	Memory: fields("getSiteProfile learnPattern recordExecution getReliability recordQuirk"),
	Storage: fields("get set delete getJSON setJSON getPath list getDirectory getConfigPath loadConfig saveConfig").
		since("2.6.0", "clear", "setWithExpiry", "getWithExpiry", "remember", "pruneExpired"),
	Tab:        fields(tabMethods),
	CommandTab: fields(tabMethods + " session"),
	// Those of chrome-remote-interface, beside its domains.
	Session: fields("send close protocol host port secure target webSocketUrl on once off emit addListener removeListener " +
		"removeAllListeners prependListener listeners listenerCount setMaxListeners"),
}

// ObjectMembers are what any JavaScript object inherits.
var ObjectMembers = strings.Fields("constructor hasOwnProperty toString valueOf")

// IsCDPDomain goes by the capital letter, since each browser lists its own.
func IsCDPDomain(name string) bool { return name != "" && 'A' <= name[0] && name[0] <= 'Z' }

// Has reports whether the receiver has a member on a release.
func (r Receiver) Has(h *Host, member string) bool {
	isClient := r == Session || r == ToolContext
	return Members[r].Has(h, member) || slices.Contains(ObjectMembers, member) ||
		isClient && (IsCDPDomain(member) || Members[Session].Has(h, member) || strings.HasPrefix(member, "_"))
}

// An ExtensionMethod is a method of ctx.extension that a permission guards.
type ExtensionMethod struct {
	Flags   []string // under permissions.extension; any one will do, and the first is the usual one
	Rejects bool     // when denied; otherwise the call silently does nothing
}

// ExtensionMethods leaves out clearThought and clearPanel, which need no flag. A mountPanel with
// html needs "scripts" as well.
var ExtensionMethods = map[string]ExtensionMethod{
	"showThought":    {Flags: []string{"hud"}},
	"setHudState":    {Flags: []string{"hud"}},
	"injectStyles":   {Flags: []string{"styles"}, Rejects: true},
	"injectCss":      {Flags: []string{"styles"}, Rejects: true},
	"injectScript":   {Flags: []string{"scripts"}, Rejects: true},
	"hideOverlay":    {Flags: []string{"overlay"}},
	"restoreOverlay": {Flags: []string{"overlay"}},
	"mountPanel":     {Flags: []string{"overlay", "hud"}, Rejects: true},
	"send":           {Flags: []string{"hud", "overlay", "scripts"}},
}
