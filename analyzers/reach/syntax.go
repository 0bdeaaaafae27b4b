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

// An occurrence is what one place in the syntax reaches.
type occurrence struct {
	Reach
	place source.Span
	// onLoad says that it is in no function, so that no handler can lead to it.
	onLoad bool
}

// inSyntax finds what the language does without a call that flow analysis would record.
func inSyntax(trees []model.Tree) (found []*occurrence) {
	occur := func(place source.Span, onLoad bool) *occurrence {
		found = append(found, &occurrence{place: place, onLoad: onLoad})
		return found[len(found)-1]
	}
	blind := func(reason string, place source.Span, onLoad bool) {
		if place.IsValid() {
			occur(place, onLoad).Unseen = []*Unseen{{Kinds: OnMachine, Reason: reason, Site: at(place)}}
		}
	}
	for _, tree := range trees {
		for _, use := range tree.Globals("process") {
			first := js.TokenAt(use.Span)
			if use.Chain == "process.env" && first.Starts("process", ".", "env") && isEnumerated(first, first.Skip(3)) {
				occur(use.ChainSpan, use.OnLoad).access(Environment, Any, at(use.ChainSpan), nil)
			}
			for _, mention := range mentionsOf(tree, aliasOfEnvironment(use)) {
				if name := js.TokenAt(mention); isEnumerated(name, name.Next()) {
					occur(mention, false).access(Environment, Any, at(mention), nil)
				}
			}
		}
		// globalThis[name](url) and globalThis["fe" + rest](url)
		for _, use := range slices.Concat(tree.Globals("globalThis"), tree.Globals("global")) {
			key := js.TokenAt(use.Span).Next()
			if isConstant := key.Next().Kind() == js.String && key.Skip(2).Is("]"); key.Is("[") && !isConstant && key.Closer().Next().Is("(") {
				blind("a global function is chosen by a computed name", use.Span, use.OnLoad)
			}
		}
		// (() => {}).constructor(code) and "".constructor.constructor(code) are Function(code).
		for _, call := range tree.Calls("constructor") {
			if len(call.Arguments) > 0 && (call.Callee == "" || strings.HasSuffix(call.Callee, ".constructor.constructor")) {
				blind("a function's constructor may run code that cannot be read", call.Span, call.OnLoad)
			}
		}
	}
	return found
}

// aliasOfEnvironment returns the name that is declared by const all = process.env or const { env } = process, or no token.
func aliasOfEnvironment(use model.Use) js.Token {
	process := js.TokenAt(use.Span)
	if !process.Previous().Is("=") {
		return js.Token{}
	}
	target := process.Previous().Previous()
	if use.Chain == "process.env" && !process.Skip(3).Is("[", "?.") {
		return target
	}
	if use.Chain != "process" || !target.Is("}") {
		return js.Token{}
	}
	for key := target.Previous(); key.Span().IsValid() && !key.Is("{"); key = key.Previous() {
		if key.Starts("env", ":") {
			return key.Skip(2)
		} else if key.Is("env") {
			return key
		}
	}
	return js.Token{}
}

// mentionsOf returns the references to the variable that a token declares.
func mentionsOf(tree model.Tree, name js.Token) []source.Span {
	declared := name.Span()
	if !declared.IsValid() {
		return nil
	}
	for _, binding := range tree.Bindings(declared.Text()) {
		if binding.Span.File == declared.File && binding.Span.Start == declared.Start {
			return binding.References
		}
	}
	return nil
}

// attribute gives an occurrence to the owners whose handler is written around it. One in a helper goes to Startup,
// and makes every definition's list unknown, since syntax does not tell which of them call it.
func (m *Map) attribute(found *occurrence) {
	definitions, isPlaced := m.Owners[:len(m.Owners)-1], false
	for _, owner := range definitions {
		if isAround(owner.Definition.Handler, found.place) {
			owner.add(&found.Reach)
			isPlaced = true
		}
	}
	if isPlaced {
		return
	}
	m.Startup.add(&found.Reach)
	if found.onLoad {
		return
	}
	for _, unseen := range found.Unseen {
		echo := *unseen
		echo.IsEcho = true
		for _, owner := range definitions {
			owner.Unseen = append(owner.Unseen, &echo)
		}
	}
}

// isAround reports whether a handler starts before a place, within the same call or object.
func isAround(handler *model.Function, place source.Span) bool {
	if handler == nil {
		return false
	}
	head := handler.Span
	return head.File == place.File && head.Start <= place.Start && place.Start < js.TokenAt(head).Opener().Closer().Span().Start
}

// isEnumerated is true of the object in { ...object }, JSON.stringify(object) and for (name in object).
// It takes the object's first token, and the one after its last.
func isEnumerated(first, after js.Token) bool {
	before := first.Previous()
	switch {
	case !after.Is(")", ",", "}"):
		return false
	case before.Is("(", ","):
		return first.Opener().Previous().Is(enumerators...)
	default:
		return before.Is("...") || before.Is("in") && first.Opener().Previous().Is("for")
	}
}
