package drift

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/schema"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/internal/text/suggest"
	"github.com/weavetab-lint/weavetab-lint/manifest"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

// Each fix here corrects one difference, and leaves the words around it alone. Stated is a schema in the
// manifest, and actual the code's.

// isSameForAll is false when a setting may have shaped the schemas, as in strict ? id : id.optional().
func isSameForAll(pass *rule.Pass) bool { return !rule.Get(pass, analyzers.Code).Plugin.ReadsSettings }

func isTypo(written, meant string) bool { return suggest.Certain(written, []string{meant}) != "" }

// both joins two fixes that edit different places.
func both(a, b rule.Fix) rule.Fix {
	switch {
	case len(a.Edits) == 0:
		return b
	case len(b.Edits) > 0:
		a.Edits, a.Safe = slices.Concat(a.Edits, b.Edits), a.Safe && b.Safe
	}
	return a
}

// reword is safe when the code's text only goes on where the manifest's stops.
func reword(stated, actual *jsontree.Value) rule.Fix {
	return rule.Fix{
		Title: "copy the wording from the code", Edits: manifest.Replace(stated, actual), Kind: rule.Overwrite,
		Safe: strings.Contains(actual.Text, strings.TrimRight(stated.Text, ". \n")),
	}
}

// shapeKeywords say more of a value than its type, and mean nothing under another.
var shapeKeywords = []string{"enum", "const", "properties", "required", "items", "additionalProperties", "anyOf", "oneOf"}

func hasAny(object *jsontree.Value, keys ...string) bool {
	return slices.ContainsFunc(keys, func(key string) bool { return object.Get(key) != nil })
}

func retype(stated, actual *jsontree.Value, types []string) rule.Fix {
	if len(types) == 0 || hasAny(stated, shapeKeywords...) {
		return reshape(stated, actual)
	}
	names := jsontree.NewArray()
	if slices.Contains(schema.Types(stated), "null") {
		types = append(slices.Clip(types), "null")
	}
	for _, name := range types {
		names.Items = append(names.Items, jsontree.NewString(name))
	}
	if len(types) == 1 {
		names = names.Items[0]
	}
	return rule.Fix{Title: "copy the type from the code", Edits: manifest.Replace(stated.Get("type"), names), Kind: rule.Overwrite, Safe: true}
}

// reshape takes the code's shape, and keeps the manifest's words about the value as a whole.
func reshape(stated, actual *jsontree.Value) rule.Fix {
	shape := spelledOut(actual)
	if shape == nil {
		return rule.Fix{}
	}
	for _, member := range stated.Entries() {
		if member.Key != "type" && !slices.Contains(shapeKeywords, member.Key) {
			shape.Set(member.Key, member.Value)
		}
	}
	return rule.Fix{Title: "copy the parameter's schema from the code", Edits: manifest.Replace(stated, shape), Kind: rule.Overwrite}
}

// relist corrects the values that a parameter allows. Only adding to them is safe.
func relist(stated, actual *jsontree.Value, choices []*jsontree.Value) rule.Fix {
	types, allowed := summary(choices)
	statedTypes, listed := summary([]*jsontree.Value{stated})
	isStale := func(value string) bool { return !slices.Contains(allowed, value) }
	if hasAny(stated, "const", "anyOf", "oneOf") || !slices.Equal(types, statedTypes) || slices.ContainsFunc(listed, isStale) {
		return reshape(stated, actual)
	}
	var missing []*jsontree.Value
	for _, choice := range choices {
		for _, value := range fixedValues(choice) {
			if !slices.Contains(listed, value.JSON()) && value.Kind != jsontree.Null {
				missing, listed = append(missing, value), append(listed, value.JSON())
			}
		}
	}
	return rule.Fix{Title: "add the values that the code allows", Edits: appendTo(stated, "enum", missing), Safe: true}
}

func appendTo(object *jsontree.Value, key string, items []*jsontree.Value) []source.Edit {
	if list := object.Get(key); list != nil {
		return manifest.Append(list, items...)
	}
	return manifest.Set(object, jsontree.NewArray(items...), key)
}

// restate corrects a bound, a default or a pattern. Actual is nil if the code has none.
func restate(stated *jsontree.Value, keyword string, actual *jsontree.Value) rule.Fix {
	if actual == nil {
		return rule.Fix{Title: fmt.Sprintf("remove %q", keyword), Edits: manifest.Remove(stated, keyword)}
	}
	claimed := stated.Get(keyword)
	return rule.Fix{
		Title: fmt.Sprintf("copy %q from the code", keyword), Edits: manifest.Replace(claimed, actual), Kind: rule.Overwrite,
		Safe: claimed.Kind == jsontree.Number || claimed.Kind == jsontree.Bool,
	}
}

// require lists every stated property that the code requires.
func require(stated, actual *jsontree.Value) rule.Fix {
	properties, listed := byKey(stated.Get("properties")), requiredSet(stated)
	missing := slices.DeleteFunc(slices.Clone(actual.Get("required").Elements()), func(name *jsontree.Value) bool {
		return listed[name.Str()] || properties[name.Str()].Value == nil
	})
	return rule.Fix{Title: "list the required parameters", Edits: appendTo(stated, "required", missing), Safe: true}
}

func indexInRequired(stated *jsontree.Value, key string) int {
	return slices.IndexFunc(stated.Get("required").Elements(), func(name *jsontree.Value) bool { return name.Str() == key })
}

func unrequire(stated *jsontree.Value, key string) []source.Edit {
	return manifest.RemoveAt(stated.Get("required"), indexInRequired(stated, key))
}

func dropProperty(stated *jsontree.Value, key string) rule.Fix {
	return rule.Fix{Title: "remove the parameter from the manifest", Edits: append(manifest.Remove(stated.Get("properties"), key), unrequire(stated, key)...)}
}

func renameProperty(stated *jsontree.Value, property jsontree.Member, meant string) rule.Fix {
	edits := manifest.Rename(property, meant)
	if i := indexInRequired(stated, property.Key); i >= 0 {
		edits = append(edits, manifest.Replace(stated.Get("required").Items[i], jsontree.NewString(meant))...)
	}
	return rule.Fix{Title: fmt.Sprintf("rename the parameter to %q", meant), Edits: edits, Safe: isTypo(property.Key, meant)}
}

func addProperties(stated *jsontree.Value, unstated []jsontree.Member) rule.Fix {
	added := jsontree.NewObject()
	for _, property := range unstated {
		added.Set(property.Key, spelledOut(property.Value))
	}
	return rule.Fix{Title: "add the missing parameters", Edits: manifest.Extend(stated.Get("properties"), added), Safe: true}
}

// forManifest returns the schema to write for a definition: what the SDK's build would write, unless
// that is wrong. It returns nil if the code does not spell it out.
func forManifest(definition *model.Definition) *jsontree.Value {
	written, losses := schema.ExportParameters(definition.Schema)
	if len(losses) > 0 {
		written = schema.Describe(definition.Schema)
	}
	return spelledOut(written)
}

// spelledOut copies a schema without the computed values that a manifest may leave out, such as a default
// of new Date(). It returns nil if the rest is not all stated, or refers to what is outside it.
func spelledOut(actual *jsontree.Value) *jsontree.Value {
	if actual.Type() != jsontree.Object || actual.HasUnknown() || actual.Get("$ref") != nil {
		return nil
	}
	copied := jsontree.NewObject()
	for _, member := range actual.Entries() {
		value := member.Value
		switch {
		case member.Key == "properties":
			value = jsontree.NewObject()
			for _, property := range member.Value.Entries() {
				value.Members = append(value.Members, jsontree.Member{Key: property.Key, Value: subschema(property.Value)})
			}
		case member.Key == "anyOf" || member.Key == "oneOf":
			value = jsontree.NewArray()
			for _, choice := range member.Value.Elements() {
				value.Items = append(value.Items, subschema(choice))
			}
		case (member.Key == "items" || member.Key == "additionalProperties") && value.Type() == jsontree.Object:
			value = subschema(value)
		case !value.IsStated() && member.Key != "type" && !slices.Contains(shapeKeywords, member.Key):
			continue
		}
		copied.Set(member.Key, value)
	}
	if !copied.IsStated() {
		return nil
	}
	return copied
}

func subschema(actual *jsontree.Value) *jsontree.Value {
	return cmp.Or(spelledOut(actual), &jsontree.Value{Kind: jsontree.Unknown})
}
