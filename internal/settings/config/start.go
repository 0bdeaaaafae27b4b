package config

import (
	"path"
	"path/filepath"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm/repository"
	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// An Entry is a script that the author says starts an MCP server.
type Entry struct {
	Path string // from the package root
	Span source.Span
}

// Entries returns those that lie in a package. They are written from the folder of the configuration,
// so that one file can serve a whole repository.
func (c *Config) Entries(pkg *files.FS) (entries []Entry) {
	for _, written := range c.settings.Get("entries").Elements() {
		name := path.Join(path.Dir(written.Span.File.Path), strings.ReplaceAll(written.Text, `\`, "/"))
		// "../../apps/notes/dist/cli.js" is "dist/cli.js" to apps/notes, even before dist exists.
		for dir := path.Dir(name); strings.HasPrefix(dir, "../"); dir = path.Dir(dir) {
			if resolved, _ := pkg.Resolve(dir); resolved == "." {
				name = strings.TrimPrefix(name, dir+"/")
				break
			}
		}
		if filepath.IsLocal(name) && repository.Of(pkg).Around(name).Dir == "." {
			entries = append(entries, Entry{Path: name, Span: written.Span})
		}
	}
	return entries
}

// Env returns the environment variables that the code is started with.
func (c *Config) Env() map[string]string {
	variables := map[string]string{}
	for _, variable := range c.settings.Get("env").Entries() {
		variables[variable.Key] = variable.Value.Text
	}
	return variables
}

// Args returns the command-line arguments that a server is started with.
func (c *Config) Args() (arguments []string) {
	for _, argument := range c.settings.Get("args").Elements() {
		arguments = append(arguments, argument.Text)
	}
	return arguments
}
