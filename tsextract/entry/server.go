package entry

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/platform/detect"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mcp/mcpb"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm/pack"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm/repository"
	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/internal/project/role"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/manifest"
)

// The keys of the entries that package.json does not name by a field of their own.
const (
	Named   = "entries"     // in weavetab-lint.json
	Bundled = "entry_point" // in an MCPB manifest
	Script  = "scripts"     // a start script runs it
	Worker  = "worker"      // Wrangler deploys it
	Route   = "route"       // a framework loads it
	Input   = "input"       // a bundler starts from it
)

// IsCommand reports whether the entry is what a client starts, so that it has to serve by itself.
func (e Entry) IsCommand() bool { return e.Key == "bin" || e.Key == Bundled }

// IsLibrary reports whether the entry may be there for other code to import, rather than to be run.
func (e Entry) IsLibrary() bool { return slices.Contains([]string{"main", "exports", Input}, e.Key) }

// IsProgram reports whether the package says that the entry is run.
func (e Entry) IsProgram() bool { return e.Key != "" && !e.IsLibrary() }

// OfServer returns the files that the package declares, any of which may start an MCP server: those that
// are run, then those that are imported. They need not exist.
func OfServer(pkg *files.FS) []Entry {
	own, layout := repository.Of(pkg).Own(), NewLayout(pkg, ".")
	var commands, libraries, workers []Entry
	for _, declared := range slices.Concat(OfPackage(own.JSON), OfPackage(own.Deno)) {
		if declared.IsCommand() {
			commands = append(commands, declared)
		} else {
			libraries = append(libraries, declared)
		}
	}
	// Of several commands, the server is the one that says so.
	for _, command := range slices.Backward(own.JSON.Get("bin").Entries()) {
		i := slices.IndexFunc(commands, func(e Entry) bool { return e.Span == command.Value.Span })
		if i > 0 && strings.Contains(command.Key, "mcp") {
			commands = slices.Concat(commands[i:i+1], commands[:i], commands[i+1:])
		}
	}
	for _, bundled := range layout.Bundler().Entries {
		if bundled.IsWorker {
			workers = append(workers, Entry{Key: Worker, Path: bundled.Source, Span: bundled.Span})
		} else {
			libraries = append(libraries, Entry{Key: Input, Path: bundled.Source, Span: bundled.Span})
		}
	}
	return slices.Concat(commands, collect(Bundled, mcpb.NodeEntry(mcpb.Find(pkg))), workers, layout.ofScripts(own.Scripts()), layout.ofFrameworks(), libraries)
}

// startWords name the scripts that run a package, as in "start" and "dev:http", likeliest first.
var startWords = []string{"start", "serve", "server", "mcp", "stdio", "dev"}

func (l *Layout) ofScripts(scripts *jsontree.Value) (entries []Entry) {
	for _, word := range startWords {
		for _, script := range scripts.Entries() {
			if !strings.HasPrefix(script.Key+":", word+":") && !strings.HasPrefix(script.Key, word+"-") {
				continue
			}
			for _, command := range pack.Commands(scripts, script.Key) {
				if name := l.runBy(command); name != "" {
					entries = append(entries, Entry{Key: Script, Path: name, Span: script.Value.Span})
				}
			}
		}
	}
	return entries
}

// preloadFlags take a module that is loaded before the program.
var preloadFlags = []string{"-r", "--require", "--import", "--loader", "--preload", "--watch-path"}

// runBy returns the first script of the package that a command names, or "".
func (l *Layout) runBy(command pack.Command) string {
	for i, word := range command[1:] {
		name := path.Clean(strings.ReplaceAll(word, `\`, "/"))
		if !role.IsScript(name) && strings.Contains(name, "/") { // node dist/main
			name += ".js"
		}
		if _, hasSource := l.Source(name); role.IsProduct(name) && !slices.Contains(preloadFlags, command[i]) && (hasSource || l.files.IsFile(name)) {
			return name
		}
	}
	return ""
}

// ofFrameworks returns the files that Nest's and Mastra's own commands start.
func (l *Layout) ofFrameworks() (entries []Entry) {
	stems := []string{"src/mastra/index"}
	if file, err := l.files.Read("nest-cli.json"); err == nil {
		root := manifest.Parse(file).Get()
		for _, project := range slices.Concat([]jsontree.Member{{Value: root}}, root.Get("projects").Entries()) {
			stems = append(stems, path.Join(cmp.Or(project.Value.Get("sourceRoot").Str(), "src"), cmp.Or(project.Value.Get("entryFile").Str(), "main")))
		}
	}
	for _, stem := range stems {
		if name, ok := l.withAnyExtension(stem); ok {
			entries = append(entries, Entry{Key: Script, Path: name})
		}
	}
	return entries
}

// usualServers are where a server is looked for when nothing that is declared leads to one.
var usualServers = []string{"dist/index.js", "dist/server.js", "dist/main.js", "index.js", "index.mjs", "server.js", "server.mjs", "main.js"}

// Usual returns the files whose name says that they may start a server.
func Usual(pkg *files.FS) (entries []Entry) {
	layout := NewLayout(pkg, ".")
	for _, name := range usualServers {
		if _, hasSource := layout.Source(name); hasSource || pkg.IsFile(name) {
			entries = append(entries, Entry{Path: name})
		}
	}
	return entries
}

// Routes returns the files that a web framework or a platform loads by their place, and that may serve MCP.
func Routes(pkg *files.FS) []Entry {
	return search(pkg, Route, func(name string) bool {
		return role.IsRoute(name) && (strings.Contains(strings.ToLower(name), "mcp") || has(pkg, name, role.StartsServer))
	})
}

// Undeclared returns the scripts that create or connect a server, and then those that are only a part of one.
func Undeclared(pkg *files.FS) (starting, using []Entry) {
	folders := detect.ToolFolders(pkg)
	isPart := func(name string) bool {
		return slices.ContainsFunc(folders, func(dir string) bool { return strings.HasPrefix(name, dir+"/") }) || has(pkg, name, role.HasServerCode)
	}
	for _, script := range search(pkg, "", isPart) {
		if has(pkg, script.Path, role.StartsServer) {
			starting = append(starting, script)
		} else {
			using = append(using, script)
		}
	}
	return starting, using
}

func search(pkg *files.FS, key string, qualifies func(name string) bool) (entries []Entry) {
	for name := range role.OwnFiles(pkg, false) {
		if !role.IsProduct(name) || !qualifies(name) {
			continue
		}
		if file, err := pkg.Read(name); err == nil && !role.UsesTestRunner(file) {
			entries = append(entries, Entry{Key: key, Path: name, Span: file.Top()})
		}
	}
	return entries
}

func has(pkg *files.FS, name string, sign func(*source.File) bool) bool {
	file, err := pkg.Peek(name)
	return err == nil && sign(file)
}
