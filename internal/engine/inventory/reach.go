package inventory

import (
	"slices"

	"github.com/weavetab-lint/weavetab-lint/analyzers/reach"
	"github.com/weavetab-lint/weavetab-lint/internal/text/lazy"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// A Reach is what some code can get at. The lists are sorted, and use the placeholders of package reach.
type Reach struct {
	Hosts       []string `json:"hosts"`
	CDPMethods  []string `json:"cdpMethods"`
	Reads       []string `json:"reads"` // files outside the package's own folders
	Writes      []string `json:"writes"`
	Programs    []string `json:"programs"`
	Environment []string `json:"environment"`
	// Unknown names the lists that may lack something, and Unseen says where and why.
	Unknown []reach.Kind `json:"unknown"`
	Unseen  []string     `json:"unseen"`
}

// A List is the targets of one kind.
type List struct {
	Kind    reach.Kind
	Targets *[]string
}

// Lists returns every list, in the order in which reports show them.
func (r *Reach) Lists() []List {
	return []List{
		{reach.Hosts, &r.Hosts}, {reach.Reads, &r.Reads}, {reach.Writes, &r.Writes}, {reach.Programs, &r.Programs},
		{reach.Environment, &r.Environment}, {reach.CDPMethods, &r.CDPMethods},
	}
}

// Of returns the targets of one kind.
func (r *Reach) Of(kind reach.Kind) []string {
	lists := r.Lists()
	return *lists[slices.IndexFunc(lists, func(list List) bool { return list.Kind == kind })].Targets
}

// MayLack reports whether the code may reach more of a kind than its list shows.
func (r *Reach) MayLack(kind reach.Kind) bool { return slices.Contains(r.Unknown, kind) }

func sumUp(reached *reach.Reach) (sum Reach) {
	for _, list := range sum.Lists() {
		for _, access := range reached.Accesses {
			if access.Kind == list.Kind {
				*list.Targets = append(*list.Targets, access.Target)
			}
		}
		slices.Sort(*list.Targets)
		*list.Targets = slices.Clone(slices.Compact(*list.Targets))
		if slices.ContainsFunc(reached.Unseen, func(unseen *reach.Unseen) bool { return slices.Contains(unseen.Kinds, list.Kind) }) {
			sum.Unknown = append(sum.Unknown, list.Kind)
		}
	}
	type entry struct {
		reason string
		at     source.Span
	}
	listed := map[entry]bool{}
	for _, unseen := range reached.Unseen {
		key := entry{reason: unseen.Reason}
		// A second call of one dependency hides nothing new. A second unknown host may be another.
		if unseen.Cause == reach.InTarget || unseen.Cause == reach.InOwnCode {
			key.at = unseen.Site.Span()
			key.at.End = key.at.Start // the calls of a().b() start together
		}
		if !listed[key] {
			listed[key] = true
			sum.Unseen = append(sum.Unseen, located(unseen.Reason, unseen.Site.Span()))
		}
	}
	return sum
}

var location = lazy.Regexp(` \([^()]*(?:\([^()]*\)[^()]*)*:\d+\)$`)

// Reason returns an entry of Unseen or Gaps without its place, which moves from release to release.
func Reason(entry string) string { return location().ReplaceAllString(entry, "") }

// fill leaves no list nil, so that JSON has [] and not null.
func (r *Reach) fill() {
	for _, list := range r.Lists() {
		*list.Targets = append([]string{}, *list.Targets...)
	}
	r.Unknown, r.Unseen = append([]reach.Kind{}, r.Unknown...), append([]string{}, r.Unseen...)
}
