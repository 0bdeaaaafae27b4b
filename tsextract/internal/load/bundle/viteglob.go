package bundle

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/webmcp/site"
	"github.com/weavetab-lint/weavetab-lint/internal/project/role"
	"github.com/weavetab-lint/weavetab-lint/internal/text/js"
)

// globFunction takes the function's name, and the members of an object with the modules by key.
const globFunction = `
;function %s(_, { eager, import: name } = {}) {
	return Object.fromEntries(Object.entries({ %s }).map(([key, module]) => {
		const read = () => (name ? module[name] : module);
		return [key, eager ? read() : async () => read()];
	}));
}`

// expandGlobs does Vite's work for each import.meta.glob of a module, and returns the code to put after its
// last line. The modules are loaded only if one of them may hold a tool, and are unknown values otherwise.
func (b *builder) expandGlobs(r *rewriter, importer string) string {
	if !strings.Contains(r.Source.Text, "meta.glob") || !filepath.IsLocal(importer) || npm.IsDependency(importer) {
		return ""
	}
	var added strings.Builder
	for i, call := range slices.Collect(r.Find("import", ".", "meta", ".", "glob")) {
		name := fmt.Sprintf("$$g%d", i)
		for n := range 5 {
			r.overwrite(call.Skip(n), "")
		}
		r.overwrite(call, name)
		keys, matched := b.glob(importer, globPatterns(call.Skip(5)))
		mayHoldTool := slices.ContainsFunc(matched, func(module string) bool {
			file, err := b.Files.Peek(module)
			return err == nil && role.IsScript(module) && site.Describes(js.Of(file))
		})
		var members []string
		for j, key := range keys {
			module := fmt.Sprintf("%s(%s)", Require, quote("./"+matched[j]))
			if mayHoldTool {
				module = fmt.Sprintf("%s_%d", name, j)
				fmt.Fprintf(&added, "\n;import * as %s from %s;", module, quote(relativeSpecifier(importer, matched[j])))
			}
			members = append(members, quote(key)+": "+module)
		}
		fmt.Fprintf(&added, globFunction, name, strings.Join(members, ", "))
	}
	return added.String()
}

// maxTypeArguments is in tokens.
const maxTypeArguments = 100

// globPatterns reads the first argument of <Module>("./a/*.ts") or (["./a/*.ts", "!./a/b.ts"]). Vite demands literals.
func globPatterns(next js.Token) (patterns []string) {
	for i := 0; i < maxTypeArguments && (!next.Is("(") || next.Next().Kind() != js.String && !next.Next().Is("[")); i++ {
		next = next.Next()
	}
	literals := []js.Token{next.Next()}
	if next.Next().Is("[") {
		literals = next.Next().Items()
	}
	for _, literal := range literals {
		if literal.Kind() == js.String {
			patterns = append(patterns, literal.Value())
		}
	}
	return patterns
}

// glob returns the files that patterns select, with the key that Vite gives each.
func (b *builder) glob(importer string, patterns []string) (keys, matched []string) {
	for _, name := range slices.Sorted(role.OwnFiles(b.Files, false)) {
		key := ""
		for _, pattern := range patterns {
			pattern, excludes := strings.CutPrefix(pattern, "!")
			full := path.Join(path.Dir(importer), pattern)
			if strings.HasPrefix(pattern, "/") || strings.HasPrefix(pattern, "**") {
				full = strings.TrimPrefix(pattern, "/")
			} else if aliases := b.resolver.aliases(pattern, importer); !strings.HasPrefix(pattern, ".") && len(aliases) > 0 {
				full = aliases[0]
			}
			if name == importer || !doublestar.MatchUnvalidated(full, name) {
				continue
			}
			if excludes {
				key = ""
				break
			}
			key = relativeSpecifier(importer, name)
			if !strings.HasPrefix(pattern, ".") {
				key = "/" + name
			}
		}
		if key != "" {
			keys, matched = append(keys, key), append(matched, name)
		}
	}
	return keys, matched
}

// relativeSpecifier returns the specifier by which one file of the package imports another.
func relativeSpecifier(from, to string) string {
	relative, _ := filepath.Rel(path.Dir(from), to) // both are local
	relative = filepath.ToSlash(relative)
	if !strings.HasPrefix(relative, "../") {
		return "./" + relative
	}
	return relative
}
