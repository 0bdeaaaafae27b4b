package runtime

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mcp/protocol"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:        "runtime/discarded-result",
	Severity:  rule.Warning,
	Platforms: model.Weavetab,
	Summary:   "A tool returns `isError`, or another key that the host discards",
	Explanation: "Of a result with a `content` list, the host passes on that list alone. `isError` is dropped, so a failure reaches the agent as a success; " +
		"only throwing reports one. `structuredContent`, and keys that an override adds to the original's result, are lost too. A command may return `isError`.",
	Bad:   toolWith(`handler: () => ({ isError: true, content: [{ type: "text", text: "The notebook is full." }] })`),
	Good:  toolWith(`handler: () => { throw new Error("The notebook is full."); }`),
	Needs: needsFlow(),
	Check: func(pass *rule.Pass) {
		r := newReporter(pass)
		for _, root := range handlers(pass, model.Tool, model.Override) {
			for _, result := range faultyResults(root, isFailure) {
				r.report(root, rule.Problem{
					Span:    result.Field("isError").Key.Span().Or(result.Site.Span()),
					Message: fmt.Sprintf("the host will discard isError, so this failure of %s reaches the agent as a success", root),
					Help:    "throw an Error with the message",
				})
			}
			for _, result := range faultyResults(root, func(s behavior.Shape) bool { return len(extraKeys(s)) > 0 }) {
				r.report(root, discarded(root, extraKeys(result)[0].Name, extraKeys(result)[0].Key))
			}
		}
		behavior.Walk(handlers(pass, model.Override), func(trail *behavior.Trail, body *behavior.Body) {
			for _, write := range body.Writes {
				if write.Of == originalResult && write.Name != "content" {
					r.report(trail.Root, discarded(trail.Root, write.Name, write.Site))
				}
			}
		})
	},
})

const originalResult = behavior.Original + "()"

func discarded(root *behavior.Root, key string, at behavior.Site) rule.Problem {
	return rule.Problem{
		Span:    at.Span(),
		Message: fmt.Sprintf(`the host will discard %q from the result of %s: it passes on only "content"`, key, root),
		Help:    `put it in a text block of "content"`,
	}
}

func isEnvelope(s behavior.Shape) bool {
	return always(valueOf(s, "content"), func(content behavior.Shape) bool { return content.Kind == behavior.List }) || slices.Contains(s.Copies, originalResult)
}

// isFailure leaves out data that has a computed field of the same name.
func isFailure(s behavior.Shape) bool {
	return isEnvelope(s) && mayBeTruthy(s, "isError") || always(valueOf(s, "isError"), isBoolean(true))
}

func extraKeys(s behavior.Shape) []behavior.Field {
	if !isEnvelope(s) || isFailure(s) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(s.Fields), func(f behavior.Field) bool { return f.Name == "content" || f.Name == "isError" })
}

// A resultForm is what one kind of handler must return.
type resultForm struct {
	// fault names what is wrong with a result, or returns "".
	fault             func(behavior.Shape) string
	consequence, help string
}

const textBlock = `{ content: [{ type: "text", text }] }`

var (
	pluginToolForm = resultForm{contentFault, "which is a protocol error", "return a string, or " + textBlock + " with a string as text"}
	promptForm     = resultForm{keyed(true, "messages"), "so every request for it fails", "return a string, or { messages: [...] }"}
	resourceForm   = resultForm{keyed(true, "text", "blob", "contents"), "so the read fails", "return a string, such as JSON.stringify(value), or { text }"}
	afterHookForm  = resultForm{afterHookFault, "which replaces the result of the tool", "return nothing, or " + textBlock}
)

// keyed wants an object with one of some keys.
func keyed(takesString bool, keys ...string) func(behavior.Shape) string {
	return func(s behavior.Shape) string {
		switch {
		case s.Kind == behavior.Record && lacks(s, keys...):
			return fmt.Sprintf("an object without %q", keys[0])
		case lacks(s, keys...), isString(s) && !takesString:
			return kindNames[s.Kind]
		case keys[0] != "content":
			return ""
		case always(valueOf(s, "content"), isString):
			return `a string as "content"`
		default:
			return contentFault(s)
		}
	}
}

// nonResults are what an after hook may hand back from the host or from Node by accident.
var nonResults = map[behavior.Path]string{behavior.HookTool: "the tool's name", behavior.HookResult + ".content": "an array", "setTimeout()": "a timer"}

func afterHookFault(s behavior.Shape) string {
	if isArguments(s) {
		return "the tool's arguments"
	}
	return cmp.Or(nonResults[s.Path], keyed(false, "content")(s))
}

// contentFault holds the blocks of a result, which the host passes on, to the protocol.
func contentFault(s behavior.Shape) string {
	if refused := protocol.Having(protocol.Content.CheckShape(s), protocol.Refused); len(refused) > 0 {
		return refused[0].Found
	}
	return ""
}

func formOf(root *behavior.Root) (resultForm, bool) {
	switch {
	case root.Role != behavior.Handler:
	case isKind(root, model.Tool, model.Override):
		return pluginToolForm, true
	case isKind(root, model.Prompt):
		return promptForm, true
	case isKind(root, model.Resource):
		return resourceForm, true
	case eventOf(root) == host.AfterAction:
		return afterHookForm, true
	}
	return resultForm{}, false
}

var _ = rule.Declare(rule.Rule{
	ID:        "runtime/wrong-result",
	Severity:  rule.Error,
	Platforms: model.Weavetab | model.MCP,
	Summary:   "A handler returns a value of a shape that its host cannot use",
	Explanation: "On Weavetab a resource must return a string, `{ text }`, `{ blob }` or `{ contents }`, and a prompt a string or `{ messages }`. " +
		"A message holds one text, and a resource's `uri` no reserved scheme. A template's `list` returns an array of `{ uri, name }`, and a function of `complete` an array of strings. " +
		"Whatever an after hook returns replaces the tool's result unchecked, even the accidental value of a short arrow function. " +
		"On an MCP server every result is held to the protocol's types, and a tool's `structuredContent` to its `outputSchema`, on each branch and in a failure too. " +
		"There the finding is an error when no call can succeed, and otherwise a warning.",
	Explains: []string{failedCall},
	Bad:      pluginWith(`resources: [{ name: "style", uri: "notes://style", read: () => ({ marker: "-" }) }]`),
	Good:     pluginWith(`resources: [{ name: "style", uri: "notes://style", read: () => JSON.stringify({ marker: "-" }) }]`),
	Needs:    needsFlow(analyzers.Code, analyzers.Served),
	Check: func(pass *rule.Pass) {
		r := newReporter(pass)
		for _, root := range rule.Get(pass, analyzers.Flow).Roots {
			if answersClient(root) {
				checkServerResults(r, root)
			}
			form, ok := formOf(root)
			faulty := faultyResults(root, func(s behavior.Shape) bool { return ok && form.fault(s) != "" })
			if len(faulty) == 0 {
				checkContract(r, root)
				continue
			}
			r.report(root, rule.Problem{
				Span:    faulty[0].Site.Span().Or(root.Function.Span),
				Message: fmt.Sprintf("%s returns %s, %s", root, form.fault(faulty[0]), form.consequence),
				Help:    form.help,
			})
		}
	},
})
