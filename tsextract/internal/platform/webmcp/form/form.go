// Package form derives a tool's input schema from the controls of a form.
package form

import (
	"cmp"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/schema"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/platform/webmcp/markup"
)

// A reader applies the kit's rules, or for a declarative form what they share with the explainer, which
// leaves the details to browsers.
type reader struct {
	isKit    bool
	options  *jsontree.Value // the kit's "fields"
	controls []*markup.Element
	labels   map[*markup.Element]*markup.Element
	labelFor map[string]*markup.Element
	hasMore  bool // a component may add controls
}

// Declarative returns the tool that a form with a toolname is.
func Declarative(form *markup.Element) *model.Definition {
	definition := &model.Definition{
		Platform: model.WebMCP, Kind: model.Tool, Via: "form", Registration: form.Span,
		Fields: form.Attributes, Name: form.Attribute("toolname"), Page: &model.PageTool{API: model.Declarative},
		Description: cmp.Or(form.Attribute("tooldescription"), form.Attribute(jsontree.UnknownKey)),
	}
	definition.Span = definition.Name.Where()
	(&reader{}).describe(definition, form)
	return definition
}

// ForKit gives a tool of registerFormTool the schema that the kit infers from its form.
func ForKit(definition *model.Definition, form *markup.Element) {
	(&reader{isKit: true, options: definition.Fields.Get("fields")}).describe(definition, form)
}

func (r *reader) describe(definition *model.Definition, form *markup.Element) {
	r.labels, r.labelFor = map[*markup.Element]*markup.Element{}, map[string]*markup.Element{}
	r.collect(form, nil)
	groups := map[string][]*markup.Element{}
	for _, control := range r.controls {
		name := control.Attribute("name").Str()
		groups[name] = append(groups[name], control)
	}
	properties, required := jsontree.NewObject(), jsontree.NewArray()
	for _, control := range r.controls {
		name := control.Attribute("name")
		group := groups[name.Str()]
		if name.Str() != "" && group[0] != control {
			continue
		}
		description := r.description(control)
		definition.Page.Controls = append(definition.Page.Controls, model.Control{
			Mention: model.Mention{Name: name.Str(), Span: name.Where().Or(control.Span)}, Type: typeOf(control), Described: description != nil,
		})
		if name.Str() == "" {
			continue
		}
		if description == nil && r.isKit {
			description = name
		}
		property := propertyOf(group).Set("description", description)
		property.Span = control.Span
		properties.Members = append(properties.Members, jsontree.Member{Key: name.Text, KeySpan: name.Span, Value: property})
		if slices.ContainsFunc(group, func(e *markup.Element) bool { return e.Attribute("required") != nil }) {
			required.Items = append(required.Items, name)
		}
	}
	if r.hasMore {
		properties.Set(jsontree.UnknownKey, unknown())
	}
	root := typed("object").Set("properties", properties).Set("required", required)
	if r.isKit {
		root.Set("additionalProperties", jsontree.NewBool(false)).Set("x-webmcp-source", jsontree.NewString("form"))
	}
	root.Span = form.Span
	definition.Schema = &schema.Node{Kind: schema.JSON, Value: root, Span: form.Span}
}

func (r *reader) collect(element, label *markup.Element) {
	switch {
	case element.Opaque:
		r.hasMore = r.hasMore || element.Tag != ""
	case element.Tag == "label":
		label = element
		if id := element.Attribute("for").Str(); id != "" {
			r.labelFor[id] = cmp.Or(r.labelFor[id], element)
		}
	case isControl(element):
		switch name := cmp.Or(element.Attribute("name"), element.Attribute(jsontree.UnknownKey), element.Attribute("formcontrolname")); {
		case slices.Contains([]string{"submit", "button", "reset", "image"}, typeOf(element)), !r.isKit && typeOf(element) == "hidden":
		case name.Type() == jsontree.Unknown || name != element.Attribute("name"):
			r.hasMore = true
		default:
			r.controls, r.labels[element] = append(r.controls, element), label
		}
		return
	}
	for _, child := range element.Children {
		r.collect(child, label)
	}
}

func isControl(e *markup.Element) bool {
	return e.Tag == "input" || e.Tag == "select" || e.Tag == "textarea"
}

func typeOf(control *markup.Element) string {
	if control.Tag != "input" {
		return control.Tag
	}
	return cmp.Or(strings.ToLower(control.Attribute("type").Str()), "text")
}

func (r *reader) description(control *markup.Element) *jsontree.Value {
	choices := []*jsontree.Value{r.options.Get(control.Attribute("name").Str(), "description"), control.Attribute("toolparamdescription")}
	if r.isKit {
		choices = append(choices, control.Attribute("data-tool-description"))
	}
	if label := cmp.Or(r.labelFor[control.Attribute("id").Str()], r.labels[control]); label != nil {
		choices = append(choices, textOf(label))
	}
	if i := slices.IndexFunc(choices, (*jsontree.Value).Truthy); i >= 0 {
		return choices[i]
	}
	return nil
}

// textOf returns the words in an element, without those of its controls.
func textOf(element *markup.Element) *jsontree.Value {
	var words strings.Builder
	text := &jsontree.Value{Kind: jsontree.String, Span: element.Span}
	element.Walk(func(e *markup.Element) bool {
		if e.Opaque {
			text.Kind = jsontree.Unknown
		}
		words.WriteString(e.Text)
		return !isControl(e) && e.Tag != "button"
	})
	if text.Kind == jsontree.String {
		text.Text = strings.Join(strings.Fields(words.String()), " ")
	}
	return text
}
