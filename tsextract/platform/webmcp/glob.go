package webmcp

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/weavetab-lint/weavetab-lint/internal/platform/webmcp/site"
	"github.com/weavetab-lint/weavetab-lint/internal/project/role"
	"github.com/weavetab-lint/weavetab-lint/internal/text/js"
	"github.com/weavetab-lint/weavetab-lint/internal/text/lazy"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

const viteGlob = "import.meta.glob"

var (
	// globCall captures the pattern or the list of patterns, which Vite demands as literals.
	globCall = lazy.Regexp(`import\.meta\.glob\s*(?:<[^()]*?>)?\(\s*(\[[^()]*?\]|"[^"]*"|'[^']*')\s*[,)]`)
	quoted   = lazy.Regexp(`"[^"]*"|'[^']*'`)
)

// globFunction takes the function's name, and the members of an object with the modules by key.
const globFunction = `
;function %s(_, { eager, import: name } = {}) {
	return Object.fromEntries(Object.entries({ %s }).map(([key, module]) => {
		const read = () => (name ? module[name] : module);
		return [key, eager ? read() : async () => read()];
	}));
}`

// expandGlobs does Vite's work for each import.meta.glob that may gather tools. Places stay true: the
// call gets a name of equal length, and the imports come after the last line.
func (a *app) expandGlobs(file *source.File, code string) string {
	var added strings.Builder
	expanded := []byte(code)
	for i, at := range globCall().FindAllStringSubmatchIndex(code, -1) {
		keys, matched := a.glob(file, quoted().FindAllString(code[at[2]:at[3]], -1))
		if !slices.ContainsFunc(matched, func(module *source.File) bool { return site.Describes(js.Of(module)) }) {
			continue
		}
		var members []string
		name := fmt.Sprintf("$$glob%0*d", len(viteGlob)-len("$$glob"), i)
		copy(expanded[at[0]:], name)
		for j, key := range keys {
			fmt.Fprintf(&added, "\n;import * as %s_%d from %q;", name, j, relativeName(file, matched[j]))
			members = append(members, fmt.Sprintf("%q: %s_%d", key, name, j))
		}
		fmt.Fprintf(&added, globFunction, name, strings.Join(members, ", "))
	}
	return string(expanded) + added.String()
}

// glob returns the scripts that quoted patterns select, with the key that Vite gives each.
func (a *app) glob(from *source.File, patterns []string) (keys []string, matched []*source.File) {
	for _, file := range a.sources {
		key := ""
		for _, pattern := range patterns {
			pattern, excludes := strings.CutPrefix(pattern[1:len(pattern)-1], "!")
			full := path.Join(path.Dir(from.Path), pattern)
			if strings.HasPrefix(pattern, "/") || strings.HasPrefix(pattern, "**") {
				full = strings.TrimPrefix(pattern, "/")
			}
			if file == from || !role.IsScript(file.Path) || !doublestar.MatchUnvalidated(full, file.Path) {
				continue
			}
			if excludes {
				key = ""
				break
			}
			if key = relativeName(from, file); pattern[0] != '.' {
				key = "/" + file.Path
			}
		}
		if key != "" {
			keys, matched = append(keys, key), append(matched, file)
		}
	}
	return keys, matched
}

// relativeName returns the specifier by which one file imports another.
func relativeName(from, to *source.File) string {
	dir, up := path.Dir(from.Path), ""
	for ; dir != "." && !strings.HasPrefix(to.Path, dir+"/"); dir = path.Dir(dir) {
		up += "../"
	}
	if up == "" {
		up = "./"
	}
	return up + strings.TrimPrefix(to.Path, dir+"/")
}
