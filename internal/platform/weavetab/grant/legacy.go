package grant

import (
	"cmp"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
)

// legacyWords maps the first part of a legacy string to its category, and to the keys that it grants
// when nothing follows.
var legacyWords = map[string]struct {
	category string
	keys     []string
}{
	"tools":      {"tools", []string{"add"}},
	"prompts":    {"prompts", []string{"add"}},
	"resources":  {"resources", []string{"add"}},
	"commands":   {"commands", []string{"add"}},
	"hooks":      {"hooks", []string{"onBeforeAction", "onAfterAction"}},
	"extension":  {"extension", []string{"hud"}},
	"hud":        {"extension", []string{"hud"}},
	"browser":    {"cdp", []string{"evaluate"}},
	"cdp":        {"cdp", []string{"evaluate"}},
	"fs":         {"filesystem", []string{"read"}},
	"filesystem": {"filesystem", []string{"read"}},
	"network":    {"network", []string{"intercept"}},
	"config":     {"config", []string{"read"}},
	"desktop":    {"desktop", []string{"apps"}},
}

// readLegacy reads one string of the list form. Only its first two dotted parts count.
func (s *Set) readLegacy(item *jsontree.Value) {
	parts := append(strings.Split(item.Str(), "."), "")
	word, known := legacyWords[parts[0]]
	keys := word.keys
	switch key := parts[1]; {
	case item.Kind != jsontree.String:
		return
	case word.category == "tools" && (key == "override" || key == "remove"):
		s.Ineffective = append(s.Ineffective, IneffectiveGrant{"tools", key, item.Span, Inexpressible})
		return
	case !known || word.category == "tools" && cmp.Or(key, "add") != "add":
		meant, _, _ := strings.Cut(parts[0], ":")
		s.Ineffective = append(s.Ineffective, IneffectiveGrant{Category: legacyWords[meant].category, Span: item.Span, Flaw: Unrecognised})
		return
	case word.category == "desktop" && key == "":
		s.Ineffective = append(s.Ineffective, IneffectiveGrant{"desktop", "apps", item.Span, NoApplication})
		return
	case word.category == "desktop":
		s.Grants = append(s.Grants, Grant{"desktop", "apps", listOf(key, item), item.Span})
		return
	case key != "" && keys[0] != "add":
		keys = []string{key}
	}
	for _, key := range keys {
		value := &jsontree.Value{Kind: jsontree.Bool, Bool: true, Span: item.Span}
		if word.category == "filesystem" || key == "domains" || key == "hosts" {
			value = listOf("*", item)
		}
		s.Grants = append(s.Grants, Grant{word.category, key, value, item.Span})
	}
}

// listOf returns the list of one entry that a legacy string stands for.
func listOf(entry string, item *jsontree.Value) *jsontree.Value {
	only := &jsontree.Value{Kind: jsontree.String, Text: entry, Span: item.Span}
	return &jsontree.Value{Kind: jsontree.Array, Items: []*jsontree.Value{only}, Span: item.Span}
}

// Commands returns commands.add as the SDK's preflight reads it. Of the legacy list it takes two strings,
// where the host takes any that starts with "commands".
func (s *Set) Commands() *jsontree.Value {
	isTaken := func(item *jsontree.Value) bool { return item.Str() == "commands" || item.Str() == "commands.add" }
	if s.IsLegacy() && !slices.ContainsFunc(s.written.Items, isTaken) {
		return nil
	}
	return s.Get("commands", "add").Value
}

// IsLegacy reports whether the permissions are written as a list of strings.
func (s *Set) IsLegacy() bool { return s.written.Type() == jsontree.Array }
