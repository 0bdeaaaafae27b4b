// Package mount decides, for each definition, whether its host accepts it, and why not. Rules and
// the inventory both ask here, so they cannot disagree.
package mount

import (
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/grant"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
)

// A Result holds the faults of every definition on every admitted release. For definitions that are
// not Weavetab's, all releases agree.
type Result struct {
	hosts  host.Set
	faults map[*host.Host]map[*model.Definition]Fault
	rivals map[*model.Definition]*model.Definition
}

// Decide mounts the code on each release.
func Decide(code *model.Code, hosts host.Set, grantsOn func(*host.Host) *grant.Set) *Result {
	r := &Result{hosts, map[*host.Host]map[*model.Definition]Fault{}, map[*model.Definition]*model.Definition{}}
	for _, h := range hosts {
		loader := loader{host: h, plugin: code.Plugin, grants: grantsOn(h)}
		faults := map[*model.Definition]Fault{}
		for _, d := range code.Definitions {
			if d.Platform == model.Weavetab {
				faults[d] = loader.mount(d)
			} else {
				faults[d] = register(d)
			}
		}
		r.settleClashes(code.Definitions, faults)
		r.faults[h] = faults
	}
	return r
}

// Faults returns why the newest admitted release does not serve a definition; none when it does.
func (r *Result) Faults(d *model.Definition) Fault { return r.faults[r.hosts.Newest()][d] }

// Accepts reports whether the newest admitted release serves a definition.
func (r *Result) Accepts(d *model.Definition) bool { return r.Faults(d) == 0 }

// AcceptsOn is Accepts for any admitted release.
func (r *Result) AcceptsOn(h *host.Host, d *model.Definition) bool { return r.faults[h][d] == 0 }

// Where finds the releases on which a definition has any of the faults.
func (r *Result) Where(d *model.Definition, faults Fault) host.Verdict {
	return r.hosts.Where(func(h *host.Host) bool { return r.faults[h][d]&faults != 0 })
}

// Rival returns the earlier definition whose name d repeats, or nil.
func (r *Result) Rival(d *model.Definition) *model.Definition { return r.rivals[d] }
