package webmcp

import (
	"fmt"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:        "webmcp/missing-field",
	Severity:  rule.Error,
	Platforms: model.WebMCP,
	Summary:   "A tool lacks a description, a schema or a function to run",
	Explanation: "The kit throws unless a tool has a description that is not blank, an `inputSchema` and an `execute` function. " +
		"The browser rejects one without a description or `execute`. A form without `tooldescription` gets a warning.",
	Bad:   kitTool("execute:", "handler: () => notes"),
	Good:  kitTool(),
	Needs: needsCode,
	Check: eachTool(func(pass *rule.Pass, d *model.Definition) {
		report := func(key, what, help string) {
			problem := rule.Problem{Span: at(d, key), Message: fmt.Sprintf("the kit will throw on %s: it has no %s", d, what), Help: help}
			switch d.Page.API {
			case model.Native:
				problem.Message = fmt.Sprintf("the browser will reject %s: it has no %s", d, what)
			case model.Declarative:
				problem.Severity, problem.Message = rule.Warning, fmt.Sprintf("%s has no tooldescription, so an agent cannot tell when to use it", d)
			}
			pass.Report(problem)
		}
		if lacksDescription(d) {
			report("description", "description", "say what it does, and when to use it")
		}
		if d.Fields.HidesKeys() {
			return
		}
		if (d.Page.API == model.Kit || d.Page.API == model.KitServer) && d.Schema == nil {
			report("inputSchema", "input schema", "for no parameters, write inputSchema: objectInputSchema({})")
		}
		if (d.Page.API == model.Kit || d.Page.API == model.Native) && d.Handler == nil {
			report("execute", `function in "execute"`, `put the code that answers a call in "execute"`)
		}
	}),
})

// lacksDescription knows that the kit trims a description, and that the browser makes text of any value.
func lacksDescription(d *model.Definition) bool {
	switch kind := d.Description.Type(); {
	case kind == jsontree.Unknown, d.Page.API == model.Library:
		return false
	case d.Page.API == model.Native:
		return kind == jsontree.Absent || kind == jsontree.String && d.Description.Text == ""
	}
	return strings.TrimSpace(d.Description.Str()) == ""
}

var reservedNames = []string{"tool_sequence", "needs_clarification", "no_tools_match"}

var _ = rule.Declare(rule.Rule{
	ID:          "webmcp/reserved-name",
	Severity:    rule.Error,
	Platforms:   model.WebMCP,
	Summary:     "A tool has a name that the kit keeps for its planner",
	Explanation: "The kit throws on `tool_sequence`, `needs_clarification` and `no_tools_match`, and the rest of the script does not run.",
	Bad:         kitTool(`name: "tool_sequence"`),
	Good:        kitTool(`name: "note_sequence"`),
	Needs:       needsCode,
	Check: eachKitTool(func(pass *rule.Pass, d *model.Definition) {
		if slices.Contains(reservedNames, d.Name.Str()) {
			pass.Report(rule.Problem{Span: d.Span, Message: fmt.Sprintf("the kit will throw on %s: it keeps that name for its planner", d), Help: "choose another name"})
		}
	}),
})

var _ = rule.Declare(rule.Rule{
	ID:          "webmcp/no-model",
	Severity:    rule.Error,
	Platforms:   model.WebMCP,
	Summary:     "`initWebMCP` has an access key and no model",
	Explanation: "Unless it is given a `planner`, `initWebMCP` throws when it has an `accessKey` but no `model`, and registers none of its tools.",
	Bad:         importing("initWebMCP", `initWebMCP({ accessKey: "public-key" });`),
	Good:        importing("initWebMCP", `initWebMCP({ accessKey: "public-key", model: "small" });`),
	Needs:       needsCode,
	Check: func(pass *rule.Pass) {
		for _, options := range siteOf(pass).Inits {
			key := options.Member("accessKey")
			if !key.Value.Truthy() || !lacks(options, "model") || !lacks(options, "planner") {
				continue
			}
			problem := rule.Problem{Span: key.KeySpan, Message: `initWebMCP will throw: it has an "accessKey" and no "model"`, Help: `name the model, or give a "planner"`}
			if key.Value.Kind == jsontree.Unknown {
				problem.Severity, problem.Message = rule.Warning, `initWebMCP will throw whenever "accessKey" is set: it has no "model"`
			}
			pass.Report(problem)
		}
	},
})
