package flow

import (
	"slices"
	"strings"

	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/internal/text/lazy"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/flow/hazard"
)

// knownGuard returns the rule for a dependency's test of its first argument, or nil.
func knownGuard(path behavior.Path) rule {
	switch path {
	case "node:net.isIP", "node:net.isIPv4", "node:net.isIPv6", "uuid.validate", "semver.valid", "validator.isUUID", "validator.isIP",
		"validator.isAlphanumeric", "validator.isInt", "validator.isNumeric", "validator.isFQDN", "is-ip.isIP":
		return func(t *taint, _ []part) (passes, fails ruling) {
			if t.is(hostname) { // an address may be any host's
				return ruling{}, flawed(behavior.DenyList, hazard.Host)
			}
			return allowed(t, hazard.Verdict{Proved: hazard.Any}), ruling{}
		}
	case "is-path-inside", "path-is-inside":
		return func(*taint, []part) (passes, fails ruling) { return clears(hazard.Path), ruling{} }
	case "private-ip", "is-private-ip", "is-localhost-ip", "ip.isPrivate", "ip.isLoopback":
		return func(t *taint, _ []part) (isPrivate, other ruling) { return ruling{}, publicAddress(t) }
	case "ip.isPublic":
		return func(t *taint, _ []part) (isPublic, other ruling) { return publicAddress(t), ruling{} }
	default:
		return nil
	}
}

// publicAddress is the ruling on what is no private address. A whole URL never is one.
func publicAddress(t *taint) ruling {
	if !t.is(hostname) {
		return flawed(behavior.WholeURL, hazard.Host)
	}
	return ruling{Verdict: hazard.Verdict{Undecided: hazard.Host}, flaw: behavior.AddressOnly, about: hazard.Host}
}

// judgeForeign returns the result of a function that cannot be read, and that may be a guard or a sanitizer.
// Its name is weak evidence: that can leave a hazard undecided, and clears none.
func (in *interpreter) judgeForeign(path behavior.Path, result value, arguments []value, at ast.Node) value {
	if judge := knownGuard(path); judge != nil {
		return in.asText(argument(arguments, 0)).asTested().each(func(a *atom) value { return guard(a, at, judge) })
	}
	callee := calleeOf(at)
	if _, isNew := at.(*ast.NewExpression); isNew || callee == nil || slices.Contains(knownSanitizers, path) {
		return result
	}
	doubts := in.doubts(at, arguments...)
	if doubts == nil {
		return result
	}
	// A minifier renames the variable, but not what it was imported as.
	words := nameWords().FindAllString(in.symbols.NameOf(callee)+" "+behavior.NameOf(path), -1)
	says := func(list []string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(list, strings.ToLower(word)) })
	}
	_, isMethod := callee.(*ast.DotExpression)
	isExport := !isUntraced(path) && !strings.Contains(path, "(")
	if isExport && in.awaited != at && argument(arguments, 0).isTainted() && !says(predicateWords) {
		result = in.mayReturn(result, arguments[0], at)
	}
	switch {
	case behavior.RootOf(path) == "node:assert", says(assertionWords):
		in.learn(doubts)
		return result
	case !isMethod, isExport, says(predicateWords), says(lookUpWords) && !isUntraced(path):
		return result.revealing(doubts)
	default:
		return result
	}
}

var nameWords = lazy.Regexp(`[A-Za-z][a-z]*`)

// mayReturn lets the result of a dependency's function hold its argument, with every hazard undecided:
//
//	exec("ls " + escape(name))
func (in *interpreter) mayReturn(result, given value, at ast.Node) value {
	pieces := without(given, func(a *atom) bool { return !a.isHarmful() }).each(func(a *atom) value { return a.pieces(at, 0, 0) })
	return result.with(func(a *atom) {
		reached := *a.api
		reached.mayReturn = pieces.retaint(func(t *taint) { t.assure(undecided(hazard.Any, at)) })
		a.api = &reached
	})
}

// doubts returns the benefit of the doubt for the arguments in some values, and for the guards whose
// answers they are.
func (in *interpreter) doubts(at ast.Node, values ...value) (doubts *facts) {
	in.reach(in.state, values, func(a *atom) {
		if a.kind == textKind {
			doubts = doubts.and(doubting(a, hazard.Any, at))
		} else {
			doubts = doubts.and(a.ifTested).and(a.given.undecidedFailures())
		}
	})
	return doubts
}

// derived returns a result that is not worked out, but may tell whether some arguments are harmless.
func (in *interpreter) derived(result value, at ast.Node, sources ...value) value {
	return result.revealing(in.doubts(at, sources...))
}
