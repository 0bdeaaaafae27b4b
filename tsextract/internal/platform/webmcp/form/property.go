package form

import (
	"cmp"
	"math"
	"strconv"

	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/platform/webmcp/markup"
)

func typed(name string) *jsontree.Value {
	return jsontree.NewObject().Set("type", jsontree.NewString(name))
}

func unknown() *jsontree.Value { return &jsontree.Value{Kind: jsontree.Unknown} }

// propertyOf returns the schema for the controls of one name.
func propertyOf(group []*markup.Element) *jsontree.Value {
	control := group[0]
	if written := control.Attribute("type"); written.Type() == jsontree.Unknown {
		return jsontree.NewObject().Set("type", written)
	}
	switch typeOf(control) {
	case "number":
		return typed("number").Set("minimum", numberIn(control, "min")).Set("maximum", numberIn(control, "max"))
	case "checkbox":
		return typed("boolean")
	case "radio":
		return typed("string").Set("enum", choicesOf(group, func(*markup.Element) *jsontree.Value { return jsontree.NewString("on") }))
	case "select":
		return selectProperty(control)
	case "date":
		return typed("string").Set("format", jsontree.NewString("date"))
	case "time":
		return typed("string").Set("pattern", jsontree.NewString(`^\d{2}:\d{2}$`))
	}
	property := typed("string")
	if typeOf(control) == "email" {
		property.Set("format", jsontree.NewString("email"))
	}
	return property.Set("minLength", numberIn(control, "minlength")).Set("maxLength", numberIn(control, "maxlength")).Set("pattern", control.Attribute("pattern"))
}

func selectProperty(control *markup.Element) *jsontree.Value {
	var options []*markup.Element
	control.Walk(func(e *markup.Element) bool {
		if e.Tag == "option" || e.Opaque {
			options = append(options, e)
		}
		return e.Tag != "option"
	})
	property := typed("string").Set("enum", choicesOf(options, textOf))
	if control.Attribute("multiple") == nil {
		return property
	}
	property = typed("array").Set("items", property)
	if control.Attribute("required") != nil {
		property.Set("minItems", jsontree.NewNumber(1))
	}
	return property
}

// choicesOf returns the values of options or radio buttons, and nil when none can be chosen.
func choicesOf(options []*markup.Element, implied func(*markup.Element) *jsontree.Value) *jsontree.Value {
	var values []*jsontree.Value
	for _, option := range options {
		value := cmp.Or(option.Attribute("value"), implied(option))
		if option.Opaque || value.Type() == jsontree.Unknown {
			return unknown()
		}
		if option.Attribute("disabled") == nil && value.Str() != "" {
			values = append(values, value)
		}
	}
	if len(values) == 0 {
		return nil
	}
	return jsontree.NewArray(values...)
}

func numberIn(control *markup.Element, attribute string) *jsontree.Value {
	written := control.Attribute(attribute)
	if written.Type() == jsontree.Unknown {
		return written
	}
	number, err := strconv.ParseFloat(written.Str(), 64)
	if err != nil || math.IsInf(number, 0) || math.IsNaN(number) {
		return nil
	}
	return &jsontree.Value{Kind: jsontree.Number, Number: number, Span: written.Span}
}
