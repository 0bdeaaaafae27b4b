package weave

import (
	"cmp"
	"fmt"
	"net/netip"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

const allowPrivate = `set "allow_private_endpoints": true`

var _ = rule.Declare(rule.Rule{
	ID:        "weave/endpoint",
	Severity:  rule.Error,
	Platforms: model.Weave,
	Summary:   "Weave cannot connect to an MCP tool",
	Explanation: "An MCP tool needs either a `server` to start or a `url` to call. The url is absolute http or https with " +
		"no user name or fragment, and a loopback or private address needs `allow_private_endpoints`. Weave's validator " +
		"checks none of this, so the workspace validates and then fails on connection.",
	Bad:   withTool(`{"url": "http://localhost:9000/mcp"}`),
	Good:  withTool(`{"url": "http://localhost:9000/mcp", "allow_private_endpoints": true}`),
	Needs: rule.Needs(analyzers.Workspace, analyzers.WorkspaceViolations),
	Check: func(pass *rule.Pass) {
		typos := typosOf(pass)
		for tool, mcp := range mcpTools(pass) {
			server, written := mcp.Get("server"), mcp.Get("url")
			report := func(span source.Span, fault, help string, lacking ...string) {
				problem := rule.Problem{Span: span, Message: fmt.Sprintf("tool %q %s, so Weave will fail to connect", tool.Key, fault), Help: help}
				for _, key := range lacking {
					problem = typos.blame(problem, "tools", tool.Key, "mcp", key)
				}
				pass.Report(problem)
			}
			const one = `give "mcp" either a "server" to start or a "url" to call`
			switch address, fault := parseEndpoint(written.Str()); {
			case tool.Plugin != nil, mistyped(server, jsontree.String), mistyped(written, jsontree.String):
			case isBlank(server) && isBlank(written):
				report(keyOf(tool.Member, "mcp"), "has neither a server nor a url", one, "server", "url")
			case isBlank(written):
			case !isBlank(server):
				report(written.Span, "has both a server and a url", one)
			case fault != "":
				report(written.Span, "has a url that "+fault, "write it as https://HOST/PATH")
			case isPrivate(address.Hostname()) && !mcp.Get("allow_private_endpoints").Truthy():
				report(written.Span, fmt.Sprintf("names the private host %q", address.Hostname()), allowPrivate+", if you trust that server", "allow_private_endpoints")
			}
		}
	},
})

var _ = rule.Declare(rule.Rule{
	ID:        "weave/public-endpoint",
	Severity:  rule.Note,
	Platforms: model.Weave,
	Summary:   "A public MCP server is reached by plain http, or with private endpoints allowed",
	Explanation: "Over plain http, anyone on the way can read and change the calls. `allow_private_endpoints` switches off " +
		"a safeguard that a public host never meets.",
	Bad:   withTool(`{"url": "http://mcp.example.com/mcp"}`),
	Good:  withTool(`{"url": "https://mcp.example.com/mcp"}`),
	Needs: rule.Needs(analyzers.Workspace),
	Check: func(pass *rule.Pass) {
		for tool, mcp := range mcpTools(pass) {
			address, fault := parseEndpoint(mcp.Get("url").Str())
			if tool.Plugin != nil || fault != "" || !looksPublic(address.Hostname()) {
				continue
			}
			if address.Scheme == "http" {
				pass.Report(rule.Problem{
					Span:    mcp.Get("url").Span,
					Message: fmt.Sprintf("tool %q calls %q over plain http, so others can read and change its calls", tool.Key, address.Hostname()),
					Help:    "use https",
				})
			}
			if allowed := mcp.Member("allow_private_endpoints"); allowed.Value.IsTrue() {
				pass.Report(rule.Problem{
					Span:    allowed.KeySpan,
					Message: fmt.Sprintf("tool %q allows private endpoints, which %q does not need", tool.Key, address.Hostname()),
					Help:    "remove the key",
				})
			}
		}
	},
})

// parseEndpoint returns a url, or else what keeps Weave from using it.
func parseEndpoint(text string) (address *url.URL, fault string) {
	address, err := url.Parse(strings.TrimSpace(text))
	if err != nil || address.Hostname() == "" || address.Scheme != "http" && address.Scheme != "https" {
		return nil, "is not an absolute http or https address"
	}
	port, err := strconv.ParseUint(cmp.Or(address.Port(), "80"), 10, 16)
	switch {
	case err != nil || port == 0:
		return nil, "has no valid port"
	case address.User != nil:
		return nil, "has a user name or password"
	case strings.Contains(text, "#"):
		return nil, "has a fragment"
	default:
		return address, ""
	}
}

var privateRanges = strings.Fields("0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 " +
	"192.168.0.0/16 224.0.0.0/3 ::1/128 fc00::/7 fe80::/10")

// isPrivate goes by the text alone, as Weave does: names are not resolved.
func isPrivate(hostname string) bool {
	address, err := netip.ParseAddr(hostname)
	if err != nil {
		return strings.EqualFold(hostname, "localhost")
	}
	return slices.ContainsFunc(privateRanges, func(prefix string) bool { return netip.MustParsePrefix(prefix).Contains(address.WithZone("")) })
}

func looksPublic(hostname string) bool {
	localSuffixes := []string{"", ".internal", ".lan", ".local", ".localhost", ".svc", ".test"}
	return !isPrivate(hostname) && !slices.Contains(localSuffixes, path.Ext(hostname))
}
