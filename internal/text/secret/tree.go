package secret

import (
	"slices"

	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
)

// A holder is the name under which a value in a tree is kept.
type holder struct {
	name      string
	hint      hint
	inDefault bool // the value is, or lies within, a schema's default
}

// within returns the holder of an object's member. In `{"token": {"default": "abc"}}` and in
// `{"name": "token", "value": "abc"}`, that of "abc" is "token".
func (h holder) within(object *jsontree.Value, key string) holder {
	switch {
	case (key == "value" || key == "default") && object.Get("name").Str() != "":
		name := object.Get("name").Str()
		return holder{name: name, hint: hintOf(name)}
	case slices.Contains([]string{"default", "const", "value", "anyOf", "oneOf", "allOf", "items"}, key):
		return holder{h.name, h.hint, h.inDefault || key == "default"}
	case key == "enum" || key == "examples" || key == "example":
		return holder{name: h.name, hint: min(h.hint, faintHint)}
	case h.inDefault: // in `{"auth": {"default": {"id": "abc"}}}`, "auth" still says something of "abc"
		return holder{key, max(hintOf(key), min(h.hint, faintHint)), true}
	default:
		return holder{name: key, hint: hintOf(key)}
	}
}

// secretIn returns the match for a string that is secret because of its holder, or none.
func (h holder) secretIn(text string) []Match {
	if h.hint == noHint {
		return nil
	}
	start := len(leadingScheme().FindString(text))
	if !h.hint.hides(text[start:]) {
		return nil
	}
	return []Match{{hideFrom: start, End: len(text), name: h.name}}
}

// LearnValues takes in the credentials of trees, such as those that evaluation made: code may join a
// credential from pieces, or keep it in a constant whose name says nothing.
func (m *Masker) LearnValues(values ...*jsontree.Value) {
	seen := map[*jsontree.Value]bool{} // trees may share parts
	learnt := map[string]bool{}        // a manifest repeats the code's texts, and schemas repeat keywords
	var visit func(*jsontree.Value, holder)
	visit = func(value *jsontree.Value, h holder) {
		if value.Type() == jsontree.String {
			if !learnt[value.Text] {
				learnt[value.Text] = true
				m.learn(scan(value.Text))
			}
			m.learn(&scanned{text: value.Text, wide: h.secretIn(value.Text)})
		}
		if len(value.Elements()) == 0 && len(value.Entries()) == 0 || seen[value] {
			return
		}
		seen[value] = true
		for _, item := range value.Items {
			visit(item, h)
		}
		for _, member := range value.Members {
			visit(member.Value, h.within(value, member.Key))
		}
	}
	for _, value := range values {
		visit(value, holder{})
	}
}

// Value returns a masked copy of a tree.
func (m *Masker) Value(value *jsontree.Value) *jsontree.Value { return m.value(value, holder{}) }

func (m *Masker) value(value *jsontree.Value, h holder) *jsontree.Value {
	if value == nil {
		return nil
	}
	masked := *value
	masked.Items, masked.Members = slices.Clone(value.Items), slices.Clone(value.Members)
	if value.Kind == jsontree.String {
		masked.Text = overwrite(m.Text(value.Text), h.secretIn(value.Text))
	}
	for i, item := range value.Items {
		masked.Items[i] = m.value(item, h)
	}
	for i, member := range value.Members {
		masked.Members[i].Key, masked.Members[i].Value = m.Text(member.Key), m.value(member.Value, h.within(value, member.Key))
	}
	return &masked
}
