package extract

import (
	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

func handledBy(handler string) rule.Example {
	return rule.Example{"src/index.ts": `import { echo } from "note-handlers";
export default { tools: [{ name: "note_echo", description: "Repeats a note.", handler: ` + handler + ` }] };`}
}

var _ = rule.Declare(rule.Rule{
	ID:        "extract/unfollowed",
	Severity:  rule.Warning,
	Platforms: model.AnyPlatform,
	Summary:   "A handler is not code that can be read",
	Explanation: `The tool is listed and its schema is checked, but its handler lies in a dependency, or is a value that
loading did not determine. Nothing is known of the paths, commands and URLs that its arguments reach. One finding
stands for all the handlers that come from one place.`,
	Bad:   handledBy("echo"),
	Good:  handledBy("({ text }) => echo(text)"),
	Needs: rule.Needs(analyzers.Code),
	Check: reportGaps(model.NotFollowed, ""),
})
