package survey

import (
	"errors"
	"slices"

	"github.com/weavetab-lint/weavetab-lint/internal/engine/discover"
	"github.com/weavetab-lint/weavetab-lint/internal/engine/lint"
	"github.com/weavetab-lint/weavetab-lint/internal/engine/members"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
)

// placesOf returns the members of a job that has turned out to be a configuration or the plugins folder.
func placesOf(j *Job) []members.Place {
	switch {
	case j.Result.Inventory.Is(model.Plugins):
		return members.Plugins(j.Root)
	case j.Result.Inventory.Is(model.Client):
		return members.Servers(j.Root, j.Result.Leads)
	default:
		return nil
	}
}

// runSets lints the members of each set among the jobs, and then the set again, now that they are known.
// A package has one job, however many sets or paths lead to it.
func (s *Survey) runSets(runAll func([]*Job)) {
	byRoot := map[string]*Job{}
	for _, j := range s.jobs {
		if !j.isEmpty() {
			byRoot[j.Root] = j
		}
	}
	var sets, pending []*Job
	for _, set := range slices.Clone(s.jobs) {
		set.places = placesOf(set)
		if len(set.places) > 0 {
			sets = append(sets, set)
		}
		for _, place := range set.places {
			if place.Root == "" {
				continue
			}
			j := byRoot[place.Root]
			if j == nil {
				j = &Job{Root: place.Root, target: discover.Target{place.Root}, IsForeign: true}
				byRoot[place.Root], s.jobs = j, append(s.jobs, j)
			}
			if !j.isMember {
				j.isMember, pending = true, append(pending, j)
			}
			if place.Script != "" && !slices.Contains(j.scripts, place.Script) {
				j.scripts = append(j.scripts, place.Script)
			}
		}
	}
	runAll(pending)
	for _, set := range sets {
		for _, place := range set.places {
			summary := place.Summary
			if j := byRoot[place.Root]; j != nil && j.isEmpty() {
				summary.Unread = "its package shows no MCP server that can be read"
			} else if j != nil {
				summary = place.Summarise(&j.Result.Inventory)
			}
			set.summaries = append(set.summaries, summary)
		}
	}
	runAll(sets)
}

// nameMembers gives each member of a set that was read the path of its package.
func (j *Job) nameMembers(here string) {
	set := j.Result.Inventory.Set
	for i, place := range j.places {
		if set != nil && place.Root != "" && set.Members[i].Unread == "" {
			set.Members[i].Path = discover.Relative(here, place.Root)
		}
	}
}

func (j *Job) isEmpty() bool { return errors.Is(j.Err, lint.ErrNothing) }
