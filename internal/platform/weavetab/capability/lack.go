package capability

import (
	"cmp"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/grant"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
)

// A Lack is a grant that the code calls for and does not have.
type Lack struct {
	Need grant.Need
	// IsList says that the grant is a list. Need has no item when the code does not tell which.
	IsList bool
	Uses   []*Use
}

// Lacks returns what a plugin's code uses beyond its grants, in the order of first use.
func (u *Usage) Lacks(grants *grant.Set, code *model.Code) []*Lack {
	var lacks []*Lack
	byNeed := map[grant.Need]*Lack{}
	declared := newDeclared(grants)
	for _, use := range u.Uses {
		if len(use.Needs) == 0 || !isPlugins(use, code) || slices.ContainsFunc(use.Needs, func(name string) bool { return declared.meets(name, use) }) {
			continue
		}
		need := use.Need()
		if byNeed[need] == nil {
			byNeed[need] = &Lack{Need: need, IsList: listKeys[need.String()] != nil}
			lacks = append(lacks, byNeed[need])
		}
		byNeed[need].Uses = append(byNeed[need].Uses, use)
	}
	return fold(lacks)
}

// fold leaves out a lack that the remedy for another would meet: an unnamed item beside a named one,
// or a file beside its folder.
func fold(lacks []*Lack) []*Lack {
	named, byNeed := map[string]*Lack{}, map[grant.Need]*Lack{}
	for _, lack := range slices.Backward(lacks) {
		byNeed[lack.Need] = lack
		if lack.Need.Item != "" {
			named[lack.Need.String()] = lack
		}
	}
	var kept []*Lack
	for _, lack := range lacks {
		var wider *Lack
		if lack.Need.Item == "" {
			wider = named[lack.Need.String()]
		}
		for need := lack.Need; strings.LastIndexByte(need.Item, '/') > 0; {
			need.Item = need.Item[:strings.LastIndexByte(need.Item, '/')]
			if byNeed[need] != nil {
				wider = byNeed[need]
			}
		}
		if wider == nil {
			kept = append(kept, lack)
		} else {
			wider.Uses = append(wider.Uses, lack.Uses...)
		}
	}
	return kept
}

// isPlugins tells the plugin's uses from those of a server or a page in the same package.
func isPlugins(use *Use, code *model.Code) bool {
	if root := use.Trail.Root; root.Definition != nil {
		return root.Definition.Platform == model.Weavetab
	}
	return use.Trail.Root.Function != nil || len(code.Servers) == 0 && code.Site == nil
}

// declared is a set of grants with its lists gathered, under whichever keys they are written.
type declared struct {
	*grant.Set
	lists map[string]list
}

func newDeclared(grants *grant.Set) declared {
	d := declared{grants, map[string]list{}}
	for name, keys := range listKeys {
		category, _, _ := strings.Cut(name, ".")
		var entries []string
		for _, key := range keys {
			for _, value := range grants.Values(category, key) {
				entries = append(entries, entriesOf(value)...)
			}
		}
		d.lists[name] = newList(category, entries)
	}
	return d
}

// entriesOf takes what is not a list of strings to grant everything: that is for manifest/schema.
func entriesOf(value *jsontree.Value) []string {
	if value.Truthy() && value.Kind != jsontree.Array {
		return []string{Any}
	}
	var entries []string
	for _, entry := range value.Elements() {
		entries = append(entries, cmp.Or(entry.Str(), Any))
	}
	return entries
}

func (d declared) meets(name string, use *Use) bool {
	category, key, _ := strings.Cut(name, ".")
	switch {
	case use.Guarded != nil:
		return d.IsTrue(category, key)
	case listKeys[name] == nil:
		return d.Has(category, key)
	default:
		return d.lists[name].covers(use.Scope)
	}
}
