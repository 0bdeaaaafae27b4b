package diff

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/weavetab-lint/weavetab-lint/internal/engine/inventory"
)

// A Side is a client's configuration or the plugins folder, with the packages of its members.
type Side struct {
	*inventory.Package
	Packages []inventory.Package
}

func (s Side) packageOf(m *inventory.Member) *inventory.Package {
	if i := slices.IndexFunc(s.Packages, func(p inventory.Package) bool { return p.Path == m.Path && p.Set == nil }); i >= 0 {
		return &s.Packages[i]
	}
	return nil
}

// active returns the member that has another's name and scope, unless it is switched off.
func (s Side) active(other *inventory.Member) *inventory.Member {
	for i, m := range s.Set.Members {
		if m.Name == other.Name && m.Scope == other.Scope && !m.Off {
			return &s.Set.Members[i]
		}
	}
	return nil
}

// CompareSets pairs the members by name. One that is new is wider, since it is more code that will run.
func CompareSets(before, after Side) *Result {
	result := &Result{Old: releaseOf(before.Package), New: releaseOf(after.Package), Changes: []Change{}, Unseen: []string{}}
	result.Old.EstimatedTokens, result.New.EstimatedTokens = &before.Set.EstimatedTokens, &after.Set.EstimatedTokens
	kind := "server"
	if after.Set.Client == "" {
		kind = "plugin"
	}
	for _, is := range after.Set.Members {
		if !is.Off {
			result.addMember(subject{kind, is.Name}, before, after, before.active(&is), &is)
		}
	}
	for _, was := range before.Set.Members {
		if !was.Off && after.active(&was) == nil {
			result.Changes = append(result.Changes, subject{kind, was.Name}.change(Breaking, Removed, "is gone"))
		}
	}
	result.finish()
	return result
}

func (r *Result) addMember(s subject, before, after Side, was, is *inventory.Member) {
	if was == nil {
		r.Changes = append(r.Changes, s.change(Wider, Added, "is new"))
		return
	}
	older, newer := before.packageOf(was), after.packageOf(is)
	isRead := older != nil && newer != nil
	if was.Starts != is.Starts {
		impact := Wider
		if isRead && older.Name == newer.Name {
			impact = Compatible // what matters shows in the comparison of the two
		}
		r.Changes = append(r.Changes, s.change(impact, Changed, fmt.Sprintf("is now %q, and was %q", is.Starts, was.Starts)))
	}
	prefix := fmt.Sprintf("in %s %q, ", s.kind, s.name)
	switch {
	case isRead:
		own := Compare(older, newer, nil)
		for _, change := range own.Changes {
			change.Member, change.Message, change.Predicate = is.Name, prefix+change.Message, ""
			r.Changes = append(r.Changes, change)
		}
		for _, unseen := range own.Unseen {
			r.Unseen = append(r.Unseen, prefix+unseen)
		}
	case older != nil:
		r.Changes = append(r.Changes, s.change(Wider, Changed, "can no longer be read: "+is.Unread))
	case newer != nil, was.Unread == "", is.Unread == "":
		r.Changes = append(r.Changes, s.change(Undecided, "", "could not be read before: "+cmp.Or(was.Unread, "its package is missing from the snapshot")))
	default:
		r.Unseen = append(r.Unseen, fmt.Sprintf("%s %q: %s", s.kind, s.name, is.Unread))
	}
}
