package site

import (
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/text/js"
)

// IsLibrary reports whether a specifier names a package that is, by its name, made for WebMCP.
func IsLibrary(specifier string) bool {
	name, rest, _ := strings.Cut(specifier, "/")
	if len(name) > 1 && name[0] == '@' {
		inScope, _, _ := strings.Cut(rest, "/")
		name += "/" + inScope
	}
	return containsAny(name, "webmcp", "web-mcp") && !strings.ContainsAny(name[:1], "#$~")
}

// importsLibrary reports whether code takes names from such a package.
func importsLibrary(code *js.File) bool {
	binds := func(imported js.Import) bool {
		return imported.IsStatement() && !imported.IsForEffect() && IsLibrary(imported.Specifier)
	}
	return code.ImportsAny("webmcp", binds) || code.ImportsAny("web-mcp", binds)
}

// ImportsKit reports whether code imports the kit, under either of its names.
func ImportsKit(code *js.File) bool {
	return code.ImportsAny(UnscopedKit, func(js.Import) bool { return true })
}
