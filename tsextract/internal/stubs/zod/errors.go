package zod

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/dop251/goja"

	"github.com/weavetab-lint/weavetab-lint/internal/schema"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
)

// An issue is one fault in a parsed value. Its wording is put off, since most are never read.
type issue struct {
	code, message      string
	expected, received string
	node               *schema.Node
	path               []any
	params             goja.Value // where the author may have given a message
	fatal              bool
}

const issueCodes = "invalid_type invalid_literal custom invalid_union invalid_union_discriminator invalid_enum_value unrecognized_keys " +
	"invalid_arguments invalid_return_type invalid_date invalid_string too_small too_big invalid_intersection_types not_multiple_of " +
	"not_finite invalid_format invalid_key invalid_element invalid_value"

func (m *model) customIssue(params goja.Value) issue {
	found := issue{code: "custom", message: "Invalid input", params: params}
	found.fatal = m.get(params, "fatal").ToBoolean() || m.get(params, "abort").ToBoolean()
	for _, step := range m.items(m.get(params, "path")) {
		found.path = append(found.path, step)
	}
	return found
}

func (m *model) wording(found issue) string {
	keys := []string{"message", "error", "invalid_type_error"}
	if found.received == "undefined" {
		keys[2] = "required_error"
	}
	for _, given := range []goja.Value{found.params, m.get(found.params, keys[2]), m.get(found.params, keys[0]), m.get(found.params, keys[1])} {
		if given != nil && goja.IsString(given) {
			return given.String()
		}
	}
	switch {
	case found.message != "":
		return found.message
	case found.node.Library == schema.Zod3 && found.received == "undefined":
		return "Required"
	case found.expected == "":
		return "Invalid option: expected one of " + jsontree.NewArray(found.node.Values...).JSON()
	default:
		return fmt.Sprintf("Invalid input: expected %s, received %s", found.expected, found.received)
	}
}

func (m *model) issueObjects(issues []issue) goja.Value {
	var objects []goja.Value
	for _, found := range issues {
		object := m.record("code", found.code, "path", m.vm.NewArray(found.path...), "message", m.wording(found))
		if found.expected != "" {
			m.realm.Set(object, "expected", found.expected)
			m.realm.Set(object, "received", found.received)
		}
		objects = append(objects, object)
	}
	return m.array(objects)
}

func (m *model) errorObject(library schema.Library, issues goja.Value) *goja.Object {
	failure := m.construct("Error", m.send(m.vm.Get("JSON"), "stringify", issues, goja.Null(), m.vm.ToValue(2)))
	_ = failure.SetPrototype(m.prototype(library, "ZodError")) // a new object is extensible
	m.realm.Set(failure, "issues", issues)
	if library == schema.Zod3 {
		m.realm.Set(failure, "errors", issues)
	}
	return failure
}

// eachIssue gives the path and the message of an error's issues.
func (m *model) eachIssue(failure goja.Value, visit func(path []string, message goja.Value)) {
	for _, found := range m.items(m.get(failure, "issues")) {
		var path []string
		for _, step := range m.items(m.get(found, "path")) {
			path = append(path, step.String())
		}
		visit(path, m.get(found, "message"))
	}
}

// ensured returns a member of an object, which it first makes if need be.
func (m *model) ensured(object *goja.Object, key string, build func() *goja.Object) *goja.Object {
	member, ok := object.Get(key).(*goja.Object)
	if !ok {
		member = build()
		m.realm.Set(object, key, member)
	}
	return member
}

func flattenError(c *call) goja.Value {
	general, byField := c.vm.NewArray(), c.vm.NewObject()
	c.eachIssue(c.arg(0), func(path []string, message goja.Value) {
		messages := general
		if len(path) > 0 {
			messages = c.ensured(byField, path[0], func() *goja.Object { return c.vm.NewArray() })
		}
		c.send(messages, "push", message)
	})
	return c.record("formErrors", general, "fieldErrors", byField)
}

// errorTree nests messages by path, under the key errors, and the next level under the key below.
func errorTree(errors, below string) action {
	return func(c *call) goja.Value {
		branch := func() *goja.Object { return c.record(errors, c.vm.NewArray()) }
		root := branch()
		c.eachIssue(c.arg(0), func(path []string, message goja.Value) {
			at := root
			for _, step := range path {
				if below != "" {
					at = c.ensured(at, below, c.vm.NewObject)
				}
				at = c.ensured(at, step, branch)
			}
			c.send(at.Get(errors), "push", message)
		})
		return root
	}
}

func prettifyError(c *call) goja.Value {
	var lines []string
	c.eachIssue(c.arg(0), func(path []string, message goja.Value) {
		lines = append(lines, "✖ "+message.String(), "  → at "+cmp.Or(strings.Join(path, "."), "the root"))
	})
	return c.vm.ToValue(strings.Join(lines, "\n"))
}
