package grant

import (
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
)

// A Need is the grant that something calls for.
type Need struct {
	Category, Key string
	Item          string // for a list, what it must hold; "" for a flag
}

func (n Need) String() string { return n.Category + "." + n.Key }

// NeedOf returns what a Weavetab definition needs, and false when its name leaves that open.
func NeedOf(d *model.Definition) (Need, bool) {
	name := d.Name.Str()
	if d.Kind == model.Hook {
		hook := host.FindHook(name)
		if hook == nil {
			return Need{}, false
		}
		return Need{Category: "hooks", Key: string(hook.Event)}, true
	}
	surface := host.FindSurface(d.Kind)
	if surface.Grant == "add" {
		return Need{Category: surface.Category, Key: surface.Grant}, true
	}
	return Need{surface.Category, surface.Grant, name}, name != ""
}

// Meets applies the host's own test for a registration.
func (s *Set) Meets(h *host.Host, need Need) bool {
	value := s.Get(need.Category, need.Key).Value
	switch {
	case need.Category == "hooks":
		return value.Truthy() || h.AcceptsHookAliases && slices.ContainsFunc(host.Hooks, func(hook host.Hook) bool {
			return string(hook.Event) == need.Key && s.Has("hooks", hook.Name)
		})
	case need.Category == "commands":
		return value.Truthy()
	case need.Item == "":
		return isTrue(value)
	default:
		// The host calls includes(), so a string in place of the list works as a substring test.
		return value.HasUnknown() || strings.Contains(value.Str(), need.Item) ||
			slices.ContainsFunc(value.Elements(), func(item *jsontree.Value) bool { return item.Str() == need.Item })
	}
}

// AllowsExtension applies the host's own test for a flag under permissions.extension.
func (s *Set) AllowsExtension(h *host.Host, flag string) bool {
	value := s.Get("extension", flag).Value
	if h.ExtensionNeedsGrant {
		return isTrue(value)
	}
	return !value.IsFalse()
}

// Misses reports whether the entry was meant to meet the need.
func (d IneffectiveGrant) Misses(need Need) bool {
	return d.Category == need.Category && (d.Key == "" || d.Key == need.Key)
}

func isPattern(name string) bool { return strings.Contains(name, "*") }
