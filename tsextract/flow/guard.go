package flow

import (
	"slices"
	"strings"

	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/tsextract/flow/hazard"
)

// linkTarget is the cut of the subject that stands for where an argument's symbolic links lead.
var linkTarget ast.Node = &ast.BadExpression{}

// A ruling is what one outcome of a test says about one taint.
type ruling struct {
	cleared hazard.Set
	flaw    behavior.Flaw
	// ofPiece keeps it from the rest of the argument that the taint was cut from.
	ofPiece bool
}

// serious are the hazards that only a test which is meant as a guard clears.
const serious = hazard.Parent | hazard.Dollar | hazard.Semicolon

// guard returns the result of a test of a text. Rule is asked about each taint, with the text before it.
func guard(a *atom, at ast.Node, rule func(t taint, before []part) (whenTrue, whenFalse ruling)) value {
	var whenTrue, whenFalse checks
	for i, p := range a.parts {
		if p.isTaint() {
			t, f := rule(p.taint, a.parts[:i])
			whenTrue, whenFalse = whenTrue.and(t.about(p.taint, f, at)), whenFalse.and(f.about(p.taint, t, at))
		}
	}
	if whenTrue == nil && whenFalse == nil {
		return value{{kind: booleanKind, setting: a.setting}}
	}
	return either(whenTrue, whenFalse)
}

func (r ruling) about(t taint, opposite ruling, at ast.Node) checks {
	// A test of a cleaned copy says nothing about what was cleaned out of it.
	entry := check{subject: t.subject, cleared: r.cleared & t.hazards, flaw: flaw{r.flaw, at}}
	if t.is(normalised) && r.cleared.Has(hazard.LeadingParent) {
		entry.cleared |= hazard.InnerParent & t.hazards
	}
	if t.is(relative) && r.cleared.Has(hazard.LeadingParent) || t.is(segment) && r.cleared == hazard.Path {
		entry.cleared |= hazard.Absolute
	}
	if !r.ofPiece && !t.is(decoded) && t.cut != everyArgument {
		entry.cut = nil
	}
	switch {
	case r.flaw != behavior.Unguarded:
	case r.cleared.Has(serious | hazard.Absolute | hazard.DoubleQuote | hazard.SingleQuote):
		entry.flaw.kind = behavior.Insufficient
	case opposite.cleared.Has(serious):
		entry.flaw.kind, entry.failed = behavior.Ignored, true
	case opposite.cleared.Has(hazard.Backtick | hazard.Ampersand | hazard.Pipe | hazard.Newline):
		entry.failed = true // it is one of a list of forbidden characters, or else a choice between cases
	case entry.cleared == 0:
		return nil
	}
	if t.is(linkFree) && (r.cleared | opposite.cleared).Has(hazard.Parent) {
		return checks{entry, {subject: subject{t.name, linkTarget}, cleared: r.cleared, flaw: entry.flaw}}
	}
	if t.is(decoded) && !r.ofPiece {
		// What the decoded text lacks, the text lacks.
		return checks{entry, {subject: subject{name: t.name}, cleared: entry.cleared &^ hazard.Percent}}
	}
	return checks{entry}
}

// allowed is the ruling for a value that has been found harmless as a whole.
func allowed(t taint, cleared hazard.Set) ruling {
	if t.is(hostname) {
		return ruling{cleared: cleared}
	}
	return ruling{cleared: cleared, ofPiece: true}
}

// refused is the ruling for a value in which some hazards were looked for, and not found.
func refused(t taint, before []part, caught hazard.Set) ruling {
	switch {
	case t.is(hostname):
		return ruling{} // a list of forbidden hosts leaves every other
	case t.is(normalised) && (len(before) > 0 || t.is(restarts)) && caught.Has(hazard.Parent):
		return ruling{cleared: caught &^ hazard.Path, flaw: behavior.AfterResolving}
	case t.is(segment) && caught.Has(hazard.Parent):
		return ruling{cleared: caught | hazard.Parent}
	default:
		return ruling{cleared: caught}
	}
}

// sorted is the ruling on a character by a test that some characters pass.
func sorted(passes func(character string) bool) (passed, failed ruling) {
	passed.cleared = hazard.Any &^ hazard.Spelt(func(r rune) bool { return passes(string(r)) })
	failed.cleared = hazard.Any &^ hazard.Spelt(func(r rune) bool { return !passes(string(r)) })
	return passed, failed
}

// includes is a search of a text for another.
func includes(a, sought *atom, at ast.Node) value {
	if alphabet, ok := a.constant(); ok && sought.isTainted() {
		return guard(sought, at, func(taint, []part) (found, missing ruling) {
			if found, missing = sorted(func(character string) bool { return strings.Contains(alphabet, character) }); !sought.isCharacter() {
				missing = ruling{}
			}
			return found, missing
		})
	}
	needle, isKnown := sought.constant()
	if whole, ok := a.constant(); ok && isKnown && !a.setting && !sought.setting {
		return boolean(strings.Contains(whole, needle))
	}
	if isKnown && !a.setting && slices.ContainsFunc(a.parts, func(p part) bool { return strings.Contains(p.constant, needle) }) && !a.isTainted() {
		return yes
	}
	return guard(a, at, func(t taint, before []part) (found, missing ruling) {
		if isKnown {
			missing = refused(t, before, hazard.Caught(func(sample string) bool { return strings.Contains(sample, needle) }))
		} else if !sought.isTainted() {
			missing.cleared = hazard.Any // a list of forbidden text that cannot be read
		}
		isRoot := !isKnown || len(needle) > 1 && needle[0] == '/'
		if t.is(hostname) || isRoot && t.is(normalised) && missing.flaw == behavior.Unguarded && len(before) > 0 {
			found.flaw = behavior.BarePrefix
		}
		return found, missing
	})
}

// startsWith judges a prefix test. If the prefix may end in a separator, the code has seen to it that it does.
func startsWith(a *atom, prefixes value, at ast.Node) value {
	if prefixes.isTainted() && !a.isTainted() {
		return anyBoolean
	}
	prefix, isKnown := prefixes.only().constant()
	if whole, ok := a.constant(); ok && isKnown && !a.setting {
		return boolean(strings.HasPrefix(whole, prefix))
	}
	var isClosed, isURL, isFileURL, isOpaque bool
	for _, p := range prefixes {
		spelt := spell(p.parts)
		origin := hazard.Origin(spelt)
		isURL = isURL || origin != ""
		isFileURL = isFileURL || p.isFileURL() && !strings.HasSuffix(spelt, "//")
		isOpaque = isOpaque || strings.HasSuffix(spelt, hazard.Blank) && strings.HasSuffix(p.parts[len(p.parts)-1].from, ")") && !isFolder(p.parts[len(p.parts)-1].from)
		isClosed = isClosed || strings.HasSuffix(spelt, "/") && origin == "" || strings.Count(origin, "/") == len("///")
	}
	return guard(a, at, func(t taint, before []part) (passes, fails ruling) {
		if isKnown && len(before) == 0 && !t.is(restarts) {
			fails = refused(t, before, hazard.Caught(func(sample string) bool { return strings.HasPrefix(sample, prefix) }))
		}
		if fails.cleared.Has(hazard.Absolute) && t.cut != nil && t.is(normalised) {
			return ruling{cleared: hazard.Path}, ruling{} // what follows the root is a separator
		}
		isRoot := !isKnown || strings.HasPrefix(prefix, "/") && prefix != "/" || isClosed && t.is(normalised) && !t.is(relative) && !fails.cleared.Has(hazard.Parent)
		switch {
		case prefixes.holds(t.name):
			// The caller chooses the root as well.
		case isFileURL:
			passes.cleared = hazard.Path | hazard.Host
		case isURL && isClosed:
			passes.cleared = hazard.Host | hazard.Absolute
		case isURL && !strings.HasSuffix(prefix, "://"):
			passes.flaw = behavior.BarePrefix
		case isURL, !isRoot:
		case isOpaque, isClosed && t.is(normalised):
			passes.cleared = hazard.Path | hazard.Host
		case t.is(normalised):
			passes.flaw = behavior.BarePrefix
		default:
			passes = ruling{cleared: hazard.Absolute | hazard.Host, flaw: behavior.Unresolved}
		}
		return passes, fails
	})
}

// isFolder reports whether an API returns a folder without a separator at its end.
func isFolder(path behavior.Path) bool {
	return strings.HasPrefix(path, "node:") || strings.HasPrefix(path, "process.") || strings.HasPrefix(path, "ctx.storage.")
}

func endsWith(a *atom, suffixes value, at ast.Node) value {
	return guard(a, at, func(t taint, _ []part) (passes, fails ruling) {
		switch {
		case !t.is(hostname):
		case slices.ContainsFunc(suffixes, func(suffix *atom) bool { return strings.IndexAny(spell(suffix.parts), "."+hazard.Blank) == 0 }):
			passes.cleared = hazard.Any
		default:
			passes.flaw = behavior.BarePrefix
		}
		return passes, fails
	})
}

func matches(a, pattern *atom, at ast.Node) value {
	if whole, ok := a.constant(); ok && !a.setting && pattern.kind == patternKind && len(whole) < maxMatched {
		return boolean(pattern.pattern.Matches(whole))
	}
	if pattern.kind == patternKind && a.isNormalised() {
		if root := pattern.pattern.Root(); root != "" {
			return startsWith(a, constant(root), at)
		}
	}
	return guard(a, at, func(t taint, before []part) (passes, fails ruling) {
		if pattern.kind != patternKind {
			return ruling{cleared: hazard.Any}, ruling{cleared: hazard.Any}
		}
		if t.is(character) {
			return sorted(pattern.pattern.Matches)
		}
		excluded, caught := pattern.pattern.Verdicts()
		if t.is(hostname) && strings.HasSuffix(pattern.pattern.Source, "$") {
			excluded = hazard.Any
		}
		if passes = allowed(t, excluded); pattern.pattern.LacksAnchors() {
			passes.flaw = behavior.Unanchored
		}
		return passes, refused(t, before, caught)
	})
}

// maxMatched is in bytes, and keeps a pattern that backtracks from doing so for long.
const maxMatched = 16

// equalArgument compares a text that holds an argument with anything.
func equalArgument(a, b *atom, at ast.Node) value {
	if b.isTainted() {
		return either(sameAsCleaned(a, b).and(sameAsCleaned(b, a)), nil)
	}
	if slices.ContainsFunc(a.parts, func(p part) bool { return p.is(head) }) && b.kind == textKind {
		return startsWith(a, value{b}, at)
	}
	other, isKnown := b.constant()
	result := guard(a, at, func(t taint, before []part) (same, differs ruling) {
		same = allowed(t, hazard.Any)
		switch {
		case !isKnown && t.is(segment) && t.is(normalised):
			same = ruling{cleared: hazard.Path} // it is compared with the root, segment by segment
		case !isKnown || other == "" || len(before) > 0:
		case t.is(character):
			_, differs = sorted(func(character string) bool { return character == other })
		case other == "/" && t.cut != nil && t.is(normalised):
			same = ruling{cleared: hazard.Path} // what follows the root is a separator
		case t.cut != nil || t.is(segment):
			differs = refused(t, nil, hazard.Caught(func(sample string) bool { return strings.Contains(sample, other) }))
			startsRelative := t.is(relative) && t.is(short)
			if other != ".." && len(other) > 1 || other == "." && !startsRelative {
				differs = ruling{}
			}
		}
		return same, differs
	})
	// A comparison is mostly a choice between cases, and is not blamed as a weak or ignored guard.
	for _, outcome := range result {
		for i := range outcome.given {
			outcome.given[i].flaw, outcome.given[i].failed = flaw{}, false
		}
	}
	return result
}

// sameAsCleaned is what it proves that an argument equals a cleaned copy of itself.
func sameAsCleaned(raw, cleaned *atom) (known checks) {
	for i, r := range raw.parts {
		for _, c := range cleaned.parts {
			if !r.isTaint() || !c.isTaint() || r.name != c.name {
				continue
			}
			cleared := r.hazards &^ c.hazards & hazard.Any
			if c.is(normalised) && !r.is(normalised) {
				if cleared |= hazard.InnerParent; i > 0 {
					cleared |= hazard.Path // after a folder, no ".." is a leading one
				}
			}
			if c.flaw.kind == behavior.StrippedOnce {
				cleared |= hazard.Parent
			}
			known = known.and(checks{{subject: r.subject, cleared: cleared}})
		}
	}
	return known
}

// equalLength takes a path as long as its root to be that root.
func equalLength(length, other *atom) value {
	if other.precision == exact && other.number > 0 {
		return anyBoolean
	}
	return either(emptied(length), nil)
}
