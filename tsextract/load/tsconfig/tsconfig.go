// Package tsconfig reads the few TypeScript settings that decide which code runs. esbuild could read
// them itself, but it would follow "extends" out of the package.
package tsconfig

import (
	"path"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/manifest"
)

// A Config is a tsconfig.json merged with those that it extends. Paths are relative to the package root.
type Config struct {
	OutDir, RootDir string

	baseURL  string
	paths    *jsontree.Value
	pathsDir string
	emit     *jsontree.Value
}

// emitOptions change what compiled code does.
var emitOptions = []string{"experimentalDecorators", "useDefineForClassFields", "target"}

// Load reads the settings of the package in dir. What cannot be read is left at its default.
func Load(fsys *files.FS, dir string) *Config {
	config := &Config{emit: jsontree.NewObject()}
	seen := map[string]bool{}
	for _, name := range []string{"jsconfig.json", "tsconfig.json", "tsconfig.app.json", "tsconfig.build.json"} {
		config.merge(fsys, path.Join(dir, name), seen)
	}
	return config
}

func (c *Config) merge(fsys *files.FS, name string, seen map[string]bool) {
	file, err := fsys.Read(name)
	resolved, _ := fsys.Resolve(name) // links give one file endless names
	if err != nil || seen[resolved] {
		return
	}
	seen[resolved] = true
	document, dir := manifest.Parse(file), path.Dir(name)
	extends := document.Get("extends")
	for _, parent := range slices.Concat(extends.Elements(), []*jsontree.Value{extends}) {
		if target, ok := parent.AsString(); ok {
			if !strings.HasPrefix(target, ".") {
				target = "node_modules/" + target
			}
			for _, suffix := range []string{"", ".json", "/tsconfig.json"} {
				c.merge(fsys, join(dir, target+suffix), seen)
			}
		}
	}
	options := document.Get("compilerOptions")
	for key, field := range map[string]*string{"outDir": &c.OutDir, "rootDir": &c.RootDir, "baseUrl": &c.baseURL} {
		if value, ok := options.Get(key).AsString(); ok {
			*field = join(dir, value)
		}
	}
	if paths := options.Get("paths"); paths != nil {
		c.paths, c.pathsDir = paths, dir
	}
	for _, key := range emitOptions {
		if value := options.Get(key); value != nil {
			c.emit.Set(key, value)
		}
	}
}

// Raw returns a tsconfig.json with only the options that change what compiled code does.
func (c *Config) Raw() string { return jsontree.NewObject().Set("compilerOptions", c.emit).JSON() }

// WithLegacyDecorators returns a copy in which experimentalDecorators is on.
func (c *Config) WithLegacyDecorators() *Config {
	changed := *c
	changed.emit = jsontree.NewObject()
	for _, member := range c.emit.Entries() {
		changed.emit.Set(member.Key, member.Value)
	}
	changed.emit.Set("experimentalDecorators", jsontree.NewBool(true))
	return &changed
}

// Aliases returns where "paths" and "baseUrl" say to look for a specifier, best first.
func (c *Config) Aliases(specifier string) []string {
	base := c.baseURL
	if base == "" {
		base = c.pathsDir
	}
	var found []string
	targets, wildcard := MatchPattern(c.paths, specifier)
	for _, target := range targets.Elements() {
		found = append(found, join(base, strings.Replace(target.Str(), "*", wildcard, 1)))
	}
	if c.baseURL != "" {
		found = append(found, path.Join(c.baseURL, specifier))
	}
	return found
}

// MatchPattern looks a name up among keys that may hold one "*", as "paths" and package.json's
// "exports" do: an exact key wins, and then the longest prefix.
func MatchPattern(patterns *jsontree.Value, name string) (value *jsontree.Value, wildcard string) {
	if exact := patterns.Get(name); exact != nil {
		return exact, ""
	}
	best, bestKey := -1, ""
	for _, member := range patterns.Entries() {
		prefix, suffix, isPattern := strings.Cut(member.Key, "*")
		rest, hasPrefix := strings.CutPrefix(name, prefix)
		middle, hasSuffix := strings.CutSuffix(rest, suffix)
		if isPattern && hasPrefix && hasSuffix && (len(prefix) > best || len(prefix) == best && len(member.Key) > len(bestKey)) {
			best, bestKey, value, wildcard = len(prefix), member.Key, member.Value, middle
		}
	}
	return value, wildcard
}

func join(dir, name string) string { return path.Join(dir, strings.ReplaceAll(name, `\`, "/")) }
