// Package grant reads a Weavetab plugin's permissions, in either form, as the host reads them.
package grant

import (
	"slices"

	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// A Grant is one key of one category, such as cdp.navigate. Its value may be false.
type Grant struct {
	Category string // "filesystem" also where "fs" was written
	Key      string
	Value    *jsontree.Value
	Span     source.Span // the key, or the string of the legacy list
}

func (g Grant) String() string { return g.Category + "." + g.Key }

// A Set is the grants of one permissions value.
type Set struct {
	Grants      []Grant // in written order, without reasons
	Ineffective []IneffectiveGrant

	written  *jsontree.Value
	fallback *Set // answers for the categories that written leaves out
}

// An IneffectiveGrant is something that looks like a grant and grants nothing.
type IneffectiveGrant struct {
	Category, Key string // what it was meant to grant, as far as that is clear
	Span          source.Span
	Flaw          Flaw
}

// A Flaw is why an entry grants nothing.
type Flaw uint8

// The flaws.
const (
	Shorthand     Flaw = iota // a category set to true
	NotExactly                // add is truthy, but not true
	NotAList                  // override or remove set to true, on which the host throws
	Wildcard                  // "*" in override or remove
	Inexpressible             // override or remove in the legacy list
	NoApplication             // "desktop" alone in the legacy list
	Unrecognised              // any other legacy string
)

// Read takes the value of "permissions", which may be absent.
func Read(permissions *jsontree.Value) *Set {
	s := &Set{written: permissions}
	for _, item := range permissions.Elements() {
		s.readLegacy(item)
	}
	for _, category := range permissions.Entries() {
		if category.Value.IsTrue() {
			s.Ineffective = append(s.Ineffective, IneffectiveGrant{Category: canonical(category.Key), Span: category.KeySpan})
		}
		for _, member := range category.Value.Entries() {
			if member.Key != "reason" {
				s.add(Grant{canonical(category.Key), member.Key, member.Value, member.KeySpan})
			}
		}
	}
	return s
}

func canonical(category string) string {
	if category == "fs" {
		return "filesystem"
	}
	return category
}

func (s *Set) add(g Grant) {
	s.Grants = append(s.Grants, g)
	switch g.String() {
	case "tools.add", "prompts.add", "resources.add":
		if g.Value.Truthy() && !isTrue(g.Value) {
			s.Ineffective = append(s.Ineffective, IneffectiveGrant{g.Category, g.Key, g.Value.Span, NotExactly})
		}
	case "tools.override", "tools.remove":
		if g.Value.IsTrue() {
			s.Ineffective = append(s.Ineffective, IneffectiveGrant{g.Category, g.Key, g.Value.Span, NotAList})
		}
		for _, item := range append([]*jsontree.Value{g.Value}, g.Value.Elements()...) {
			if isPattern(item.Str()) {
				s.Ineffective = append(s.Ineffective, IneffectiveGrant{g.Category, g.Key, item.Span, Wildcard})
			}
		}
	}
}

// Over returns the manifest's grants s laid over those made in code, one whole category at a time.
// A legacy list discards the code's grants.
func (s *Set) Over(code *Set) *Set {
	if s.IsLegacy() {
		return s
	}
	return &Set{Grants: s.Grants, Ineffective: s.Ineffective, written: s.written, fallback: code}
}

// Get returns a grant. Its value is nil when the key is absent, and Unknown when that cannot be told.
func (s *Set) Get(category, key string) Grant {
	if i := slices.IndexFunc(s.Grants, func(g Grant) bool { return g.Category == category && g.Key == key }); i >= 0 {
		return s.Grants[i]
	}
	written := s.written.Get(category)
	switch {
	case written.HidesKeys() || written == nil && s.written.HidesKeys():
		return Grant{Category: category, Key: key, Value: &jsontree.Value{Kind: jsontree.Unknown}}
	case written == nil && s.fallback != nil:
		return s.fallback.Get(category, key)
	default:
		return Grant{Category: category, Key: key}
	}
}

// Has reports whether a grant is truthy, or may be.
func (s *Set) Has(category, key string) bool { return s.Get(category, key).Value.Truthy() }

// IsTrue reports whether a grant is exactly true, or may be.
func (s *Set) IsTrue(category, key string) bool { return isTrue(s.Get(category, key).Value) }

// Values returns each value that a grant is given: "fs" and "filesystem" may both have one.
func (s *Set) Values(category, key string) []*jsontree.Value {
	values := []*jsontree.Value{s.Get(category, key).Value}
	for _, g := range s.Grants {
		if g.Category == category && g.Key == key && g.Value != values[0] {
			values = append(values, g.Value)
		}
	}
	return values
}

// Strings returns the string items of list-valued grants, such as network's domains and hosts.
func (s *Set) Strings(category string, keys ...string) []*jsontree.Value {
	var found []*jsontree.Value
	for _, key := range keys {
		for _, item := range s.Get(category, key).Value.Elements() {
			if item.Kind == jsontree.String {
				found = append(found, item)
			}
		}
	}
	return found
}

// Where returns the key of a category, or nowhere.
func (s *Set) Where(category string) source.Span {
	for _, member := range s.written.Entries() {
		if canonical(member.Key) == category {
			return member.KeySpan
		}
	}
	return source.Span{}
}

// isTrue gives an unknown value the benefit of the doubt.
func isTrue(v *jsontree.Value) bool { return v.IsTrue() || v.Type() == jsontree.Unknown }
