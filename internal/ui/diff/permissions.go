package diff

import (
	"maps"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/engine/inventory"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/capability"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
)

// synonyms are the grants that hosts read as another.
var synonyms = map[string]string{
	"network.hosts":        "network.domains",
	"hooks.beforeToolCall": "hooks.onBeforeAction",
	"hooks.afterToolCall":  "hooks.onAfterAction",
}

// scopes returns what each permission covers: the items of its list, or else its one value.
func scopes(permissions []inventory.Permission) map[string][]*jsontree.Value {
	found := map[string][]*jsontree.Value{}
	for _, permission := range permissions {
		name, value := permission.Name, parse(permission.Value)
		if usual, ok := synonyms[name]; ok {
			name = usual
		}
		if value.Type() == jsontree.Array {
			found[name] = append(found[name], value.Items...)
		} else {
			found[name] = append(found[name], value)
		}
	}
	return found
}

func comparePermissions(before, after []inventory.Permission) []Change {
	olds, news := scopes(before), scopes(after)
	var changes []Change
	for _, name := range sortedUnion(maps.Keys(olds), maps.Keys(news)) {
		s, was, is := subject{"permission", name}, olds[name], news[name]
		gained, lost := uncovered(name, is, was), uncovered(name, was, is)
		switch {
		case gained == "true" && len(was) == 0:
			changes = append(changes, s.change(Wider, Added, "is new"))
		case gained != "" && len(was) == 0:
			changes = append(changes, s.change(Wider, Added, "is new, for "+gained))
		case gained == "true":
			changes = append(changes, s.change(Wider, Changed, "now covers everything"))
		case gained != "":
			changes = append(changes, s.change(Wider, Changed, "now covers "+gained))
		case lost != "" && len(is) == 0:
			changes = append(changes, s.change(Compatible, Removed, "is given up"))
		case lost != "":
			changes = append(changes, s.change(Compatible, Changed, "is narrower"))
		}
	}
	return changes
}

// uncovered lists the scopes that none of others includes.
func uncovered(permission string, scopes, others []*jsontree.Value) string {
	var texts []string
	for _, scope := range scopes {
		if !slices.ContainsFunc(others, func(other *jsontree.Value) bool { return covers(permission, other, scope) }) {
			texts = append(texts, scope.JSON())
		}
	}
	return strings.Join(texts, ", ")
}

func covers(permission string, outer, inner *jsontree.Value) bool {
	category, _, _ := strings.Cut(permission, ".")
	switch wide, narrow := outer.Str(), inner.Str(); {
	case jsontree.Equal(outer, inner):
		return true
	case category == "tools": // the host takes its lists literally
		return false
	case outer.IsTrue(), wide == capability.Any:
		return true
	default:
		return wide != "" && narrow != "" && capability.Includes(category, wide, narrow)
	}
}
