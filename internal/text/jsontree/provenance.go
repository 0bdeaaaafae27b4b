package jsontree

import "slices"

// A Provenance says how a string, number or boolean came about, and so whether it is the author's word
// or only what one run of the code gave.
type Provenance uint8

// The provenances.
const (
	// Literal is written out where it is used, as all of a JSON document is.
	Literal Provenance = iota
	// Named is written out elsewhere, and came through a variable or a parameter that other code may read too.
	Named
	// Computed may rest on a setting, or on a stand-in such as the sandbox's clock.
	Computed
)

// IsStated reports whether the author wrote out all of v, so that it may be copied into a file.
func (v *Value) IsStated() bool {
	return v != nil && v.Kind != Unknown && v.Provenance != Computed &&
		!slices.ContainsFunc(v.Items, func(item *Value) bool { return !item.IsStated() }) &&
		!slices.ContainsFunc(v.Members, func(member Member) bool { return member.Value != nil && !member.Value.IsStated() })
}
