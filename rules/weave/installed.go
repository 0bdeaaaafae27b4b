package weave

import (
	"fmt"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weave/workspace"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:        "weave/installed-endpoint",
	Severity:  rule.Error,
	Platforms: model.Weave,
	Summary:   "An installed tool is not reached at http://127.0.0.1:PORT/mcp",
	Explanation: "A tool with `requires_plugin` is a server that already runs on this machine. Its `url` must have exactly that " +
		"form, so `localhost`, `[::1]`, `https` and `/mcp/` all fail, and it may have no `server`, `args` or `env`.",
	Bad:   inWorkspace(`{"tools": {"notes": {"mcp": {"url": "http://localhost:7400/mcp"}}}}`),
	Good:  inWorkspace(`{"tools": {"notes": {"mcp": {"url": "http://127.0.0.1:8080/mcp", "args": []}}}}`),
	Needs: rule.Needs(analyzers.Workspace, analyzers.WorkspaceViolations),
	Check: func(pass *rule.Pass) {
		typos := typosOf(pass)
		for tool, mcp := range mcpTools(pass) {
			if tool.Plugin == nil {
				continue
			}
			for _, key := range []string{"server", "args", "env"} {
				if value := mcp.Get(key); key == "server" && isSet(value) || len(value.Elements())+len(value.Entries()) > 0 {
					pass.Report(refusedInstall(tool, mcp.Member(key).KeySpan, fmt.Sprintf("may not have %q", key),
						"remove it, and start the server yourself"))
				}
			}
			const help = `write "url": "http://127.0.0.1:PORT/mcp"`
			if address := mcp.Get("url"); !isSet(address) {
				pass.Report(typos.blame(refusedInstall(tool, keyOf(tool.Member, "mcp"), `needs a "url"`, help), "tools", tool.Key, "mcp", "url"))
			} else if fault := installedURLFault(address.Text); fault != "" && address.Kind == jsontree.String {
				pass.Report(refusedInstall(tool, address.Span, "has a url that "+fault, help))
			}
		}
	},
})

func installedURLFault(text string) string {
	switch address, fault := parseEndpoint(text); {
	case fault != "":
		return fault
	case address.Scheme != "http":
		return "is not plain http"
	case address.Hostname() != "127.0.0.1":
		return fmt.Sprintf("names the host %q, not 127.0.0.1", address.Hostname())
	case address.Path != "/mcp":
		return fmt.Sprintf("has the path %q, not /mcp", address.Path)
	case address.RawQuery != "" || address.ForceQuery:
		return "has a query"
	default:
		return ""
	}
}

var defaultLimits = []struct {
	key   string
	value float64
}{
	{"request_timeout_seconds", 300},
	{"idle_timeout_seconds", 30},
	{"max_response_bytes", 16 << 20},
	{"max_frame_bytes", 1 << 20},
	{"max_queued_frames", 1024},
}

var _ = rule.Declare(rule.Rule{
	ID:        "weave/installed-settings",
	Severity:  rule.Error,
	Platforms: model.Weave,
	Summary:   "An installed tool changes a limit, or does not allow private endpoints",
	Explanation: "A tool with `requires_plugin` must set `allow_private_endpoints` to true, and leave its two timeouts " +
		"and three size limits at their defaults.",
	Bad:   inWorkspace(`{"tools": {"notes": {"mcp": {"request_timeout_seconds": 60}}}}`),
	Good:  inWorkspace(`{"tools": {"notes": {"mcp": {"request_timeout_seconds": 300}}}}`),
	Needs: rule.Needs(analyzers.Workspace, analyzers.WorkspaceViolations),
	Check: func(pass *rule.Pass) {
		typos := typosOf(pass)
		for tool, mcp := range mcpTools(pass) {
			if tool.Plugin == nil || !isSet(mcp) {
				continue
			}
			if allowed := mcp.Get("allow_private_endpoints"); !isSet(allowed) || allowed.IsFalse() {
				problem := refusedInstall(tool, allowed.Where().Or(keyOf(tool.Member, "mcp")), "does not allow private endpoints", allowPrivate)
				pass.Report(typos.blame(problem, "tools", tool.Key, "mcp", "allow_private_endpoints"))
			}
			for _, limit := range defaultLimits {
				if value := mcp.Get(limit.key); value.Type() == jsontree.Number && value.Number != limit.value {
					pass.Report(refusedInstall(tool, value.Span, fmt.Sprintf("must leave %q at %.0f", limit.key, limit.value), "remove the key"))
				}
			}
		}
	},
})

func refusedInstall(tool *workspace.Tool, span source.Span, fault, help string) rule.Problem {
	return rule.Problem{
		Span:    span,
		Message: fmt.Sprintf("installed tool %q %s, so Weave will refuse the workspace", tool.Key, fault),
		Help:    help,
		Related: []rule.Related{{Span: keyOf(tool.Member, "requires_plugin"), Message: "the tool is installed through a plugin"}},
	}
}
