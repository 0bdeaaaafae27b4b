package runtime

import (
	"slices"

	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
)

// valueOf returns what a record's field may be, or nothing.
func valueOf(record behavior.Shape, key string) behavior.Value {
	if field := record.Field(key); field != nil {
		return field.Value
	}
	return nil
}

func isBoolean(truth bool) func(behavior.Shape) bool {
	return func(s behavior.Shape) bool { return s.Kind == behavior.Boolean && s.Known && s.Truth == truth }
}

// mayBeTruthy reports whether a record has a field that may be true.
func mayBeTruthy(record behavior.Shape, key string) bool {
	return slices.ContainsFunc(valueOf(record, key), func(s behavior.Shape) bool { return !s.IsNullish() && !isBoolean(false)(s) })
}

// isString leaves out a bare argument, which may be of any type.
func isString(s behavior.Shape) bool {
	return s.Kind == behavior.Text && (len(s.Pieces) != 1 || s.Pieces[0].Path != behavior.Arguments)
}

func isArguments(s behavior.Shape) bool {
	return len(s.Pieces) == 1 && s.Pieces[0] == behavior.Piece{Path: behavior.Arguments}
}

// lacks reports whether a shape is a list, a primitive or a record that is known to have none of some keys.
func lacks(s behavior.Shape, keys ...string) bool {
	switch s.Kind {
	case behavior.Record:
		return s.Class == "Map" || !s.Open && !slices.ContainsFunc(keys, func(key string) bool { return s.Field(key) != nil })
	case behavior.List, behavior.Number, behavior.Boolean:
		return true
	default:
		return false
	}
}

var kindNames = map[behavior.Kind]string{
	behavior.Text: "a string", behavior.Number: "a number", behavior.Boolean: "a boolean", behavior.List: "an array", behavior.Record: "a plain object",
}

// faultyResults returns the results of a root that fail a test. One that the code has examined on the
// way counts only if it has no other.
func faultyResults(root *behavior.Root, isFaulty func(behavior.Shape) bool) (faulty behavior.Value) {
	for _, result := range root.Returns {
		if isFaulty(result) {
			faulty = append(faulty, result)
		}
	}
	if len(faulty) == len(root.Returns) {
		return faulty
	}
	return slices.DeleteFunc(faulty, func(s behavior.Shape) bool { return s.Doubtful })
}
