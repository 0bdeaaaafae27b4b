// Package client holds what MCP clients and model providers refuse or cut, as data. Limits change
// often, so each has its source and the date for which it is known to hold.
package client

import (
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/text/prose"
)

// An Aspect is the part of a tool that a limit concerns.
type Aspect uint8

// The aspects, with the fields of a Limit that each uses.
const (
	NameAlphabet     Aspect = iota // Punctuation
	NameStart                      // must be a letter or "_"
	NameLength                     // Max
	PrefixedLength                 // Max, for the server's name and the tool's together
	ToolCount                      // Max
	DescriptionSize                // Max, in UTF-16 units
	InstructionsSize               // Max, in UTF-16 units, for what a server says when a client connects
	RootKeyword                    // Words are refused at the root
	RootProperties                 // the root needs "properties"
	RootType                       // the root needs "type": "object"
	ArrayItems                     // an array needs "items"
	TupleItems                     // "items" must not be a list
	ParameterName                  // Punctuation and Max, at the top level
	BooleanProperty                // true or false may not stand for a top-level property's schema
	DanglingRef                    // a $ref must resolve
	Validity                       // the schema must be valid in its dialect
	RefusedKeyword                 // Words are refused anywhere
	OnlyKeywords                   // all but Words are refused anywhere
	OpenObject                     // an object needs "additionalProperties": false
	OptionalProperty               // Max
	UnionProperty                  // Max
	PropertyCount                  // Max
	EnumCount                      // Max
	MinItems                       // Max, for the value of that keyword
	Depth                          // Max
	RefTarget                      // a $ref must start with the one word
	Recursion                      // a $ref may not lead back to itself
	StringEnum                     // an enum may hold only strings
)

// A Limit is one thing that one client does not accept.
type Limit struct {
	Client string // as a message names it
	// Profile is the name under which users opt in to the limit; "" for one that always applies.
	Profile string
	Aspect  Aspect

	Max         int
	Words       string // separated by spaces
	Punctuation string // what is allowed beside ASCII letters and digits

	Source string
	AsOf   string // year and month
}

// Lists reports whether a word is among the limit's.
func (l Limit) Lists(word string) bool { return slices.Contains(strings.Fields(l.Words), word) }

// Stray returns the first character of a name that the limit does not allow, or "".
func (l Limit) Stray(name string) string {
	for _, r := range name {
		if (r < '0' || r > '9') && (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') && !strings.ContainsRune(l.Punctuation, r) {
			return string(r)
		}
	}
	return ""
}

// Limits are some rows of the table.
type Limits []Limit

// On returns the limits on an aspect that always apply.
func On(aspect Aspect) Limits {
	return table.Where(func(l Limit) bool { return l.Aspect == aspect && l.Profile == "" })
}

// Chosen returns the limits of some profiles.
func Chosen(profiles []string) Limits {
	return table.Where(func(l Limit) bool { return slices.Contains(profiles, l.Profile) && l.Profile != "" })
}

// Profiles lists the names that users may opt in to.
func Profiles() []string {
	var names []string
	for _, limit := range table {
		if limit.Profile != "" && !slices.Contains(names, limit.Profile) {
			names = append(names, limit.Profile)
		}
	}
	return names
}

// Where keeps the limits that a tool breaks.
func (limits Limits) Where(broken func(Limit) bool) Limits {
	var kept Limits
	for _, limit := range limits {
		if broken(limit) {
			kept = append(kept, limit)
		}
	}
	return kept
}

// Below keeps the limits that a size exceeds, the tightest first.
func (limits Limits) Below(size int) Limits {
	kept := limits.Where(func(l Limit) bool { return l.Max < size })
	slices.SortStableFunc(kept, func(a, b Limit) int { return a.Max - b.Max })
	return kept
}

// String names the clients. Follow it with "will", which suits one and several.
func (limits Limits) String() string {
	var names []string
	for _, limit := range limits {
		if !slices.Contains(names, limit.Client) {
			names = append(names, limit.Client)
		}
	}
	return prose.And(names)
}
