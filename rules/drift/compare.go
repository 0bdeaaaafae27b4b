package drift

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/schema"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/prose"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/manifest"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

// A difference is one way in which the manifest's schema departs from the code's.
type difference struct {
	field, keyword string
	manifest, code source.Span
	says           string   // ends a sentence about the field
	isUnstated     bool     // the manifest lacks the keyword
	fix            rule.Fix // has no edits where there is none
}

func (d difference) isWording() bool { return d.keyword == "description" }

func isReworded(stated, actual *jsontree.Value) bool {
	return stated.Str() != "" && actual.Str() != "" && stated.Text != actual.Text
}

// differences returns what is true of neither the code's schema nor the SDK's export of it. A manifest
// that the SDK wrote is never at fault, since regenerating it would change nothing.
func differences(stated *jsontree.Value, definition *model.Definition) []difference {
	exported, _ := schema.ExportParameters(definition.Schema)
	fromExport := map[[2]string]bool{}
	for _, d := range compare(stated, exported) {
		fromExport[[2]string{d.field, d.keyword}] = true
	}
	if len(fromExport) == 0 {
		return nil
	}
	return slices.DeleteFunc(compare(stated, schema.Describe(definition.Schema)), func(d difference) bool {
		// Where the export has another type, it says nothing of what lies within.
		for end := range len(d.field) + 1 {
			if (end == 0 || end == len(d.field) || strings.ContainsAny(d.field[end:end+1], ".[")) && fromExport[[2]string{d.field[:end], "type"}] {
				return false
			}
		}
		return !fromExport[[2]string{d.field, d.keyword}]
	})
}

// maxSteps ends the comparison of recursive schemas.
const maxSteps = 20_000

type comparison struct {
	statedRoot, actualRoot *jsontree.Value
	open                   map[[2]*jsontree.Value]bool
	steps                  int
}

func compare(stated, actual *jsontree.Value) []difference {
	c := comparison{statedRoot: stated, actualRoot: actual, open: map[[2]*jsontree.Value]bool{}}
	return c.schemas(stated, actual, "")
}

// choices returns the schemas among which a value may choose, but for null, which the SDK's export
// leaves out. Known is false when there may be others.
func choices(root, given *jsontree.Value, depth int) (found []*jsontree.Value, known bool) {
	const maxDepth = 16
	if reference := given.Get("$ref"); reference != nil && depth < maxDepth {
		return choices(root, schema.Resolve(root, reference.Str()), depth+1)
	}
	if given.Type() != jsontree.Object || depth >= maxDepth || given.Get("allOf") != nil || given.HidesKeys() ||
		given.Get("type").HasUnknown() || given.Get("enum").HasUnknown() {
		return nil, false
	}
	members := cmp.Or(given.Get("anyOf"), given.Get("oneOf"))
	switch {
	case given.Get("type").Str() == "null" || given.Get("not") != nil:
		return nil, true
	case members == nil || given.Get("type") != nil:
		return []*jsontree.Value{given}, true
	}
	for _, member := range members.Items {
		more, known := choices(root, member, depth+1)
		if !known {
			return nil, false
		}
		found = append(found, more...)
	}
	return found, members.Kind == jsontree.Array
}

func fixedValues(choice *jsontree.Value) []*jsontree.Value {
	if constant := choice.Get("const"); constant != nil {
		return []*jsontree.Value{constant}
	}
	return choice.Get("enum").Elements()
}

// summary returns the types and, when they are a fixed set, the values that some choices allow.
func summary(choices []*jsontree.Value) (types, values []string) {
	closed := true
	for _, choice := range choices {
		fixed := fixedValues(choice)
		types, closed = append(types, schema.Types(choice)...), closed && len(fixed) > 0
		for _, value := range fixed {
			values = append(values, value.JSON())
			if choice.Get("type") == nil {
				types = append(types, value.Kind.String())
			}
		}
	}
	if !closed {
		values = nil
	}
	set := func(words []string) []string {
		slices.Sort(words)
		return slices.DeleteFunc(slices.Compact(words), func(word string) bool { return word == "null" })
	}
	return set(types), set(values)
}

func (c *comparison) schemas(stated, actual *jsontree.Value, field string) []difference {
	ours, statedKnown := choices(c.statedRoot, stated, 0)
	theirs, actualKnown := choices(c.actualRoot, actual, 0)
	c.steps++
	if !statedKnown || !actualKnown || c.steps > maxSteps {
		return nil
	}
	var found []difference
	differ := func(keyword, inManifest, inCode string, fix rule.Fix) {
		found = append(found, difference{
			field: field, keyword: keyword, manifest: stated.Get(keyword).Where().Or(stated.Span), code: actual.Span,
			says: fmt.Sprintf("%s in the manifest, and %s in the code", inManifest, inCode), isUnstated: stated.Get(keyword) == nil, fix: fix,
		})
	}
	statedTypes, statedValues := summary(ours)
	actualTypes, actualValues := summary(theirs)
	switch {
	case len(statedTypes) > 0 && !slices.Equal(statedTypes, actualTypes) && (statedValues == nil || actualValues == nil):
		differ("type", "has type "+strings.Join(statedTypes, " or "), cmp.Or(strings.Join(actualTypes, " or "), "any type"), retype(stated, actual, actualTypes))
		return found
	case !slices.Equal(statedValues, actualValues):
		differ("enum", "allows "+cmp.Or(prose.And(statedValues), "any value"), cmp.Or(prose.And(actualValues), "any value"), relist(stated, actual, theirs))
	}
	if ours, theirs := stated.Get("description"), actual.Get("description"); isReworded(ours, theirs) {
		found = append(found, difference{field: field, keyword: "description", manifest: ours.Span, fix: reword(ours, theirs)})
	}
	// The manifest may leave a constraint out, but not state one that is untrue.
	for _, keyword := range []string{"default", "minimum", "maximum", "minLength", "maxLength", "minItems", "maxItems", "pattern"} {
		if claimed, actual := stated.Get(keyword), actual.Get(keyword); claimed != nil && len(theirs) == 1 {
			actual = cmp.Or(actual, theirs[0].Get(keyword))
			if !actual.HasUnknown() && !jsontree.Equal(claimed, actual) {
				differ(keyword, fmt.Sprintf("has %s %s", keyword, claimed.JSON()), strings.Replace(actual.JSON(), "null", "none", 1), restate(stated, keyword, actual))
			}
		}
	}
	for _, choice := range ours {
		found = append(found, c.nearest(choice, theirs, field)...)
	}
	return found
}

// nearest compares what a choice holds with whichever of the code's, of its type, it is most like.
func (c *comparison) nearest(stated *jsontree.Value, candidates []*jsontree.Value, field string) []difference {
	var best []difference
	compared := false
	for _, actual := range candidates {
		key := [2]*jsontree.Value{stated, actual}
		if len(candidates) > 1 && !jsontree.Equal(stated.Get("type"), actual.Get("type")) {
			continue
		}
		if c.open[key] {
			return nil
		}
		c.open[key] = true
		found := slices.Concat(c.properties(stated, actual, field), c.schemas(stated.Get("items"), actual.Get("items"), field+"[]"),
			c.schemas(stated.Get("additionalProperties"), actual.Get("additionalProperties"), schema.Join(field, "*")))
		delete(c.open, key)
		if !compared || len(found) < len(best) {
			best, compared = found, true
		}
	}
	return best
}

func (c *comparison) properties(stated, actual *jsontree.Value, within string) []difference {
	if stated.Get("properties") == nil || actual.Get("properties").Type() == jsontree.Unknown {
		return hidden(stated, actual, within)
	}
	var found, dropped, added []difference
	var unstated []jsontree.Member
	var lastDropped jsontree.Member
	requireAll := sync.OnceValue(func() rule.Fix { return require(stated, actual) })
	ours, theirs := byKey(stated.Get("properties")), byKey(actual.Get("properties"))
	statedRequired, actualRequired := requiredSet(stated), requiredSet(actual)
	for _, property := range stated.Get("properties").Entries() {
		field, counterpart := schema.Join(within, property.Key), theirs[property.Key]
		d := difference{field: field, manifest: property.KeySpan, code: counterpart.KeySpan.Or(actual.Span)}
		switch required := statedRequired[property.Key]; {
		case counterpart.Value == nil && theirs[jsontree.UnknownKey].Value == nil:
			d.keyword, d.says = "properties", "is in the manifest, and not in the code"
			d.fix = dropProperty(stated, property.Key)
			dropped, lastDropped = append(dropped, d), property
			continue
		case counterpart.Value.Type() != jsontree.Object || actual.Get("required").HasUnknown() || required == actualRequired[property.Key]:
		case required:
			d.keyword, d.says = "required", "is required in the manifest, and optional in the code"
			d.fix = rule.Fix{Title: "make the parameter optional", Edits: unrequire(stated, property.Key), Safe: true}
		default:
			d.keyword, d.says = "required", "is optional in the manifest, and required in the code"
			d.fix = requireAll()
		}
		if d.says != "" {
			found = append(found, d)
		}
		found = append(found, c.schemas(property.Value, counterpart.Value, field)...)
	}
	for _, property := range actual.Get("properties").Entries() {
		if ours[property.Key].Value == nil && property.Key != jsontree.UnknownKey {
			unstated = append(unstated, property)
			added = append(added, difference{
				field: schema.Join(within, property.Key), keyword: "properties", says: "is in the code, and not in the manifest",
				manifest: stated.Member("properties").KeySpan.Or(stated.Span), code: property.KeySpan,
			})
		}
	}
	if len(dropped) == 1 && len(added) == 1 { // most likely one that was renamed
		dropped[0].says, dropped[0].code = fmt.Sprintf("is in the manifest, where the code has %q", added[0].field), added[0].code
		dropped[0].fix, added = renameProperty(stated, lastDropped, unstated[0].Key), nil
	}
	if len(added) > 0 {
		added[0].fix = addProperties(stated, unstated)
	}
	return slices.Concat(found, dropped, added)
}

// hidden reports an object, or a list of objects, of which the manifest shows none of the fields.
func hidden(stated, actual *jsontree.Value, field string) []difference {
	keyword, object := "properties", actual
	if stated.Get("type").Str() == "array" && stated.Get("items") == nil {
		keyword, object = "items", actual.Get("items")
	}
	var names []string
	for _, property := range object.Get("properties").Entries() {
		if property.Key != jsontree.UnknownKey {
			names = append(names, property.Key)
		}
	}
	if len(names) == 0 || stated.Get("type") == nil {
		return nil
	}
	d := difference{
		field: field, keyword: keyword, manifest: stated.Get("type").Span.Or(stated.Span), code: object.Span,
		says: "shows no fields in the manifest, and has " + prose.Quoted(names) + " in the code",
	}
	if shape := spelledOut(actual); shape != nil {
		added := jsontree.NewObject().Set(keyword, shape.Get(keyword))
		if stated.Get("required") == nil {
			added.Set("required", shape.Get("required"))
		}
		d.fix = rule.Fix{Title: "add the fields", Edits: manifest.Extend(stated, added), Safe: true}
	}
	return []difference{d}
}

func byKey(object *jsontree.Value) map[string]jsontree.Member {
	members := map[string]jsontree.Member{}
	for _, member := range object.Entries() {
		members[member.Key] = member
	}
	return members
}

func requiredSet(object *jsontree.Value) map[string]bool {
	names := map[string]bool{}
	for _, name := range object.Get("required").Elements() {
		names[name.Str()] = true
	}
	return names
}
