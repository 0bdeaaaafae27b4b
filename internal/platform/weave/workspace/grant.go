package workspace

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
)

// Wildcard stands for one segment of a grant, or in last place for all the rest.
const Wildcard = "*"

// A Grant is an entry of an agent's "capabilities", such as tool:NAME:invoke:OPERATION, split at its colons.
type Grant []string

// ParseGrant splits a capability.
func ParseGrant(text string) Grant { return strings.Split(text, ":") }

// InvokeGrant returns the narrowest capability that allows an operation.
func InvokeGrant(tool, operation string) string {
	return "tool:" + Encode(tool) + ":invoke:" + Encode(operation)
}

// Encode writes a name as a grant must: percent-encoded, but for letters, digits and -._~
func Encode(name string) string { return strings.ReplaceAll(url.QueryEscape(name), "+", "%20") }

// Decode is the inverse of Encode. What is not an encoding is returned as it is.
func Decode(segment string) string {
	name, _ := url.PathUnescape(segment)
	return cmp.Or(name, segment)
}

// Invokes returns the tool and operation that g lets an agent call, each encoded or a Wildcard.
// It returns false for a grant that allows no call.
func (g Grant) Invokes() (tool, operation string, ok bool) {
	const segments = 4
	for len(g) < segments && g[len(g)-1] == Wildcard {
		g = append(slices.Clip(g), Wildcard)
	}
	if len(g) != segments || g[0] != "tool" && g[0] != Wildcard || g[2] != "invoke" && g[2] != Wildcard {
		return "", "", false
	}
	return g[1], g[3], CanMatch(g[1]) && CanMatch(g[3])
}

// CanMatch reports whether a segment is a Wildcard, or the encoding of a name without one.
func CanMatch(segment string) bool {
	name := Decode(segment)
	return segment == Wildcard || name != "" && Encode(name) == segment && !strings.Contains(name, Wildcard)
}

// A Reach is the calls that an agent's grants allow: sets of operations by tool, as Invokes returns them.
type Reach map[string]map[string]bool

// ReachOf reads an agent's capabilities.
func ReachOf(agent *jsontree.Value) Reach {
	reach := Reach{}
	for _, capability := range agent.Get("capabilities").Elements() {
		if tool, operation, ok := ParseGrant(capability.Str()).Invokes(); ok {
			if reach[tool] == nil {
				reach[tool] = map[string]bool{}
			}
			reach[tool][operation] = true
		}
	}
	return reach
}

// Covers reports whether the agent may call the tool: its operation if it is installed, or else any.
func (r Reach) Covers(tool *Tool) bool {
	return slices.ContainsFunc([]map[string]bool{r[Encode(tool.Key)], r[Wildcard]}, func(operations map[string]bool) bool {
		return operations[Wildcard] || operations[Encode(tool.Operation())] || tool.Operation() == "" && len(operations) > 0
	})
}
