package schema

import (
	"cmp"
	"fmt"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mcp/client"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mount"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:        "schema/root-type",
	Severity:  rule.Error,
	Platforms: model.MCP | model.WebMCP | model.ToolList,
	Summary:   "A schema's root is not an object",
	Explanation: "MCP requires every tool to have an input schema with `\"type\": \"object\"`, even one that takes nothing, " +
		"and a client that checks this drops the server's whole list. On a page it is a warning, since the browser accepts " +
		"the tool and only a bridge to MCP fails. So it is for an output schema, which older protocol versions hold to the same rule.",
	Bad:   listing(`inputSchema: {}`),
	Good:  listing(`inputSchema: { type: "object", properties: {} }`),
	Needs: rule.Needs(analyzers.Served),
	Check: func(pass *rule.Pass) {
		for _, listing := range rule.Get(pass, analyzers.Served).All {
			definition := listing.Definition
			onPage := definition.Platform == model.WebMCP
			if definition.Kind != model.Tool || listing.Input.Failure != nil || isEmptied(definition.Schema) || onPage && !mount.IsNative(definition) {
				continue
			}
			input := listing.Input.JSON
			if input == nil && !onPage && !definition.Fields.HidesKeys() || lacksObjectRoot(input) {
				problem := rootProblem(definition, "input", input)
				if onPage {
					problem.Severity = rule.Warning
					problem.Message = fmt.Sprintf(`%s has no input schema with "type": "object", so a bridge to MCP may list none of the page's tools`, definition)
				}
				report(pass, definition, problem)
			}
			if !onPage && lacksObjectRoot(listing.Output.JSON) {
				problem := rootProblem(definition, "output", listing.Output.JSON)
				problem.Severity, problem.Fixes = rule.Warning, nil
				report(pass, definition, problem)
			}
		}
	},
})

func lacksObjectRoot(root *jsontree.Value) bool {
	return root != nil && !root.HidesKeys() && !root.Get("type").HasUnknown() && root.Get("type").Str() != "object"
}

func rootProblem(definition *model.Definition, side string, root *jsontree.Value) rule.Problem {
	const empty = `{ type: "object", properties: {} }`
	problem := rule.Problem{
		Span:    root.Get("type").Where().Or(root.Where()),
		Message: fmt.Sprintf(`%s has no %s schema with "type": "object", so %s will drop the whole tool list`, definition, side, client.On(client.RootType)),
		Help:    "make the root an object; for no parameters write " + empty,
	}
	if root.Where().Text() == "{}" && root.Span.Contains(definition.Fields.Get("inputSchema").Where()) {
		problem.Fixes = []rule.Fix{{Title: "declare an empty object", Edits: []source.Edit{{Span: root.Span, Text: empty}}, Kind: rule.Overwrite, Safe: true}}
	}
	return problem
}

var _ = rule.Declare(rule.Rule{
	ID:        "schema/root-combinator",
	Severity:  rule.Warning,
	Platforms: model.MCP | model.ToolList,
	Summary:   "A schema has `anyOf`, `oneOf` or `allOf` at its root",
	Explanation: "MCP allows it, but the Claude and OpenAI APIs refuse the whole request, so one such tool can disable every " +
		"server in a session. Inside a property these keywords are fine.",
	Bad:   listing(`inputSchema: { type: "object", properties: { id: {}, title: {} }, oneOf: [{ required: ["id"] }, { required: ["title"] }] }`),
	Good:  withParameter(`id: { oneOf: [{ type: "string" }, { type: "number" }] }`),
	Needs: rule.Needs(analyzers.Served),
	Check: func(pass *rule.Pass) {
		for _, listing := range rule.Get(pass, analyzers.Served).ForClients() {
			root := listing.Input.JSON
			for _, member := range root.Entries() {
				if refusers := client.On(client.RootKeyword).Where(func(l client.Limit) bool { return l.Lists(member.Key) }); len(refusers) > 0 && !lacksObjectRoot(root) {
					report(pass, listing.Definition, rule.Problem{
						Span:    member.KeySpan.Or(root.Span),
						Message: fmt.Sprintf("%s will refuse %s: its schema has %q at the root", refusers, listing.Definition, member.Key),
						Help:    "list every parameter in one object, and check the alternatives in the handler",
					})
				}
			}
		}
	},
})

var _ = rule.Declare(rule.Rule{
	ID:          "schema/root-properties",
	Severity:    rule.Note,
	Platforms:   model.MCP | model.ToolList,
	Summary:     "A schema's root has no `properties`",
	Explanation: "MCP allows it, but the OpenAI API has refused such tools, and not every client adds the key on the way.",
	Bad:         listing(`inputSchema: { type: "object" }`),
	Good:        listing(`inputSchema: { type: "object", properties: {} }`),
	Needs:       rule.Needs(analyzers.Served),
	Check: func(pass *rule.Pass) {
		for _, listing := range rule.Get(pass, analyzers.Served).ForClients() {
			root := listing.Input.JSON
			if root.Get("type").Str() == "object" && !root.HidesKeys() && !isEmptied(listing.Definition.Schema) &&
				cmp.Or(root.Get("properties"), root.Get("anyOf"), root.Get("oneOf"), root.Get("allOf")) == nil {
				report(pass, listing.Definition, rule.Problem{
					Span:    root.Span,
					Message: fmt.Sprintf(`%s may refuse %s: its schema has no "properties"`, client.On(client.RootProperties), listing.Definition),
					Help:    "add properties: {}",
				})
			}
		}
	},
})
