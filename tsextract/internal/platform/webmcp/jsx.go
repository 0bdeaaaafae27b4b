package webmcp

import (
	"strconv"
	"strings"

	"github.com/dop251/goja"

	"github.com/weavetab-lint/weavetab-lint/internal/platform/webmcp/site"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/sandbox"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/platform/webmcp/form"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/platform/webmcp/markup"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/stubs/browser"
)

type jsxElement struct {
	kind  goja.Value // a tag, "" for a fragment, or a component
	props *goja.Object
}

// Limits on what one form is unfolded to.
const (
	maxFormDepth = 64
	maxFormNodes = 20_000
)

// jsx renders nothing, except for components that lead to a tool and for the inside of a tool's form.
func (r *run) jsx(call goja.FunctionCall) goja.Value {
	element, made := r.VM.NewObject(), jsxElement{call.Argument(0), r.Object(call.Argument(1))}
	r.elements[element] = made
	r.Set(element, "props", call.Argument(1))
	browser.Provide(r.Realm, made.kind, call.Argument(1))
	switch component := r.AsUnknown(made.kind); {
	case made.props == nil:
	case !goja.IsString(made.kind) && r.FunctionOf(made.kind) != nil:
		r.Render(made.kind, made.props)
	case component != nil && site.IsLibrary(component.Module):
		r.renderLibrary(component, made.props)
	case !sandbox.IsNullish(made.props.Get("toolname")): // a library's form component passes it on
		unfolding := &unfolding{run: r}
		root := unfolding.tag("form", made.props, 0)
		definition := form.Declarative(root)
		if definition.Name != nil {
			r.register(definition, "form")
		}
	}
	return element
}

// An unfolding turns elements into markup, calling the package's own components.
type unfolding struct {
	*run
	nodes int
}

func (u *unfolding) tag(name string, props *goja.Object, depth int) *markup.Element {
	at := u.Program.Span(u.Literal(props))
	element := &markup.Element{Tag: name, Span: at, Attributes: jsontree.NewObject()}
	for _, key := range u.Keys(props) {
		if key == "children" {
			element.Children = u.content(u.Get(props, key), depth+1)
		} else if attribute := u.attribute(props, key); attribute.Value != nil {
			element.Attributes.Members = append(element.Attributes.Members, attribute)
		}
	}
	return element
}

// attribute has no Value for a prop that renders no attribute.
func (u *unfolding) attribute(props *goja.Object, key string) jsontree.Member {
	if u.HasUnknownText(key) {
		return jsontree.Member{Key: jsontree.UnknownKey, Value: &jsontree.Value{Kind: jsontree.Unknown}}
	}
	if value := u.Get(props, key); u.Object(value) != nil && !u.IsUnknown(value) {
		return jsontree.Member{}
	}
	member := u.Field(props, key)
	member.Key = strings.ToLower(strings.TrimPrefix(key, "html"))
	switch value := member.Value; {
	case value.IsFalse(), value.Type() == jsontree.Null:
		member.Value = nil
	case value.IsTrue():
		value.Kind = jsontree.String
	case value.Type() == jsontree.Number:
		value.Kind, value.Text = jsontree.String, strconv.FormatFloat(value.Number, 'f', -1, 64)
	}
	return member
}

func (u *unfolding) content(value goja.Value, depth int) []*markup.Element {
	opaque := []*markup.Element{{Tag: "slot", Opaque: true}}
	element, isElement := u.elements[u.Object(value)]
	items, isArray := u.Items(value)
	u.nodes++
	switch {
	case depth > maxFormDepth || u.nodes > maxFormNodes:
		return opaque
	case isArray:
		var children []*markup.Element
		for _, item := range items {
			children = append(children, u.content(item, depth+1)...)
		}
		return children
	case goja.IsString(value), goja.IsNumber(value):
		return []*markup.Element{{Text: value.String(), Opaque: u.HasUnknownText(value.String())}}
	case u.Object(value) == nil:
		return nil
	case !isElement:
		return opaque
	case goja.IsString(element.kind):
		return []*markup.Element{u.tag(element.kind.String(), element.props, depth)}
	}
	var rendered goja.Value
	if component, ok := goja.AssertFunction(element.kind); ok && u.FunctionOf(element.kind) != nil &&
		u.Try(func() { rendered = u.Must(component(goja.Undefined(), element.props, u.Unknown("a ref"))) }) {
		return u.content(rendered, depth+1)
	}
	// Another package's component may be a control, or hold some.
	opaque[0].Children = u.content(u.Get(element.props, "children"), depth+1)
	return opaque
}
