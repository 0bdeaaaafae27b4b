package runtime

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
	"github.com/weavetab-lint/weavetab-lint/internal/text/js"
	"github.com/weavetab-lint/weavetab-lint/internal/text/prose"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

const (
	navigate = "browser_navigate"
	tabs     = "browser_tabs"
)

func refusesAdmin(test string) rule.Example {
	return pluginWith("onBeforeAction(tool, args) {\n  if (" + test + " && args.url?.includes(\"/admin\")) return { __blocked: true };\n}")
}

var _ = rule.Declare(rule.Rule{
	ID:        "runtime/guard-bypass",
	Severity:  rule.Warning,
	Platforms: model.Weavetab,
	Summary:   "A guard covers one way to reach a page or an element, and the host has others",
	Explanation: "`browser_tabs` opens a `url` as `browser_navigate` does. A tool that takes a `selector` also finds its element by `id`, `ref`, `target` or `label`. " +
		"The rule is silent once the code names the other ways. An override that throws gets a note.",
	Bad:   refusesAdmin(`tool === "browser_navigate"`),
	Good:  refusesAdmin(`["browser_navigate", "browser_tabs"].includes(tool)`),
	Needs: needsFlow(analyzers.Syntax),
	Check: func(pass *rule.Pass) {
		r, syntax := newReporter(pass), rule.Get(pass, analyzers.Syntax)
		for _, root := range slices.Concat(hooks(pass, host.BeforeAction), handlers(pass, model.Override)) {
			refused, refusesAny := refusedTools(root)
			severity := rule.Warning
			if isKind(root, model.Override) {
				severity = rule.Note
			}
			if slices.Contains(refused, navigate) && !refusesAny && !syntax.Uses(tabs) {
				r.report(root, rule.Problem{
					Span: root.Definition.Span, Severity: severity,
					Message: fmt.Sprintf("an agent can get around this guard on %q by opening the page with %s", navigate, tabs),
					Help:    "check the url of " + tabs + " too",
				})
			}
			if read, others := guardedSelector(root, refused, refusesAny); read != nil && !slices.ContainsFunc(others, func(key string) bool { return isListed(syntax, key) }) {
				r.report(root, rule.Problem{
					Span: read.Site.Span(), Severity: severity,
					Message: fmt.Sprintf("an agent can get around this guard on %q: the element can also be named by %s", read.Name, prose.Quoted(others)),
					Help:    "refuse a call that has one of those, or check them too",
				})
			}
		}
	},
})

// isListed reports whether the code has a key as a string, as it does for ["id", "ref"].some(key => args[key]).
func isListed(syntax *analyzers.SyntaxFacts, key string) bool {
	return slices.ContainsFunc(syntax.Files(), func(file *source.File) bool { return js.First(js.Of(file).Strings(key)).Kind() != js.None })
}

// refusedTools returns the tools that a hook or an override may refuse by name, and whether it may refuse any.
func refusedTools(guard *behavior.Root) (tools []string, refusesAny bool) {
	if isKind(guard, model.Override) {
		if slices.ContainsFunc(guard.Throws, isRefusal) {
			tools = []string{guard.Definition.Name.Str()}
		}
		return tools, false
	}
	for _, refusal := range refusals(guard) {
		tools, refusesAny = append(tools, refusal.Tools...), refusesAny || refusal.Tools == nil
	}
	return tools, refusesAny
}

// guardedSelector returns where a guard reads the selector of a tool that it may refuse, and the other
// parameters for the element, which it does not read.
func guardedSelector(guard *behavior.Root, refused []string, refusesAny bool) (selector *behavior.Read, others []string) {
	reads := guard.ArgumentReads()
	for _, read := range reads {
		if read.Name != "selector" || refusesAny && isPassedOn(guard, read.Name) {
			continue
		}
		for _, tool := range host.BuiltIns {
			_, hasSelector := tool.Parameters.Find(read.Name)
			if !hasSelector || !refusesAny && !slices.Contains(refused, tool.Name) || read.Tools != nil && !slices.Contains(read.Tools, tool.Name) {
				continue
			}
			for _, key := range host.ElementParameters {
				_, hasKey := tool.Parameters.Find(key)
				if hasKey && !slices.Contains(others, key) && !slices.ContainsFunc(reads, func(other *behavior.Read) bool { return other.Name == key }) {
					selector, others = cmp.Or(selector, read), append(others, key)
				}
			}
		}
	}
	return selector, others
}

// isPassedOn reports whether an argument goes to an API, such as a logger, and so may be read for that.
func isPassedOn(root *behavior.Root, name string) (found bool) {
	eachUse([]*behavior.Root{root}, func(trail *behavior.Trail, use *behavior.Use) {
		for _, shape := range slices.Concat(use.Arguments...) {
			found = found || shape.Field(name) != nil || slices.ContainsFunc(shape.Pieces, func(p behavior.Piece) bool { return trail.Argument(p.Argument) == name })
		}
	})
	return found
}
