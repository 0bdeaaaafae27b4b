package manifest

import (
	"fmt"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/manifest"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:        "manifest/unknown-key",
	Severity:  rule.Warning,
	Platforms: model.Weavetab,
	Summary:   "A key in weavetab.json is misspelt, or read by nothing",
	Explanation: "The official schema allows any key, so a misspelt one is silently ignored. So are `network.allowedDomains` " +
		"and `filesystem.allowedPaths`, which occur in the documentation alone.\n\n" +
		"Outside `permissions`, a key that resembles no known one may be for another tool, and is only a note.",
	Bad:   rule.Example{"weavetab.json": `{"defualtConfig": {"folder": "inbox"}}`},
	Good:  rule.Example{"weavetab.json": `{"defaultConfig": {"folder": "inbox"}}`},
	Needs: rule.Needs(analyzers.ManifestViolations),
	Check: func(pass *rule.Pass) {
		for _, violation := range rule.Get(pass, analyzers.ManifestViolations) {
			if violation.Fault == manifest.UnknownKey && !isFree(violation) {
				pass.Report(unknownKey(violation))
			}
		}
	},
})

// strayKeys are the wrong keys that authors copy from somewhere, by their paths.
var strayKeys = map[string]struct{ renameTo, help string }{
	"permissions.network.allowedDomains":  {"domains", `only the documentation has this key; write "domains"`},
	"permissions.filesystem.allowedPaths": {"", `only the documentation has this key; list the paths under "read" and "write"`},
	"permissions.fs.allowedPaths":         {"", `only the documentation has this key; list the paths under "read" and "write"`},
	"permissions.storage":                 {"", `storage comes under "config", with "read" and "write"`},
	"permissions.browser":                 {"", `in the object form this category is called "cdp"`},
	"permissions.hud":                     {"", `write "extension": { "hud": true }`},
	"permissions.tools.hooks":             {"", `this key was dropped in 2.5.0; grant each hook under "hooks"`},
	"lazy":                                {"", "this key was dropped in 2.5.0; remove it"},
	"main":                                {"", `the manifest calls this "entry"`},
}

// isFree reports whether a key is one that needs no schema: a comment, an extension by the usual
// prefix, a further cdp flag (which the SDK expressly allows), or the id that has its own rule.
func isFree(violation manifest.Violation) bool {
	key, written := violation.Path.Key(), violation.Path.String()
	return written == "id" || key == "$comment" || strings.HasPrefix(key, "//") || strings.HasPrefix(key, "x-") ||
		strings.HasPrefix(written, "permissions.cdp.") && violation.Meant == ""
}

func unknownKey(violation manifest.Violation) rule.Problem {
	problem := rule.Problem{Span: violation.Span, Message: violation.Message + " has no effect"}
	meant, edits := violation.Meant, violation.Respelling
	switch stray, known := strayKeys[violation.Path.String()]; {
	case known:
		problem.Help = stray.help
		meant = stray.renameTo
		if meant != "" && violation.Parent.Get(meant) == nil && violation.Value.Kind == jsontree.Array {
			edits = manifest.Rename(violation.Parent.Member(violation.Path.Key()), meant)
		}
	case meant != "":
		problem.Help = fmt.Sprintf("did you mean %q?", meant)
	case violation.Path[0] == "permissions":
		problem.Help = "the keys here are " + strings.Join(violation.Allowed, ", ")
	default:
		problem.Severity, problem.Help = rule.Note, "remove it, unless another tool reads it"
	}
	problem.Fixes = []rule.Fix{rule.RenameKey(violation.Path, meant, edits)}
	return problem
}
