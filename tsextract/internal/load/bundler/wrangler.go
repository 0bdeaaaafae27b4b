package bundler

import (
	"path"

	"github.com/weavetab-lint/weavetab-lint/internal/project/role"
	"github.com/weavetab-lint/weavetab-lint/internal/text/lazy"
	"github.com/weavetab-lint/weavetab-lint/manifest"
)

// wranglerName matches the default settings, and those for --config, such as wrangler.admin.toml.
var wranglerName = lazy.Regexp(`^wrangler([-._].+)?\.(?:jsonc?|toml)$`)

// readWrangler reads the settings of a Cloudflare Worker.
func (c *Config) readWrangler(name string) {
	file, err := c.files.Read(name)
	if err != nil || len(file.Text) > maxConfig {
		return
	}
	settings := manifest.Parse(file).Get()
	if path.Ext(name) == ".toml" {
		settings = manifest.ParseTOML(file).Get()
	}
	worker := Entry{Source: c.join(settings.Get("main").Str()), IsWorker: true, Span: file.Top()}
	// Another worker's constants and aliases must not replace those of the default one.
	if isDefault := wranglerName().FindStringSubmatch(path.Base(name))[1] == ""; isDefault {
		c.add(settings, file.Top())
	} else if !role.IsProduct(worker.Source) {
		return
	}
	c.addEntry(worker)
	for _, rule := range settings.Get("rules").Elements() {
		for _, glob := range rule.Get("globs").Elements() {
			if rule.Get("type").Str() == "Text" {
				c.Text = append(c.Text, path.Ext(glob.Str()))
			}
		}
	}
}
