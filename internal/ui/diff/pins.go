package diff

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/engine/inventory"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weave/workspace"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
)

// checkPins applies Weave's test to each pin of the older release. Weave hashes the operation's
// whole listing, so even new wording breaks an installation.
func checkPins(before, after *inventory.Package, pins []workspace.Pin) []Change {
	oldTools, newTools := index(before.Tools), index(after.Tools)
	var changes []Change
	for _, pin := range pins {
		name, version, operation := pin.ServerName.Str(), pin.ServerVersion.Str(), pin.Operation.Str()
		isPinned := func(server inventory.Server) bool {
			return cmp.Or(server.Name, name) == name && cmp.Or(server.Version, version) == version
		}
		was, is := oldTools[operation], newTools[operation]
		if was == nil || !slices.ContainsFunc(serversOf(before), isPinned) {
			continue
		}
		var fault string
		switch {
		case is == nil && after.AllListed:
			fault = fmt.Sprintf("tool %q, which is gone", operation)
		case is != nil && isRelisted(was, is):
			fault = fmt.Sprintf("the description and schema of tool %q, which have changed", operation)
		case !slices.ContainsFunc(serversOf(after), isPinned):
			fault = fmt.Sprintf("the server %q at version %q, which the new release does not report", name, version)
		default:
			continue
		}
		changes = append(changes, Change{
			Impact: Breaking, Action: Changed, Kind: "pin", Name: pin.Plugin,
			Message: fmt.Sprintf("Weave plugin %q has pinned %s; Weave will refuse the server until it is installed under a new plugin name", pin.Plugin, fault),
		})
	}
	slices.SortFunc(changes, func(a, b Change) int { return strings.Compare(a.Message, b.Message) })
	return slices.CompactFunc(changes, func(a, b Change) bool { return a.Message == b.Message })
}

// serversOf falls back on the package's own name and version, which servers report by convention.
func serversOf(p *inventory.Package) []inventory.Server {
	if len(p.Servers) > 0 {
		return p.Servers
	}
	return []inventory.Server{{Name: path.Base(p.Name), Version: p.Version}}
}

func isRelisted(was, is *inventory.Item) bool {
	return !was.DescriptionUnknown && !is.DescriptionUnknown && was.Description != is.Description ||
		!was.SchemaUnknown && !is.SchemaUnknown && !jsontree.Equal(inputOf(was), inputOf(is))
}
