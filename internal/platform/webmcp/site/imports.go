package site

import (
	"iter"
	"strings"
)

// An Import is what looks like one in a file's text.
type Import struct {
	Specifier string
	// Binds says that the statement takes names from the module, and Certain that it loads the module
	// whenever the file is loaded.
	Binds, Certain bool
}

// Imports yields a file's imports without parsing it, and so works on pages and components too. It
// serves to choose the few files of an app that are worth bundling.
func Imports(text string) iter.Seq[Import] {
	return func(yield func(Import) bool) {
		for line := range strings.Lines(text) {
			line = strings.TrimSpace(line)
			if strings.HasPrefix(line, "//") || strings.HasPrefix(line, "* ") || !containsAny(line, "from", "import") {
				continue
			}
			isStatement := strings.HasPrefix(line, "import ") || strings.HasPrefix(line, "export ") || strings.HasPrefix(line, "}")
			isCertain := isStatement && !strings.Contains(line, " type ")
			for _, form := range []struct {
				opening        string
				binds, certain bool
			}{{" from ", true, isCertain}, {"import ", false, isCertain}, {"import(", false, false}} {
				for _, rest, found := strings.Cut(line, form.opening); found; _, rest, found = strings.Cut(rest, form.opening) {
					if specifier := leadingString(rest); specifier != "" && !yield(Import{specifier, form.binds, form.certain}) {
						return
					}
				}
			}
		}
	}
}

func leadingString(text string) string {
	if text == "" || text[0] != '"' && text[0] != '\'' {
		return ""
	}
	content, _, _ := strings.Cut(text[1:], text[:1])
	return content
}

// IsLibrary reports whether a specifier names a package that is, by its name, made for WebMCP.
func IsLibrary(specifier string) bool {
	name, rest, _ := strings.Cut(specifier, "/")
	if len(name) > 1 && name[0] == '@' {
		inScope, _, _ := strings.Cut(rest, "/")
		name += "/" + inScope
	}
	return containsAny(name, "webmcp", "web-mcp") && !strings.ContainsAny(name[:1], "#$~")
}

func importsLibrary(text string) bool {
	if !containsAny(text, "webmcp", "web-mcp") {
		return false
	}
	for imported := range Imports(text) {
		if imported.Binds && IsLibrary(imported.Specifier) {
			return true
		}
	}
	return false
}
