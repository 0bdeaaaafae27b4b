package webmcp

import (
	"fmt"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

const mutationsExplained = "A tool counts as changing something when its name has a word such as delete, send, pay, create or update, and no word such as " +
	"get or list before it, or when its description starts with one."

var _ = rule.Declare(rule.Rule{
	ID:          "webmcp/unconfirmed",
	Severity:    rule.Warning,
	Platforms:   model.WebMCP,
	Summary:     "A kit tool changes something without asking the user",
	Explanation: "An agent may call a tool by mistake, or because some text told it to. The kit asks first only when `confirmation.required` is set. " + mutationsExplained,
	Bad:         kitTool(`name: "delete_notes"`),
	Good:        kitTool(`name: "delete_notes"`, confirmed),
	Needs:       needsCode,
	Check: eachKitTool(func(pass *rule.Pass, d *model.Definition) {
		onlyFills := d.Page.API == model.KitForm && d.Handler == nil
		if verb := mutation(d); verb != "" && !mayConfirm(d) && !hasIdleConfirmation(d) && !claimsReadOnly(d) && !onlyFills {
			pass.Report(rule.Problem{
				Span:    d.Span,
				Message: fmt.Sprintf("%s can %s without asking the user", d, phrase(verb)),
				Help:    `add confirmation: { required: true, reason: "..." }`,
			})
		}
	}),
})

func phrase(verb string) string {
	if verb == "checkout" {
		return "check out"
	}
	return verb + " something"
}

func claimsReadOnly(d *model.Definition) bool {
	return d.Fields.Get("annotations", "readOnlyHint").IsTrue()
}

var _ = rule.Declare(rule.Rule{
	ID:          "webmcp/not-read-only",
	Severity:    rule.Warning,
	Platforms:   model.WebMCP,
	Summary:     "A tool that changes something has `readOnlyHint`",
	Explanation: "Agents take the hint as leave to call a tool without asking. " + mutationsExplained,
	Bad:         nativeTool("", `name: "delete_notes"`, "annotations: { readOnlyHint: true }"),
	Good:        nativeTool("", `name: "list_deleted_notes"`, "annotations: { readOnlyHint: true }"),
	Needs:       needsCode,
	Check: eachTool(func(pass *rule.Pass, d *model.Definition) {
		if verb := mutation(d); verb != "" && verb != "export" && claimsReadOnly(d) {
			pass.Report(rule.Problem{
				Span:    d.Fields.Get("annotations").Member("readOnlyHint").KeySpan.Or(d.Span),
				Message: fmt.Sprintf("%s is marked read-only though it can %s, so agents may call it without asking", d, phrase(verb)),
				Help:    "remove the hint, or name the tool for what it does",
			})
		}
	}),
})

var _ = rule.Declare(rule.Rule{
	ID:          "webmcp/autosubmit",
	Severity:    rule.Warning,
	Platforms:   model.WebMCP,
	Summary:     "An agent can submit a form that changes something",
	Explanation: "Without `toolautosubmit` an agent only fills the form in, and the user submits it. " + mutationsExplained,
	Bad:         formTool(`toolname="delete_note" toolautosubmit`, titleInput),
	Good:        formTool(`toolname="find_note" toolautosubmit`, titleInput),
	Needs:       needsCode,
	Check: eachTool(func(pass *rule.Pass, d *model.Definition) {
		_, isSet := d.Fields.Get("toolautosubmit").AsString()
		if verb := mutation(d); verb != "" && isSet && d.Page.API == model.Declarative {
			pass.Report(rule.Problem{
				Span:    at(d, "toolautosubmit"),
				Message: fmt.Sprintf("%s submits itself, so an agent can %s without the user", d, phrase(verb)),
				Help:    "remove toolautosubmit",
			})
		}
	}),
})
