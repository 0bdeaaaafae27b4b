package webmcp

import (
	"fmt"
	"slices"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

// ignoredFields are the fields that look like protection, and that an API drops.
var ignoredFields = map[model.API]struct {
	by, help string
	keys     []string
}{
	model.Native:  {"the browser", "do this in execute, or register the tool through the kit", []string{"confirmation", "guard", "scope"}},
	model.KitForm: {"registerFormTool", "do this in execute, or use registerTool", []string{"guard", "scope", "inputSchema"}},
}

var _ = rule.Declare(rule.Rule{
	ID:        "webmcp/ignored-protection",
	Severity:  rule.Warning,
	Platforms: model.WebMCP,
	Summary:   "A confirmation, guard or scope has no effect",
	Explanation: "The kit reads `confirmation.required`, so `confirmation: true` asks nobody. `registerFormTool` drops `guard`, `scope` and " +
		"`inputSchema`, and the browser's own API knows neither `confirmation`, `guard` nor `scope`. The tool runs as if they were not there.",
	Bad:   kitTool("confirmation: true"),
	Good:  kitTool(confirmed),
	Needs: needsCode,
	Check: eachTool(func(pass *rule.Pass, d *model.Definition) {
		ignored := ignoredFields[d.Page.API]
		for _, key := range ignored.keys {
			if value := d.Fields.Get(key); value.Truthy() && value.Kind != jsontree.String && value.Kind != jsontree.Unknown {
				pass.Report(rule.Problem{Span: at(d, key), Message: fmt.Sprintf("%s ignores %q, so %s runs without it", ignored.by, key, d), Help: ignored.help})
			}
		}
		if d.Page.API.IsKit() && hasIdleConfirmation(d) {
			pass.Report(rule.Problem{
				Span:    at(d, "confirmation"),
				Message: fmt.Sprintf(`%s never asks the user: its confirmation has no "required"`, d),
				Help:    `write confirmation: { required: true, reason: "..." }`,
			})
		}
	}),
})

func hasIdleConfirmation(d *model.Definition) bool {
	confirmation := d.Fields.Get("confirmation")
	return confirmation.Truthy() && lacks(confirmation, "required")
}

func answers(a *model.Answers, matches func(*jsontree.Value) bool) bool {
	return slices.ContainsFunc(a.Values, matches)
}

func ofKind(kinds ...jsontree.Kind) func(*jsontree.Value) bool {
	return func(value *jsontree.Value) bool { return slices.Contains(kinds, value.Type()) }
}

const howToBlock = "to block the call, return false or a string that says why"

var _ = rule.Declare(rule.Rule{
	ID:        "webmcp/ineffective-guard",
	Severity:  rule.Warning,
	Platforms: model.WebMCP,
	Summary:   "A guard cannot block, or refuses in a way that allows",
	Explanation: "A guard blocks a call only by returning `false` or a string, or by throwing. Nothing, `null`, a number and any object, " +
		"an `Error` too, let the call through.",
	Bad:   kitTool("guard: () => (notes.length > 0 ? true : null)"),
	Good:  kitTool(`guard: () => (notes.length > 0 ? true : "There are no notes.")`),
	Needs: needsCode,
	Check: eachKitTool(func(pass *rule.Pass, d *model.Definition) {
		guard := d.Page.Guard
		if guard == nil || d.Page.API == model.KitForm {
			return
		}
		mayBlock := guard.MayThrow || answers(guard, (*jsontree.Value).IsFalse) || answers(guard, ofKind(jsontree.String, jsontree.Unknown))
		// Beside a refusal that works and no true, null is how the guard allows.
		if i := slices.IndexFunc(guard.Values, ofKind(jsontree.Null, jsontree.Number, jsontree.Object)); i >= 0 && answers(guard, (*jsontree.Value).IsTrue) {
			pass.Report(rule.Problem{
				Span:    guard.Values[i].Span.Or(guard.Span),
				Message: fmt.Sprintf("the guard of %s returns %s, which lets the call through", d, kindNames[guard.Values[i].Kind]),
				Help:    howToBlock,
			})
		} else if !mayBlock {
			pass.Report(rule.Problem{Span: guard.Span, Message: fmt.Sprintf("the guard of %s can never block a call", d), Help: howToBlock})
		}
	}),
})

var kindNames = map[jsontree.Kind]string{jsontree.Null: "null", jsontree.Number: "a number", jsontree.Object: "an object"}

var _ = rule.Declare(rule.Rule{
	ID:        "webmcp/ineffective-scope",
	Severity:  rule.Warning,
	Platforms: model.WebMCP,
	Summary:   "A scope does not return `{ available }`",
	Explanation: "The kit blocks a call when `scope` returns something whose `available` is not set. So `false` allows, `true` blocks, " +
		"and an async scope always blocks, since its promise is not awaited.",
	Bad:   kitTool("scope: () => notes.length > 0"),
	Good:  kitTool("scope: () => ({ available: notes.length > 0 })"),
	Needs: needsCode,
	Check: eachKitTool(func(pass *rule.Pass, d *model.Definition) {
		var fault string
		switch scope := d.Page.Scope; {
		case scope == nil || d.Page.API == model.KitForm:
			return
		case scope.Async:
			fault = "is async, so it blocks every call"
		case answers(scope, ofKind(jsontree.Bool)):
			fault = "returns a boolean, so true blocks the call and false allows it"
		case answers(scope, ofKind(jsontree.Object)) && !answers(scope, func(v *jsontree.Value) bool { return v == nil || v.Kind == jsontree.Null || !lacks(v, "available") }):
			fault = `returns no "available", so it blocks every call`
		default:
			return
		}
		pass.Report(rule.Problem{Span: d.Page.Scope.Span, Message: fmt.Sprintf("the scope of %s %s", d, fault), Help: "return { available, reason } without waiting"})
	}),
})
