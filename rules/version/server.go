package version

import (
	"cmp"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mcp/registry"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/rules/internal/sample"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:        "version/descriptor",
	Severity:  rule.Warning,
	Platforms: model.MCP,
	Summary:   "server.json or a bundle's manifest states another version than package.json",
	Explanation: "Clients install the version that `packages` in server.json names, and an app offers a bundle as an update only when the " +
		"version in its manifest has risen. Neither publisher compares these with package.json.\n\n" +
		"It is a note when a script of the release rewrites the file.",
	Bad:   sample.ServerJSON(`"1.0.0"`, `"0.9.0"`),
	Good:  sample.ServerJSON(),
	Needs: rule.Needs(analyzers.ServerJSON, analyzers.BundleManifest, analyzers.PackageJSON),
	Check: func(pass *rule.Pass) {
		packageJSON := rule.Get(pass, analyzers.PackageJSON)
		truth := packageJSON.Get("version")
		if !isReleased(truth) {
			return
		}
		server := rule.Get(pass, analyzers.ServerJSON)
		for _, entry := range registry.NPMPackages(server.Get()) {
			if installed := entry.Get("version"); entry.Get("identifier").Str() == packageJSON.Get("name").Str() {
				copies, consequence := []*jsontree.Value{installed, server.Get("version")}, "so clients of the MCP registry will install that release"
				if installed.Str() == truth.Text {
					consequence = "so the MCP registry will list the release under another number"
				}
				// The registry's advice for an entry that alone has changed is a suffix, as in 1.2.3-1.
				if strings.HasPrefix(copies[1].Str(), truth.Text+"-") {
					copies = copies[:1]
				}
				if problem, differs := allBehind(copies, truth, consequence); differs {
					pass.ReportIn(server, problem)
				}
			}
		}
		bundle := rule.Get(pass, analyzers.BundleManifest)
		if problem, differs := allBehind([]*jsontree.Value{bundle.Get("version")}, truth, "so apps will take the bundle for that release"); differs {
			pass.ReportIn(bundle, problem)
		}
	},
})

var _ = rule.Declare(rule.Rule{
	ID:        "version/server",
	Severity:  rule.Warning,
	Platforms: model.MCP | model.Weave,
	Summary:   "A server reports another version than its package has",
	Explanation: "Clients show and log the version that the server is created with, so a literal that has fallen behind puts the wrong " +
		"release in every bug report. It is a note in a package that is private or has no command, whose own version may mean little, " +
		"and for a version that is ahead or of another major, which may be a numbering of the server's own.\n\n" +
		"Weave pins the version that the server reports, so a user who pins the version that they installed cannot connect. A server is " +
		"taken to be for Weave when its package holds a workspace, or its README shows one. There the fix needs consent, because it breaks the pins that exist.",
	Bad:   rule.Example{"package.json": `{"version": "1.0.1"}`},
	Good:  rule.Example{"package.json": `{"version": "1.0.0"}`},
	Needs: rule.Needs(analyzers.Code, analyzers.PackageJSON, analyzers.BundleManifest, analyzers.ReadmePins, analyzers.Own),
	Check: func(pass *rule.Pass) {
		packageJSON, servers := rule.Get(pass, analyzers.PackageJSON), rule.Get(pass, analyzers.Code).Servers
		bundled := rule.Get(pass, analyzers.BundleManifest).Get("version")
		truth := cmp.Or(packageJSON.Get("version"), bundled)
		if rule.Get(pass, analyzers.Input).Platforms.Has(model.Weave) || len(rule.Get(pass, analyzers.ReadmePins)) > 0 {
			checkPinnable(pass, servers, truth)
			return
		}
		// Of several servers, the one that agrees is the package's.
		if !isReleased(truth) || slices.ContainsFunc(servers, func(s model.Server) bool { return npm.Release(s.Version.Str()) == npm.Release(truth.Text) }) {
			return
		}
		for _, server := range servers {
			// What is computed may be a fallback for a file or a variable that a real start has.
			if !isReleased(server.Version) || !server.Version.IsStated() {
				continue
			}
			if at := server.Version.Span; !rule.Get(pass, analyzers.Own)(at) || strings.HasPrefix(at.File.Path, "../") { // a sibling has its own version
				continue
			}
			problem := behindInCode(pass, server.Version, truth, "so clients will be told of the wrong release")
			problem.Help += ", or read it from package.json"
			if bundled == nil && (packageJSON.Get("private").IsTrue() || packageJSON.Get("bin") == nil) || !hasFallenBehind(server.Version.Text, truth.Text) {
				problem.Severity = rule.Note
			}
			pass.ReportOnce(server.Version.Span, problem)
		}
	},
})

func checkPinnable(pass *rule.Pass, servers []model.Server, truth *jsontree.Value) {
	for _, server := range servers {
		if truth.Str() != "" && server.Version.Str() != "" && server.Version.Text != truth.Text {
			problem := behindInCode(pass, server.Version, truth, "so Weave will refuse a pin of the package's version")
			for i := range problem.Fixes {
				problem.Fixes[i].Safe = false
			}
			pass.Report(problem)
		}
	}
}

// hasFallenBehind reports whether a version is an earlier one of the same major.
func hasFallenBehind(version, truth string) bool {
	major, _, _ := strings.Cut(npm.Release(truth), ".")
	return strings.HasPrefix(npm.Release(version), major+".") && npm.Compare(version, truth) < 0
}

// isReleased is false for 0.0.0 and its kin, which stand for a version that the release will fill in.
func isReleased(version *jsontree.Value) bool {
	return npm.IsVersion(version.Str()) && npm.Release(version.Text) != "0.0.0"
}
