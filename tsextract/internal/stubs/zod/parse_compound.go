package zod

import (
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/weavetab-lint/weavetab-lint/internal/schema"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/sandbox"
)

func (p *parser) object(n *schema.Node, value goja.Value) goja.Value {
	if !p.expect(n, "object", value) {
		return value
	}
	input, output := value.(*goja.Object), p.vm.NewObject()
	declared := make(map[string]bool, len(n.Fields))
	for _, field := range n.Fields {
		declared[field.Name] = true
		given, start := p.get(input, field.Name), len(p.issues)
		absent := goja.IsUndefined(given) && !slices.Contains(input.Keys(), field.Name)
		zod4 := absent && field.Node.Library.IsZod4()
		if zod4 && schema.Absence(p.settle(field.Node), false) && schema.Absence(field.Node, true) &&
			(!defaulted(field.Node) || !p.accepts(field.Node, given)) {
			continue
		}
		parsed := p.at(field.Name, field.Node, given)
		if zod4 && field.Node.Minor() >= 4 && len(p.issues) == start && !schema.Absence(field.Node, true) {
			p.report(issue{code: "invalid_type", node: n, expected: "nonoptional", received: "undefined", path: []any{field.Name}, fatal: true})
		}
		if !absent || !goja.IsUndefined(parsed) {
			p.realm.Set(output, field.Name, parsed)
		}
	}
	if n.Rest == nil && n.Extra == schema.Strip {
		return output
	}
	others := slices.DeleteFunc(input.Keys(), func(key string) bool { return declared[key] })
	if closed := n.Rest == nil && n.Extra == schema.Strict || n.Rest != nil && n.Rest.Kind == schema.Never; closed && len(others) > 0 {
		p.report(issue{code: "unrecognized_keys", message: "Unrecognized keys: " + strings.Join(others, ", ")})
		return output
	}
	for _, key := range others {
		p.realm.Set(output, key, input.Get(key))
		if n.Rest != nil {
			p.realm.Set(output, key, p.at(key, n.Rest, input.Get(key)))
		}
	}
	return output
}

func (p *parser) list(n *schema.Node, value goja.Value) goja.Value {
	if !p.expect(n, "array", value) {
		return value
	}
	items, others := p.items(value), n.Inner
	if n.Kind == schema.Tuple {
		short := len(items) < len(n.Members) && (n.Library == schema.Zod3 || !schema.Absence(p.settle(n.Members[len(items)]), true))
		others = n.Rest
		if short || others == nil && len(items) > len(n.Members) {
			p.report(issue{code: map[bool]string{true: "too_small", false: "too_big"}[short], message: "Wrong number of items", fatal: true})
			return value
		}
	}
	for i, item := range items {
		if i < len(n.Members) {
			items[i] = p.at(i, n.Members[i], item)
		} else {
			items[i] = p.at(i, others, item)
		}
	}
	return p.array(items)
}

func (p *parser) dictionary(n *schema.Node, value goja.Value) goja.Value {
	if !p.expect(n, "object", value) {
		return value
	}
	input, output := value.(*goja.Object), p.vm.NewObject()
	keys := input.Keys()
	if needed, closed := n.Key.Choices(); closed && n.Library.IsZod4() && n.Extra != schema.Partial {
		for _, key := range needed {
			if name := p.toJS(key).String(); !slices.Contains(keys, name) {
				keys = append(keys, name)
			}
		}
	}
	for _, key := range keys {
		name := p.vm.ToValue(key)
		if n.Library.IsZod4() && n.Key.Kind == schema.Number {
			name = name.ToNumber()
		}
		if n.Extra == schema.Passthrough && !p.accepts(n.Key, name) {
			p.realm.Set(output, key, input.Get(key))
		} else {
			p.realm.Set(output, p.at(key, n.Key, name).String(), p.at(key, n.Inner, p.get(input, key)))
		}
	}
	return output
}

func (p *parser) union(n *schema.Node, value goja.Value) goja.Value {
	if n.Kind == schema.Discriminated {
		return p.discriminated(n, value)
	}
	var accepted []goja.Value
	var nearest [][]issue // from the members that have the right type
	for _, member := range n.Members {
		parsed, issues := p.try(member, value)
		switch {
		case len(issues) == 0 && n.Kind == schema.Union:
			return parsed
		case len(issues) == 0:
			accepted = append(accepted, parsed)
		case !slices.ContainsFunc(issues, func(found issue) bool { return found.fatal }):
			nearest = append(nearest, issues)
		}
	}
	switch {
	case len(accepted) == 1:
		return accepted[0]
	case n.Kind == schema.Union && (len(nearest) == 1 || len(nearest) > 1 && n.Library == schema.Zod3):
		p.issues = append(p.issues, nearest[0]...)
	default:
		p.report(issue{code: "invalid_union", message: "Invalid input", params: liveOf(n).messages, fatal: true})
	}
	return value
}

func (p *parser) discriminated(n *schema.Node, value goja.Value) goja.Value {
	if !p.expect(n, "object", value) {
		return value
	}
	key := liveOf(n).discriminator.String()
	for _, member := range n.Members {
		fields := open(member).Fields
		i := slices.IndexFunc(fields, func(field schema.Field) bool { return field.Name == key })
		if i >= 0 && p.accepts(fields[i].Node, p.get(value, key)) || i < 0 && p.accepts(member, value) {
			return p.parse(member, value)
		}
	}
	p.report(issue{code: "invalid_union", message: "Invalid discriminator value", path: []any{key}, fatal: true})
	return value
}

func (p *parser) intersection(n *schema.Node, value goja.Value) goja.Value {
	start := len(p.issues)
	left, right := p.parse(n.Members[0], value), p.parse(n.Members[1], value)
	if n.Library.IsZod4() {
		// A key that one side does not know is the other's to judge.
		p.issues = append(p.issues[:start], slices.DeleteFunc(p.issues[start:], func(found issue) bool {
			return found.code == "unrecognized_keys" && len(found.path) == len(p.path)
		})...)
	}
	both := p.merge(left, right)
	switch {
	case both != nil:
		return both
	case p.fatalSince(start):
	case n.Library.IsZod4():
		p.realm.Throw("", "Unmergable intersection")
	default:
		p.report(issue{code: "invalid_intersection_types", message: "Intersection results could not be merged", fatal: true})
	}
	return value
}

// merge joins the two results of an intersection, or returns nil when they disagree.
func (p *parser) merge(left, right goja.Value) goja.Value {
	switch kind := typeOf(left); {
	case left.StrictEquals(right) || p.realm.IsUnknown(left) || p.realm.IsUnknown(right):
		return left
	case kind != typeOf(right):
		return nil
	case kind == "date" && left.ToFloat() == right.ToFloat():
		return left
	case kind != "object" && (kind != "array" || len(p.items(left)) != len(p.items(right))):
		return nil
	}
	both := p.vm.NewObject()
	if sandbox.IsArray(left) {
		both = p.vm.NewArray()
	}
	p.send(p.vm.Get("Object"), "assign", both, left, right)
	for _, key := range p.realm.Keys(left) {
		if slices.Contains(p.realm.Keys(right), key) {
			value := p.merge(p.get(left, key), p.get(right, key))
			if value == nil {
				return nil
			}
			p.realm.Set(both, key, value)
		}
	}
	return both
}
