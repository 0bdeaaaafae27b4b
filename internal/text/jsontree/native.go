package jsontree

import "slices"

// The Text of an unknown value that is known to be one of JavaScript's own, which JSON cannot hold.
const (
	Promise   = "a promise"
	BigInt    = "a bigint"
	Date      = "a Date"
	Set       = "a Set"
	Map       = "a Map"
	Buffer    = "a Buffer"
	URL       = "a URL"
	NotFinite = "NaN or Infinity"
)

// Native returns the words for one of those values or for a function, and "" for any other.
func (v *Value) Native() string {
	switch {
	case v.Type() == Function:
		return "a function"
	case v.Type() == Unknown && slices.Contains([]string{Promise, BigInt, Date, Set, Map, Buffer, URL, NotFinite}, v.Text):
		return v.Text
	default:
		return ""
	}
}
