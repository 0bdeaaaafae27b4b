// Package bundler reads how a package is bundled, from the configuration files and command lines of tsup,
// tsdown, esbuild, Bun, Rollup, Vite, webpack and Wrangler. It runs none of them.
package bundler

import (
	"path"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm/repository"
	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/internal/project/role"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/lazy"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/manifest"
)

// A Config is what all the bundlers of one package are told. Files are named as files.FS names them.
type Config struct {
	Entries []Entry
	// Define holds the JSON that replaces each name, or "" where the build computes it.
	Define map[string]string
	// Alias holds the file or folder that stands for a specifier, or for the start of one.
	Alias map[string]string
	// Text lists the extensions of files that are imported as a string.
	Text []string

	files *files.FS
	dir   string
}

// An Entry is a source file that a bundle starts from.
type Entry struct {
	Source string
	Output string // without its extension; "" when unknown
	// IsWorker says that the bundle is deployed and run, while another may be a library.
	IsWorker bool
	Span     source.Span
}

// configured are the tools whose settings are in a script named TOOL.config.
var configured = []string{"tsup", "tsdown", "esbuild", "rolldown", "rollup", "vite", "webpack", "rspack", "bun"}

// Load reads the settings of the package in dir. What cannot be read is left out.
func Load(fsys *files.FS, dir string) *Config {
	c := &Config{Define: map[string]string{}, Alias: map[string]string{}, files: fsys, dir: dir}
	listed, _ := fsys.List(dir) // a folder that cannot be listed has no settings
	for _, item := range listed {
		switch tool, _, isConfig := strings.Cut(item.Name(), ".config."); {
		case isConfig && slices.Contains(configured, tool):
			c.readFile(path.Join(dir, item.Name()))
		case wranglerName().MatchString(item.Name()):
			c.readWrangler(path.Join(dir, item.Name()))
		}
	}
	if pkg := repository.Of(fsys).At(dir); pkg != nil {
		for _, tool := range []string{"tsup", "tsdown"} {
			if options := pkg.JSON.Get(tool); options != nil {
				c.add(options, pkg.JSON.File.Top())
			}
		}
		c.readScripts(pkg.Scripts())
	}
	return c
}

// maxConfig is in bytes. A longer file is no configuration.
const maxConfig = 256 << 10

func (c *Config) readFile(name string) {
	switch file, err := c.files.Read(name); {
	case err != nil || len(file.Text) > maxConfig:
	case role.IsScript(name):
		for _, object := range objectLiterals(file) {
			c.add(object, file.Top())
		}
	default:
		c.add(manifest.Parse(file).Get(), file.Top())
	}
}

var definedName = lazy.Regexp(`^[A-Za-z_$][\w$]*(\.[A-Za-z_$][\w$]*)*$`)

// add takes what it knows from an object of options. The bundlers mostly agree on their names.
func (c *Config) add(options *jsontree.Value, at source.Span) {
	c.addEntries(options, at)
	for _, define := range options.Get("define").Entries() {
		if definedName().MatchString(define.Key) {
			c.Define[define.Key] = replacement(define.Value)
		}
	}
	aliases := options.Get("alias").Entries()
	for _, alias := range options.Get("alias").Elements() { // Vite's [{ find, replacement }]
		aliases = append(aliases, jsontree.Member{Key: alias.Get("find").Str(), Value: alias.Get("replacement")})
	}
	for _, alias := range aliases {
		if target := alias.Value.Str(); alias.Key != "" && target != "" {
			c.Alias[strings.TrimSuffix(alias.Key, "/")] = c.join(target)
		}
	}
	for _, loader := range options.Get("loader").Entries() {
		if loader.Value.Str() == "text" {
			c.Text = append(c.Text, loader.Key)
		}
	}
}

// replacement returns the JSON that a define stands for. Its value is the text of an expression.
func replacement(value *jsontree.Value) string {
	if text, isText := value.AsString(); isText {
		value = manifest.Parse(&source.File{Text: text}).Root
	}
	if value == nil || value.HasUnknown() {
		return ""
	}
	return value.JSON()
}

func (c *Config) addEntries(options *jsontree.Value, at source.Span) {
	outDir := first(options.Get("outDir"), options.Get("outdir"), options.Get("output", "dir"), options.Get("output", "path"), jsontree.NewString("dist"))
	outFile := first(options.Get("outfile"), options.Get("output", "file"))
	if name := options.Get("output", "filename").Str(); name != "" && !strings.Contains(name, "[") {
		outFile = path.Join(outDir, name)
	}
	var unnamed []string
	for _, key := range []string{"entry", "entryPoints", "entrypoints", "input"} {
		declared := options.Get(key)
		for _, named := range declared.Entries() {
			c.addEntry(Entry{Source: c.join(named.Value.Str()), Output: c.join(path.Join(outDir, named.Key)), Span: at})
		}
		for _, item := range append([]*jsontree.Value{declared}, declared.Elements()...) {
			if out := item.Get("out").Str(); out != "" { // esbuild's { in, out }
				c.addEntry(Entry{Source: c.join(item.Get("in").Str()), Output: c.join(path.Join(outDir, out)), Span: at})
			} else if name := c.join(item.Str()); c.isSource(name) {
				unnamed = append(unnamed, name)
			}
		}
	}
	// An output is named after its source, from the folder that all the sources share.
	base := sharedFolder(unnamed)
	for _, name := range unnamed {
		output := path.Join(outDir, strings.TrimPrefix(name, base))
		if outFile != "" {
			output = outFile
		}
		c.addEntry(Entry{Source: name, Output: Stem(c.join(output)), Span: at})
	}
}

func (c *Config) addEntry(entry Entry) {
	if c.isSource(entry.Source) {
		c.Entries = append(c.Entries, entry)
	}
}

func (c *Config) isSource(name string) bool { return role.IsScript(name) && c.files.IsFile(name) }

func (c *Config) join(name string) string {
	return path.Join(c.dir, strings.ReplaceAll(name, `\`, "/"))
}

// sharedFolder returns the longest start of all the names that ends in a slash.
func sharedFolder(names []string) (shared string) {
	for i, name := range names {
		if i == 0 {
			shared, _ = path.Split(name)
		}
		for !strings.HasPrefix(name, shared) {
			shared, _ = path.Split(strings.TrimSuffix(shared, "/"))
		}
	}
	return shared
}

func first(values ...*jsontree.Value) string {
	for _, value := range values {
		if text := value.Str(); text != "" {
			return text
		}
	}
	return ""
}

// Stem returns a script's name without its extension.
func Stem(name string) string {
	if role.IsScript(name) {
		return strings.TrimSuffix(name, path.Ext(name))
	}
	return name
}

// Aliased returns where a specifier is to be looked for, or "". The longest alias wins.
func (c *Config) Aliased(specifier string) string {
	for prefix := specifier; prefix != "." && prefix != "/"; prefix = path.Dir(prefix) {
		if target, ok := c.Alias[prefix]; ok {
			return path.Join(target, strings.TrimPrefix(specifier, prefix))
		}
	}
	return ""
}
