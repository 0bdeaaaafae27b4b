package host

import (
	"slices"

	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm"
	"github.com/weavetab-lint/weavetab-lint/internal/text/prose"
)

// A Set is some releases, oldest first.
type Set []*Host

// Admitted returns the releases that every range allows, and never the empty set. A range is passed
// over when it is no npm range, or leaves nothing of what the ranges before it allow.
func Admitted(ranges ...string) Set {
	admitted := All()
	for _, text := range ranges {
		allowed, ok := npm.ParseRange(text)
		if !ok {
			continue
		}
		if narrowed := admitted.filter(func(h *Host) bool { return admits(allowed, h) }); len(narrowed) > 0 {
			admitted = narrowed
		}
	}
	return admitted
}

// admits lets a release stand for its prereleases, and the newest one for all that come after it.
func admits(allowed npm.Range, h *Host) bool {
	floor := npm.Release(allowed.Floor())
	return allowed.Allows(h.Version) || floor == h.Version || h == all.Newest() && npm.Compare(floor, h.Version) > 0
}

// Oldest returns the first release of a set that is not empty.
func (s Set) Oldest() *Host { return s[0] }

// Newest returns the last release of a set that is not empty.
func (s Set) Newest() *Host { return s[len(s)-1] }

func (s Set) filter(keep func(*Host) bool) Set {
	var kept Set
	for _, h := range s {
		if keep(h) {
			kept = append(kept, h)
		}
	}
	return kept
}

// String gives the versions as prose: "2.6.2 and 2.6.3", "2.5.0 to 2.6.1".
func (s Set) String() string {
	if len(s) > 2 && slices.Index(all, s.Newest())-slices.Index(all, s.Oldest()) == len(s)-1 {
		return s.Oldest().Version + " to " + s.Newest().Version
	}
	versions := make([]string, len(s))
	for i, h := range s {
		versions[i] = h.Version
	}
	return prose.And(versions)
}

// Where finds the releases of s on which something is so.
func (s Set) Where(holds func(*Host) bool) Verdict {
	return Verdict{Hosts: s.filter(holds), admitted: s}
}

// A Verdict says on which of the admitted releases a fault shows, and how to report it.
type Verdict struct {
	Hosts    Set
	admitted Set
}

// Holds reports whether the fault shows on any admitted release.
func (v Verdict) Holds() bool { return len(v.Hosts) > 0 }

// Everywhere reports whether the fault shows on every admitted release.
func (v Verdict) Everywhere() bool { return v.Holds() && len(v.Hosts) == len(v.admitted) }

// OnNewest reports whether the fault shows on the newest admitted release.
func (v Verdict) OnNewest() bool { return v.Holds() && v.Hosts.Newest() == v.admitted.Newest() }

// Severity is an error when the fault shows on the newest admitted release, and otherwise a warning.
func (v Verdict) Severity() finding.Severity {
	if v.OnNewest() {
		return finding.Error
	}
	return finding.Warning
}

// Subject starts a sentence: "the host", or "Weavetab 2.6.2 and 2.6.3" when other admitted releases
// differ. Follow it with "will", which suits both.
func (v Verdict) Subject() string {
	if v.Everywhere() {
		return "the host"
	}
	return "Weavetab " + v.Hosts.String()
}

// On ends a clause: "", or " on Weavetab 2.6.2 and 2.6.3" when other admitted releases differ.
func (v Verdict) On() string {
	if v.Everywhere() {
		return ""
	}
	return " on Weavetab " + v.Hosts.String()
}

// OrRequire ends a remedy with the other way out, when only older releases show the fault:
// ", or require @weavetab/sdk ^2.6.4".
func (v Verdict) OrRequire() string {
	if !v.Holds() || v.OnNewest() {
		return ""
	}
	return ", or require " + SDK + " ^" + all[slices.Index(all, v.Hosts.Newest())+1].Version
}
