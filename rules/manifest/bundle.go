package manifest

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mcp/mcpb"
	"github.com/weavetab-lint/weavetab-lint/internal/text/suggest"
	"github.com/weavetab-lint/weavetab-lint/rules/internal/sample"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

const bundleRefusal = "mcpb will refuse to pack the bundle"

var _ = rule.Declare(rule.Rule{
	ID:        "manifest/bundle",
	Severity:  rule.Error,
	Platforms: model.MCP,
	Summary:   "The manifest of an MCP bundle is invalid, or names a file that is not there",
	Explanation: "Every object in `manifest.json` is closed, so `mcpb` refuses an unknown key, a tool's `inputSchema` among them, and a " +
		"key from a later `manifest_version`. It does not check that `entry_point`, or a script in `args`, exists.\n\n" +
		"In a folder, a missing file is a warning, since a step of the build may supply it.",
	Bad:   sample.BundleManifest(`{ "name": "Acme" }`, `"Acme"`),
	Good:  sample.BundleManifest(),
	Needs: rule.Needs(analyzers.BundleManifest, analyzers.BundleFiles),
	Check: func(pass *rule.Pass) {
		descriptor, isPacked := rule.Get(pass, analyzers.BundleManifest), rule.Get(pass, analyzers.Input).Options.Bundle
		consequence, missing := bundleRefusal, rule.Warning
		if isPacked {
			consequence, missing = "the bundle is invalid", rule.Error
		}
		for _, violation := range mcpb.Validate(descriptor.Get()) {
			pass.ReportIn(descriptor, refused(violation, consequence))
		}
		for _, file := range rule.Get(pass, analyzers.BundleFiles) {
			problem := rule.Problem{Span: file.Span, Severity: missing, Help: "correct the path, or add the file"}
			switch {
			case file.IsAbsent && file.IsIcon:
				problem.Severity, problem.Message = rule.Warning, fmt.Sprintf("there is no icon %q, so %s", file.Name, consequence)
			case file.IsAbsent:
				problem.Message = fmt.Sprintf("the bundle has no %q, so the server will not start", file.Name)
			case file.IsNotPNG:
				problem.Severity, problem.Help = rule.Error, "save it as a PNG file"
				problem.Message = fmt.Sprintf("the icon %q is not a PNG image, so %s", file.Name, consequence)
			default:
				continue
			}
			pass.ReportIn(descriptor, problem)
		}
	},
})

func withFolderSetting(reference string) rule.Example {
	return sample.BundleManifest(`index.js"]`, `index.js", "`+reference+`"]`, `"tools"`,
		`"user_config": { "folder": { "type": "directory", "title": "Folder", "description": "Where notes go", "required": true } },`+"\n  \"tools\"")
}

var _ = rule.Declare(rule.Rule{
	ID:        "manifest/bundle-setting",
	Severity:  rule.Warning,
	Platforms: model.MCP,
	Summary:   "A bundle's settings and the `${...}` in its `mcp_config` do not match",
	Explanation: "A setting reaches the server only through `${user_config.KEY}` in `mcp_config`, and a reference that has no value stays as " +
		"text. That is also so for an optional setting with no `default` that the user leaves empty, which is a note.",
	Bad:   withFolderSetting("${user_config.folders}"),
	Good:  withFolderSetting("${user_config.folder}"),
	Needs: rule.Needs(analyzers.BundleManifest),
	Check: func(pass *rule.Pass) {
		descriptor := rule.Get(pass, analyzers.BundleManifest)
		settings, known := descriptor.Get("user_config"), slices.Clone(mcpb.Variables)
		for _, setting := range settings.Entries() {
			known = append(known, "user_config."+setting.Key)
		}
		used := map[string]bool{}
		for _, reference := range mcpb.References(descriptor.Get()) {
			key, isSetting := reference.Setting()
			switch setting := settings.Get(key); {
			case !slices.Contains(known, reference.Name):
				meant := suggest.Nearest(reference.Name, known)
				used[meant] = true
				pass.Report(rule.Problem{
					Span:    reference.Span,
					Message: fmt.Sprintf("nothing defines %q, so the server will get the reference itself as text", reference.Name),
					Help:    cmp.Or(suggest.DidYouMean(reference.Name, known), `declare a setting under "user_config", or use one of `+strings.Join(mcpb.Variables, ", ")),
				})
			case isSetting && !used[reference.Name] && !setting.Get("required").IsTrue() && setting.Get("default") == nil:
				pass.Report(rule.Problem{
					Span: reference.Span, Severity: rule.Note,
					Message: fmt.Sprintf("when the user leaves %q empty, the server will get the reference itself as text", key),
					Help:    `give the setting a "default", if only ""`,
				})
			}
			used[reference.Name] = true
		}
		for _, setting := range settings.Entries() {
			if !used["user_config."+setting.Key] && descriptor.Get("server", "mcp_config") != nil {
				pass.ReportIn(descriptor, rule.Problem{
					Span:    setting.KeySpan,
					Message: fmt.Sprintf("the user is asked for %q, which never reaches the server", setting.Key),
					Help:    fmt.Sprintf(`pass "${user_config.%s}" in "env" or "args", or remove the setting`, setting.Key),
				})
			}
		}
	},
})
