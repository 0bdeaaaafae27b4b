package diff

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
)

// Limits on one comparison. References can make a small schema stand for an enormous one.
const (
	maxSteps       = 2_000_000
	maxDifferences = 200
)

// A difference is a change at one place in a schema.
type difference struct {
	path   string // such as ".filter.tags[]"; empty for the schema itself
	impact Impact
	text   string // reads after the name of the argument
}

// What can happen to a property as a whole.
const (
	removed     = "is removed"
	newRequired = "is new and required"
	newOptional = "is new and optional"
)

// onOutput returns the impact in an output schema, whose readers are hurt when it allows more.
func (d difference) onOutput() Impact {
	switch {
	case d.text == newRequired, d.text == newOptional:
		return Addition
	case d.text == removed, d.impact == Addition:
		return Breaking
	case d.impact == Breaking:
		return Compatible
	default:
		return d.impact
	}
}

type schemaComparison struct {
	oldDocument, newDocument *jsontree.Value
	done                     map[[2]*jsontree.Value][]difference
	steps                    int
}

// compareSchemas reports as breaking whatever may refuse or ignore an input that worked before.
func compareSchemas(before, after *jsontree.Value) []difference {
	if jsontree.Equal(before, after) {
		return nil
	}
	c := &schemaComparison{oldDocument: before, newDocument: after, done: map[[2]*jsontree.Value][]difference{}}
	found := c.compare(before, after)
	if c.steps > maxSteps {
		return []difference{{impact: Undecided, text: "has changed, and is too intricate to compare"}}
	}
	return found
}

func (c *schemaComparison) spend(steps int) bool {
	c.steps += steps
	return c.steps <= maxSteps
}

func (c *schemaComparison) compare(before, after *jsontree.Value) []difference {
	before, after = target(c.oldDocument, before), target(c.newDocument, after)
	pair := [2]*jsontree.Value{before, after}
	if found, ok := c.done[pair]; ok {
		return found
	}
	c.done[pair] = nil // a recursive schema has its differences reported at the top only
	olds, news := c.shapes(c.oldDocument, before), c.shapes(c.newDocument, after)
	var found []difference
	if lost := unaccepted(olds, news); lost != "" {
		found = append(found, difference{impact: Breaking, text: "no longer allows " + lost})
	}
	if gained := unaccepted(news, olds); gained != "" {
		found = append(found, difference{impact: Addition, text: "now also allows " + gained})
	}
	for _, old := range olds {
		found = append(found, c.closest(old, news, len(olds)+len(news) > 2)...)
	}
	if len(olds) > 0 && len(news) > 0 {
		found = append(found, compareDefaults(olds[0], news[0])...)
	}
	seen := map[difference]bool{}
	found = slices.DeleteFunc(found, func(d difference) bool {
		repeat := seen[d]
		seen[d] = true
		return repeat
	})
	slices.SortStableFunc(found, func(a, b difference) int { return cmp.Compare(a.impact.rank(), b.impact.rank()) })
	c.spend(len(found))
	c.done[pair] = found[:min(len(found), maxDifferences)]
	return c.done[pair]
}

// unaccepted names the types and values of shapes that none of others admits.
func unaccepted(shapes, others []shape) string {
	open, listed := map[string]bool{}, map[string]bool{}
	for _, other := range others {
		values, isListed := other.values()
		open[other.kind] = open[other.kind] || !isListed
		for _, value := range values {
			listed[value.JSON()], listed[other.family()] = true, true
		}
	}
	open["integer"] = open["integer"] || open["number"]
	var names []string
	for _, s := range shapes {
		values, isListed := s.values()
		values = slices.DeleteFunc(values, func(v *jsontree.Value) bool {
			return listed[v.JSON()] || open[s.family()] || v.Kind == jsontree.Number && open["integer"] && v.Number == math.Trunc(v.Number)
		})
		switch {
		case isListed:
			for _, value := range values {
				names = append(names, value.JSON())
			}
		case open[s.kind]:
			if key, tag := s.tag(); key != "" && len(shapes)+len(others) > 2 && !slices.ContainsFunc(others, s.pairsWith) {
				names = append(names, fmt.Sprintf("objects whose %q is %s", key, tag.JSON()))
			}
		case s.kind == "number" && open["integer"]:
			names = append(names, "fractions")
		case listed[s.family()]:
			names = append(names, "unlisted "+s.kind+"s")
		default:
			names = append(names, s.kind+"s")
		}
	}
	const shown = 8
	names = slices.Compact(names)
	if len(names) > shown {
		names = append(names[:shown], fmt.Sprintf("%d more", len(names)-shown))
	}
	return strings.Join(names, ", ")
}

// tag returns the first constant property, which tells the members of a union apart.
func (s shape) tag() (key string, value *jsontree.Value) {
	for _, member := range s.get("properties").Entries() {
		if value := constantOf(member.Value); value != nil {
			return member.Key, value
		}
	}
	return "", nil
}

func constantOf(schema *jsontree.Value) *jsontree.Value {
	if enum := schema.Get("enum").Elements(); len(enum) == 1 {
		return enum[0]
	}
	return schema.Get("const")
}

// pairsWith reports whether other can be the same alternative in another release.
func (s shape) pairsWith(other shape) bool {
	key, tag := s.tag()
	otherTag := constantOf(other.get("properties").Get(key))
	return s.family() == other.family() && (tag == nil || otherTag == nil || jsontree.Equal(tag, otherTag))
}

// closest compares a shape with the candidate that suits it best.
func (c *schemaComparison) closest(old shape, candidates []shape, inUnion bool) []difference {
	if _, listed := old.values(); listed {
		return nil
	}
	breaks := func(found []difference) int {
		return len(slices.DeleteFunc(slices.Clone(found), func(d difference) bool { return d.impact != Breaking }))
	}
	var options [][]difference
	for _, candidate := range candidates {
		paired := old.pairsWith(candidate) || !inUnion && old.family() == candidate.family()
		if _, listed := candidate.values(); paired && !listed && c.spend(1) {
			options = append(options, c.compareShapes(old, candidate))
		}
	}
	if options == nil {
		return nil
	}
	return slices.MinFunc(options, func(a, b []difference) int {
		return cmp.Or(cmp.Compare(breaks(a), breaks(b)), cmp.Compare(len(a), len(b)))
	})
}
