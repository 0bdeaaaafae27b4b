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
	"github.com/weavetab-lint/weavetab-lint/internal/text/lazy"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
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
	case isTestHelper(repo):
		return NoServer
	}
	// A broken package.json declares nothing, and the fault must not pass unseen.
	isAnnounced := usesMCP(own) || isNamedForMCP(own) || own.JSON != nil && own.JSON.Err != nil
	code := scan(pkg, isAnnounced, hasCommand)
	switch {
	case code.starts, code.uses && code.registers:
		return likelihoodOf(!isInternalLibrary(pkg, repo) && !slices.Contains(role.ServerFrameworks, own.Name()))
	case len(ToolFolders(pkg)) > 0:
		return Certain
	case code.uses, code.importsSibling:
		if isInternalLibrary(pkg, repo) && !code.registers {
			return NoServer
		}
		return likelihoodOf(code.uses && hasCommand && !code.hasTemplate && code.scripts <= maxLauncherScripts)
	case !isAnnounced:
		return NoServer
	// With no code to tell by, an entry that leads nowhere is better reported than passed over.
	case usesMCP(own) && (code.isPartial || code.scripts == 0 && (hasCommand || own.JSON.Get("main").Truthy() || own.JSON.Get("exports").Truthy())):
		return Certain
	// What is left is a command that hands over to a server in one of its dependencies.
	case hasCommand && !code.isClient && isNamedForMCP(own) && (usesMCP(own) || anyDependencyUsesMCP(pkg, own.JSON)):
		return likelihoodOf(code.scripts <= maxLauncherScripts)
	}
	return NoServer
}

// maxLauncherScripts is the most that a command has if all it does is start a server from a dependency. A larger
// one with no server code is more likely a tool for the authors of servers.
const maxLauncherScripts = 8

// toolFolders are where a framework makes tools of files that need not import it.
var toolFolders = map[string][]string{"xmcp": {"src/tools"}, "@nuxtjs/mcp-toolkit": {"server/mcp"}}

// ToolFolders returns the folders of the package in which its framework finds tools by itself.
func ToolFolders(pkg *files.FS) (folders []string) {
	for _, name := range repository.Of(pkg).Own().Dependencies() {
		for _, usual := range toolFolders[name] {
			folders = append(folders, ConfiguredFolder(pkg, usual))
		}
	}
	return slices.DeleteFunc(folders, func(dir string) bool { return !pkg.IsDir(dir) })
}

// ConfiguredFolder returns the folder that xmcp's settings put in the place of a usual one, as paths: { tools: "lib" }
// does for "src/tools", or else the usual one.
func ConfiguredFolder(pkg *files.FS, usual string) string {
	file, err := pkg.Read("xmcp.config.ts")
	if err != nil {
		file, err = pkg.Read("xmcp.config.json")
	}
	if err != nil {
		return usual
	}
	for token := range js.Of(file).Tokens() {
		isKey := token.Is(path.Base(usual)) || token.Kind() == js.String && token.Value() == path.Base(usual)
		if value := token.Skip(2); isKey && token.Next().Is(":") && value.Kind() == js.String {
			return path.Clean(value.Value())
		}
	}
	return usual
}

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
	hasTemplate             bool // of a server's code, as a generator has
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
		found.scripts++
		if found.scripts > maxScanned {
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
		found.hasTemplate = found.hasTemplate || isAnnounced && hasServerTemplate(file)
		found.isClient = found.isClient || role.UsesClient(file)
		if !found.importsSibling {
			found.importsSibling = slices.ContainsFunc(siblings, func(sibling string) bool {
				return js.Of(file).ImportsAny(sibling, func(imported js.Import) bool { return npm.PackageName(imported.Specifier) == sibling })
			})
		}
	}
	return found
}

// hasServerTemplate reports whether a script has a text that imports an MCP library.
func hasServerTemplate(file *source.File) bool {
	return slices.ContainsFunc(append([]string{role.SDK}, role.ServerFrameworks...), func(name string) bool {
		return js.Of(file).Says(`from "`+name, "from '"+name)
	})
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

// isInternalLibrary reports whether a package is there for others of its repository to import, and is not started
// or deployed by itself.
func isInternalLibrary(pkg *files.FS, repo *repository.Repository) bool {
	own := repo.Own()
	if isRun(pkg, own) || own.Get("exports") == nil && own.Get("main") == nil {
		return false
	}
	isUser := func(member *repository.Package) bool {
		return slices.Contains(member.Dependencies(), own.Name()) && repo.Sibling(own.Name(), member) == own
	}
	// Nx links its libraries by aliases, so that no package.json names them.
	return slices.ContainsFunc(repo.Members(), isUser) || own.JSON.Get("private").IsTrue() && liesBelow(pkg, "nx.json")
}

func isRun(pkg *files.FS, own *repository.Package) bool {
	return own.JSON.Get("bin").Truthy() || own.Scripts().Get("start") != nil ||
		slices.ContainsFunc([]string{"wrangler.json", "wrangler.jsonc", "wrangler.toml"}, pkg.IsFile)
}

func liesBelow(pkg *files.FS, marker string) bool {
	return slices.ContainsFunc(slices.Collect(pkg.Ancestors("..")), func(dir string) bool { return pkg.IsFile(path.Join(dir, marker)) })
}

var testHelperName = lazy.Regexp(`(?:^|[/-])(?:e2e|evals|tests|testing|(?:e2e|eval|test)-(?:harness|helpers|kit|tools|utils))$`)

// isTestHelper tells an unpublished member of a workspace with a name such as "test-utils" or "browser-tests".
func isTestHelper(repo *repository.Repository) bool {
	own := repo.Own()
	return own.JSON.Get("private").IsTrue() && testHelperName().MatchString(own.Name()) && slices.Contains(repo.Members(), own)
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
