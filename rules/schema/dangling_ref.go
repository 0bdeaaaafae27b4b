package schema

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mcp/client"
	"github.com/weavetab-lint/weavetab-lint/internal/schema"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:        "schema/dangling-ref",
	Severity:  rule.Warning,
	Platforms: model.MCP | model.WebMCP | model.ToolList,
	Summary:   "A `$ref` leads nowhere",
	Explanation: "Each schema must hold what it refers to: clients fetch nothing, and see no other tool's definitions. Those " +
		"built on the TypeScript SDK compile output schemas as they list them, and drop every tool when one does not resolve.",
	Bad:   listing(`inputSchema: { type: "object", properties: { note: { $ref: "#/$defs/Note" } } }`),
	Good:  listing(`inputSchema: { type: "object", properties: { note: { $ref: "#/$defs/Note" } }, $defs: { Note: { type: "string" } } }`),
	Needs: rule.Needs(analyzers.Served),
	Check: func(pass *rule.Pass) {
		for _, listing := range rule.Get(pass, analyzers.Served).All {
			checkReferences(pass, listing.Definition, listing.InputParts, "input", "no client can tell what the parameter takes")
			checkReferences(pass, listing.Definition, listing.OutputParts, "output", client.On(client.DanglingRef).String()+" will drop the whole tool list")
		}
	},
})

func checkReferences(pass *rule.Pass, definition *model.Definition, parts []schema.Part, side, consequence string) {
	// Identifiers and anchors change what a reference means.
	if slices.ContainsFunc(parts, func(part schema.Part) bool {
		return part.Keyword != "" && part.Get("$id") != nil || cmp.Or(part.Get("$anchor"), part.Get("$dynamicAnchor")) != nil
	}) {
		return
	}
	for _, part := range parts {
		reference, known := part.Get("$ref").AsString()
		if root := parts[0].Value; known && schema.Resolve(root, strings.TrimPrefix(reference, root.Get("$id").Str())) == nil {
			report(pass, definition, rule.Problem{
				Span:    part.Get("$ref").Span.Or(part.At),
				Message: fmt.Sprintf("%q is not in the %s schema of %s, so %s", reference, side, definition, consequence),
				Help:    `put the definition under "$defs" in the same schema, or write it in place`,
			})
		}
	}
}
