package bundler

import (
	"encoding/json"
	"path"
	"strings"

	"github.com/BurntSushi/toml"

	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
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
		settings = fromTOML(file.Text)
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

// fromTOML returns nil for text that does not parse.
func fromTOML(text string) *jsontree.Value {
	var table map[string]any
	if _, err := toml.Decode(strings.TrimPrefix(text, source.BOM), &table); err != nil {
		return nil
	}
	encoded, _ := json.Marshal(table) // fails only on a number that JSON lacks, and then gives nothing to parse
	return manifest.Parse(&source.File{Text: string(encoded)}).Get()
}
