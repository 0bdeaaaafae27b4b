package jsontree

// The Text of an unknown value that is known to be one of JavaScript's own, which JSON cannot hold.
const (
	Promise   = "a promise"
	BigInt    = "a bigint"
	Date      = "a Date"
	Set       = "a Set"
	Map       = "a Map"
	NotFinite = "NaN or Infinity"
)
