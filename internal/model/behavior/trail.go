package behavior

import (
	"slices"
	"strings"
)

// A Trail is the chain of calls from a root to a body.
type Trail struct {
	Root *Root
	// Call and Caller are nil at the root itself.
	Call   *Call
	Caller *Trail
	// aliases are those of the innermost summary on the trail, in the root's terms.
	aliases map[string]Alias
}

// through returns the trail that goes on by a call.
func (t *Trail) through(call *Call) *Trail {
	next := &Trail{Root: t.Root, Call: call, Caller: t, aliases: t.aliases}
	if call.Aliases == nil {
		return next
	}
	next.aliases = make(map[string]Alias, len(call.Aliases))
	for name, alias := range call.Aliases {
		if earlier := t.aliases[alias.Name].Spliced; earlier != nil {
			alias.Spliced = earlier
		}
		next.aliases[name] = Alias{t.Argument(alias.Name), alias.Spliced}
	}
	return next
}

// Body returns the body at the end of the trail, or nil for no trail.
func (t *Trail) Body() *Body {
	switch {
	case t == nil:
		return nil
	case t.Call == nil:
		return t.Root.Body
	default:
		return t.Call.Body
	}
}

// Start returns the call that the root itself makes, or nil at the root.
func (t *Trail) Start() (call *Call) {
	for ; t.Call != nil; t = t.Caller {
		call = t.Call
	}
	return call
}

// Argument returns the root's own name for an argument that a fact at the end of the trail names.
func (t *Trail) Argument(name string) string { return unalias(name, t.aliases) }

// unalias returns a caller's name for an argument.
func unalias(name string, aliases map[string]Alias) string {
	head, _, _ := strings.Cut(name, ".")
	if outer, ok := aliases[head]; ok {
		return outer.Name + name[len(head):]
	}
	return name
}

// Origin returns the outermost place on the trail at which a key is taken from the root's arguments,
// and the trail up to there. Of several in one function, it prefers one. Both are nil when it is taken elsewhere.
func (t *Trail) Origin(key string, preferred Site) (read *Read, upTo *Trail) {
	for ; t != nil; t = t.Caller {
		for _, r := range t.Body().Reads {
			if r.Of == Arguments && r.Name == key && (upTo != t || r.Site.Span() == preferred.Span()) {
				read, upTo = r, t
			}
		}
	}
	return read, upTo
}

// Handovers returns the calls that pass an argument on after some point of the trail, which may be
// nil. The outermost is first.
func (t *Trail) Handovers(name string, after *Trail) []*Call {
	var calls []*Call
	for ; t.Call != nil && t != after; t = t.Caller {
		name = unalias(name, t.Call.Aliases)
		if slices.ContainsFunc(t.Call.Carries, func(carried string) bool { return Holds(carried, name) }) {
			calls = append(calls, t.Call)
		}
	}
	slices.Reverse(calls)
	return calls
}

// Holds reports whether the argument at one dotted path is, or contains, the one at another.
func Holds(outer, inner string) bool {
	return outer == "" || strings.HasPrefix(inner, outer) && (len(inner) == len(outer) || inner[len(outer)] == '.')
}

// ArgumentReads returns the places where a root takes a member from the object of its arguments.
func (r *Root) ArgumentReads() []*Read {
	var reads []*Read
	r.WithArguments(func(body *Body) {
		for _, read := range body.Reads {
			if read.Of == Arguments {
				reads = append(reads, read)
			}
		}
	})
	return reads
}

// WithArguments visits the bodies that can see the object of a root's arguments. Those are few, so it
// is cheap to ask of every root.
func (r *Root) WithArguments(visit func(*Body)) {
	follow := func(call *Call) bool { return call.Closes || slices.Contains(call.Carries, "") }
	Follow([]*Root{r}, follow, func(_ *Trail, body *Body) { visit(body) })
}
