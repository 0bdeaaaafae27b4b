package analyzers

import (
	"golang.org/x/tools/go/analysis"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weave/workspace"
	"github.com/weavetab-lint/weavetab-lint/manifest"
)

// WorkspaceJSON is the workspace.json at the root, or nil unless that is Weave's and can be read.
var WorkspaceJSON = Share("workspacejson", "parse workspace.json", func(pass *analysis.Pass) *manifest.Document {
	if pkg := Input.Of(pass).Files; workspace.IsAtRoot(pkg) {
		return pkg.JSON(workspace.FileName)
	}
	return nil
})

// Workspace is its tools, plugins and agents. It is empty when there is no such file.
var Workspace = Share("workspace", "link the parts of workspace.json", func(pass *analysis.Pass) *workspace.Workspace {
	return workspace.Read(WorkspaceJSON.Of(pass).Get())
}, WorkspaceJSON)

// Workspaces are those to compare with the package's server: that one, and any in a sub-folder. The
// rest of what is checked in one of the latter is left to the lint of its own folder.
var Workspaces = Share("workspaces", "find the package's workspaces", func(pass *analysis.Pass) []*workspace.Workspace {
	all := []*workspace.Workspace{Workspace.Of(pass)}
	if pkg := Input.Of(pass); pkg.Platforms.Has(model.MCP) {
		for _, document := range workspace.InSubfolders(pkg.Files) {
			all = append(all, workspace.Read(document.Get()))
		}
	}
	return all
}, Workspace)

// WorkspaceViolations is where workspace.json departs from its schema.
var WorkspaceViolations = Share("workspaceviolations", "validate workspace.json", func(pass *analysis.Pass) []manifest.Violation {
	return workspace.Schema.Validate(WorkspaceJSON.Of(pass).Get())
}, WorkspaceJSON)
