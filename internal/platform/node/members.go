package node

import (
	_ "embed" // the table
	"strings"
	"sync"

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
	if module, isModule := strings.CutPrefix(string(h), "node:"); isModule {
		return builtIns()[module]
	}
	return members()[string(h)]
}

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
