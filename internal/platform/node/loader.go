package node

import (
	"path"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/internal/text/js"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/manifest"
)

// A Format is a module system, by its name in package.json's "type".
type Format string

// The formats.
const (
	BySyntax Format = "" // nothing says, so Node goes by what the file holds
	ESM      Format = "module"
	CommonJS Format = "commonjs"
)

// A Loader answers as Node's module loader would. It is not safe for concurrent use.
type Loader struct {
	files  *files.FS
	scopes map[string]*manifest.Document // by folder
}

// NewLoader returns the loader for a package.
func NewLoader(pkg *files.FS) *Loader {
	return &Loader{files: pkg, scopes: map[string]*manifest.Document{}}
}

// Scope returns the package.json that governs a file, which need not exist. It is nil if there is none.
func (l *Loader) Scope(name string) *manifest.Document {
	dir := path.Dir(name)
	scope, isKnown := l.scopes[dir]
	if isKnown {
		return scope
	}
	scope = l.files.JSON(path.Join(dir, "package.json"))
	if scope == nil && dir != "." && dir != "/" && path.Base(dir) != ".." {
		scope = l.Scope(dir)
	}
	l.scopes[dir] = scope
	return scope
}

// FormatOf returns how Node reads a file, as far as its extension or its package settles that.
func (l *Loader) FormatOf(name string) Format {
	switch path.Ext(name) {
	case ".mjs", ".mts":
		return ESM
	case ".cjs", ".cts":
		return CommonJS
	}
	if format := Format(l.Scope(name).Get("type").Str()); format == ESM || format == CommonJS {
		return format
	}
	return BySyntax
}

// commonJS returns the tokens of a file that Node is sure to load as CommonJS, or nil.
func (l *Loader) commonJS(name string) *js.File {
	if extension := path.Ext(name); extension != ".js" && extension != ".cjs" || l.FormatOf(name) == ESM {
		return nil
	}
	file, err := l.files.Read(name)
	if err != nil || js.Of(file).HasModuleSyntax() {
		return nil
	}
	return js.Of(file)
}

// MatchPattern looks a name up among keys that may hold one "*", as "exports", "imports" and
// TypeScript's "paths" do: an exact key wins, and then the longest prefix.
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
