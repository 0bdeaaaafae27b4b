package webmcp

import (
	"math"
	"slices"

	"github.com/dop251/goja"

	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/sandbox"
)

// schemaBuilders follow the kit's own, and note where each part was written.
func (r *run) schemaBuilders() sandbox.Members {
	withOptions := func(typeName string) sandbox.Native {
		return func(call goja.FunctionCall) goja.Value {
			built := r.typed(typeName)
			r.copyInto(built, r.Object(call.Argument(0)))
			return built
		}
	}
	return sandbox.Members{
		"stringParam": withOptions("string"), "numberParam": withOptions("number"), "integerParam": withOptions("integer"),
		"booleanParam": func(call goja.FunctionCall) goja.Value { return r.described(r.typed("boolean"), call, 0) },
		"arrayParam": func(call goja.FunctionCall) goja.Value {
			built := r.typed("array")
			r.setArgument(built, "items", call, 0)
			r.copyInto(built, r.Object(call.Argument(1)))
			return built
		},
		"enumParam": r.enumParam, "objectInputSchema": r.objectInputSchema,
	}
}

func (r *run) typed(typeName string) *goja.Object {
	built := r.VM.NewObject()
	r.Set(built, "type", typeName)
	r.NoteOrigin(built, "type", sandbox.Origin{Value: r.CurrentCall()})
	return built
}

func (r *run) setArgument(built *goja.Object, key string, call goja.FunctionCall, index int) {
	r.Set(built, key, call.Argument(index))
	r.NoteOrigin(built, key, sandbox.Origin{Value: r.Realm.Argument(index)})
}

func (r *run) described(built *goja.Object, call goja.FunctionCall, index int) goja.Value {
	if call.Argument(index).ToBoolean() {
		r.setArgument(built, "description", call, index)
	}
	return built
}

func (r *run) objectInputSchema(call goja.FunctionCall) goja.Value {
	built := r.typed("object")
	r.setArgument(built, "properties", call, 0)
	option := func(key string, otherwise any) {
		value := r.Get(call.Argument(1), key)
		if sandbox.IsNullish(value) {
			r.Set(built, key, otherwise)
			r.NoteOrigin(built, key, sandbox.Origin{})
			return
		}
		r.Set(built, key, value)
		r.NoteOrigin(built, key, r.OriginOf(r.Object(call.Argument(1)), key, value))
	}
	option("required", r.VM.NewArray())
	option("additionalProperties", false)
	return built
}

func (r *run) enumParam(call goja.FunctionCall) goja.Value {
	values, isArray := r.Items(call.Argument(0))
	built := r.VM.NewObject()
	switch {
	case !isArray || slices.ContainsFunc(values, r.IsUnknown):
		r.Set(built, "type", r.Unknown("the values of an enum"))
	case len(values) > 0:
		if typeName := commonType(values); typeName != "" {
			built = r.typed(typeName)
		}
	case r.Realm.Argument(0) != nil && r.Literal(call.Argument(0)) == r.Realm.Argument(0), len(r.Settings) == 0 && r.Visit == 0:
		r.unit.site.EmptyEnums = append(r.unit.site.EmptyEnums, r.CallSite())
	default: // on a real page, something may have filled the list by now
		return r.Unknown("the values of an enum")
	}
	r.setArgument(built, "enum", call, 0)
	return r.described(built, call, 1)
}

// commonType returns "" for values of several types.
func commonType(values []goja.Value) string {
	common := ""
	for _, value := range values {
		name := "string"
		if _, isBoolean := value.Export().(bool); isBoolean {
			name = "boolean"
		} else if goja.IsNumber(value) {
			name = "number"
		}
		if common != "" && name != common {
			return ""
		}
		common = name
	}
	if common == "number" && !slices.ContainsFunc(values, func(v goja.Value) bool { return math.Mod(v.ToFloat(), 1) != 0 }) {
		return "integer"
	}
	return common
}
