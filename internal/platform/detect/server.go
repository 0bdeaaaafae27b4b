package detect

import (
	"path"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/platform/mcp/mcpb"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm/repository"
	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/internal/project/role"
	"github.com/weavetab-lint/weavetab-lint/internal/text/js"
	"github.com/weavetab-lint/weavetab-lint/manifest"
)

// A Likelihood is how sure it is, before any code is evaluated, that a package is an MCP server.
type Likelihood uint8

// The likelihoods.
const (
	NoServer Likelihood = iota
	// Possible is for a package that counts as a server only if evaluating it shows one: a library that another
	// package of the repository uses, or a user of such a library.
	Possible
	Certain
)

// Server judges whether a package is an MCP server.
func Server(pkg *files.FS) Likelihood { return files.Memo(pkg, judgeServer) }

func judgeServer(pkg *files.FS) Likelihood {
	repo := repository.Of(pkg)
	own := repo.Own()
	hasCommand := own.JSON.Get("bin").Truthy()
	switch {
	case mcpb.NodeEntry(mcpb.Find(pkg)) != nil:
		return Certain
	case isPlugin(pkg) && !hasCommand:
		return NoServer
	case own.JSON.Get("mcpName").Truthy() && hasCommand: // the name under which the MCP registry lists it
		return Certain
	case isTestHelper(own):
		return NoServer
	}
	// A broken package.json declares nothing, and the fault must not pass unseen.
	isAnnounced := usesMCP(own) || isNamedForMCP(own) || own.JSON != nil && own.JSON.Err != nil
	code := scan(pkg, isAnnounced, hasCommand)
	switch {
	case code.starts || code.uses:
		if isRun(pkg, own) || !isUsedBySibling(repo) {
			return likelihoodOf(code.starts || code.registers || hasCommand)
		}
		if code.starts {
			return Possible
		}
		return NoServer
	case code.importsSibling && (isRun(pkg, own) || !isUsedBySibling(repo)):
		return likelihoodOf(isNamedForMCP(own) && isRun(pkg, own) && !code.isClient && code.registers)
	case !isAnnounced:
		return NoServer
	// With no code to tell by, an entry that leads nowhere is better reported than passed over.
	case usesMCP(own) && (code.isPartial || code.scripts == 0 && (hasCommand || own.JSON.Get("main").Truthy() || own.JSON.Get("exports").Truthy())):
		return Certain
	case slices.ContainsFunc(toolFolderFrameworks, func(name string) bool { return slices.Contains(own.Dependencies(), name) }):
		return likelihoodOf(isRun(pkg, own))
	// What is left is a command that hands over to a server in one of its dependencies.
	case hasCommand && !code.isClient && isNamedForMCP(own) && (usesMCP(own) || anyDependencyUsesMCP(pkg, own.JSON)):
		return Certain
	}
	return NoServer
}

// toolFolderFrameworks make tools of files that need not import them.
var toolFolderFrameworks = []string{"xmcp", "@nuxtjs/mcp-toolkit"}

func likelihoodOf(isCertain bool) Likelihood {
	if isCertain {
		return Certain
	}
	return Possible
}

// signs is what the text of a package's scripts shows.
type signs struct {
	scripts                 int
	starts, uses, registers bool // as the role package tells them
	isClient                bool
	importsSibling          bool // one that has to do with MCP
	isPartial               bool // some script was not read
}

// maxScanned is how many scripts are read in search of a server.
const maxScanned = 5000

// scan asks more of a package that does not announce MCP: build output and an inlined SDK do not count there.
func scan(pkg *files.FS, isAnnounced, hasCommand bool) (found signs) {
	siblings := siblingsWithMCP(repository.Of(pkg))
	for name := range role.OwnFiles(pkg, isAnnounced) {
		if !role.IsProduct(name) { // a client's tests and examples often hold a server to talk to
			continue
		}
		if found.scripts++; found.scripts > maxScanned {
			found.isPartial = true
			break
		}
		file, err := pkg.Peek(name)
		if err != nil {
			found.isPartial = true
			continue
		}
		if role.StartsServer(file) && !role.UsesTestRunner(file) || isAnnounced && (role.InlinesServer(file) || hasCommand && role.AnswersByHand(file)) {
			found.starts = true
			break
		}
		found.uses = found.uses || isAnnounced && role.ImportsServer(file)
		found.registers = found.registers || role.RegistersTools(file)
		found.isClient = found.isClient || role.UsesClient(file)
		if !found.importsSibling {
			found.importsSibling = slices.ContainsFunc(siblings, func(sibling string) bool {
				return js.Of(file).ImportsAny(sibling, func(imported js.Import) bool { return npm.PackageName(imported.Specifier) == sibling })
			})
		}
	}
	return found
}

// siblingsWithMCP returns the names under which the package gets MCP from elsewhere in its repository.
func siblingsWithMCP(repo *repository.Repository) (names []string) {
	for _, name := range repo.Own().Dependencies() {
		if sibling := repo.Sibling(name, repo.Own()); sibling != nil && (usesMCP(sibling) || slices.ContainsFunc(repo.Siblings(sibling), usesMCP)) {
			names = append(names, name)
		}
	}
	return names
}

// isUsedBySibling reports whether the package's code is checked as a part of another's.
func isUsedBySibling(repo *repository.Repository) bool {
	own := repo.Own()
	return slices.ContainsFunc(repo.Members(), func(member *repository.Package) bool {
		isUser := slices.Contains(member.Dependencies(), own.Name()) && repo.Sibling(own.Name(), member) == own
		return isUser && !isTestHelper(member) && !role.IsExample(member.Dir+"/package.json") && member.JSON.Get("workspaces") == nil
	})
}

// isRun reports whether a package is started or deployed, and not only imported.
func isRun(pkg *files.FS, own *repository.Package) bool {
	return own.JSON.Get("bin").Truthy() || own.Scripts().Get("start") != nil || own.Get("exports") == nil && own.Get("main") == nil ||
		slices.ContainsFunc([]string{"wrangler.json", "wrangler.jsonc", "wrangler.toml"}, pkg.IsFile)
}

// isTestHelper goes by the last word or two of an unpublished package's name: "e2e", "test-utils", "browser-tests".
func isTestHelper(p *repository.Package) bool {
	words := strings.Split(path.Base(p.Name()), "-")
	last := words[len(words)-1]
	if len(words) > 1 && slices.Contains([]string{"utils", "helpers", "harness", "kit", "tools"}, last) {
		last = words[len(words)-2]
	}
	return p.JSON.Get("private").IsTrue() && p.JSON.Get("bin") == nil && p.Scripts().Get("start") == nil && len(words) > 1 &&
		slices.Contains([]string{"test", "tests", "testing", "e2e", "eval", "evals"}, last)
}

func usesMCP(p *repository.Package) bool {
	return slices.ContainsFunc(p.Dependencies(), func(name string) bool { return name == role.SDK || slices.Contains(role.ServerFrameworks, name) })
}

func isNamedForMCP(p *repository.Package) bool {
	names := p.Name() + p.JSON.Get("bin").JSON() + p.Get("keywords").JSON()
	return strings.Contains(strings.ToLower(names), "mcp") || strings.Contains(names, "modelcontextprotocol")
}

// maxHoisting is how many folders above a package its dependencies are looked for.
const maxHoisting = 3

func anyDependencyUsesMCP(pkg *files.FS, packageJSON *manifest.Document) bool {
	for _, dependency := range packageJSON.Get("dependencies").Entries() {
		for up := range maxHoisting + 1 {
			if installed := repository.Of(pkg).At(path.Join(strings.Repeat("../", up), "node_modules", dependency.Key)); installed != nil && usesMCP(installed) {
				return true
			}
		}
	}
	return false
}
