package diff

import (
	"fmt"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/analyzers/reach"
	"github.com/weavetab-lint/weavetab-lint/internal/engine/inventory"
	"github.com/weavetab-lint/weavetab-lint/internal/text/prose"
)

var wholePackage = subject{kind: "package"}

// A growth finds what each part of a package has begun to reach.
type growth struct {
	changes []Change
	// named holds the targets and reasons that some change names, so that the package does not repeat its items.
	named map[[2]string]bool
}

func compareReach(before, after *inventory.Package) []Change {
	switch {
	case before.Review == nil:
		return nil // it has no code, or its gaps say why nothing is known
	case after.Review == nil:
		return []Change{wholePackage.change(Wider, Changed, "has code that can no longer be followed")}
	case before.Sparse || after.Sparse:
		return compareSparse(&before.Review.Reach, &after.Review.Reach)
	}
	g := growth{named: map[[2]string]bool{}}
	for i, section := range after.Sections() {
		olds := index(*before.Sections()[i].Items)
		for _, is := range *section.Items {
			if is.Review == nil {
				continue
			}
			was := before.Review.Reach // a new item may do what the package did
			if old := olds[keyOf(&is)]; old != nil && old.Review != nil {
				was = *old.Review
				was.Environment = slices.Concat(was.Environment, before.Review.Startup.Environment) // it had their values
			}
			g.compare(subject{string(section.Kind), keyOf(&is)}, &was, is.Review)
		}
	}
	startup := before.Review.Startup
	startup.Environment = before.Review.Environment
	g.compare(wholePackage, &before.Review.Reach, &after.Review.Reach)
	g.compare(subject{kind: "start-up code"}, &startup, &after.Review.Startup)

	for _, list := range before.Review.Lists() {
		if lost := gained(after.Review.Of(list.Kind), *list.Targets); len(lost) > 0 && !after.Review.MayLack(list.Kind) {
			g.changes = append(g.changes, wholePackage.reaching(Compatible, "no longer", list.Kind, lost))
		}
	}
	if was, is := before.Review.Digest, after.Review.Digest; was != "" && is != "" && was != is {
		g.changes = append(g.changes, wholePackage.change(Undecided, "", "has changed in code that can be followed in neither release"))
	}
	return g.changes
}

func (g *growth) compare(s subject, was, is *inventory.Reach) {
	isRepeat := func(kind reach.Kind, name string) bool {
		key := [2]string{string(kind), name}
		wasNamed := g.named[key]
		g.named[key] = true
		return wasNamed && s.name == ""
	}
	for _, list := range is.Lists() {
		targets := slices.DeleteFunc(gained(was.Of(list.Kind), *list.Targets), func(target string) bool {
			return reach.IsUndetermined(target) || isRepeat(list.Kind, target) // the first has an entry in Unseen
		})
		if len(targets) > 0 {
			g.changes = append(g.changes, s.reaching(Wider, "now", list.Kind, targets))
		}
	}
	known := byName(blindSpots(was.Unseen), blindSpot.name)
	for _, spot := range blindSpots(is.Unseen) {
		if old := known[spot.reason]; (old == nil || spot.count > old.count) && !isRepeat("", spot.reason) {
			g.changes = append(g.changes, s.change(Wider, Changed, "may now reach more than can be seen: "+spot.String()))
		}
	}
}

// A blindSpot is one reason why code was not followed, with all its places: which of them is new cannot be told.
type blindSpot struct {
	reason string
	count  int
	places []string
}

func (b blindSpot) name() string { return b.reason }

func (b blindSpot) String() string {
	if len(b.places) == 0 {
		return b.reason
	}
	return fmt.Sprintf("%s (%s)", b.reason, prose.And(b.places))
}

func blindSpots(unseen []string) (spots []blindSpot) {
	index := map[string]int{}
	for _, entry := range unseen {
		reason := inventory.Reason(entry)
		if _, isKnown := index[reason]; !isKnown {
			index[reason], spots = len(spots), append(spots, blindSpot{reason: reason})
		}
		spot := &spots[index[reason]]
		spot.count++
		if entry != reason {
			spot.places = append(spot.places, entry[len(reason+" ("):len(entry)-len(")")])
		}
	}
	return spots
}

// gained returns the new targets that the old do not account for. One that was not determined accounts
// for no other: a package that reads some file unseen must not pass when it begins to read a key.
func gained(olds, news []string) []string {
	known := make(map[string]bool, len(olds))
	for _, old := range olds {
		known[old] = true
	}
	return slices.DeleteFunc(slices.Clone(news), func(target string) bool {
		switch {
		case known[target]:
			return true
		case strings.Contains(target, reach.Argument):
			return known[reach.Argument] || known[reach.PartlyChecked] || known[reach.Unchecked]
		default:
			return target == reach.PartlyChecked && known[reach.Unchecked]
		}
	})
}

// compareSparse has only the lists of whole packages, in one of which "*" stands for every placeholder.
func compareSparse(was, is *inventory.Reach) (changes []Change) {
	isVague := func(target string) bool { return reach.HasPlaceholder(target) || strings.HasPrefix(target, ".") }
	for _, list := range is.Lists() {
		targets := gained(was.Of(list.Kind), *list.Targets)
		if slices.ContainsFunc(was.Of(list.Kind), isVague) || len(was.Unseen) > 0 {
			targets = slices.DeleteFunc(targets, isVague)
		}
		if len(targets) > 0 {
			changes = append(changes, wholePackage.reaching(Wider, "now", list.Kind, targets))
		}
	}
	return changes
}

func (s subject) reaching(impact Impact, adverb string, kind reach.Kind, targets []string) Change {
	change := s.change(impact, Changed, fmt.Sprintf("%s %s %s", adverb, kind.Verb(), prose.Quoted(targets)))
	change.Reach, change.Targets = kind, targets
	return change
}

// unseenInBoth returns why a change could have gone unnoticed in the new release.
func unseenInBoth(before, after *inventory.Package) (entries []string) {
	if before.Review == nil || after.Review == nil {
		return nil
	}
	known := byName(blindSpots(before.Review.Unseen), blindSpot.name)
	for _, spot := range blindSpots(after.Review.Unseen) {
		if known[spot.reason] != nil {
			entries = append(entries, spot.String())
		}
	}
	return entries
}
