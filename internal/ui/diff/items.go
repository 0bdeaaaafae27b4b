package diff

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/engine/inventory"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/manifest"
)

// index keys items as clients ask for them: a resource by its URI, and the rest by name.
func index(items []inventory.Item) map[string]*inventory.Item {
	return byName(items, func(item inventory.Item) string { return keyOf(&item) })
}

func keyOf(item *inventory.Item) string { return cmp.Or(item.URI, item.Name) }

func compareSection(before, after *inventory.Package, oldSection, newSection inventory.Section) []Change {
	kind, olds, news := oldSection.Kind, index(*oldSection.Items), index(*newSection.Items)
	skipped := map[string]string{}
	for _, s := range after.Skipped {
		if s.Kind == kind {
			skipped[s.Name] = s.Reason
		}
	}
	var changes []Change
	for _, name := range sortedUnion(maps.Keys(olds), maps.Keys(news)) {
		s := subject{string(kind), name}
		switch was, is := olds[name], news[name]; {
		case was != nil && is != nil:
			changes = append(changes, compareItem(s, was, is, before.Sparse || after.Sparse)...)
		case is != nil && !before.AllListed:
			changes = append(changes, s.change(Undecided, "", "may be new: it was not found in the old release, which could not be read in full"))
			changes = append(changes, newlyTripped(s, newWording(), wordingOf(s, is, is, false))...)
		case is != nil:
			changes = append(changes, added(s, is)...)
		case skipped[was.Name] != "":
			changes = append(changes, s.change(impactOfLosing(kind), Removed, "is no longer served: "+skipped[was.Name]))
		case !after.AllListed:
			changes = append(changes, s.change(Undecided, "", "was not found in the new release, which could not be read in full"))
		default:
			changes = append(changes, s.change(impactOfLosing(kind), Removed, "is removed"))
		}
	}
	return changes
}

// added shows all that a model reads of a new item.
func added(s subject, item *inventory.Item) []Change {
	change, read := s.change(Addition, Added, "is added"), wordingOf(s, item, item, false)
	change.isNamed = true
	var lines []string
	for _, at := range read.slots {
		if name := strings.TrimPrefix(at.path, "."); name != "" {
			lines = append(lines, name+": "+read.texts[at])
		} else {
			lines = append(lines, read.texts[at])
		}
	}
	if len(lines) > 0 {
		change.Text = &Wording{New: strings.Join(lines, "\n")}
	}
	return append(newlyTripped(s, newWording(), read), change)
}

// impactOfLosing is mild for what no client asks for by name.
func impactOfLosing(kind model.Kind) Impact {
	if kind == model.Hook || kind == model.Override || kind == model.Removal {
		return Compatible
	}
	return Breaking
}

// A subject is what a change is about.
type subject struct{ kind, name string }

func (s subject) String() string {
	if s.name == "" {
		return "the " + s.kind
	}
	return fmt.Sprintf("%s %q", s.kind, s.name)
}

func (s subject) change(impact Impact, action Action, predicate string) Change {
	return Change{Impact: impact, Action: action, Kind: s.kind, Name: s.name, Message: s.String() + " " + predicate, Predicate: predicate}
}

// within is a change in a schema: part names one of its properties, and whole the schema itself.
func (s subject) within(d difference, impact Impact, part, whole string) Change {
	change := Change{Impact: impact, Action: Changed, Kind: s.kind, Name: s.name, Argument: strings.TrimPrefix(d.path, ".")}
	change.isNamed = d.text == newOptional
	if change.Argument != "" {
		whole = fmt.Sprintf("%s %q", part, change.Argument)
	}
	change.Message = fmt.Sprintf("%s: %s %s", s, whole, d.text)
	return change
}

func compareItem(s subject, was, is *inventory.Item, isSparse bool) []Change {
	changes := compareWording(s, wordingOf(s, was, is, isSparse), wordingOf(s, is, was, isSparse))
	if !isSparse {
		changes = append(changes, compareHints(s, was, is)...)
	}
	switch {
	case is.Inferred && !was.Conditional:
		changes = append(changes, s.change(Undecided, "", "was not found by starting the new release, so it may no longer be served"))
	case is.Conditional && !was.Conditional:
		changes = append(changes, s.change(impactOfLosing(model.Kind(s.kind)), Changed, "now exists only under some flag, setting or variable"))
	case was.Conditional && !is.Conditional && !was.Inferred:
		changes = append(changes, s.change(Addition, Changed, "no longer needs a flag, setting or variable"))
	}
	if is.DescriptionUnknown && !was.DescriptionUnknown || is.SchemaUnknown && !was.SchemaUnknown {
		changes = append(changes, s.change(Wider, Changed, "has a description or a schema that can no longer be determined"))
	}
	// The gaps of each release already say what could not be determined.
	if was.SchemaUnknown || is.SchemaUnknown {
		return changes
	}
	for _, d := range compareSchemas(inputOf(was), inputOf(is)) {
		changes = append(changes, s.within(d, d.impact, "argument", "the input"))
	}
	switch {
	case was.OutputSchema != nil && is.OutputSchema != nil:
		for _, d := range compareSchemas(parse(was.OutputSchema), parse(is.OutputSchema)) {
			changes = append(changes, s.within(d, d.onOutput(), "result field", "the result"))
		}
	case was.OutputSchema != nil:
		changes = append(changes, s.change(Breaking, Changed, "no longer has an output schema"))
	case is.OutputSchema != nil:
		changes = append(changes, s.change(Addition, Changed, "now has an output schema"))
	}
	return changes
}

// inputOf gives an item without a schema one that has no arguments.
func inputOf(item *inventory.Item) *jsontree.Value {
	return cmp.Or(parse(item.InputSchema), jsontree.NewObject().Set("type", jsontree.NewString("object")))
}

func parse(data json.RawMessage) *jsontree.Value {
	return manifest.ParseText(string(data))
}
