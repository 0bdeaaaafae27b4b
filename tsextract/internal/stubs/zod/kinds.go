package zod

import (
	"cmp"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/schema"
)

// A layout is how Zod stores one kind of type: in _def for Zod 3, and in _zod.def for Zod 4.
type layout struct {
	kind           schema.Kind
	class          string // without "Zod"; Zod 3's typeName is the same with it
	type4          string // Zod 4's def.type
	inner3, inner4 string // the key that holds Node.Inner
}

// layouts lists first the kind that a name shared by several stands for.
var layouts = [...]layout{
	{schema.String, "String", "string", "", ""},
	{schema.Number, "Number", "number", "", ""},
	{schema.Boolean, "Boolean", "boolean", "", ""},
	{schema.Object, "Object", "object", "", ""},
	{schema.Optional, "Optional", "optional", "innerType", "innerType"},
	{schema.Array, "Array", "array", "type", "element"},
	{schema.Enum, "Enum", "enum", "", ""},
	{schema.Default, "Default", "default", "innerType", "innerType"},
	{schema.Literal, "Literal", "literal", "", ""},
	{schema.NativeEnum, "NativeEnum", "", "", ""},
	{schema.BigInt, "BigInt", "bigint", "", ""},
	{schema.Date, "Date", "date", "", ""},
	{schema.Symbol, "Symbol", "symbol", "", ""},
	{schema.Null, "Null", "null", "", ""},
	{schema.Undefined, "Undefined", "undefined", "", ""},
	{schema.Void, "Void", "void", "", ""},
	{schema.Never, "Never", "never", "", ""},
	{schema.Any, "Any", "any", "", ""},
	{schema.Unknown, "Unknown", "unknown", "", ""},
	{schema.NaN, "NaN", "nan", "", ""},
	{schema.File, "File", "file", "", ""},
	{schema.Function, "Function", "function", "", ""},
	{schema.Custom, "Custom", "custom", "", ""},
	{schema.Transform, "Transform", "transform", "", ""},
	{schema.Template, "TemplateLiteral", "template_literal", "", ""},
	{schema.Set, "Set", "set", "valueType", "valueType"},
	{schema.Tuple, "Tuple", "tuple", "", ""},
	{schema.Record, "Record", "record", "valueType", "valueType"},
	{schema.Map, "Map", "map", "valueType", "valueType"},
	{schema.Union, "Union", "union", "", ""},
	{schema.Xor, "Xor", "union", "", ""},
	{schema.Discriminated, "DiscriminatedUnion", "union", "", ""},
	{schema.Intersection, "Intersection", "intersection", "", ""},
	{schema.NonOptional, "NonOptional", "nonoptional", "", "innerType"},
	{schema.Nullable, "Nullable", "nullable", "innerType", "innerType"},
	{schema.Prefault, "Prefault", "prefault", "", "innerType"},
	{schema.Catch, "Catch", "catch", "innerType", "innerType"},
	{schema.Readonly, "Readonly", "readonly", "innerType", "innerType"},
	{schema.Branded, "Branded", "", "type", ""},
	{schema.Promise, "Promise", "promise", "type", "innerType"},
	{schema.Lazy, "Lazy", "lazy", "", ""},
	{schema.Success, "Success", "success", "", "innerType"},
	{schema.Refined, "Effects", "", "schema", ""},
	{schema.Transformed, "Effects", "", "schema", ""},
	{schema.Preprocess, "Effects", "", "schema", ""},
	{schema.Pipe, "Pipe", "pipe", "in", "in"},
	{schema.Codec, "Codec", "pipe", "", "in"},
}

func findLayout(match func(layout) bool) layout {
	for _, each := range &layouts {
		if match(each) {
			return each
		}
	}
	return layout{kind: schema.Undetermined, class: "Type"}
}

func layoutOf(n *schema.Node) layout {
	return findLayout(func(l layout) bool { return l.kind == n.Kind })
}

func (l layout) innerKey(library schema.Library) string {
	if library == schema.Zod3 {
		return l.inner3
	}
	return l.inner4
}

func (l layout) className(library schema.Library) string {
	if l.kind == schema.Pipe && library == schema.Zod3 {
		return "ZodPipeline"
	}
	return "Zod" + l.class
}

func className(n *schema.Node) string {
	return cmp.Or(liveOf(n).class, layoutOf(n).className(n.Library))
}

// effectTypes are Zod 3's words for the kinds that share the class ZodEffects.
var effectTypes = map[schema.Kind]string{schema.Refined: "refinement", schema.Transformed: "transform", schema.Preprocess: "preprocess"}

// unknownKeys are Zod 3's words for schema.Extra, in its order.
var unknownKeys = []string{"strip", "strict", "passthrough"}

// checkKinds3 are the names that Zod 3 has for checks, where ours differ.
var checkKinds3 = map[string]string{"safeint": "int", "starts_with": "startsWith", "ends_with": "endsWith"}

// checkLayouts4 say how Zod 4 stores a bound: by what is measured, the check's name and its key.
var checkLayouts4 = []struct {
	kind               schema.CheckKind
	measure, name, key string
}{
	{schema.Min, "length", "min_length", "minimum"},
	{schema.Max, "length", "max_length", "maximum"},
	{schema.Length, "length", "length_equals", "length"},
	{schema.Min, "size", "min_size", "minimum"},
	{schema.Max, "size", "max_size", "maximum"},
	{schema.Length, "size", "size_equals", "size"},
	{schema.Min, "value", "greater_than", "value"},
	{schema.Max, "value", "less_than", "value"},
	{schema.MultipleOf, "value", "multiple_of", "value"},
	{schema.Mime, "size", "mime_type", "mime"},
}

func measureOf(n *schema.Node) string {
	switch n.Kind {
	case schema.String, schema.Array, schema.Tuple:
		return "length"
	case schema.Set, schema.Map, schema.File:
		return "size"
	default:
		return "value"
	}
}

// boundKeys3 are where Zod 3's arrays and sets keep their bounds, such as "minLength".
func boundKeys3(n *schema.Node) map[schema.CheckKind]string {
	unit := strings.ToUpper(measureOf(n)[:1]) + measureOf(n)[1:]
	return map[schema.CheckKind]string{schema.Min: "min" + unit, schema.Max: "max" + unit, schema.Length: "exact" + unit}
}
