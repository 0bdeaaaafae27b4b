package detect

import (
	"path"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/internal/project/role"
	"github.com/weavetab-lint/weavetab-lint/manifest"
)

// maxScanned is how many scripts are read in search of a server.
const maxScanned = 2000

// isServer reports whether a package is an MCP server, given what else it is.
func isServer(pkg *files.FS, packageJSON *manifest.Document, others model.Platform) bool {
	hasCommand := packageJSON.Get("bin").Truthy()
	switch {
	case others.Has(model.Weavetab) && !hasCommand:
		return false
	case packageJSON.Get("mcpName").Truthy() && hasCommand: // the name under which the MCP registry lists it
		return true
	case packageJSON != nil && packageJSON.Err != nil: // only the code can tell, and the fault must not pass unseen
	case !usesMCP(packageJSON) && !isNamedForMCP(packageJSON):
		return false
	}
	scanned, isClient := 0, false
	for name := range role.OwnFiles(pkg, true) {
		if !role.IsProduct(name) { // a client's tests and examples often hold a server to talk to
			continue
		}
		if scanned++; scanned > maxScanned {
			break
		}
		if file, err := pkg.Read(name); err == nil {
			if role.UsesServer(file.Text) || hasCommand && role.AnswersByHand(file.Text) {
				return true
			}
			isClient = isClient || role.UsesClient(file.Text)
		}
	}
	// With no code to tell by, an entry that leads nowhere is better reported than passed over.
	if scanned == 0 && usesMCP(packageJSON) && (hasCommand || packageJSON.Get("main").Truthy() || packageJSON.Get("exports").Truthy()) {
		return true
	}
	// What is left is a command that hands over to a server in one of its dependencies.
	return hasCommand && !isClient && isNamedForMCP(packageJSON) && (usesMCP(packageJSON) || anyDependencyUsesMCP(pkg, packageJSON))
}

func usesMCP(packageJSON *manifest.Document) bool {
	return dependsOn(packageJSON, role.SDK) || slices.ContainsFunc(role.ServerFrameworks, func(name string) bool { return dependsOn(packageJSON, name) })
}

func isNamedForMCP(packageJSON *manifest.Document) bool {
	names := packageJSON.Get("name").Str() + packageJSON.Get("bin").JSON() + packageJSON.Get("keywords").JSON()
	return strings.Contains(strings.ToLower(names), "mcp") || strings.Contains(names, "modelcontextprotocol")
}

// maxHoisting is how many folders above a package its dependencies are looked for.
const maxHoisting = 3

func anyDependencyUsesMCP(pkg *files.FS, packageJSON *manifest.Document) bool {
	for _, dependency := range packageJSON.Get("dependencies").Entries() {
		for up := range maxHoisting + 1 {
			file, err := pkg.Read(path.Join(strings.Repeat("../", up), "node_modules", dependency.Key, "package.json"))
			if err == nil && usesMCP(manifest.Parse(file)) {
				return true
			}
		}
	}
	return false
}
