package protocol

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
)

// A Violation is one way in which a value departs from a schema.
type Violation struct {
	Effect Effect
	// Path holds the keys that lead to the value, or to the key that is missing or wrong.
	Path []string
	// Found words what is there, to follow "has" or "returns": `a string as "content"`.
	Found string
	Help  string
	// Meant is the key that an ignored one is a typo of, or "".
	Meant string
	Site  behavior.Site
	// Certain says that it holds whichever way the code goes.
	Certain bool
	// IsOfMissing says that the value is not there, or is null or NaN.
	IsOfMissing bool

	// isOfConstant says that a const keyword failed, which tells the members of a union apart.
	isOfConstant bool
}

// An Effect is what becomes of a value with a violation.
type Effect uint8

// The effects.
const (
	Refused   Effect = iota // the whole message fails
	Emptied                 // it is accepted, and tells the client nothing
	Blanked                 // JSON writes one value as {}
	Ignored                 // one key is dropped
	Discarded               // a client does not use the value
)

// Having returns the violations that have one of some effects.
func Having(violations []Violation, effects ...Effect) []Violation {
	return slices.DeleteFunc(slices.Clone(violations), func(v Violation) bool { return !slices.Contains(effects, v.Effect) })
}

// A place is where a value stands in the one that is checked.
type place struct {
	path   []string
	isItem bool
	site   behavior.Site // the nearest one around it
}

func (p place) key(name string, site behavior.Site) place {
	if site == nil {
		site = p.site
	}
	return place{path: append(slices.Clip(p.path), name), site: site}
}

func (p place) name() string { return strconv.Quote(p.path[len(p.path)-1]) }

// holding words a value in this place. A schema's title stands for the key.
func (p place) holding(what string, schema *jsontree.Value) string {
	switch {
	case len(p.path) == 0:
		return what
	case p.isItem:
		return what + " in " + p.name()
	default:
		return what + " as " + cmp.Or(schema.Get("x-subject").Str(), p.name())
	}
}

// object words the object in this place.
func (p place) object() string {
	switch {
	case len(p.path) == 0:
		return "an object"
	case p.isItem:
		return "an item of " + p.name()
	default:
		return p.name()
	}
}

var typeWords = map[string]string{
	"string": "a string", "number": "a number", "integer": "a whole number", "boolean": "a boolean",
	"object": "an object", "array": "an array", "null": "null", "undefined": "nothing", "function": "a function",
}

// maxQuoted is in bytes.
const maxQuoted = 40

// literal words a constant as it is written.
func literal(value *jsontree.Value) string {
	if value.Kind == jsontree.String {
		return fmt.Sprintf("%.*q", maxQuoted, value.Text)
	}
	return value.JSON()
}

func oneOf(words []string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:len(words)-1], ", ") + " or " + words[len(words)-1]
}
