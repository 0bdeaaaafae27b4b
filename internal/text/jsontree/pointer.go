package jsontree

import (
	"strconv"
	"strings"
)

// PointerSteps returns the keys and indexes in a JSON Pointer (RFC 6901).
func PointerSteps(pointer string) []string {
	steps := strings.Split(pointer, "/")[1:]
	for i, step := range steps {
		steps[i] = strings.ReplaceAll(strings.ReplaceAll(step, "~1", "/"), "~0", "~")
	}
	return steps
}

// EscapeStep writes a key as a step of a JSON Pointer.
func EscapeStep(key string) string {
	return strings.ReplaceAll(strings.ReplaceAll(key, "~", "~0"), "/", "~1")
}

// Follow returns what a JSON Pointer names, with its key if it has one. It stops at an unknown value.
func (v *Value) Follow(pointer string) Member {
	at := Member{Value: v}
	for _, step := range PointerSteps(pointer) {
		switch i, err := strconv.Atoi(step); {
		case at.Value.Type() == Unknown:
			return at
		case err == nil && 0 <= i && i < len(at.Value.Elements()):
			at = Member{Value: at.Value.Items[i]}
		default:
			at = at.Value.Member(step)
		}
	}
	return at
}
