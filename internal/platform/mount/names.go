package mount

import (
	"cmp"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/lazy"
)

var (
	toolName   = lazy.Regexp(`^[A-Za-z0-9._-]+$`)
	promptName = lazy.Regexp(`^[a-z0-9][a-z0-9_-]*$`)
	scheme     = lazy.Regexp(`^([A-Za-z][A-Za-z0-9+.-]*)://`)
)

// IsToolName applies MCP's rule, which native WebMCP enforces.
func IsToolName(name string) bool { return len(name) <= 128 && toolName().MatchString(name) }

func isPromptName(name string) bool { return len(name) <= 64 && promptName().MatchString(name) }

// IsInheritedKey reports whether every JavaScript object has the key. The MCP SDK keeps its tools in
// a plain object, so it takes such a name for one that is already registered.
func IsInheritedKey(name string) bool {
	return slices.Contains([]string{
		"constructor", "hasOwnProperty", "isPrototypeOf", "propertyIsEnumerable", "toLocaleString", "toString", "valueOf",
		"__proto__", "__defineGetter__", "__defineSetter__", "__lookupGetter__", "__lookupSetter__",
	}, name)
}

// Scheme returns in lower case what precedes "://", or "" when the URI does not start that way.
func Scheme(uri string) string {
	if match := scheme().FindStringSubmatch(uri); match != nil {
		return strings.ToLower(match[1])
	}
	return ""
}

// IsUnclosed reports whether a URI template ends inside an expression, on which the MCP SDK throws.
func IsUnclosed(template string) bool {
	return strings.LastIndexByte(template, '{') > strings.LastIndexByte(template, '}')
}

// Address returns a resource's uri, or else its uriTemplate.
func Address(d *model.Definition) *jsontree.Value {
	if uri := d.Fields.Get("uri"); uri.Truthy() {
		return uri
	}
	return cmp.Or(d.Fields.Get("uriTemplate"), d.Fields.Get("uri"))
}

func isNameless(d *model.Definition) bool {
	return d.Name.Type() != jsontree.Unknown && !d.Fields.HidesKeys() && d.Name.Str() == ""
}
