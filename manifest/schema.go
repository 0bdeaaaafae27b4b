package manifest

import (
	"cmp"
	"errors"
	"math"
	"net/url"
	"slices"
	"sort"
	"strconv"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// A Schema is a JSON Schema of our own, compiled on first use.
//
// So that each fault has one precise message, it gives alternatives as a list of types and never as
// anyOf or oneOf. A subschema may say what it wants in words: "x-expected": "a list of paths".
type Schema struct {
	compile func() (*jsonschema.Schema, *jsontree.Value)
}

// NewSchema takes the text of a schema. An invalid one is a bug, and panics in Validate.
func NewSchema(text string) *Schema {
	return &Schema{compile: sync.OnceValues(func() (*jsonschema.Schema, *jsontree.Value) {
		return jsonschema.MustCompileString("embedded:///schema.json", text), ParseText(text)
	})}
}

// A Fault is a way in which a value can break a schema.
type Fault uint8

// The faults.
const (
	WrongType Fault = iota
	WrongValue
	MissingKey
	UnknownKey
)

// A Violation is one fault in a document.
type Violation struct {
	Fault   Fault
	Path    Path // of the value or key at fault
	Span    source.Span
	Message string
	Parent  *jsontree.Value // the object or array that holds, or lacks, the value
	Value   *jsontree.Value
	// Allowed lists the keys or the strings that the schema allows in its place.
	Allowed []string
	// Meant is the one of them that was probably meant, or "".
	Meant string
	// Required says that the key, or the one that was meant, must be there and is not.
	Required bool
	// Respelling renames a misspelt key, when that is beyond doubt, the right key is not taken and the
	// value suits it.
	Respelling []source.Edit
}

// A Path leads from the root to a value. A step is a key, or an index in square brackets.
type Path []string

// Key returns the last step.
func (p Path) Key() string {
	if len(p) == 0 {
		return ""
	}
	return p[len(p)-1]
}

// String gives the path as JavaScript would: tools[0].name.
func (p Path) String() string { return strings.ReplaceAll(strings.Join(p, "."), ".[", "[") }

// Validate returns the faults of a value, in the order in which they are written.
func (s *Schema) Validate(root *jsontree.Value) []Violation {
	violations := s.validate(root)
	meant := map[source.Span]string{}
	for _, violation := range violations {
		if violation.Respelling != nil {
			meant[violation.Span] = violation.Meant
		}
	}
	if len(meant) == 0 {
		return violations
	}
	misfits := slices.DeleteFunc(s.validate(respelt(root, meant)), func(v Violation) bool { return v.Fault != WrongType && v.Fault != WrongValue })
	for i, violation := range violations {
		if violation.Respelling == nil {
			continue
		}
		next := sort.Search(len(misfits), func(j int) bool { return misfits[j].Span.Start >= violation.Value.Span.Start })
		if next < len(misfits) && violation.Value.Span.Contains(misfits[next].Span) {
			violations[i].Respelling = nil
		}
	}
	return violations
}

// respelt copies a value, with other keys at some places.
func respelt(value *jsontree.Value, keys map[source.Span]string) *jsontree.Value {
	copied := *value
	copied.Items, copied.Members = nil, nil
	for _, item := range value.Items {
		copied.Items = append(copied.Items, respelt(item, keys))
	}
	for _, member := range value.Members {
		member.Key, member.Value = cmp.Or(keys[member.KeySpan], member.Key), respelt(member.Value, keys)
		copied.Members = append(copied.Members, member)
	}
	return &copied
}

func (s *Schema) validate(root *jsontree.Value) []Violation {
	if root == nil {
		return nil
	}
	compiled, schema := s.compile()
	failure, _ := errors.AsType[*jsonschema.ValidationError](compiled.Validate(plain(root)))
	if failure == nil {
		return nil
	}
	var violations []Violation
	members := memberIndex{}
	for _, leaf := range appendLeaves(nil, failure) {
		_, pointer, _ := strings.Cut(leaf.AbsoluteKeywordLocation, "#")
		keyword := members.follow(schema, pointer)
		violations = append(violations, explain(members.follow(root, leaf.InstanceLocation), keyword, leaf.Message)...)
	}
	slices.SortFunc(violations, func(a, b Violation) int {
		return cmp.Or(a.Span.Start-b.Span.Start, strings.Compare(a.Message, b.Message))
	})
	return slices.CompactFunc(violations, func(a, b Violation) bool { return a.Span == b.Span && a.Message == b.Message })
}

func appendLeaves(leaves []*jsonschema.ValidationError, failure *jsonschema.ValidationError) []*jsonschema.ValidationError {
	if len(failure.Causes) == 0 {
		return append(leaves, failure)
	}
	for _, cause := range failure.Causes {
		leaves = appendLeaves(leaves, cause)
	}
	return leaves
}

// A place is a value and the way to it.
type place struct {
	path          Path
	parent, value *jsontree.Value
	keySpan       source.Span
}

// A memberIndex keeps an object with thousands of faulty members from costing their square.
type memberIndex map[*jsontree.Value]map[string]jsontree.Member

func (index memberIndex) of(object *jsontree.Value) map[string]jsontree.Member {
	if index[object] == nil {
		index[object] = make(map[string]jsontree.Member, len(object.Members))
		for _, member := range object.Members {
			index[object][member.Key] = member
		}
	}
	return index[object]
}

// follow resolves a JSON pointer that the validator made, which also percent-encodes it.
func (index memberIndex) follow(root *jsontree.Value, pointer string) place {
	at := place{value: root}
	pointer, _ = url.PathUnescape(pointer)
	for _, step := range jsontree.PointerSteps(pointer) {
		if i, err := strconv.Atoi(step); err == nil && at.value.Kind == jsontree.Array {
			at = place{path: append(at.path, "["+step+"]"), parent: at.value, value: at.value.Items[i]}
		} else {
			member := index.of(at.value)[step]
			at = place{path: append(at.path, step), parent: at.value, value: member.Value, keySpan: member.KeySpan}
		}
	}
	return at
}

// plain converts a value to what encoding/json would have decoded.
func plain(value *jsontree.Value) any {
	switch value.Kind {
	case jsontree.Bool:
		return value.Bool
	case jsontree.Number:
		return max(min(value.Number, math.MaxFloat64), -math.MaxFloat64) // the validator panics on infinity
	case jsontree.String:
		return value.Text
	case jsontree.Array:
		items := make([]any, len(value.Items))
		for i, item := range value.Items {
			items[i] = plain(item)
		}
		return items
	case jsontree.Object:
		members := make(map[string]any, len(value.Members))
		for _, member := range value.Members {
			// The validator's pointers leave out an empty key, so they could not be followed below one.
			if member.Key != "" {
				members[member.Key] = plain(member.Value)
			}
		}
		return members
	default:
		return nil
	}
}
