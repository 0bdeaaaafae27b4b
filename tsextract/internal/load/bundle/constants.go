package bundle

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// constants returns what the package's own bundler is told to define. Its output has them already.
func (b *builder) constants() map[string]string {
	if b.Built || b.Layout.IsOutput(b.Entry) {
		return nil
	}
	return b.Layout.Bundler().Define
}

// knownConstants returns the names that esbuild replaces.
func (b *builder) knownConstants() map[string]string {
	known := map[string]string{"import.meta": ImportMeta}
	for name, value := range b.constants() {
		if value != "" && !strings.HasPrefix(name+".", "import.meta.") {
			known[name] = value
		}
	}
	return known
}

// unknownConstants returns statements that make an unknown value of each global that the build computes.
func (b *builder) unknownConstants() string {
	var statements strings.Builder
	for _, name := range slices.Sorted(maps.Keys(b.constants())) {
		if b.constants()[name] == "" && !strings.Contains(name, ".") && !slices.Contains(b.Reserved, name) {
			fmt.Fprintf(&statements, "globalThis.%s ??= %s(%s);", name, Require, quote("./"+name))
		}
	}
	return statements.String()
}
