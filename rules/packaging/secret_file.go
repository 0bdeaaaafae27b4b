package packaging

import (
	"fmt"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/manifest"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:        "package/secret-file",
	Severity:  rule.Warning,
	Platforms: published,
	Summary:   "npm would pack a file of credentials",
	Explanation: "npm has no rule against `.env` files or private keys, and once there is an `.npmignore` it no longer reads " +
		"`.gitignore`; `mcpb pack` never does. A file counts when both its name and its content suggest a credential; `.env.example` and the like " +
		"do not, nor does a placeholder such as `your-key-here`. The finding is placed in package.json, so that no report quotes the secret.",
	Bad:      rule.Example{"package.json": `{"files": null}`, ".gitignore": ".env\n", ".npmignore": "src\n", ".env": "NOTES_TOKEN=made-up-value\n"},
	Good:     rule.Example{"package.json": `{"files": null}`, ".gitignore": ".env\n", ".env": "NOTES_TOKEN=made-up-value\n"},
	Options:  publishing,
	Weakness: rule.Weakness{CWE: 538, Score: 7.5},
	Needs:    rule.Needs(analyzers.Packed, analyzers.BundleManifest),
	Check: func(pass *rule.Pass) {
		release := rule.Get(pass, analyzers.Packed)
		for _, secret := range release.Secrets {
			pass.Report(rule.Problem{
				Span:    release.PackageJSON.Member("files").KeySpan.Or(manifest.Opening(release.PackageJSON)),
				Message: fmt.Sprintf("%q is packed and holds %s, which anyone who installs the package can read", secret.File.Path, secret.Holds),
				Help:    `leave it out with "files" or .npmignore, and revoke the secret if it was ever published`,
				Related: []rule.Related{{Span: secret.File.Top(), Message: "the file"}},
			})
		}
		for _, secret := range release.BundledSecrets {
			pass.Report(rule.Problem{
				Span:    manifest.Opening(rule.Get(pass, analyzers.BundleManifest).Get()),
				Message: fmt.Sprintf("%q goes into the bundle, whatever .gitignore says, and holds %s", secret.File.Path, secret.Holds),
				Help:    "list it in .mcpbignore, and revoke the secret if it was ever published",
				Related: []rule.Related{{Span: secret.File.Top(), Message: "the file"}},
			})
		}
	},
})
