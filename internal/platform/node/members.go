package node

import (
	_ "embed" // the table
	"maps"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/weavetab-lint/weavetab-lint/internal/text/suggest"
)

//go:embed members.txt
var memberTable string

var members = sync.OnceValue(func() map[string]string { return readTable(memberTable) })

// A Holder is something built in that has members: a global ("Math"), an instance of one ("Date()"), or a
// module ("node:path").
type Holder string

// names returns "" for a holder that is not recorded.
func (h Holder) names() string {
	if module, isModule := strings.CutPrefix(string(h), "node:"); isModule && members()[string(h)] == "" {
		return builtIns()[module]
	}
	return members()[string(h)]
}

// IsOfNode reports whether the holder is a module, an instance of one of its classes, or Intl, all of which the sandbox lacks.
func (h Holder) IsOfNode() bool {
	return strings.HasPrefix(string(h), "node:") || strings.HasPrefix(string(h), "Intl")
}

// Lacks reports whether no known release gives the holder a member, of its own or by inheritance.
func (h Holder) Lacks(name string) bool { return members()[string(h)] != "" && !h.Has(name) }

// Has reports whether some known release gives the holder a member.
func (h Holder) Has(name string) bool {
	for member := range strings.SplitSeq(h.names(), " ") {
		if member == name {
			return true
		}
	}
	return false
}

// IsTypo reports whether the holder lacks a member, and has one that is spelt nearly so. Any other name
// may come from a later release, or from a library that adds to what is built in.
func (h Holder) IsTypo(name string) bool {
	return h.names() != "" && !h.Has(name) && suggest.Nearest(name, strings.Fields(h.names())) != ""
}

// Members returns the names that some known release gives the holder.
func (h Holder) Members() []string { return strings.Fields(h.names()) }

// Globals returns the globals and their instances that are recorded, sorted.
func Globals() (holders []Holder) {
	for _, name := range slices.Sorted(maps.Keys(members())) {
		if !Holder(name).IsOfNode() {
			holders = append(holders, Holder(name))
		}
	}
	return holders
}

// otherGlobals are those of CommonJS, of Workers and of pages.
var otherGlobals = strings.Fields(`require module exports arguments self caches scheduler addEventListener
	window document indexedDB location history localStorage sessionStorage screen chrome browser scrollTo scrollBy getComputedStyle alert`)

// MayBeGlobal reports whether another runtime or a bundler may supply a name that is not declared. One that is
// spelt like a local variable is not among them.
func MayBeGlobal(name string) bool {
	return name == "" || !unicode.IsLower(rune(name[0])) || slices.Contains(otherGlobals, name)
}
