package diff

import (
	"fmt"
	"maps"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/engine/inventory"
)

func compareInstallScripts(before, after []inventory.InstallScript) (changes []Change) {
	name := func(script inventory.InstallScript) string { return script.Name }
	olds, news := byName(before, name), byName(after, name)
	for _, name := range sortedUnion(maps.Keys(olds), maps.Keys(news)) {
		s := subject{"install script", name}
		switch was, is := olds[name], news[name]; {
		case is == nil:
			changes = append(changes, s.change(Compatible, Removed, "is removed"))
		case was == nil:
			changes = append(changes, s.change(Wider, Added, fmt.Sprintf("is new, and runs %q", is.Command)))
		case was.Command != is.Command:
			changes = append(changes, s.change(Wider, Changed, fmt.Sprintf("now runs %q, where it ran %q", is.Command, was.Command)))
		case was.Digest != is.Digest:
			changes = append(changes, s.change(Wider, Changed, fmt.Sprintf("runs %q, whose code has changed", is.Command)))
		}
	}
	return changes
}

// compareExecutables counts a new one as wider: npm puts it on the PATH, where it can stand in for git or node.
func compareExecutables(before, after []string) (changes []Change) {
	for _, name := range gained(before, after) {
		changes = append(changes, subject{"executable", name}.change(Wider, Added, "is new, and npm puts it on the PATH"))
	}
	return changes
}

func compareDependencies(before, after []inventory.Dependency) (changes []Change) {
	name := func(dependency inventory.Dependency) string { return dependency.Name }
	olds, news := byName(before, name), byName(after, name)
	for _, name := range sortedUnion(maps.Keys(olds), maps.Keys(news)) {
		s := subject{"dependency", name}
		switch was, is := olds[name], news[name]; {
		case is == nil:
			changes = append(changes, s.change(Compatible, Removed, "is removed"))
		case was != nil && was.Range == is.Range:
		case was == nil && isFromElsewhere(is.Range):
			changes = append(changes, s.change(Wider, Added, fmt.Sprintf("is new, and comes from %q, not from the registry under its own name", is.Range)))
		case isFromElsewhere(is.Range):
			changes = append(changes, s.change(Wider, Changed, fmt.Sprintf("now comes from %q, and not from the registry under its own name", is.Range)))
		case was == nil:
			changes = append(changes, s.change(Compatible, Added, fmt.Sprintf("is new, at %q", is.Range)))
		default:
			changes = append(changes, s.change(Compatible, Changed, fmt.Sprintf("goes from %q to %q", was.Range, is.Range)))
		}
	}
	return changes
}

// isFromElsewhere is true of a URL, a Git repository ("user/repo" too), a path and an "npm:" alias.
// The two protocols of workspaces become plain ranges when the package is packed.
func isFromElsewhere(wanted string) bool {
	return strings.ContainsAny(wanted, ":/") && !strings.HasPrefix(wanted, "workspace:") && !strings.HasPrefix(wanted, "catalog:")
}

// byName indexes the first entry of each name.
func byName[T any](entries []T, name func(T) string) map[string]*T {
	found := map[string]*T{}
	for i, entry := range entries {
		if key := name(entry); found[key] == nil {
			found[key] = &entries[i]
		}
	}
	return found
}
