package path

import (
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/rules/internal/exposure"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

const fileImports = `import { readFile } from "node:fs/promises";
import path from "node:path";`

var _ = rule.Declare(rule.Rule{
	ID:        "path/traversal",
	Severity:  rule.Error,
	Platforms: model.AnyPlatform,
	Summary:   "An argument chooses a file anywhere on the machine",
	Explanation: "An agent's arguments can come from a page that it has just read. One that reaches `node:fs` with a " +
		"parent segment or an absolute path still possible can name any file of the user's. It is an error when the " +
		"code has a root folder or a guard that the argument escapes, and a warning when the tool takes any path by design.\n\n" +
		"A wrong guard is named: a prefix test without a separator or before resolving, `../` stripped once, a check " +
		"of another value or before decoding, a denial that is caught. `ctx.storage` refuses traversal by itself, but " +
		"not in what is joined onto the result of `getPath`. A whole path that the user types after a command is a note.",
	Weakness: rule.Weakness{CWE: 22, Score: 7.5},
	Routed:   true,
	Bad: exposure.Example(fileImports, "name",
		`const file = path.resolve("/srv/notes", name);`,
		`if (!file.startsWith("/srv/notes")) throw new Error("Not a note.");`,
		`return readFile(file, "utf8");`),
	Good: exposure.Example(fileImports, "name",
		`const file = path.resolve("/srv/notes", name);`,
		`if (!file.startsWith("/srv/notes" + path.sep)) throw new Error("Not a note.");`,
		`return readFile(file, "utf8");`),
	Needs: exposure.Needs,
	Check: exposure.Check(exposure.Judges{behavior.FilePath: judgeTraversal}),
})

// harmOf returns what a route does, and to what.
func harmOf(route *behavior.Route) (verb, noun string) {
	switch name := strings.ToLower(route.Use.Path); {
	case strings.Contains(name, "readdir"), strings.Contains(name, "opendir"):
		return "list", "folder"
	case strings.Contains(name, "mkdir"), strings.Contains(name, "ensuredir"):
		return "make", "folder"
	case route.Effect == behavior.WritesFile:
		return "change", "file"
	default:
		return "read", "file"
	}
}

func judgeTraversal(route *behavior.Route) exposure.Verdict {
	verb, noun := harmOf(route)
	if route.Confined {
		return exposure.Verdict{
			Consequence: "a caller can " + verb + " " + noun + "s outside the intended folder",
			Help:        "take path.basename of it, or resolve it and require the root plus path.sep at its start",
		}
	}
	verdict := exposure.Verdict{
		Severity:    rule.Warning,
		Consequence: "a caller can " + verb + " any " + noun + " of the user's",
		Help:        "confine it to folders that the user allows, such as the client's roots; if any path is the purpose, say so in a suppression",
	}
	switch {
	case verb == "make":
		verdict.Consequence = "a caller can make a folder anywhere"
	case route.FixedName:
		verdict.Consequence = "a caller can choose any folder for the " + noun + " that it " + verb + "s"
	case route.FixedType:
		verdict.Consequence += " that has the same extension"
	}
	if route.Trail.Root.IsTyped() {
		verdict.Severity = rule.Note
	}
	return verdict
}
