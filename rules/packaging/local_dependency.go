package packaging

import (
	"fmt"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm/pack"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:        "package/local-dependency",
	Severity:  rule.Error,
	Platforms: published,
	Summary:   "A dependency points at the author's own disk or workspace",
	Explanation: "A range such as `file:../shared` means nothing on another machine. pnpm, Yarn and Bun replace `workspace:` " +
		"and `catalog:` ranges as they pack and npm does not, so those are reported only once they are in a tarball.",
	Bad:     rule.Example{"package.json": `{"dependencies": {"notes-core": "file:../core"}}`},
	Good:    rule.Example{"package.json": `{"dependencies": {"notes-core": "workspace:^"}}`},
	Options: publishing,
	Needs:   rule.Needs(analyzers.Packed),
	Check: func(pass *rule.Pass) {
		packageJSON := rule.Get(pass, analyzers.Packed).PackageJSON
		prefixes := []string{"file:../", "file:/", "file:~/", "link:", "../"}
		if rule.Get(pass, analyzers.Input).Options.Tarball {
			prefixes = append(prefixes, "workspace:", "catalog:")
		}
		for _, dependency := range packageJSON.Get("dependencies").Entries() {
			written := dependency.Value.Str()
			if slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(written, prefix) }) && !pack.Bundles(packageJSON, dependency.Key) {
				pass.Report(rule.Problem{
					Span:    dependency.Value.Span,
					Message: fmt.Sprintf("%q comes from %q, which an install on another machine cannot reach", dependency.Key, written),
					Help:    `depend on a published version, or list it in "bundleDependencies"`,
				})
			}
		}
	},
})
