// Package tsconfig reads the few TypeScript settings that decide which code runs. esbuild could read
// them itself, but it would follow "extends" out of the repository.
package tsconfig

import (
	"path"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/platform/node"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm/repository"
	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/manifest"
)

// A Config is a tsconfig.json merged with those that it extends. Paths are relative to the package root.
type Config struct {
	OutDir, RootDir string

	dir        string
	baseURL    string
	paths      *jsontree.Value
	pathsDir   string
	emit       *jsontree.Value
	referenced []*Config
}

// emitOptions change what compiled code does.
var emitOptions = []string{"experimentalDecorators", "useDefineForClassFields", "target"}

// names are the files that hold a folder's settings. A later one wins.
var names = []string{"jsconfig.json", "tsconfig.json", "tsconfig.app.json", "tsconfig.lib.json", "tsconfig.build.json"}

// IsIn reports whether a folder has settings of its own.
func IsIn(fsys *files.FS, dir string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return fsys.IsFile(path.Join(dir, name)) })
}

// Load reads the settings of the package in dir. What cannot be read is left at its default.
func Load(fsys *files.FS, dir string) *Config {
	l := newLoader(fsys, dir)
	if !IsIn(fsys, dir) {
		l.merge(path.Join(dir, "tsconfig.base.json")) // Nx keeps a repository's aliases there
	}
	for _, name := range names {
		l.merge(path.Join(dir, name))
	}
	return l.Config
}

type loader struct {
	*Config
	files *files.FS
	seen  map[string]bool

	isReferenced bool // its own references are not followed
}

func newLoader(fsys *files.FS, dir string) loader {
	return loader{Config: &Config{dir: dir, emit: jsontree.NewObject()}, files: fsys, seen: map[string]bool{}}
}

// base returns the file that "extends" names, or "".
func (l loader) base(target, from string) string {
	candidates := []string{join(from, target)}
	if !strings.HasPrefix(target, ".") {
		candidates = nil
		repo, name := repository.Of(l.files), npm.PackageName(target)
		if sibling := repo.Sibling(name, repo.Around(path.Join(from, "tsconfig.json"))); sibling != nil {
			candidates = append(candidates, join(sibling.Dir, strings.TrimPrefix(target, name)))
		}
		for dir := range l.files.Ancestors(from) {
			candidates = append(candidates, join(dir, "node_modules/"+target))
		}
	}
	for _, candidate := range candidates {
		for _, suffix := range []string{"", ".json", "/tsconfig.json"} {
			if l.files.IsFile(candidate + suffix) {
				return candidate + suffix
			}
		}
	}
	return ""
}

func (l loader) merge(name string) {
	file, err := l.files.Read(name)
	resolved, _ := l.files.Resolve(name) // links give one file endless names
	if err != nil || l.seen[resolved] {
		return
	}
	l.seen[resolved] = true
	document, dir := manifest.Parse(file), path.Dir(name)
	extends := document.Get("extends")
	for _, parent := range slices.Concat(extends.Elements(), []*jsontree.Value{extends}) {
		if target := parent.Str(); target != "" {
			l.merge(l.base(target, dir))
		}
	}
	l.apply(document, dir)
	// A solution file leaves the settings to the projects beside it.
	for _, reference := range document.Get("references").Elements() {
		if target := join(dir, reference.Get("path").Str()); !l.isReferenced && dir == l.dir && path.Dir(target) == dir && path.Ext(target) == ".json" {
			project := newLoader(l.files, l.dir)
			project.isReferenced = true
			project.merge(target)
			l.referenced = append(l.referenced, project.Config)
		}
	}
}

// locate resolves a path that a file in dir holds.
func (c *Config) locate(dir, name string) string {
	if rest, ok := strings.CutPrefix(name, configDir); ok {
		return join(c.dir, rest)
	}
	return join(dir, name)
}

// configDir lets a shared file name the folder of the one that extends it.
const configDir = "${configDir}"

func (l loader) apply(document *manifest.Document, dir string) {
	c := l.Config
	options := document.Get("compilerOptions")
	for key, field := range map[string]*string{"outDir": &c.OutDir, "rootDir": &c.RootDir, "baseUrl": &c.baseURL} {
		if value, ok := options.Get(key).AsString(); ok {
			*field = l.locate(dir, value)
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
	targets, wildcard := node.MatchPattern(c.paths, specifier)
	for _, target := range targets.Elements() {
		found = append(found, c.locate(base, strings.Replace(target.Str(), "*", wildcard, 1)))
	}
	if c.baseURL != "" {
		found = append(found, path.Join(c.baseURL, specifier))
	}
	for _, project := range c.referenced {
		found = append(found, project.Aliases(specifier)...)
	}
	return found
}

func join(dir, name string) string { return path.Join(dir, strings.ReplaceAll(name, `\`, "/")) }
