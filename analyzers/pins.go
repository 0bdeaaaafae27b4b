package analyzers

import (
	"path"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weave/workspace"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/suggest"
	"github.com/weavetab-lint/weavetab-lint/manifest"
	"github.com/weavetab-lint/weavetab-lint/tsextract/entry"
)

// An OwnPin is a pin in workspace.json that is meant for a server of this package.
type OwnPin struct {
	workspace.Pin
	In     *workspace.Workspace
	Server model.Server
	// Guessed says that only the operation's name ties the two, and another server may have it too.
	Guessed bool
}

// OwnPins leaves out the other servers that a workspace installs. Nothing in the file names a package,
// so a pin whose server_name is wrong is recognised by what else it shares with this one.
var OwnPins = Share("ownpins", "tie a workspace's pins to the package's servers", func(pass *analysis.Pass) (own []OwnPin) {
	for _, w := range Workspaces.Of(pass) {
		own = append(own, ownPins(w, Code.Of(pass), namesOf(PackageJSON.Of(pass)))...)
	}
	return own
}, Workspaces, Code, PackageJSON)

func ownPins(w *workspace.Workspace, code *model.Code, aliases []string) []OwnPin {
	tools := map[string]bool{}
	for _, tool := range code.Of(model.Tool) {
		tools[tool.Name.Str()] = true
	}
	var own, guessed []OwnPin
	for _, pin := range w.Pins() {
		name := pin.ServerName.Str()
		if strings.TrimSpace(name) == "" {
			continue
		}
		if i := slices.IndexFunc(code.Servers, func(server model.Server) bool { return server.Name.Str() == name }); i >= 0 {
			own = append(own, OwnPin{Pin: pin, In: w, Server: code.Servers[i]})
			continue
		}
		if len(code.Servers) == 0 || slices.ContainsFunc(code.Servers, func(s model.Server) bool { return !jsontree.Equal(s.Name, code.Servers[0].Name) }) {
			continue
		}
		server, offered := code.Servers[0], pin.Operation.Str() != "" && tools[pin.Operation.Str()]
		misspelt := suggest.Certain(name, []string{server.Name.Str()}) != ""
		switch {
		case slices.Contains(aliases, name), offered && misspelt:
			own = append(own, OwnPin{Pin: pin, In: w, Server: server})
		case offered:
			guessed = append(guessed, OwnPin{Pin: pin, In: w, Server: server, Guessed: !jsontree.Equal(pin.ServerVersion, server.Version)})
		}
	}
	if len(own) > 0 {
		return own
	}
	return guessed
}

// namesOf lists the names by which a package is known: with and without its scope, and as commands.
func namesOf(packageJSON *manifest.Document) []string {
	name := packageJSON.Get("name").Str()
	names := []string{name, path.Base(name)}
	for _, command := range packageJSON.Get("bin").Entries() {
		names = append(names, command.Key)
	}
	return names
}

// OwnStdioTools is the set of the workspaces' tools whose command starts this package.
var OwnStdioTools = Share("ownstdiotools", "find the tools that start the package", func(pass *analysis.Pass) map[*workspace.Tool]bool {
	packageJSON := PackageJSON.Of(pass)
	name, scripts := packageJSON.Get("name").Str(), entry.OfPackage(packageJSON)
	own := map[*workspace.Tool]bool{}
	for _, tool := range workspaceTools(pass) {
		mcp := tool.Value.Get("mcp")
		for _, word := range append([]*jsontree.Value{mcp.Get("server")}, mcp.Get("args").Elements()...) {
			written := path.Clean(strings.ReplaceAll(word.Str(), `\`, "/"))
			starts := func(script entry.Entry) bool {
				return written == script.Path || strings.HasSuffix(written, "/"+path.Base(name)+"/"+script.Path)
			}
			if word.Str() != "" && (written == name || slices.ContainsFunc(scripts, starts)) {
				own[tool] = true
			}
		}
	}
	return own
}, Workspaces, PackageJSON)

func workspaceTools(pass *analysis.Pass) (tools []*workspace.Tool) {
	for _, w := range Workspaces.Of(pass) {
		tools = append(tools, w.Tools...)
	}
	return tools
}

// ReadmePins lists the README's examples of a pin of this package.
var ReadmePins = Share("readmepins", "find the pins that the README shows", func(pass *analysis.Pass) []workspace.Pin {
	names := namesOf(PackageJSON.Of(pass))
	for _, server := range Code.Of(pass).Servers {
		names = append(names, server.Name.Str())
	}
	return slices.DeleteFunc(workspace.ExamplePins(Readme.Of(pass).File), func(pin workspace.Pin) bool {
		return !slices.Contains(names, pin.ServerName.Text)
	})
}, Readme, Code, PackageJSON)
