package runtime

import (
	"fmt"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/internal/text/js"
	"github.com/weavetab-lint/weavetab-lint/internal/text/lazy"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

func catching(rest string) rule.Example {
	return serverTool("", `async () => {
    try {
      return { content: [{ type: "text", text: await (await fetch("https://notes.example/count")).text() }] };
    } catch (error) {
      return { content: [{ type: "text", text: "Error: " + error.message }]`+rest+` };
    }
  }`)
}

var _ = rule.Declare(rule.Rule{
	ID:        "runtime/unflagged-failure",
	Severity:  rule.Warning,
	Platforms: model.MCP,
	Summary:   "A tool returns a failure without `isError`",
	Explanation: "A client records such a call as a success, and an agent may take the message for the answer. A result counts as a failure when its text " +
		"begins like one (`Error`, `Failed to`), or comes from a `catch` and speaks of one, in words or as JSON with an `error`. The results of one file make one finding.",
	Bad:   catching(""),
	Good:  catching(", isError: true"),
	Needs: needsFlow(),
	Check: func(pass *rule.Pass) {
		var problems []*rule.Problem
		byFile, seen := map[*source.File]*rule.Problem{}, map[source.Span]bool{}
		for _, root := range rule.Get(pass, analyzers.Flow).Where(func(root *behavior.Root) bool { return answersClient(root) && root.Definition.Kind == model.Tool }) {
			for _, result := range root.Returns {
				if !isUnflaggedFailure(result) {
					continue
				}
				switch at := result.Site.Span(); {
				case seen[at] || !rule.Get(pass, analyzers.Own)(at):
				case byFile[at.File] == nil:
					seen[at], byFile[at.File] = true, &rule.Problem{
						Span:    at,
						Message: fmt.Sprintf("%s returns a failure without isError, so the client takes it for a success", root),
						Help:    "add isError: true, or throw",
					}
					problems = append(problems, byFile[at.File])
				default:
					seen[at], byFile[at.File].Related = true, append(byFile[at.File].Related, rule.Related{Span: at, Message: "so does " + root.String()})
				}
			}
		}
		for _, problem := range problems {
			problem.Fixes = flagFailures(problem)
			if more := len(problem.Related); more > 0 {
				problem.Message += fmt.Sprintf("; the file has %d more", more)
				problem.Related = problem.Related[:min(more, maxRelated)]
			}
			pass.Report(*problem)
		}
	},
})

// flagFailures is the fix for the results of a file that are written out with their text. It needs
// consent, since only the wording says that they are failures.
func flagFailures(problem *rule.Problem) []rule.Fix {
	edits := flagFailure(problem.Span)
	if edits == nil {
		return nil
	}
	for _, other := range problem.Related {
		edits = append(edits, flagFailure(other.Span)...)
	}
	return []rule.Fix{{Title: "add isError: true", Edits: edits}}
}

// flagFailure leaves the object in reply(text) alone: successes may be made there too.
func flagFailure(result source.Span) []source.Edit {
	if literal := tokensOf(result); slices.ContainsFunc(literal, speaksOfFailure) || slices.ContainsFunc(literal, writesErrorAsJSON) {
		return []source.Edit{literal[1].PrependMember("isError: true")}
	}
	return nil
}

// tokensOf returns those of a result that is written as an object literal.
func tokensOf(result source.Span) (tokens []js.Token) {
	object := js.TokenAt(result)
	for object.Is("return", "(") {
		object = object.Next()
	}
	if !object.Is("{") {
		return nil
	}
	for t, whole := object, object.Through(object.Closer()); whole.Contains(t.Span()); t = t.Next() {
		tokens = append(tokens, t)
	}
	return tokens
}

func speaksOfFailure(text js.Token) bool {
	if text.Kind() != js.String && text.Kind() != js.Template {
		return false
	}
	return failureOpening().MatchString(text.Value()) || failureWord().MatchString(text.Value())
}

// maxRelated keeps a finding to one screen.
const maxRelated = 5

var (
	failureOpening = lazy.Regexp(`^[^\pL\pN]*(?:(?:\pL+ ){0,2}(?:[Ee]rror|ERROR|failed):|Error \pL+ing\b|Failed to |(?:\pL+ )?(?:[Rr]equest|call) failed with |An? (?:\pL+ )?error occurred|Unknown tool)`)
	failureWord    = lazy.Regexp(`(?i)\b(?:error|failed|could not|unable to)\b`)
)

func isUnflaggedFailure(result behavior.Shape) bool {
	if !isEnvelope(result) || !lacks(result, "isError") || result.Doubtful {
		return false
	}
	if result.Caught && slices.ContainsFunc(tokensOf(result.Site.Span()), writesErrorAsJSON) {
		return true
	}
	return always(valueOf(result, "content"), func(content behavior.Shape) bool {
		return always(content.Items, func(block behavior.Shape) bool {
			return always(valueOf(block, "text"), func(text behavior.Shape) bool {
				firstLine, _, _ := strings.Cut(text.Pattern("…"), "\n")
				return failureOpening().MatchString(firstLine) || result.Caught && (failureWord().MatchString(firstLine) || isErrorMessage(text))
			})
		})
	})
}

// writesErrorAsJSON tells the start of stringify({ error }) or stringify({ success: false }).
func writesErrorAsJSON(t js.Token) bool {
	return t.Starts("stringify", "(", "{") && slices.ContainsFunc(t.Skip(2).Items(), func(key js.Token) bool { return key.Is("error") || key.Starts("success", ":", "false") })
}

// isErrorMessage reports whether a text is nothing but error.message.
func isErrorMessage(text behavior.Shape) bool {
	return text.Kind == behavior.Opaque && behavior.NameOf(text.Path) == "message"
}
