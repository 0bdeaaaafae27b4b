package webmcp

import (
	"fmt"
	"net/netip"
	"net/url"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:          "webmcp/exposed-to",
	Severity:    rule.Error,
	Platforms:   model.WebMCP,
	Summary:     "`exposedTo` lists something that is not a secure origin",
	Explanation: "The browser rejects the registration unless each entry is a whole URL that uses https or stays on the machine. There is no wildcard.",
	Bad:         nativeTool(`, { exposedTo: ["*"] }`),
	Good:        nativeTool(`, { exposedTo: ["https://agent.example", "http://localhost:8080"] }`),
	Needs:       needsCode,
	Check: eachTool(func(pass *rule.Pass, d *model.Definition) {
		for _, origin := range d.Page.Options.Get("exposedTo").Elements() {
			if text, ok := origin.AsString(); ok && (!strings.Contains(text, ":") || isRemoteHTTP(text)) {
				pass.Report(rule.Problem{
					Span:    origin.Span,
					Message: fmt.Sprintf("the browser will reject this registration: %q is not a secure origin", text),
					Help:    `list each origin in full, such as "https://agent.example"`,
				})
			}
		}
	}),
})

var _ = rule.Declare(rule.Rule{
	ID:        "webmcp/endpoint",
	Severity:  rule.Warning,
	Platforms: model.WebMCP,
	Summary:   "A server tool has no endpoint, or one over plain http",
	Explanation: "`defineServerTool` does not check its `endpoint`. Without one every call fails. A page served over https may not post " +
		"to a remote http address, and any other page sends the tool's input unencrypted.",
	Bad:   serverTool(`endpoint: "http://notes.example/list"`),
	Good:  serverTool(`endpoint: "/api/list"`),
	Needs: needsCode,
	Check: eachTool(func(pass *rule.Pass, d *model.Definition) {
		switch endpoint := d.Fields.Get("endpoint"); {
		case d.Page.API != model.KitServer:
		case lacks(d.Fields, "endpoint") || endpoint.Type() == jsontree.Null:
			pass.Report(rule.Problem{Span: d.Span, Message: fmt.Sprintf("every call of %s will fail: it has no endpoint", d), Help: `add an "endpoint" to post to`})
		case isRemoteHTTP(endpoint.Str()):
			pass.Report(rule.Problem{
				Span:    endpoint.Span,
				Message: fmt.Sprintf("%s posts its input over plain http, which a secure page may not do and anyone on the way can read", d),
				Help:    "use https, or a path on the page's own origin",
			})
		}
	}),
})

func isRemoteHTTP(address string) bool {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Scheme != "http" {
		return false
	}
	host := strings.TrimSuffix(strings.ToLower(parsed.Hostname()), ".")
	ip, err := netip.ParseAddr(host)
	return !strings.HasSuffix("."+host, ".localhost") && (err != nil || !ip.IsLoopback())
}
