package schema

import (
	"fmt"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mcp/client"
	"github.com/weavetab-lint/weavetab-lint/internal/schema"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

const headerKeyword = "x-mcp-header"

var _ = rule.Declare(rule.Rule{
	ID:        "schema/header",
	Severity:  rule.Warning,
	Platforms: model.MCP | model.ToolList,
	Summary:   "An `x-mcp-header` annotation is invalid",
	Explanation: "Its value must be an HTTP token that no other parameter uses, on a string, an integer or a boolean that is " +
		"reached through `properties` alone. MCP tells clients on HTTP to drop a tool that breaks this.",
	Bad:   withParameter(`region: { type: "string", "x-mcp-header": "Cloud Region" }`),
	Good:  withParameter(`region: { type: "string", "x-mcp-header": "Cloud-Region" }`),
	Needs: rule.Needs(analyzers.Served),
	Check: func(pass *rule.Pass) {
		for _, listing := range rule.Get(pass, analyzers.Served).ForClients() {
			taken := map[string]bool{}
			for _, part := range listing.InputParts {
				header := part.Get(headerKeyword)
				if header == nil || header.HasUnknown() || part.Get("type").HasUnknown() {
					continue
				}
				if fault := headerFault(part, taken); fault != "" {
					report(pass, listing.Definition, rule.Problem{
						Span:    header.Span.Or(part.At),
						Message: fmt.Sprintf("MCP clients on HTTP will drop %s: the header %s %s", listing.Definition, header.JSON(), fault),
						Help:    "use a distinct name of letters, digits and hyphens, on a string, integer or boolean parameter",
					})
				}
				taken[strings.ToLower(header.Text)] = true
			}
		}
	},
})

func headerFault(part schema.Part, taken map[string]bool) string {
	name, token := part.Get(headerKeyword).Str(), client.Limit{Punctuation: "!#$%&'*+-.^_`|~"}
	switch {
	case name == "" || token.Stray(name) != "":
		return "is not an HTTP token"
	case taken[strings.ToLower(name)]:
		return "is used twice"
	case part.Keyword == "" || part.Indirect:
		return `is not reached through "properties" alone`
	case !slices.Contains([]string{"string", "integer", "boolean"}, part.Get("type").Str()):
		return "is not on a string, an integer or a boolean"
	default:
		return ""
	}
}
