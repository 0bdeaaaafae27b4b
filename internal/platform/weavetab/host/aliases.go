package host

import (
	"path"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/text/lazy"
)

var pluginPrefix = lazy.Regexp(`^(?:weavetab-plugin-|plugin-|wt-)`)

// Aliases lists, in lower case, the names by which "weavetab plugin" finds a plugin: its name with and
// without its scope and prefix, and others such as its manifest's displayName.
func Aliases(name string, others ...string) (aliases []string) {
	unscoped := path.Base(name)
	for _, alias := range append([]string{name, unscoped, pluginPrefix().ReplaceAllString(unscoped, "")}, others...) {
		alias = strings.ToLower(alias)
		if alias != "" && !slices.Contains(aliases, alias) {
			aliases = append(aliases, alias)
		}
	}
	return aliases
}
