package webmcp

import (
	"fmt"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var quantityWords = []string{"amount", "count", "limit", "qty", "quantity"}

var _ = rule.Declare(rule.Rule{
	ID:        "webmcp/unguarded-input",
	Severity:  rule.Note,
	Platforms: model.WebMCP,
	Summary:   "A kit tool takes an ID or a quantity and has no guard",
	Explanation: "An agent may invent an ID, or take one from another page, and may ask for any quantity. A guard can refuse what the " +
		"page does not show.",
	Bad:   kitTool(taking("noteId", `{ type: "string" }`)),
	Good:  kitTool(taking("noteId", `{ type: "string" }`), `guard: (input) => isShown(input.noteId) || "No such note."`),
	Needs: needsSchemas,
	Check: eachKitTool(func(pass *rule.Pass, d *model.Definition) {
		if !lacks(d.Fields, "guard") || d.Page.API != model.Kit || claimsReadOnly(d) {
			return
		}
		for _, property := range inputOf(pass, d).Get("properties").Entries() {
			parts, value := words(property.Key), property.Value
			if len(parts) == 0 || !lacks(value, "enum") || !lacks(value.Get("items"), "enum") {
				continue
			}
			problem := rule.Problem{Span: property.KeySpan.Or(d.Span)}
			switch last, kind := parts[len(parts)-1], value.Get("type").Str(); {
			case last == "id" || last == "ids":
				problem.Message, problem.Help = fmt.Sprintf("%s accepts any %q, even one that the page does not show", d, property.Key), "add a guard that looks it up"
			case slices.Contains(quantityWords, last) && (kind == "number" || kind == "integer") && isUnbounded(value):
				problem.Message, problem.Help = fmt.Sprintf("%s accepts any %q, even a negative or huge one", d, property.Key), "give it a minimum and a maximum"
			default:
				continue
			}
			pass.Report(problem)
		}
	}),
})

// minDescription is the kit's own threshold, in UTF-16 units.
const minDescription = 40

var _ = rule.Declare(rule.Rule{
	ID:          "webmcp/short-description",
	Severity:    rule.Note,
	Platforms:   model.WebMCP,
	Summary:     "A kit tool's description is under 40 characters",
	Explanation: "An agent chooses a tool by its description, and the kit warns at run time about one this short.",
	Bad:         kitTool(`description: "Lists notes."`),
	Good:        kitTool(),
	Needs:       needsCode,
	Check: eachKitTool(func(pass *rule.Pass, d *model.Definition) {
		if length := source.UTF16Len(strings.TrimSpace(d.Description.Str())); length > 0 && length < minDescription {
			pass.Report(rule.Problem{
				Span:    d.Description.Span.Or(d.Span),
				Message: fmt.Sprintf("the description of %s has %d characters, and the kit warns below %d", d, length, minDescription),
				Help:    "say what it does, to what, and when to use it",
			})
		}
	}),
})

var _ = rule.Declare(rule.Rule{
	ID:          "webmcp/form-control",
	Severity:    rule.Note,
	Platforms:   model.WebMCP,
	Summary:     "A control of a tool's form has no name or no description",
	Explanation: "A control becomes a parameter through its `name`, and is described by `toolparamdescription` or by its label.",
	Bad:         formTool(`toolname="find_note"`, `<input name="q">`),
	Good:        formTool(`toolname="find_note"`, `<label>Words from the title <input name="q"></label>`),
	Needs:       needsCode,
	Check: eachTool(func(pass *rule.Pass, d *model.Definition) {
		for _, control := range d.Page.Controls {
			if control.Name == "" {
				pass.Report(rule.Problem{Span: control.Span, Message: fmt.Sprintf("this control of %s has no name, so an agent cannot fill it in", d), Help: "give it a name"})
			} else if !control.Described && control.Type != "hidden" {
				pass.Report(rule.Problem{Span: control.Span, Message: fmt.Sprintf("nothing tells an agent what %q of %s is for", control.Name, d), Help: "give it a toolparamdescription or a label"})
			}
		}
	}),
})

var _ = rule.Declare(rule.Rule{
	ID:          "webmcp/unmemoised",
	Severity:    rule.Note,
	Platforms:   model.WebMCP,
	Summary:     "A React component registers its tool again on every render",
	Explanation: "The kit's React hook compares tools by identity, so an object that is written in the call is a new tool each time.",
	Bad:         component("useWebMCPTool(" + tool() + ");"),
	Good:        component("useWebMCPTool(useMemo(() => (" + tool() + "), []));"),
	Needs:       needsCode,
	Check: eachTool(func(pass *rule.Pass, d *model.Definition) {
		if d.Page.Unmemoised {
			pass.Report(rule.Problem{Span: d.Registration, Message: fmt.Sprintf("%s is registered again on every render", d), Help: "make it outside the component, or in useMemo"})
		}
	}),
})

func component(body string) rule.Example {
	return script("import { useWebMCPTool } from \"@vampaz/webmcp-kit/react\";\nimport { useMemo } from \"react\";\n\nexport function Notes() {\n  " +
		strings.ReplaceAll(body, "\n", "\n  ") + "\n}")
}

var successors = map[string]string{
	"navigator.modelContext": "try document.modelContext first",
	"provideContext":         "call registerTool for each tool",
	"clearContext":           "register with { signal }, and abort it",
	"unregisterTool":         "register with { signal }, and abort it",
}

var _ = rule.Declare(rule.Rule{
	ID:        "webmcp/outdated-api",
	Severity:  rule.Note,
	Platforms: model.WebMCP,
	Summary:   "Code uses a part of WebMCP that the draft no longer has",
	Explanation: "`provideContext`, `clearContext` and `unregisterTool` were removed in March 2026, and `modelContext` moved from `navigator` to " +
		"`document` in May. Older browsers and some polyfills still have them. A page that looks only on `navigator`, and imports no polyfill, gets a warning.",
	Bad:   script("navigator.modelContext.registerTool(" + tool() + ");"),
	Good:  script("(document.modelContext ?? navigator.modelContext).registerTool(" + tool() + ");"),
	Needs: needsCode,
	Check: func(pass *rule.Pass) {
		for _, use := range siteOf(pass).Outdated {
			problem := rule.Problem{Span: use.Span, Message: use.Name + " is no longer part of WebMCP, so newer browsers may lack it", Help: successors[use.Name]}
			if use.Name == "navigator.modelContext" && !slices.ContainsFunc(rule.Get(pass, analyzers.Code).Imports, isPolyfill) {
				problem.Severity, problem.Message = rule.Warning, use.Name+" is no longer part of WebMCP, so a current browser gets none of the page's tools"
			}
			pass.Report(problem)
		}
	},
})

func isPolyfill(imported model.Import) bool {
	return imported.Target == "" && (strings.HasPrefix(imported.Specifier, "@mcp-b/") || strings.Contains(imported.Specifier, "polyfill"))
}

// isUnbounded is false for an exclusive bound too, which webmcp/ignored-keyword reports.
func isUnbounded(number *jsontree.Value) bool {
	return lacks(number, "minimum") && lacks(number, "maximum") && lacks(number, "exclusiveMinimum") && lacks(number, "exclusiveMaximum")
}
