// Package node holds what is known of Node: its built-in modules, how it loads and links a module, and
// how a program finds its own files.
package node

import (
	_ "embed" // the table
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/weavetab-lint/weavetab-lint/internal/text/lazy"
)

//go:embed builtins.txt
var builtInTable string

// builtIns holds the exports of each module as one text, since few are ever looked at. A module that
// needs the "node:" prefix has it in its key.
var builtIns = sync.OnceValue(func() map[string]string { return readTable(builtInTable) })

func readTable(text string) map[string]string {
	table := map[string]string{}
	for line := range strings.Lines(text) {
		if name, exports, _ := strings.Cut(strings.TrimSpace(line), " "); name != "#" {
			table[name] = exports
		}
	}
	return table
}

// IsBuiltIn reports whether Node looks for a specifier among its own modules.
func IsBuiltIn(specifier string) bool {
	_, isKnown := builtIns()[specifier]
	return isKnown || strings.HasPrefix(specifier, "node:")
}

// exportsOf returns the names that a built-in module has in any known release.
func exportsOf(specifier string) (names []string, exists bool) {
	exports, exists := builtIns()[specifier]
	if !exists {
		exports, exists = builtIns()[strings.TrimPrefix(specifier, "node:")]
	}
	return strings.Fields(exports), exists
}

// BuiltInSpecifiers returns the name of each built-in module, with its prefix.
func BuiltInSpecifiers() []string {
	names := slices.Sorted(maps.Keys(builtIns()))
	for i, name := range names {
		names[i] = "node:" + strings.TrimPrefix(name, "node:")
	}
	return names
}

var plainCommand = lazy.Regexp(`(^|[/ ])node(\s+--(no-warnings|no-deprecation|disable-warning|enable-source-maps|env-file|max-old-space-size|experimental-(strip|transform)-types)\S*)*\s*$`)

// IsPlainCommand reports whether a shebang, or a command up to its script, starts Node with no flag that
// could bring a compiler or another resolver.
func IsPlainCommand(command string) bool { return plainCommand().MatchString(command) }
