// Package host holds what each Weavetab release does with a plugin, as data.
//
// The host and its SDK share version numbers, so one row describes both. The host's source was read
// at 2.6.2, 2.6.4 and, in part, 2.6.3; other releases are taken to act like the nearest of those.
package host

import (
	"slices"
	"time"

	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm"
	"github.com/weavetab-lint/weavetab-lint/internal/schema"
)

// SDK is the package that plugins are written against.
const SDK = "@weavetab/sdk"

// A Host is one release. Its fields are the behaviours in which releases differ.
type Host struct {
	Version string

	// Loading.
	NodeRange          string // the Node versions that it runs on; "" when it states none
	LoadsTopLevelAwait bool   // an ES module is loaded by import(), not by require()
	CopiesExport       bool   // so named exports work as a plugin, and an instance loses its methods
	ConfinesEntry      bool   // the entry must lie inside the package
	RunsInstallScripts bool
	PrefersPackageJSON bool // for name and version; otherwise the export wins, then the manifest
	ChecksSDKRange     bool // for compatibility; otherwise it checks engines.weavetab
	RefusesUnsafeName  bool // a plugin name with "..", a backslash or a stray slash fails the load

	// Permissions.
	ReadsCodePermissions bool // the export's permissions count, in categories that the manifest omits
	ExtensionNeedsGrant  bool // a ctx.extension flag must be true; otherwise it must only not be false
	StaticHooksNeedGrant bool
	AcceptsHookAliases   bool // hooks.beforeToolCall and hooks.afterToolCall are grants too
	ChecksDynamicRemoval bool

	// Definitions.
	KeepsBuiltIns          bool // a tool with a built-in's name is skipped; otherwise it replaces it
	AppliesDynamicOverride bool // ctx.mcp.overrideTool has an effect
	DoublesStaticHooks     bool // when the plugin also has onLoad
	NeedsToolDescription   bool // a static tool without one fails on each call
	SkipsToolWithNoHandler bool // when registered by a call; otherwise it is listed and fails

	// Schemas.
	ReadsInputSchema bool // a tool's inputSchema key, beside schema and parameters
	schema.WeavetabConverter

	// Handlers.
	ToolGetsPluginConfig bool          // config on a tool's context; otherwise it is the host's own
	HandlerLimit         time.Duration // see TimeLimit
	ExtendsLimits        bool          // for the built-in tools that are slow by nature
	ReadsBeforeHooks     bool          // the built-in tools of FixedArguments take theirs before any hook runs

	// Instructions and the SDK's publish gate.
	ReadsAgentsMd        bool
	ClampsInlineLines    bool // the 80-line cut applies to inline instructions too
	RequiresInstructions bool
	RequiresReasons      bool
	RefusesLegacyKeys    bool // id and agentsMd
	ManifestIsVersioned  bool // validate wants version and engines.weavetab in weavetab.json
}

// releases has a row for each release, oldest first, stating what changed in it.
var releases = []struct {
	version string
	change  func(*Host)
}{
	{"2.5.0", func(h *Host) {
		h.RunsInstallScripts = true
		h.ReadsCodePermissions = true
		h.DoublesStaticHooks = true
		h.NeedsToolDescription = true
		h.HandlerLimit = 22 * time.Second
		h.ManifestIsVersioned = true
	}},
	{"2.5.1", func(*Host) {}},
	{"2.5.2", func(h *Host) { h.NodeRange = "^20.19.0 || ^22.12.0 || >=23" }},
	{"2.6.0", func(h *Host) { h.RequiresReasons = true }},
	{"2.6.1", func(*Host) {}},
	{"2.6.2", func(h *Host) {
		h.ReadsAgentsMd = true
		h.RequiresInstructions = true
	}},
	{"2.6.3", func(h *Host) {
		h.ChecksSDKRange = true
		h.ReadsAgentsMd = false
		h.RefusesLegacyKeys = true
		h.ManifestIsVersioned = false
	}},
	{"2.6.4", func(h *Host) {
		h.LoadsTopLevelAwait = true
		h.CopiesExport = true
		h.ConfinesEntry = true
		h.RunsInstallScripts = false
		h.PrefersPackageJSON = true
		h.RefusesUnsafeName = true
		h.ReadsCodePermissions = false
		h.ExtensionNeedsGrant = true
		h.StaticHooksNeedGrant = true
		h.AcceptsHookAliases = true
		h.ChecksDynamicRemoval = true
		h.KeepsBuiltIns = true
		h.AppliesDynamicOverride = true
		h.DoublesStaticHooks = false
		h.NeedsToolDescription = false
		h.SkipsToolWithNoHandler = true
		h.ReadsInputSchema = true
		h.KeepsSchemaDetail = true
		h.ReadsArgumentMap = true
		h.ToolGetsPluginConfig = true
		h.HandlerLimit = 25 * time.Second
		h.ExtendsLimits = true
		h.ReadsBeforeHooks = true
		h.ClampsInlineLines = true
	}},
}

var all = func() Set {
	var hosts Set
	var current Host
	for _, release := range releases {
		current.Version = release.version
		release.change(&current)
		hosts = append(hosts, new(current))
	}
	return hosts
}()

// All returns every known release.
func All() Set { return slices.Clone(all) }

// Find returns a release, or nil. A prerelease counts as the release that it leads to.
func Find(version string) *Host {
	for _, h := range all {
		if h.Version == npm.Release(version) {
			return h
		}
	}
	return nil
}
