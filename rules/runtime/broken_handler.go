package runtime

import (
	"fmt"
	"unicode"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

func counting(call string) rule.Example {
	return serverTool("", `async () => {
    const load = async () => ["a", "b"];
    const notes = `+call+`;
    return { content: notes.map((text) => ({ type: "text", text })) };
  }`)
}

var _ = rule.Declare(rule.Rule{
	ID:        "runtime/broken-handler",
	Severity:  rule.Warning,
	Platforms: model.MCP,
	Summary:   "A handler throws on a mistake of its own",
	Explanation: "It reads a member of `undefined`, calls what is no function (a misspelt built-in, or a method of another type), uses a name that is not defined, or takes a promise for its value. The rule reports an operation only " +
		"if it fails for every value that reaches it. It also reports the handler of a list that throws when it is asked, an HTTP route that throws, and a `TypeError` at start-up that is only logged.",
	Explains: []string{failedCall},
	Bad:      counting("load()"),
	Good:     counting("await load()"),
	Needs:    needsFlow(analyzers.Code, analyzers.Syntax),
	Check: func(pass *rule.Pass) {
		reportRefusals(pass, model.Throws)
		r, reported := newReporter(pass), map[*behavior.Root]bool{}
		for _, root := range unhandled(pass) {
			reported[root] = true
		}
		// An inferred definition was made with arguments that are made up.
		roots := rule.Get(pass, analyzers.Flow).Where(func(root *behavior.Root) bool {
			return answersClient(root) && root.Role != behavior.Unlisted && !root.Definition.Inferred && !reported[root] &&
				!surplusParameter(root, rule.Get(pass, analyzers.Syntax)).IsValid()
		})
		behavior.Walk(roots, func(trail *behavior.Trail, body *behavior.Body) {
			if len(body.Misuses) > 0 && !reported[trail.Root] { // the first may cause the others
				reported[trail.Root] = true
				r.report(trail.Root, misuseProblem(trail.Root, body.Misuses[0]))
			}
		})
	},
})

func misuseProblem(root *behavior.Root, misuse *behavior.Misuse) rule.Problem {
	problem := rule.Problem{Span: misuse.Site.Span()}
	switch misuse.Kind {
	case behavior.MemberOfNothing:
		problem.Message = fmt.Sprintf("%s throws here: it takes %q from a value that is undefined or null", root, misuse.Name)
		problem.Help = "check that the value is passed, returned or set before this"
	case behavior.MemberOfPromise:
		problem.Message = fmt.Sprintf("%s takes %q from a promise, which has no such member", root, misuse.Name)
		problem.Help = "await the promise first"
	case behavior.NotIterable:
		problem.Message = fmt.Sprintf("%s throws here: what it takes apart is not iterable", root)
		problem.Help = "give it an array, and await a promise first"
	case behavior.Undeclared:
		problem.Message = fmt.Sprintf("%s throws here: %q is not defined", root, misuse.Name)
		problem.Help = "declare or import it, or correct its name"
	case behavior.NoFunction:
		problem.Message = fmt.Sprintf("%s throws here: %q is not a function", root, misuse.Name)
		problem.Help = "check the name against the function's definition, and against the type of what it is called on"
		switch {
		case misuse.Name == "":
			problem.Message, problem.Help = fmt.Sprintf("%s throws here: what is to be called is not a function", root), "pass a function"
		case unicode.IsUpper(rune(misuse.Name[0])):
			problem.Message, problem.Help = fmt.Sprintf("%s throws here: %q cannot be called", root, misuse.Name), "if it is a class, write new before it"
		}
	}
	return problem
}
