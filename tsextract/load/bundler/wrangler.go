package bundler

import (
	"path"

	"github.com/weavetab-lint/weavetab-lint/manifest"
)

var wranglerFiles = []string{"wrangler.json", "wrangler.jsonc", "wrangler.toml"}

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
	c.add(settings, file.Top())
	c.addEntry(Entry{Source: c.join(settings.Get("main").Str()), IsWorker: true, Span: file.Top()})
	for _, rule := range settings.Get("rules").Elements() {
		for _, glob := range rule.Get("globs").Elements() {
			if rule.Get("type").Str() == "Text" {
				c.Text = append(c.Text, path.Ext(glob.Str()))
			}
		}
	}
}
