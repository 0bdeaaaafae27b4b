package reach

import (
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/text/js"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// enumerators take every member of their argument.
var enumerators = strings.Fields("stringify entries values keys assign structuredClone URLSearchParams inspect")

// inSyntax finds what the language does without a call that flow analysis would record.
func inSyntax(trees []model.Tree) *Reach {
	found := &Reach{}
	blind := func(reason string, span source.Span) {
		if span.IsValid() {
			found.Unseen = append(found.Unseen, &Unseen{Kinds: OnMachine, Reason: reason, Site: at(span)})
		}
	}
	for _, tree := range trees {
		for _, use := range tree.Globals("process") {
			if use.Chain == "process.env" && isEnumerated(tokenAt(use.Span)) {
				found.access(Environment, Any, at(use.ChainSpan), nil)
			}
		}
		// globalThis[name](url)
		for _, use := range slices.Concat(tree.Globals("globalThis"), tree.Globals("global")) {
			if key := tokenAt(use.Span).Next(); key.Is("[") && key.Next().Kind() != js.String && key.Closer().Next().Is("(") {
				blind("a global function is chosen by a computed name", use.Span)
			}
		}
		// (() => {}).constructor(code) and "".constructor.constructor(code) are Function(code).
		for _, call := range tree.Calls("constructor") {
			if len(call.Arguments) > 0 && (call.Callee == "" || strings.HasSuffix(call.Callee, ".constructor.constructor")) {
				blind("a function's constructor may run code that cannot be read", call.Span)
			}
		}
	}
	return found
}

// around returns the owners whose handler is written around a place: it starts before it, within the same
// call or object. A place in a helper is left to Startup.
func (m *Map) around(place source.Span) (owners []*Owner) {
	for _, owner := range m.Owners {
		if owner.Definition == nil || owner.Definition.Handler == nil {
			continue
		}
		head := owner.Definition.Handler.Span
		if head.File == place.File && head.Start <= place.Start && place.Start < tokenAt(head).Opener().Closer().Span().Start {
			owners = append(owners, owner)
		}
	}
	if owners == nil {
		return []*Owner{m.Startup}
	}
	return owners
}

func tokenAt(span source.Span) js.Token {
	if !span.IsValid() {
		return js.Token{}
	}
	return js.Of(span.File).At(span.Start)
}

// isEnumerated is true of the process.env in { ...process.env }, JSON.stringify(process.env) and for (name in process.env).
func isEnumerated(process js.Token) bool {
	before := process.Previous()
	switch {
	case !process.Starts("process", ".", "env") || !process.Skip(3).Is(")", ",", "}"):
		return false
	case before.Is("(", ","):
		return process.Opener().Previous().Is(enumerators...)
	default:
		return before.Is("...") || before.Is("in") && process.Opener().Previous().Is("for")
	}
}
