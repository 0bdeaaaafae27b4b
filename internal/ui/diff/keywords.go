package diff

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
)

// opaqueKeywords restrict values in ways that are compared only as text.
var opaqueKeywords = map[string][]string{
	"string": {"pattern", "format"},
	"number": {"multipleOf"},
	"array":  {"uniqueItems", "contains"},
	"object": {"dependentRequired", "dependentSchemas", "dependencies", "unevaluatedProperties"},
}

func (c *schemaComparison) compareShapes(before, after shape) []difference {
	var found []difference
	note := func(tighter bool, format string, arguments ...any) {
		found = append(found, difference{impact: impactOf(tighter), text: fmt.Sprintf(format, arguments...)})
	}
	for _, l := range limits[before.family()] {
		was, wasText := before.bound(l)
		if is, isText := after.bound(l); is != was {
			note(is > was, "changes its %s from %s to %s", l.phrase, wasText, isText)
		}
	}
	for _, keyword := range append([]string{"not", "if", "then", "else"}, opaqueKeywords[before.family()]...) {
		switch was, is := before.get(keyword), after.get(keyword); {
		case jsontree.Equal(was, is), !was.Truthy() && !is.Truthy():
		case keyword == "pattern" && after.get("format") != nil && jsontree.Equal(before.get("format"), after.get("format")) && (was == nil || is == nil):
			// Zod 4 spells a format out as a pattern too.
		case !is.Truthy():
			note(false, "drops its %q", keyword)
		default:
			note(keyword != "multipleOf" || was == nil || math.Mod(was.Number, is.Number) != 0, "must now satisfy %q: %s", keyword, is.JSON())
		}
	}
	switch before.kind {
	case "array":
		return append(found, c.compareItems(before, after)...)
	case "object":
		return append(found, c.compareProperties(before, after)...)
	}
	return found
}

func impactOf(tighter bool) Impact {
	if tighter {
		return Breaking
	}
	return Addition
}

func (c *schemaComparison) within(step string, before, after *jsontree.Value) []difference {
	found := slices.Clone(c.compare(before, after))
	for i := range found {
		found[i].path = step + found[i].path
	}
	return found
}

func (c *schemaComparison) compareItems(before, after shape) []difference {
	oldFirst, oldRest := before.items()
	newFirst, newRest := after.items()
	at := func(i int, first []*jsontree.Value, rest *jsontree.Value) *jsontree.Value {
		if i < len(first) {
			return first[i]
		}
		return rest
	}
	most := math.Inf(1)
	if limit := before.get("maxItems"); limit != nil {
		most = limit.Number
	}
	var found []difference
	count := max(len(oldFirst), len(newFirst))
	for i := 0; i <= count && float64(i) < most; i++ {
		step := fmt.Sprintf("[%d]", i)
		if i == count {
			step = "[]"
		}
		found = append(found, c.within(step, at(i, oldFirst, oldRest), at(i, newFirst, newRest))...)
	}
	return found
}

func (c *schemaComparison) compareProperties(before, after shape) []difference {
	var found []difference
	olds, news := before.members("properties"), after.members("properties")
	wasRequired, isRequired := before.required(), after.required()
	for _, name := range sortedUnion(maps.Keys(olds), maps.Keys(news), maps.Keys(wasRequired), maps.Keys(isRequired)) {
		note := func(impact Impact, text string) { found = append(found, difference{"." + name, impact, text}) }
		was, is := olds[name], news[name]
		switch {
		case was != nil && is == nil:
			note(Breaking, removed)
		case isRequired[name] && !wasRequired[name] && was == nil:
			note(Breaking, newRequired)
		case isRequired[name] && !wasRequired[name]:
			note(Breaking, "is now required")
		case wasRequired[name] && !isRequired[name]:
			note(Addition, "is now optional")
		case was == nil && is != nil:
			note(Addition, newOptional)
		}
		if was != nil && is != nil {
			found = append(found, c.within("."+name, was, is)...)
		}
	}
	if was, is := before.get("additionalProperties"), after.get("additionalProperties"); was.IsFalse() == is.IsFalse() {
		found = append(found, c.within(".*", was, is)...)
	} else if is.IsFalse() {
		found = append(found, difference{impact: Breaking, text: "no longer allows other keys"})
	} else {
		found = append(found, difference{impact: Compatible, text: "now allows other keys"})
	}
	oldPatterns, newPatterns := before.members("patternProperties"), after.members("patternProperties")
	for _, pattern := range sortedUnion(maps.Keys(oldPatterns), maps.Keys(newPatterns)) {
		found = append(found, c.within("./"+pattern+"/", oldPatterns[pattern], newPatterns[pattern])...)
	}
	return append(found, c.within(".(keys)", keySchema(before), keySchema(after))...)
}

// keySchema says outright that keys are strings, as some converters do and others do not.
func keySchema(s shape) *jsontree.Value {
	return jsontree.NewObject().Set("type", jsontree.NewString("string")).
		Set("allOf", jsontree.NewArray(s.all("propertyNames")...))
}

// compareDefaults leaves strings to the comparison of wording.
func compareDefaults(before, after shape) []difference {
	switch was, is := before.get("default"), after.get("default"); {
	case jsontree.Equal(was, is), is.Str() != "", is == nil && was.Str() != "":
		return nil
	case is == nil:
		return []difference{{impact: Compatible, text: "no longer has a default"}}
	default:
		return []difference{{impact: Compatible, text: "now defaults to " + is.JSON()}}
	}
}
