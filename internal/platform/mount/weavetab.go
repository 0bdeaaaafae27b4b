package mount

import (
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/grant"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
)

// A loader is one Weavetab release mounting one plugin.
type loader struct {
	host   *host.Host
	plugin *model.Plugin
	grants *grant.Set
}

func (l loader) mount(d *model.Definition) Fault {
	if f := l.overlooks(d); f != 0 {
		return f
	}
	return l.refuses(d) | when(!l.permits(d), NotGranted)
}

// overlooks finds the faults that keep the host from ever looking at a definition.
func (l loader) overlooks(d *model.Definition) Fault {
	switch {
	case !reaches(l.host, l.plugin, d):
		return NotExported
	case d.Kind == model.Hook:
		return when(d.Static && !host.HookPlacements.Has(l.host, d.Via), Misplaced) | when(d.Late, Late)
	case !host.FindSurface(d.Kind).In(l.host):
		return Unsupported
	case d.Kind == model.Removal:
		return 0
	default:
		kind := d.Fields.Type()
		return when(d.Static && kind != jsontree.Object && kind != jsontree.Unknown, Malformed)
	}
}

func (l loader) refuses(d *model.Definition) Fault {
	name := d.Name.Str()
	nameless := when(isNameless(d), Nameless)
	switch d.Kind {
	case model.Tool:
		return nameless | when(IsInheritedKey(name), BadName) |
			when(l.host.KeepsBuiltIns && l.host.HasBuiltIn(name), BuiltIn) |
			when(l.host.SkipsToolWithNoHandler && !d.Static && LacksHandler(d), NoHandler)
	case model.Prompt:
		return nameless | when(name != "" && !isPromptName(name), BadName) |
			when(host.ReservedPrompts.Has(l.host, name), Reserved) | when(LacksHandler(d), NoHandler)
	case model.Resource:
		return nameless | l.refusesAddress(d) | when(LacksHandler(d), NoHandler)
	case model.Command:
		return nameless | when(host.ReservedCommands.Has(l.host, name), Reserved) | when(!d.Static && LacksHandler(d), NoHandler)
	case model.Override:
		return nameless | when(!d.Static && !l.host.AppliesDynamicOverride, NeverApplied)
	default:
		return 0
	}
}

func (l loader) refusesAddress(d *model.Definition) Fault {
	uri, template := d.Fields.Get("uri"), d.Fields.Get("uriTemplate")
	if d.Fields.HidesKeys() || uri.Type() == jsontree.Unknown || template.Type() == jsontree.Unknown {
		return 0
	}
	scheme := Scheme(Address(d).Str())
	return when(uri.Truthy() == template.Truthy() || scheme == "" || IsUnclosed(template.Str()), BadAddress) |
		when(host.ReservedSchemes.Has(l.host, scheme), Reserved)
}

// LacksHandler reports whether a Weavetab definition is known to have no function to call.
func LacksHandler(d *model.Definition) bool {
	surface := host.FindSurface(d.Kind)
	if surface == nil || surface.Handler == "" || d.Handler != nil || !d.Fields.HasKnownKeys() {
		return false
	}
	kind := d.Fields.Get(surface.Handler).Type()
	return kind != jsontree.Function && kind != jsontree.Unknown
}

func (l loader) permits(d *model.Definition) bool {
	need, known := grant.NeedOf(d)
	return !known || l.grants.Meets(l.host, need) ||
		d.Kind == model.Hook && d.Static && !l.host.StaticHooksNeedGrant ||
		d.Kind == model.Removal && !d.Static && !l.host.ChecksDynamicRemoval
}
