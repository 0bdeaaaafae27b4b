// Package config reads weavetab-lint.json, in which a project or a reviewer changes severities, hides
// findings and limits what the code may reach.
package config

import (
	_ "embed"
	"errors"
	"io/fs"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/manifest"
)

// FileName is what the file is called, in the package or in a folder of its workspace above it.
const FileName = "weavetab-lint.json"

//go:embed weavetab-lint.schema.json
var schemaText string

var schema = manifest.NewSchema(schemaText)

// A Config is one file's settings. The zero Config changes nothing.
type Config struct {
	Document *manifest.Document // nil when there is no file, or it cannot be read
	Err      error              // why it cannot

	violations  []manifest.Violation
	badPatterns []Fault
	// settings is nil for a faulty file: an entry with a misspelt "files" would hide far too much.
	settings *jsontree.Value
	parsed   map[string]*manifest.Document // the files that pointers have been followed in
	globs    map[*jsontree.Value][]string  // by list of patterns
	matched  map[entryAndFile]bool
}

// Load reads the nearest file.
func Load(fsys *files.FS) *Config {
	for name := FileName; ; name = "../" + name {
		file, err := fsys.Read(name)
		switch {
		case err == nil:
			return parse(manifest.Parse(file))
		case errors.Is(err, files.ErrOutside) && name != FileName:
			return &Config{}
		case !errors.Is(err, fs.ErrNotExist):
			return &Config{Err: err}
		}
	}
}

func parse(document *manifest.Document) *Config {
	c := &Config{Document: document, parsed: map[string]*manifest.Document{}, globs: map[*jsontree.Value][]string{}, matched: map[entryAndFile]bool{}}
	if document.Root != nil {
		c.violations = schema.Validate(document.Root)
		if len(c.violations) == 0 {
			c.settings = document.Root
			c.readPatterns()
		}
	}
	return c
}

// Host returns the Weavetab version to judge by, or "".
func (c *Config) Host() string {
	if version := c.settings.Get("host").Str(); host.Find(version) != nil {
		return version
	}
	return ""
}

// Clients returns the client profiles to judge by.
func (c *Config) Clients() []string {
	var profiles []string
	for _, profile := range c.settings.Get("clients").Elements() {
		profiles = append(profiles, profile.Text)
	}
	return profiles
}

// Off reports whether a rule is switched off.
func (c *Config) Off(rule string) bool { return c.level(rule) == "off" }

// Severity returns the severity set for a rule, or "".
func (c *Config) Severity(rule string) finding.Severity { return finding.Severity(c.level(rule)) }

func (c *Config) level(rule string) string {
	if levels := c.settings.Get("rules"); levels != nil {
		for _, selector := range Selectors(rule) {
			if level := levels.Get(selector); level != nil {
				return level.Text
			}
		}
	}
	return ""
}

// Selectors returns the ways to name a rule, narrowest first.
func Selectors(rule string) []string {
	family, _, _ := strings.Cut(rule, "/")
	return []string{rule, family + "/*", "*"}
}

func selects(selectors *jsontree.Value, rule string) bool {
	names := Selectors(rule)
	return slices.ContainsFunc(selectors.Elements(), func(selector *jsontree.Value) bool { return slices.Contains(names, selector.Text) })
}
