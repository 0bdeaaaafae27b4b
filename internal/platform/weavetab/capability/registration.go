package capability

import (
	"slices"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mount"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/grant"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
)

func isRegistration(g grant.Grant) bool {
	return g.Category == "hooks" || slices.ContainsFunc(host.Surfaces, func(surface host.Surface) bool { return surface.Category == g.Category })
}

// RegistrationClaims judges the grants for tools, prompts, resources, commands and hooks.
func RegistrationClaims(grants *grant.Set, code *model.Code, manifest *jsontree.Value) []Claim {
	var claims []Claim
	used := registered(code, manifest)
	add := func(claim Claim, isUsed, isKnown bool) {
		switch {
		case isUsed:
			claim.Status = Used
		case isKnown && code.Complete() && mount.IsPlugin(code.Plugin):
			claim.Status = Unused
		default:
			claim.Status = Unverified
		}
		claims = append(claims, claim)
	}
	for _, g := range grants.Grants {
		need, claim := grant.Need{Category: g.Category, Key: g.Key}, Claim{Grant: g, Span: g.Span}
		switch hook, surface := host.FindHook(g.Key), host.SurfaceNeeding(g.Category, g.Key); {
		case !g.Value.Truthy() || !isRegistration(g):
		case g.Category == "hooks" && hook != nil:
			need.Key = string(hook.Event)
			// The legacy word "hooks" grants two at once, so either one justifies it.
			add(claim, used[need] || g.Span.Text() == `"hooks"` && len(code.Of(model.Hook)) > 0, true)
		case surface == nil || g.Key == "add" || g.Value.Kind != jsontree.Array:
			add(claim, used[need], surface != nil && g.Key == "add")
		default:
			for _, item := range g.Value.Items {
				// A name that is no built-in is for name/unknown-built-in.
				named := grant.Need{Category: g.Category, Key: g.Key, Item: item.Str()}
				add(Claim{Grant: g, Item: named.Item, Span: item.Span}, used[need] || used[named], host.FindBuiltIn(named.Item) != nil)
			}
		}
	}
	return claims
}

// registered counts what the author meant to register, so that a definition which is skipped for
// some other fault does not make its grant look unused. A need without an item covers a whole list.
func registered(code *model.Code, manifest *jsontree.Value) map[grant.Need]bool {
	used := map[grant.Need]bool{{Category: "commands", Key: "add"}: len(manifest.Get("commands").Elements()) > 0}
	for _, d := range slices.Concat(code.Definitions, code.Withdrawn) {
		if d.Platform == model.Weavetab {
			need, _ := grant.NeedOf(d)
			used[need] = true
		}
	}
	if !mount.IsPlugin(code.Plugin) {
		return used
	}
	for _, surface := range host.Surfaces {
		list := code.Plugin.Fields.Get(surface.List)
		isUnread := list.Truthy() && list.Kind != jsontree.Array || slices.Contains(code.Plugin.Inherited, surface.List)
		if isUnread || surface.Grant == "remove" && mount.RemovesListed(code.Plugin) {
			used[grant.Need{Category: surface.Category, Key: surface.Grant}] = true
		}
	}
	return used
}
