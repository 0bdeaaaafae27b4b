package zod

import (
	"slices"

	"github.com/dop251/goja"

	"github.com/weavetab-lint/weavetab-lint/internal/schema"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/sandbox"
)

func (c *call) withValues(n *schema.Node, values []goja.Value) *schema.Node {
	liveOf(n).values, n.Values = values, nil
	for _, value := range values {
		snapshot := c.snapshot(value)
		if snapshot.HasUnknown() {
			n.Kind = schema.Undetermined
		}
		if foreign := foreignType(value); foreign != "" {
			n.Foreign = foreign
		}
		if snapshot != nil {
			n.Values = append(n.Values, snapshot)
		}
	}
	return n
}

func literal(c *call) *schema.Node {
	values := []goja.Value{c.arg(0)}
	if c.library.IsZod4() && sandbox.IsArray(c.arg(0)) {
		values = c.items(c.arg(0))
	}
	return c.withValues(c.create(schema.Literal, 1), values)
}

func enum(c *call) *schema.Node {
	n := c.withEntries(c.create(schema.Enum, 1), c.arg(0))
	n.LacksValue = len(liveOf(n).values) == 0 && !c.realm.IsPartial() && !c.realm.DependsOnSetting(c.realm.Argument(0)) // a real machine may have more to list
	return n
}

// withEntries takes a list of values, or an object such as TypeScript makes of an enum.
func (c *call) withEntries(n *schema.Node, entries goja.Value) *schema.Node {
	if goja.IsString(entries) && n.Library.IsZod4() && !c.realm.HasUnknownText(entries.String()) { // z.enum("ab") takes "a" and "b"
		entries = entries.ToObject(c.vm)
	}
	object, isObject := entries.(*goja.Object)
	if !isObject || sandbox.IsArray(entries) || c.realm.IsUnknown(entries) {
		liveOf(n).entries = nil
		return c.withValues(n, c.items(entries))
	}
	if n.Library == schema.Zod3 {
		n.Kind, n.Value = schema.NativeEnum, c.snapshot(entries)
	}
	var values []goja.Value
	for _, key := range object.Keys() {
		// A numeric member also has an entry from its value back to its name.
		value := object.Get(key)
		if !goja.IsString(value) || !goja.IsNumber(c.get(object, value.String())) {
			values = append(values, value)
		}
	}
	liveOf(n).entries = entries
	return c.withValues(n, values)
}

func subset(keep bool) builder {
	return func(c *call) *schema.Node {
		if c.realm.IsUnknown(c.arg(1)) {
			return c.typeArg(1)
		}
		n := variant(c.typeArg(0))
		entries, kept := c.entries(n), c.vm.NewObject()
		var names []string
		for _, name := range c.items(c.arg(1)) {
			names = append(names, name.String())
		}
		if !keep {
			names = slices.DeleteFunc(entries.Keys(), func(name string) bool { return slices.Contains(names, name) })
		}
		var values []goja.Value
		for _, name := range names {
			values = append(values, c.get(entries, name))
			c.realm.Set(kept, name, c.get(entries, name))
		}
		liveOf(n).entries = kept
		return c.withValues(n, values)
	}
}

func (m *model) entries(n *schema.Node) *goja.Object {
	l := liveOf(n)
	if l.entries == nil {
		entries := m.vm.NewObject()
		for _, value := range l.values {
			m.realm.Set(entries, value.String(), value)
		}
		l.entries = entries
	}
	return l.entries.ToObject(m.vm)
}
