package packaging

import (
	"fmt"
	"slices"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm/pack"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var publishers = []string{"npm", "pnpm", "yarn", "weavetab", "weavetab-sdk", "weavetab-plugin"}

var _ = rule.Declare(rule.Rule{
	ID:        "package/publish-script",
	Severity:  rule.Warning,
	Platforms: published,
	Summary:   `The script named "publish" publishes a second time`,
	Explanation: "npm runs a script named `publish` after every `npm publish`. `weavetab init` gives that name to " +
		"`weavetab publish`, which itself runs `npm publish`, so each release is attempted twice and ends in an error.",
	Bad:     rule.Example{"package.json": `{"scripts": {"publish": "weavetab publish"}}`},
	Good:    rule.Example{"package.json": `{"scripts": {"release": "weavetab publish"}}`},
	Options: publishing,
	Needs:   rule.Needs(analyzers.Packed),
	Check: func(pass *rule.Pass) {
		if rule.Get(pass, analyzers.Input).Options.Tarball {
			return // it does an installed copy no harm
		}
		scripts := rule.Get(pass, analyzers.Packed).PackageJSON.Get("scripts")
		for _, command := range pack.Commands(scripts, "publish") {
			if len(command) > 1 && command[1] == "publish" && slices.Contains(publishers, command[0]) {
				pass.Report(rule.Problem{
					Span:    scripts.Member("publish").KeySpan,
					Message: fmt.Sprintf("npm runs the \"publish\" script after each publish, so `%s publish` will try to release the same version again", command[0]),
					Help:    `rename the script, for example to "release"`,
				})
			}
		}
	},
})
