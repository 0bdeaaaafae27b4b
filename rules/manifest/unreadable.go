package manifest

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mcp/mcpb"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mcp/registry"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weave/workspace"
	"github.com/weavetab-lint/weavetab-lint/manifest"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:        "manifest/unreadable",
	Severity:  rule.Error,
	Platforms: model.AnyPlatform,
	Summary:   "A file that describes the package is missing or cannot be read",
	Explanation: "The Weavetab host knows a plugin by the `weavetab.json` at its root, and the SDK's preflight stops " +
		"without that file or `package.json`. On every platform, such a file is also reported when it is a folder, " +
		"is too large, or is a link that leads out of the package.",
	Bad:   rule.Example{"weavetab.json": ""},
	Good:  rule.Example{"weavetab.json": `{"displayName": "Notes"}`},
	Needs: rule.Needs(analyzers.JSONFiles),
	Check: func(pass *rule.Pass) {
		for _, file := range rule.Get(pass, analyzers.JSONFiles) {
			switch {
			case file.Err == nil:
			case !errors.Is(file.Err, fs.ErrNotExist):
				pass.Report(rule.Problem{
					Message: fmt.Sprintf("%s was not checked: %v", file.Name, file.Err),
					Help:    "make it a readable file inside the package",
				})
			case isPlugin(pass):
				pass.Report(rule.Problem{
					Message: fmt.Sprintf("there is no %s, so %s", file.Name, refusal(pass, file.Name)),
					Help:    fmt.Sprintf("create %s at the root of the package", file.Name),
				})
			}
		}
	},
})

func isPlugin(pass *rule.Pass) bool {
	return rule.Get(pass, analyzers.Input).Platforms.Has(model.Weavetab)
}

// refusal says what follows when a describing file cannot be used.
func refusal(pass *rule.Pass, name string) string {
	switch pkg := rule.Get(pass, analyzers.Input); {
	case pkg.Platforms == model.Client:
		return pkg.Document.Config.Dialect.Client + " will start none of its servers"
	case pkg.Platforms == model.ToolList:
		return "no tool could be checked"
	case pkg.Platforms == model.Plugins:
		return "the host will load every plugin, those that were switched off too"
	case name == "weavetab.json":
		return "the host will not load the plugin"
	case name == workspace.FileName:
		return "Weave will not load the workspace"
	case name == registry.FileName:
		return registryRefusal
	case name == mcpb.FileName:
		return bundleRefusal
	case isPlugin(pass):
		return "the SDK will refuse to publish the plugin"
	default:
		return "npm cannot install the package"
	}
}

// documents returns the describing files that could be read.
func documents(pass *rule.Pass) []*manifest.Document {
	var read []*manifest.Document
	for _, file := range rule.Get(pass, analyzers.JSONFiles) {
		if file.Document != nil {
			read = append(read, file.Document)
		}
	}
	return read
}
