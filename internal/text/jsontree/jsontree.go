// Package jsontree is JSON-shaped data that remembers its key order and where each part was written.
// Manifests, values found in code and generated schemas all use it, so that they can be compared.
//
// A nil *Value is an absent value, and every method accepts it.
package jsontree

import (
	"slices"

	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// A Kind is the type of a value.
type Kind uint8

// The last two kinds occur only in values taken from code.
const (
	Absent Kind = iota
	Null
	Bool
	Number
	String
	Array
	Object
	Function
	Unknown // could not be determined, so no rule may conclude anything from it
)

func (k Kind) String() string {
	return [...]string{"absent", "null", "boolean", "number", "string", "array", "object", "function", "unknown"}[k]
}

// A Value is one node of the tree.
type Value struct {
	Kind       Kind
	Provenance Provenance
	Bool       bool
	Number     float64
	Text       string
	Items      []*Value
	Members    []Member // in written order, duplicates included
	Span       source.Span
}

// UnknownKey is the key of a member that stands for keys which cannot be known, as after the spread of
// an unknown value.
const UnknownKey = "..."

// A Member is one key of an object.
type Member struct {
	Key     string
	KeySpan source.Span
	Value   *Value
}

// NewBool returns a boolean that was written nowhere.
func NewBool(b bool) *Value { return &Value{Kind: Bool, Bool: b} }

// NewNumber returns a number that was written nowhere.
func NewNumber(n float64) *Value { return &Value{Kind: Number, Number: n} }

// NewString returns a string that was written nowhere.
func NewString(text string) *Value { return &Value{Kind: String, Text: text} }

// NewArray returns an array that was written nowhere.
func NewArray(items ...*Value) *Value { return &Value{Kind: Array, Items: items} }

// NewObject returns an empty object that was written nowhere.
func NewObject() *Value { return &Value{Kind: Object} }

// Type returns the kind of v.
func (v *Value) Type() Kind {
	if v == nil {
		return Absent
	}
	return v.Kind
}

// Where returns the span of v.
func (v *Value) Where() source.Span {
	if v == nil {
		return source.Span{}
	}
	return v.Span
}

// AsString returns the text of a string, and false for every other kind.
func (v *Value) AsString() (string, bool) {
	if v.Type() != String {
		return "", false
	}
	return v.Text, true
}

// Str returns the text of a string, and "" for every other kind.
func (v *Value) Str() string {
	text, _ := v.AsString()
	return text
}

// IsTrue reports whether v is exactly true.
func (v *Value) IsTrue() bool { return v.Type() == Bool && v.Bool }

// IsFalse reports whether v is exactly false.
func (v *Value) IsFalse() bool { return v.Type() == Bool && !v.Bool }

// Truthy applies JavaScript's rule. An unknown value counts as truthy.
func (v *Value) Truthy() bool {
	switch v.Type() {
	case Absent, Null:
		return false
	case Bool:
		return v.Bool
	case Number:
		return v.Number != 0
	case String:
		return v.Text != ""
	default:
		return true
	}
}

// Elements returns the items of an array, and nothing for every other kind.
func (v *Value) Elements() []*Value {
	if v == nil {
		return nil
	}
	return v.Items
}

// Entries returns the members of an object that JSON.parse would keep: of duplicates, the last.
func (v *Value) Entries() []Member {
	if v == nil {
		return nil
	}
	if len(v.Members) <= fewMembers && !hasDuplicate(v.Members) {
		return v.Members
	}
	last := make(map[string]int, len(v.Members))
	for i, member := range v.Members {
		last[member.Key] = i
	}
	if len(last) == len(v.Members) {
		return v.Members
	}
	entries := make([]Member, 0, len(last))
	for i, member := range v.Members {
		if last[member.Key] == i {
			entries = append(entries, member)
		}
	}
	return entries
}

// fewMembers is how many keys are quicker to compare in pairs than to hash.
const fewMembers = 12

func hasDuplicate(members []Member) bool {
	for i := range members {
		for j := range i {
			if members[i].Key == members[j].Key {
				return true
			}
		}
	}
	return false
}

// Member returns the last member with that key, or the zero Member.
func (v *Value) Member(key string) Member {
	if v != nil {
		for _, member := range slices.Backward(v.Members) {
			if member.Key == key {
				return member
			}
		}
	}
	return Member{}
}

// Get follows a path of keys.
func (v *Value) Get(keys ...string) *Value {
	for _, key := range keys {
		v = v.Member(key).Value
	}
	return v
}

// Set replaces or appends a member of an object, or removes it when value is nil. It returns v.
func (v *Value) Set(key string, value *Value) *Value {
	i := slices.IndexFunc(v.Members, func(member Member) bool { return member.Key == key })
	switch {
	case i >= 0 && value == nil:
		v.Members = slices.Delete(v.Members, i, i+1)
	case i >= 0:
		v.Members[i].Value = value
	case value != nil:
		v.Members = append(v.Members, Member{Key: key, Value: value})
	}
	return v
}

// HidesKeys reports whether v may have keys that it does not show.
func (v *Value) HidesKeys() bool { return v.Type() == Unknown || v.Get(UnknownKey) != nil }

// HasKnownKeys reports whether v is an object that shows all its keys.
func (v *Value) HasKnownKeys() bool { return v.Type() == Object && !v.HidesKeys() }

// HasUnknown reports whether v or anything in it is unknown.
func (v *Value) HasUnknown() bool {
	return v != nil && (v.Kind == Unknown ||
		slices.ContainsFunc(v.Items, (*Value).HasUnknown) ||
		slices.ContainsFunc(v.Members, func(member Member) bool { return member.Value.HasUnknown() }))
}

// Equal compares content, ignoring spans and key order.
func Equal(a, b *Value) bool {
	if a == nil || b == nil {
		return a == b
	}
	if a.Kind != b.Kind || a.Bool != b.Bool || a.Number != b.Number || a.Text != b.Text ||
		!slices.EqualFunc(a.Items, b.Items, Equal) {
		return false
	}
	others := make(map[string]*Value, len(b.Members))
	for _, member := range b.Members {
		others[member.Key] = member.Value
	}
	entries := a.Entries()
	return len(entries) == len(others) &&
		!slices.ContainsFunc(entries, func(member Member) bool { return !Equal(member.Value, others[member.Key]) })
}
