package host

import (
	"slices"
	"strings"
	"time"
)

// A BuiltIn is one of the host's own tools. None is protected from override or removal.
type BuiltIn struct {
	Name string
	Window
	Parameters Names
	// BurstStep says that browser_burst can run it, which bypasses hooks, overrides and removals.
	BurstStep bool
}

// BuiltIns lists the tools of every release, sorted by name. Those that were gone by 2.5.1 are left out.
var BuiltIns = []BuiltIn{
	{Name: "browser_automation", Window: Window{Since: "2.5.1"}, BurstStep: true, Parameters: fields("action id script persistent onResult app")},
	{Name: "browser_burst", Parameters: fields("steps actions compile_from_history history_limit dry_run stop_on_error batch app")},
	{Name: "browser_canvas", BurstStep: true, Parameters: fields("action selector id label ref backendNodeId points app")},
	{Name: "browser_captcha", Window: Window{Since: "2.5.1"}, Parameters: fields("action timeout").since("2.6.4", "app")},
	{Name: "browser_checkpoint", Window: Window{Since: "2.5.1"}, Parameters: fields("action name includeDom app")},
	{Name: "browser_click", BurstStep: true, Parameters: fields("id ref selector target label intent mark backendNodeId x y include_map tab_id app").since("2.6.4", "force")},
	{Name: "browser_clipboard", BurstStep: true, Parameters: fields("action text dataUrl mimeType app")},
	{Name: "browser_console", BurstStep: true, Parameters: fields("action app")},
	{Name: "browser_cookies", BurstStep: true, Parameters: fields("action name value domain path expires httpOnly secure sameSite url app")},
	{Name: "browser_detect", BurstStep: true, Parameters: fields("").since("2.6.4", "app")},
	{Name: "browser_dialog", BurstStep: true, Parameters: fields("action promptText").since("2.6.4", "app")},
	{Name: "browser_emulate", Window: Window{Since: "2.5.1"}, Parameters: fields("network cpuThrottlingRate geolocation timezoneId colorScheme userAgent app")},
	{Name: "browser_eval", BurstStep: true, Parameters: fields("expression timeout app")},
	{Name: "browser_extract_design", Window: Window{Until: "2.6.3"}, Parameters: fields("selector format outputDir name includeAssets hideOverlay app")},
	{Name: "browser_fill", BurstStep: true, Parameters: fields("fields scan inputs scan_only grid_data blast_mode submit app")},
	{Name: "browser_find", BurstStep: true, Parameters: fields("query all limit app")},
	{Name: "browser_highlight", BurstStep: true, Parameters: fields("selector id ref refs target style label duration nodeId color app")},
	{Name: "browser_inspect", BurstStep: true, Parameters: fields("nodeId selector query ref app")},
	{Name: "browser_key", BurstStep: true, Parameters: fields("key modifiers tab_id app")},
	{Name: "browser_map", BurstStep: true, Parameters: fields("full lite limit scope query delta ax_tree tab_id app show_overlays force prune visual")},
	{Name: "browser_navigate", BurstStep: true, Parameters: fields("url app force tab_id")},
	{Name: "browser_network_intercept", Parameters: fields("action pattern mockStatus mockBody app").since("2.6.4", "rules")},
	{Name: "browser_office", Window: Window{Since: "2.5.1"}, Parameters: fields("action url file max_rows max_chars").since("2.6.4", "app")},
	{Name: "browser_pattern_learn", Window: Window{Since: "2.5.1"}, Parameters: fields("origin action pattern name steps success_indicator entry success duration_ms quirk_key quirk_data").since("2.6.4", "app")},
	{Name: "browser_pdf", BurstStep: true, Parameters: fields("filename landscape scale pageRanges margin app")},
	{Name: "browser_performance", BurstStep: true, Parameters: fields("metrics app")},
	{Name: "browser_pointer", BurstStep: true, Parameters: fields("action ref id selector target label x y end_ref end_id end_selector end_target end_x end_y waitForChild holdMs hover_chain chain clickFinal click_final app")},
	{Name: "browser_recording", BurstStep: true, Parameters: fields("action sessionId fps maxFrames format keepFrames app")},
	{Name: "browser_scrape", BurstStep: true, Parameters: fields("query type attributes multiple app")},
	{Name: "browser_screenshot", BurstStep: true, Parameters: fields("format quality fullPage clip selector app")},
	{Name: "browser_scroll", BurstStep: true, Parameters: fields("id ref selector target label direction distance pixels amount speed tab_id app")},
	{Name: "browser_select", BurstStep: true, Parameters: fields("id ref target nodeId selector value app").since("2.6.4", "values", "mode", "start", "end")},
	{Name: "browser_snapshot", BurstStep: true, Parameters: fields("action filePath filename hideOverlay app")},
	{Name: "browser_storage", BurstStep: true, Parameters: fields("scope action key value app")},
	{Name: "browser_tabs", Parameters: fields("action url app tabId tabIds force windowId reuse")},
	{Name: "browser_thoughts", Parameters: fields("action message anchor style input timeout app")},
	{Name: "browser_type", BurstStep: true, Parameters: fields("id ref selector target label intent x y text clearFirst paste include_map tab_id app").since("2.6.4", "clear")},
	{Name: "browser_type_secret", BurstStep: true, Parameters: fields("id ref target envKey app")},
	{Name: "browser_upload", BurstStep: true, Parameters: fields("ref selector label nodeId filePaths app")},
	{Name: "browser_viewport", BurstStep: true, Parameters: fields("action width height deviceScaleFactor mobile devicePreset userAgent geolocation locale timezoneId colorScheme hasTouch screenOrientation app").since("2.6.4", "preset")},
	{Name: "browser_wait", BurstStep: true, Parameters: fields("for value timeout tab_id app")},
}

func fields(list string) Names { return always(strings.Fields(list)...) }

// FindBuiltIn returns the tool of that name, whichever releases have it, or nil.
func FindBuiltIn(name string) *BuiltIn {
	i, ok := slices.BinarySearchFunc(BuiltIns, name, func(tool BuiltIn, name string) int { return strings.Compare(tool.Name, name) })
	if !ok {
		return nil
	}
	return &BuiltIns[i]
}

// HasBuiltIn reports whether the release has a tool of that name.
func (h *Host) HasBuiltIn(name string) bool {
	tool := FindBuiltIn(name)
	return tool != nil && tool.In(h)
}

// BuiltInNames lists the release's tools.
func (h *Host) BuiltInNames() []string {
	var names []string
	for _, tool := range BuiltIns {
		if tool.In(h) {
			names = append(names, tool.Name)
		}
	}
	return names
}

// extendedLimits go by the name of the tool, whoever handles it. That of browser_navigate is 5 s over the
// user's navigationTimeout, here at its default.
var extendedLimits = map[string]time.Duration{
	"browser_burst": 130 * time.Second, "browser_captcha": 130 * time.Second, "browser_thoughts": 130 * time.Second,
	"browser_wait": 130 * time.Second, "browser_navigate": 35 * time.Second,
}

// TimeLimit returns how long the release waits for the handler of a tool.
func (h *Host) TimeLimit(tool string) time.Duration {
	if limit, ok := extendedLimits[tool]; ok && h.ExtendsLimits {
		return limit
	}
	return h.HandlerLimit
}

// FixedArguments are the tools that a before hook cannot rewrite, on a release that ReadsBeforeHooks.
var FixedArguments = []string{"browser_inspect", "browser_key", "browser_tabs"}

// ElementParameters each name the element that a built-in tool acts on.
var ElementParameters = []string{"selector", "id", "ref", "target", "label"}

// RetiredTools were built in during the 2.5.0 betas only.
var RetiredTools = []string{
	"browser_plan", "browser_reset_loop_counter", "browser_macro_compile",
	"github_analyze", "github_read", "github_issues", "github_get_pr",
}

// BurstOnlySteps look like tools, but are valid only as steps of browser_burst.
var BurstOnlySteps = []string{
	"browser_go", "type_and_send", "navigate_and_read", "click_and_wait",
	"scroll_and_read", "fill_form", "drag_and_drop", "hover_and_read",
}
