package analyzers

import (
	"golang.org/x/tools/go/analysis"

	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/grant"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/manifest"
)

// Permissions are a plugin's grants, by where they are made.
type Permissions struct {
	// Manifest answers Unknown for everything when weavetab.json cannot be read.
	Manifest, Code *grant.Set

	root *jsontree.Value
}

// Grants is what the plugin asks for.
var Grants = Share("grants", "read the permissions", func(pass *analysis.Pass) *Permissions {
	root := Manifest.Of(pass).Get()
	declared := root.Get("permissions")
	if root.Type() != jsontree.Object {
		declared = &jsontree.Value{Kind: jsontree.Unknown}
	}
	var inCode *jsontree.Value
	if plugin := Code.Of(pass).Plugin; plugin != nil {
		inCode = plugin.Fields.Get("permissions")
	}
	return &Permissions{Manifest: grant.Read(declared), Code: grant.Read(inCode), root: root}
}, Manifest, Code)

// On returns the grants that count on a release.
func (p *Permissions) On(h *host.Host) *grant.Set {
	if h.ReadsCodePermissions {
		return p.Manifest.Over(p.Code)
	}
	return p.Manifest
}

// Where returns the manifest's key for a category, or else its "permissions" key, or nowhere.
func (p *Permissions) Where(category string) source.Span {
	return p.Manifest.Where(category).Or(p.root.Member("permissions").KeySpan)
}

// Written returns the manifest's value for a category, or nil.
func (p *Permissions) Written(category string) *jsontree.Value {
	return p.root.Get("permissions", category)
}

// IsMisshapen reports whether the manifest has "permissions" that are not an object.
func (p *Permissions) IsMisshapen() bool {
	written := p.root.Get("permissions")
	return written != nil && written.Kind != jsontree.Object
}

// Spelt puts a need in the words that the manifest already has for it: "fs" or "hosts".
func (p *Permissions) Spelt(need grant.Need) grant.Need {
	switch permissions := p.root.Get("permissions"); {
	case need.Category == "filesystem" && permissions.Get("filesystem") == nil && permissions.Get("fs") != nil:
		need.Category = "fs"
	case need.Key == "domains" && permissions.Get("network", "domains") == nil && permissions.Get("network", "hosts") != nil:
		need.Key = "hosts"
	}
	return need
}

// Grant returns the edits that make the manifest meet a need, or none when its form cannot say so.
// They write no reason: that is for the author to give.
func (p *Permissions) Grant(need grant.Need) []source.Edit {
	permissions := p.root.Get("permissions")
	need = p.Spelt(need)
	switch list := permissions.Get(need.Category, need.Key); {
	case p.root.Type() != jsontree.Object, permissions.Type() == jsontree.Array && need.Item != "":
		return nil
	case permissions.Type() == jsontree.Array:
		return manifest.Append(permissions, jsontree.NewString(need.String()))
	case need.Item == "":
		return manifest.Set(p.root, jsontree.NewBool(true), "permissions", need.Category, need.Key)
	case list.Type() == jsontree.Array:
		return manifest.Append(list, jsontree.NewString(need.Item))
	default:
		return manifest.Set(p.root, jsontree.NewArray(jsontree.NewString(need.Item)), "permissions", need.Category, need.Key)
	}
}
