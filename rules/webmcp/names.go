package webmcp

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mount"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/suggest"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

// changingValues begin the paths of the unknown values that differ on every visit.
var changingValues = []string{"Date.now", "Math.random", "performance.now", "crypto.randomUUID", "uuid.", "nanoid."}

var _ = rule.Declare(rule.Rule{
	ID:          "webmcp/unstable-name",
	Severity:    rule.Warning,
	Platforms:   model.WebMCP,
	Summary:     "A tool's name is built from the time or from chance",
	Explanation: "Agents, saved plans and tests know a tool by its name. One that changes on every visit breaks all of them.",
	Bad:         kitTool("name: \"list_notes_\" + Date.now()"),
	Good:        kitTool(`name: "list_" + "notes"`),
	Needs:       needsCode,
	Explains:    []string{"extract/incomplete"},
	Check: eachTool(func(pass *rule.Pass, d *model.Definition) {
		if d.Name.Type() != jsontree.Unknown {
			return
		}
		if slices.ContainsFunc(changingValues, func(start string) bool { return strings.HasPrefix(d.Name.Text, start) }) {
			pass.Report(rule.Problem{Span: d.Span, Message: "this tool gets a new name on every visit, so nothing can refer to it", Help: "give it a fixed name, and pass what varies as input"})
		}
	}),
})

var vagueWords = strings.Fields("action data do execute handle handler it manage my process run stuff test thing things tool")

var _ = rule.Declare(rule.Rule{
	ID:        "webmcp/name-style",
	Severity:  rule.Warning,
	Platforms: model.WebMCP,
	Summary:   "A kit tool's name is not snake_case, or says nothing",
	Explanation: "The kit warns at run time about a name that does not match `^[a-z][a-z0-9_]*$`. A name made only of words such as do, handle or " +
		"thing gives an agent nothing to choose by; for a native tool or a form that is a note.",
	Bad:   kitTool(`name: "listNotes"`),
	Good:  kitTool(`name: "list_documents"`),
	Needs: needsCode,
	Check: eachTool(func(pass *rule.Pass, d *model.Definition) {
		name, problem := d.Name.Str(), rule.Problem{Span: d.Span}
		parts := words(name)
		switch {
		case !mount.IsToolName(name) || len(parts) == 0: // name/invalid has those
			return
		case d.Page.API.IsKit() && !isSnakeCase(name):
			problem.Message, problem.Help = fmt.Sprintf("the kit will warn about %s: its name is not snake_case", d), "use lower-case words joined by \"_\", starting with a letter"
		case !slices.ContainsFunc(parts, func(word string) bool { return !slices.Contains(vagueWords, word) }):
			problem.Message, problem.Help = fmt.Sprintf("the name of %s does not tell an agent what it does", d), "name the action and its object, as in send_invoice"
		default:
			return
		}
		if !d.Page.API.IsKit() {
			problem.Severity = rule.Note
		}
		pass.Report(problem)
	}),
})

func isSnakeCase(name string) bool {
	return name[0] >= 'a' && strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789_") == ""
}

var _ = rule.Declare(rule.Rule{
	ID:          "webmcp/unregistered",
	Severity:    rule.Warning,
	Platforms:   model.WebMCP,
	Summary:     "A tool is defined, and neither registered nor exported",
	Explanation: "`defineTool` only checks a tool and returns it. No agent sees it until it is passed to `registerTool`, `initWebMCP` or a hook.",
	Bad:         importing("defineTool", "const listing = defineTool("+tool()+");"),
	Good:        importing("defineTool", "export const listing = defineTool("+tool()+");"),
	Needs:       needsCode,
	Check: func(pass *rule.Pass) {
		for _, unused := range siteOf(pass).Unused {
			pass.Report(rule.Problem{Span: unused.Span, Message: fmt.Sprintf("tool %q is never registered, so no agent sees it", unused.Name), Help: "pass it to registerTool"})
		}
	},
})

var _ = rule.Declare(rule.Rule{
	ID:          "webmcp/unknown-tool",
	Severity:    rule.Warning,
	Platforms:   model.WebMCP,
	Summary:     "Code or a test invokes a tool that the app does not have",
	Explanation: "The kit answers `not_registered` and does not throw, so a call by an old or misspelt name fails quietly.",
	Bad:         withTest(kitTool(), `await invokeTool({ toolName: "list_note", input: {} });`),
	Good:        withTest(kitTool(), `await invokeTool({ toolName: "list_notes", input: {} });`),
	Needs:       needsCode,
	Check: func(pass *rule.Pass) {
		code, site := rule.Get(pass, analyzers.Code), siteOf(pass)
		if !code.Complete() || len(code.Definitions) == 0 {
			return
		}
		known := map[string]bool{}
		for _, d := range code.Definitions {
			known[d.Name.Str()] = true
		}
		for _, unused := range site.Unused {
			known[unused.Name] = true
		}
		calls := slices.Clone(site.Invocations)
		for _, test := range site.Tests {
			calls = append(calls, test.Invocations...)
		}
		for _, call := range calls {
			if known[call.Name] {
				continue
			}
			pass.Report(rule.Problem{
				Span:    call.Span,
				Message: fmt.Sprintf("no tool is named %q, so this call will fail", call.Name),
				Help:    cmp.Or(suggest.DidYouMean(call.Name, slices.Sorted(maps.Keys(known))), "use the name of a registered tool"),
			})
		}
	},
})
