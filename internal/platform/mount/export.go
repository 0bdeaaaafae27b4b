package mount

import (
	"slices"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
)

// IsPlugin reports whether the export is known to be an object that offers the host something.
func IsPlugin(plugin *model.Plugin) bool {
	return plugin != nil && IsObject(plugin) && Offers(plugin)
}

// IsObject reports whether the export is an object whose keys are known, and which the host reads.
func IsObject(plugin *model.Plugin) bool {
	return (plugin.Shape == model.PlainObject || plugin.Shape == model.ClassInstance) && plugin.Fields.HasKnownKeys()
}

// Offers is the host's test of an export: a list of definitions, even an empty one, onLoad or a hook.
// A permission passes the test too, but then there is nothing to mount.
func Offers(plugin *model.Plugin) bool {
	is := func(key string, kind jsontree.Kind) bool {
		found := plugin.Fields.Get(key).Type()
		return found == kind || found == jsontree.Unknown || slices.Contains(plugin.Inherited, key)
	}
	return plugin.Builder || is("onLoad", jsontree.Function) || is("hooks", jsontree.Object) ||
		slices.ContainsFunc(host.Surfaces, func(s host.Surface) bool { return is(s.List, jsontree.Array) }) ||
		slices.ContainsFunc(host.Hooks, func(hook host.Hook) bool { return is(hook.Name, jsontree.Function) })
}

// reaches reports whether a release finds its way from the export to a definition.
func reaches(h *host.Host, plugin *model.Plugin, d *model.Definition) bool {
	if plugin == nil || plugin.Shape == model.UnknownShape {
		return true
	}
	origin := "onLoad"
	if d.Static {
		origin = d.Via
	}
	return plugin.Shape == model.PlainObject ||
		plugin.Shape == model.ClassInstance && (!h.CopiesExport || !slices.Contains(plugin.Inherited, origin))
}

// RemovesListed reports whether the host takes tools.remove as the list of tools to remove.
func RemovesListed(plugin *model.Plugin) bool {
	kind := plugin.Fields.Get("removeTools").Type()
	return !plugin.Builder && kind != jsontree.Array && kind != jsontree.Unknown
}
