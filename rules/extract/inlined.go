package extract

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

// bundledWith is a plugin whose build has copied a module into it.
func bundledWith(module string) rule.Example {
	return rule.Example{"src/index.ts": "", "dist/index.js": "// " + module + `
function shout(text) { return text.toUpperCase(); }
// src/index.ts
var index_default = { onLoad: (ctx) => ctx.logger.debug(shout("ready")) };
export { index_default as default };
`}
}

var _ = rule.Declare(rule.Rule{
	ID:        "extract/inlined",
	Severity:  rule.Note,
	Platforms: model.AnyPlatform,
	Summary:   "Part of the build is inlined libraries, which are not checked",
	Explanation: `A library that a bundler has copied into the build gets no findings, but for a warning where an argument is followed
to one of its sinks. Code counts as such only in a JavaScript file that a bundler has plainly written, and by its source map or the bundler's module comments. A large
generated file in a ` + "`vendor` or `third_party`" + ` folder counts as a whole, and so does one that is imported by a path through ` + "`node_modules`" + `. This note says how much was left out.`,
	Bad:   bundledWith("node_modules/shout/index.js"),
	Good:  bundledWith("src/shout.ts"),
	Needs: rule.Needs(analyzers.Inlined),
	Check: func(pass *rule.Pass) {
		inlined := rule.Get(pass, analyzers.Inlined)
		if inlined.Bytes == 0 {
			return
		}
		pass.Report(rule.Problem{
			Message: fmt.Sprintf("%d%% of the code (%d of %d kB) is inlined from %s and was not checked",
				100*inlined.Bytes/inlined.TotalBytes, kilobytes(inlined.Bytes), kilobytes(inlined.TotalBytes), libraries(inlined.Packages)),
			Help: "audit those libraries as you would installed dependencies",
		})
	},
})

func kilobytes(bytes int) int { return (bytes + 999) / 1000 }

// libraries quotes no name, so that an update of the build leaves the finding's fingerprint as it is.
func libraries(packages map[string]bool) string {
	const maxNamed = 3
	switch names := slices.Sorted(maps.Keys(packages)); {
	case len(names) == 0:
		return "vendored libraries"
	case len(names) > maxNamed:
		return fmt.Sprintf("at least %d packages", len(names))
	default:
		return strings.Join(names, ", ")
	}
}
