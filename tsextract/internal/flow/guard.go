package flow

import (
	"slices"
	"strings"

	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/flow/hazard"
)

// A ruling is what one outcome of a test says about one taint.
type ruling struct {
	hazard.Verdict
	// flaw is what is wrong with the test as a guard against the hazards in about.
	flaw  behavior.Flaw
	about hazard.Set
	// ofPiece keeps it from the rest of the argument that the taint was cut from.
	ofPiece bool
	// isIncidental says that the test is no guard: a text that starts with "get " happens to start with no dash.
	isIncidental bool
}

// A rule judges a test of a taint, which follows some text.
type rule func(t *taint, before []part) (whenTrue, whenFalse ruling)

func clears(hazards hazard.Set) ruling { return ruling{Verdict: hazard.Verdict{Proved: hazards}} }

func doubts(hazards hazard.Set) ruling { return ruling{Verdict: hazard.Verdict{Undecided: hazards}} }

func flawed(kind behavior.Flaw, about hazard.Set) ruling { return ruling{flaw: kind, about: about} }

// guard returns the result of a test of a text.
func guard(a *atom, at ast.Node, judge rule) value {
	var whenTrue, whenFalse *facts
	for i, p := range a.parts {
		if p.isTaint() {
			t, f := judge(p.taint, a.parts[:i])
			whenTrue, whenFalse = whenTrue.and(t.facts(p.taint, f, at)), whenFalse.and(f.facts(p.taint, t, at))
		}
	}
	switch {
	case a.isTainted():
		return either(whenTrue, whenFalse)
	case a.isSetting:
		return setting(maybe)
	default:
		return anyBoolean
	}
}

// cleared returns what a ruling proves of a taint. A test of a cleaned copy says nothing about what
// was cleaned out of it.
func (r ruling) cleared(t *taint) hazard.Set {
	cleared := r.Proved & t.hazards
	if t.is(normalised) && r.Proved.Has(hazard.LeadingParent) {
		cleared |= hazard.InnerParent & t.hazards
	}
	if t.is(relative) && r.Proved.Has(hazard.LeadingParent) || t.is(segment) && r.Proved == hazard.Path {
		cleared |= hazard.Absolute
	}
	if t.is(linkFree) && r.Proved.Has(hazard.Parent) {
		cleared |= hazard.Link
	}
	if r.Proved&hazard.Path == hazard.Path {
		cleared |= hazard.Reading
	}
	return cleared
}

func (r ruling) facts(t *taint, opposite ruling, at ast.Node) *facts {
	known := proved(r.cleared(t))
	if r.Undecided != 0 {
		known = known.and(undecided(r.Undecided&t.hazards, at))
	}
	if concerned := known.cleared.Concerns(); concerned != 0 && !r.isIncidental {
		known = known.and(refuted(flaw{behavior.Insufficient, at, concerned}))
	}
	if r.flaw != behavior.Unguarded {
		known = known.and(refuted(flaw{r.flaw, at, r.about}))
	}
	if !opposite.isIncidental {
		known.failedAt = at
		known = known.withFailed(opposite.cleared(t) &^ known.doubted)
	}

	about := t.subject
	switch {
	case r.ofPiece:
	case t.form == asSent && t.cut != nil && !t.is(normalised|short|head|hostname|character):
		return knowing(about, known).and(knowing(t.whole(), known.ofRest(t, at)))
	case t.form == asSent:
		about = t.whole()
	case t.form == decoded: // what the decoded text lacks, the text lacks
		return knowing(about, known).and(knowing(t.whole(), proved(known.cleared&^hazard.Percent)))
	}
	return knowing(about, known)
}

// ofRest is what a test of a piece says of the argument that it was cut from. Of a split, other pieces are
// left unseen. A slice may leave out only what the code knows to be there:
//
//	if (line.split(" ")[0].includes(";")) throw error; // refuted
//	if (file.slice(1).includes("..")) throw error;     // undecided
func (a assurance) ofRest(piece *taint, at ast.Node) assurance {
	rest := a
	rest.cleared, rest.doubted = 0, 0
	if piece.is(picked) || a.doubted == 0 {
		return rest
	}
	return rest.and(undecided(a.doubted, at))
}

// allowed is the ruling for a value that has been found harmless as a whole.
func allowed(t *taint, verdict hazard.Verdict) ruling {
	return ruling{Verdict: verdict, ofPiece: !t.is(hostname)}
}

// refused is the ruling for a value in which some hazards were looked for, and not found.
func refused(t *taint, before []part, caught hazard.Set) ruling {
	switch {
	case t.is(hostname):
		return flawed(behavior.DenyList, hazard.Host)
	case t.is(normalised) && (len(before) > 0 || t.is(restarts)) && caught.Has(hazard.Parent):
		return ruling{Verdict: hazard.Verdict{Proved: caught &^ hazard.Path}, flaw: behavior.AfterResolving, about: hazard.Path}
	case t.is(segment) && caught.Has(hazard.Parent):
		return clears(caught | hazard.Parent)
	default:
		return clears(caught)
	}
}

// sorted is the ruling on a character by a test that some characters pass.
func sorted(passes func(character string) bool) (passed, failed ruling) {
	return clears(hazard.Any &^ hazard.Spelt(func(r rune) bool { return passes(string(r)) })),
		clears(hazard.Any &^ hazard.Spelt(func(r rune) bool { return !passes(string(r)) }))
}

// includes is a search of a text for another.
func includes(a, sought *atom, at ast.Node) value {
	whole, isConstant := a.constant()
	needle, isKnown := sought.constant()
	switch {
	case isConstant && sought.isTainted(): // "abcdef".includes(c)
		return guard(sought, at, func(t *taint, _ []part) (found, absent ruling) {
			found, absent = sorted(func(character string) bool { return strings.Contains(whole, character) })
			if !t.is(character) {
				absent = ruling{}
			}
			return found, absent
		})
	case a.isSetting || sought.isSetting || !isKnown:
	case isConstant:
		return boolean(strings.Contains(whole, needle))
	case slices.ContainsFunc(a.parts, func(p part) bool { return len(needle) > 2 && strings.Contains(p.constant, needle) }) && !a.hasTrait(normalised):
		return yes // `Access denied: ${name}`.includes("denied")
	}
	return guard(a, at, func(t *taint, before []part) (found, absent ruling) {
		switch {
		case isKnown:
			absent = refused(t, before, hazard.Caught(func(sample string) bool { return strings.Contains(sample, needle) }))
		case !sought.isTainted():
			absent = doubts(hazard.Any) // it may be one of a list of forbidden texts
		}
		isRoot := !isKnown || len(needle) > 1 && needle[0] == '/'
		switch {
		case t.is(hostname) && (!isKnown || strings.Contains(needle, ".")):
			found = flawed(behavior.BarePrefix, hazard.Host)
		case isRoot && t.is(normalised) && absent.flaw == behavior.Unguarded && len(before) > 0:
			found = flawed(behavior.BarePrefix, hazard.Path)
		}
		return found, absent
	})
}

// A prefix is what is known of the texts that another may start with.
type prefix struct {
	text    string
	isKnown bool
	// isClosed says that it may end in a separator. If it may, the code has seen to it that it does.
	isClosed bool
	// isOpaque says that how it ends cannot be told.
	isOpaque         bool
	isURL, isFileURL bool
}

func prefixOf(alternatives value) (p prefix) {
	p.text, p.isKnown = alternatives.only().constant()
	for _, a := range alternatives {
		spelt := spell(a.parts)
		origin := hazard.Origin(spelt)
		p.isURL = p.isURL || origin != ""
		p.isFileURL = p.isFileURL || a.isFileURL() && !strings.HasSuffix(spelt, "//")
		p.isClosed = p.isClosed || strings.HasSuffix(spelt, "/") && origin == "" || strings.Count(origin, "/") == len("///")
		if strings.HasSuffix(spelt, hazard.Blank) {
			ending := a.parts[len(a.parts)-1].from
			p.isOpaque = p.isOpaque || strings.HasSuffix(ending, ")") && !isFolder(ending)
		}
	}
	return p
}

// isFolder reports whether an API returns a folder without a separator at its end.
func isFolder(path behavior.Path) bool {
	return strings.HasPrefix(path, "node:") || strings.HasPrefix(path, "process.") || strings.HasPrefix(path, "ctx.storage.")
}

func startsWith(a *atom, prefixes value, at ast.Node) value {
	p := prefixOf(prefixes)
	whole, isConstant := a.constant()
	switch {
	case prefixes.isTainted() && !a.isTainted():
		return anyBoolean
	case isConstant && p.isKnown && !a.isSetting:
		return boolean(strings.HasPrefix(whole, p.text))
	case p.text == "/" && a.hasTrait(restarts|linkFree) && !a.hasTrait(relative|segment) && a.parts[len(a.parts)-1].isUncut():
		return yes // a resolved path is absolute
	case p.isURL && p.isKnown && a.isNormalisedPath():
		return no
	}
	return guard(a, at, func(t *taint, before []part) (passes, fails ruling) {
		if p.isKnown && len(before) == 0 && !t.is(restarts) {
			fails = refused(t, before, hazard.Caught(func(sample string) bool { return strings.HasPrefix(sample, p.text) }))
		}
		switch {
		case fails.Proved.Has(hazard.Absolute) && t.cut != nil && t.is(normalised):
			return clears(hazard.Path), ruling{} // file.slice(root.length).startsWith("/")
		case prefixes.holdsPiece(t.subject): // the caller chooses the root as well
			return ruling{}, fails
		}
		passes = p.passing(t)
		passes.ofPiece = prefixes.holds(t.name)                                                       // kb://root/path
		if passes.flaw != behavior.Unguarded && slices.ContainsFunc(prefixes, (*atom).startsFreely) { // or another argument is the root
			return ruling{}, fails
		}
		return passes, fails
	})
}

// isNormalisedPath reports whether node:path has made a text, which then has no "//".
func (a *atom) isNormalisedPath() bool {
	return len(a.parts) > 0 && (isFolder(a.parts[0].from) && strings.HasSuffix(a.parts[0].from, "dir()") ||
		a.hasTrait(normalised) && (len(a.parts) == 1 || a.hasTrait(inPath|restarts|linkFree)))
}

// startsFreely reports whether the caller chooses how a path begins.
func (a *atom) startsFreely() bool {
	return len(a.parts) > 0 && a.parts[0].isHarmful() && a.parts[0].taint.hazards.Has(hazard.Absolute)
}

func (p part) isUncut() bool { return !p.isTaint() || p.taint.cut == nil }

// passing is the ruling on a taint that starts with the prefix.
func (p prefix) passing(t *taint) ruling {
	isRoot := !p.isKnown || strings.HasPrefix(p.text, "/") && p.text != "/" ||
		p.isClosed && t.is(normalised) && !t.is(relative) && strings.Trim(p.text, "./") != ""
	switch {
	case p.isFileURL:
		return clears(hazard.Path | hazard.Host | hazard.Dash)
	case p.isURL && p.isClosed:
		return clears(hazard.Host | hazard.Leading)
	case p.isURL && !strings.HasSuffix(p.text, "://"):
		return flawed(behavior.BarePrefix, hazard.Host)
	case p.isURL, !isRoot && p.text != "" && p.text[0] != '-':
		return ruling{Verdict: hazard.Verdict{Proved: hazard.Dash}, isIncidental: true}
	case !isRoot:
		return ruling{}
	case p.isClosed && t.is(normalised):
		return clears(hazard.Path | hazard.Host | hazard.Dash)
	case p.isOpaque:
		return doubts(hazard.Path | hazard.Host | hazard.Dash)
	case t.is(normalised):
		return flawed(behavior.BarePrefix, hazard.Path)
	default:
		return ruling{Verdict: hazard.Verdict{Proved: hazard.Absolute | hazard.Host | hazard.Dash}, flaw: behavior.Unresolved, about: hazard.Path}
	}
}

func endsWith(a *atom, suffixes value, at ast.Node) value {
	isDomain := slices.ContainsFunc(suffixes, func(suffix *atom) bool { return strings.IndexAny(spell(suffix.parts), "."+hazard.Blank) == 0 })
	return guard(a, at, func(t *taint, _ []part) (passes, fails ruling) {
		switch {
		case !t.is(hostname):
			return ruling{}, ruling{}
		case isDomain:
			return clears(hazard.Any), flawed(behavior.DenyList, hazard.Host)
		default:
			return flawed(behavior.BarePrefix, hazard.Host), flawed(behavior.DenyList, hazard.Host)
		}
	})
}

// maxMatched is in bytes, and keeps a pattern that backtracks from doing so for long.
const maxMatched = 16

func matches(a, against *atom, at ast.Node) value {
	pattern := against.pattern
	if pattern == nil {
		return guard(a, at, func(*taint, []part) (ruling, ruling) { return doubts(hazard.Any), doubts(hazard.Any) })
	}
	if whole, ok := a.constant(); ok && !a.isSetting && len(whole) < maxMatched && pattern.IsUsable() {
		return boolean(pattern.Matches(whole))
	}
	if a.hasTrait(normalised) && pattern.Root() != "" {
		return startsWith(a, constant(pattern.Root()), at)
	}
	return guard(a, at, func(t *taint, before []part) (passes, fails ruling) {
		switch {
		case !t.hazards.Has(hazard.Any):
			return ruling{}, ruling{}
		case t.is(character) && pattern.IsUsable():
			return sorted(pattern.Matches)
		case t.is(hostname) && pattern.PinsHost():
			passes = clears(hazard.Any)
		case t.is(hostname):
			passes = flawed(behavior.Insufficient, hazard.Host)
		default:
			passes = allowed(t, pattern.Matching())
			passes.flaw, passes.about = flawOfPattern(pattern), hazard.Any
		}
		if t.cut != nil && t.is(normalised) && !t.is(relative) {
			passes = doubts(hazard.Path) // /^($|\/)/.test(file.slice(root.length))
		}
		fails = refused(t, before, pattern.Failing().Proved)
		fails.Undecided = pattern.Failing().Undecided
		return passes, fails
	})
}

// flawOfPattern returns what is wrong with a pattern of what is allowed, if something harmful matches it.
func flawOfPattern(pattern *hazard.Pattern) behavior.Flaw {
	switch {
	case pattern.LacksAnchors():
		return behavior.Unanchored
	case pattern.Matching().Proved.Has(hazard.Semicolon):
		return behavior.Insufficient
	default:
		return behavior.Unguarded
	}
}

// equalArgument compares a text that holds an argument with anything.
func equalArgument(a, b *atom, at ast.Node) value {
	if b.isTainted() {
		return either(sameAsCleaned(a, b).and(sameAsCleaned(b, a)).and(sameAsStored(a, b)).and(sameAsStored(b, a)), nil)
	}
	if a.hasTrait(head) && b.kind == textKind {
		return startsWith(a, value{b}, at)
	}
	other, isKnown := b.constant()
	result := guard(a, at, func(t *taint, before []part) (same, differs ruling) {
		same = allowed(t, hazard.Verdict{Proved: hazard.Any})
		switch {
		case !isKnown && t.is(segment) && t.is(normalised):
			same = clears(hazard.Path) // it is compared with the root, segment by segment
		case t.is(hostname) && b.truth != falsy:
			differs = flawed(behavior.DenyList, hazard.Host)
		case !isKnown || other == "" || len(before) > 0:
		case t.is(character):
			_, differs = sorted(func(character string) bool { return character == other })
		case other == "/" && t.cut != nil && t.is(normalised):
			same = clears(hazard.Path) // file[root.length] === "/"
		case other == "-" && t.is(short): // name[0] === "-"
			differs = clears(hazard.Dash)
		case t.cut == nil && !t.is(segment):
		case other == "..", other == "." && t.is(relative) && t.is(short), len(other) == 1 && other != ".":
			differs = refused(t, nil, hazard.Caught(func(sample string) bool { return strings.Contains(sample, other) }))
		}
		return same, differs
	})
	whenSame, whenDifferent := result[0].given, result[1].given
	if !a.hasTrait(hostname | segment | character) {
		// Such a comparison is mostly a choice between cases, so no guard fails when it does.
		whenDifferent = whenDifferent.revised(func(entry fact) assurance { return entry.withFailed(0) })
	}
	if b.isNullish() {
		whenSame = whenSame.and(lacked(a))
	}
	if t := a.taint(); t != nil && (other != "" || b.kind == booleanKind && b.truth == truthy) {
		whenSame, whenDifferent = whenSame.and(t.supposed(other, true)), whenDifferent.and(t.supposed(other, false))
	}
	return either(whenSame, whenDifferent).ofFirstWord(a, at, isAmong(value{b}))
}

// sameAsCleaned is what it proves that an argument equals a cleaned copy of itself: name === basename(name).
func sameAsCleaned(raw, cleaned *atom) (known *facts) {
	for i, r := range raw.parts {
		for _, c := range cleaned.parts {
			if !r.isTaint() || !c.isTaint() || r.taint.name != c.taint.name {
				continue
			}
			cleared := r.taint.hazards &^ c.taint.hazards & hazard.Any
			isNormalisedSince := c.taint.is(normalised) && !r.taint.is(normalised)
			if isNormalisedSince {
				cleared |= hazard.InnerParent
			}
			if isNormalisedSince && i > 0 {
				cleared |= hazard.Path // after a folder, no ".." is a leading one
			}
			if c.taint.blame.kind == behavior.StrippedOnce {
				cleared |= hazard.Parent
			}
			known = known.and(knowing(r.taint.subject, proved(cleared)))
		}
	}
	return known
}

// sameAsStored takes a path to be harmless where it equals a root that another tool has set.
func sameAsStored(file, root *atom) *facts {
	if !file.hasTrait(normalised) || slices.ContainsFunc(root.parts, func(p part) bool { return p.isTaint() && p.taint.storedBy == nil }) {
		return nil
	}
	return file.assured(func(hazard.Set) assurance { return proved(hazard.Path) })
}

// equalLength takes a text as long as its root, or of one character at most, to be harmless.
func equalLength(length, other *atom) value {
	if other.precision == exact && other.number > 1 {
		return anyBoolean
	}
	return either(harmless(length), nil)
}
