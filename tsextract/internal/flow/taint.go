package flow

import (
	"slices"

	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/flow/hazard"
)

// A taint is text that the caller of a root chooses. One that a part points to is immutable.
type taint struct {
	subject
	// hazards is what it may hold, before the facts about its subject are applied.
	hazards hazard.Set
	// doubted, tested and blame are as in an assurance. They come from sanitizers, and from facts that
	// were applied when it went where those do not.
	doubted, tested hazard.Set
	blame           flaw
	traits          trait
	// members tells what the members of an object may hold.
	members memberTypes
	// spliced is where it was first joined to other text.
	spliced ast.Node
}

// A subject is what a fact is about: an argument, or something that is made of one.
type subject struct {
	name string // a dotted path of keys; "" is the object of all arguments
	// storedBy is set on an argument that another call has left on the heap.
	storedBy *behavior.Root
	form     form
	// cut is the expression that takes a piece out of it: name.slice(1).
	cut ast.Node
}

type form uint8

const (
	asSent      form = iota
	decoded          // decodeURIComponent(name), of which a test of name says nothing
	hostOf           // new URL(name).hostname, a test of which tells only where name leads
	everyMember      // args[key] in a loop over the keys, a test of which is a test of them all
)

// covers reports whether a fact about one subject holds for another. What an argument lacks, its pieces lack.
func (s *subject) covers(other *subject) bool {
	switch {
	case s.storedBy != other.storedBy:
		return false
	case s.form == everyMember && s.cut == nil:
		return behavior.Holds(s.name, other.name)
	default:
		return s.name == other.name && (*s == *other || s.cut == nil && (s.form == asSent && other.form != decoded || s.form == hostOf && other.form == hostOf))
	}
}

// whole returns the argument that a subject is made of.
func (s subject) whole() subject { return subject{name: s.name, storedBy: s.storedBy} }

type trait uint32

const (
	normalised trait = 1 << iota // no ".." is left in it, except at the start of a relative path
	restarts                     // an absolute path in it replaces the text before: path.resolve(root, it)
	relative                     // path.relative(root, it)
	linkFree                     // fs.realpath(it)
	inPath                       // it was spliced by a function of node:path, and by nothing else
	inJSON                       // JSON.stringify(it)
	serialised                   // JSON.stringify(args), for the object of all arguments
	hostname                     // new URL(it).hostname, or the origin
	segment                      // it.split("/")[i]
	word                         // it.split(" ")[i]
	character                    // it[i], at any index
	head                         // it.slice(0, root.length), of a resolved path
	short                        // it[0], or it.slice(0, 2)
	unplaced                     // an element, from an unknown place, of a list that holds constants too
	doubled                      // it.replaceAll("'", "''")
	unnamed                      // it[key], under a key that is not known
	picked                       // one of the pieces of a split: it.split("/").pop()
	unreadable                   // where it leaves the root, fs.realpath has found no file
)

func (t *taint) is(traits trait) bool { return t.traits&traits != 0 }

func tainted(t taint) value { return text(part{from: behavior.Arguments, taint: &t}) }

// assure applies what a guard or a sanitizer has established.
func (t *taint) assure(a assurance) {
	t.hazards &^= a.cleared
	t.doubted |= a.doubted &^ a.cleared
	t.tested |= a.tested
	t.blame = t.blame.worse(a.blame)
	if a.cleared.Has(hazard.Reading) && t.hazards.Has(hazard.Path) {
		t.traits |= unreadable
	}
}

// isAlike reports whether two taints are made of one argument in the same way, though perhaps at two places.
func (t *taint) isAlike(u *taint) bool {
	return t.whole() == u.whole() && t.form == u.form && (t.cut == nil) == (u.cut == nil) && t.traits == u.traits && t.spliced == u.spliced &&
		(t.members == u.members || !(t.hazards | u.hazards).Has(hazard.Members))
}

// or returns a taint for two that are alike. A guard counts for a hazard if it does in each that holds it.
func (t taint) or(u taint) taint {
	wherever := func(x, y hazard.Set) hazard.Set { return (x | y) & (x | ^t.hazards) & (y | ^u.hazards) }
	t.doubted, t.tested = wherever(t.doubted, u.doubted), wherever(t.tested, u.tested)
	t.hazards, t.blame = t.hazards|u.hazards, t.blame.worse(u.blame)
	return t
}

// settle returns a taint with the facts about it applied.
func (f *facts) settle(t *taint) taint {
	settled := *t
	settled.assure(f.on(t.subject))
	return settled
}

// taint returns the argument that an atom is, with nothing around it, or nil.
func (a *atom) taint() *taint {
	if a.kind != textKind || len(a.parts) != 1 {
		return nil
	}
	return a.parts[0].taint
}

func (a *atom) isArgument() bool { return a.taint() != nil }

// isAllArguments reports whether an atom is the object of a root's arguments.
func (a *atom) isAllArguments() bool { return a.isArgument() && a.taint().subject == subject{} }

// mayHaveMembers reports whether an atom is an argument that may be a list or an object.
func (a *atom) mayHaveMembers() bool { return a.isArgument() && a.taint().hazards.Has(hazard.Members) }

// hasTrait reports whether some argument in a text has one of some traits.
func (a *atom) hasTrait(traits trait) bool {
	return slices.ContainsFunc(a.parts, func(p part) bool { return p.isTaint() && p.taint.is(traits) })
}

func (a *atom) isTainted() bool {
	return a.kind == textKind && slices.ContainsFunc(a.parts, part.isTaint)
}

func (a *atom) isHarmful() bool {
	return a.kind == textKind && slices.ContainsFunc(a.parts, part.isHarmful)
}

func (v value) isTainted() bool { return slices.ContainsFunc(v, (*atom).isTainted) }

// holds reports whether some alternative has an argument in it.
func (v value) holds(name string) bool {
	return slices.ContainsFunc(v, func(a *atom) bool {
		return slices.ContainsFunc(a.parts, func(p part) bool { return p.isTaint() && p.taint.name == name })
	})
}

// holdsPiece reports whether some alternative has a subject in it, or the whole of its argument.
func (v value) holdsPiece(piece subject) bool {
	return slices.ContainsFunc(v, func(a *atom) bool {
		return slices.ContainsFunc(a.parts, func(p part) bool {
			return p.isTaint() && (p.taint.subject == piece || p.taint.subject == piece.whole())
		})
	})
}

// retaint returns a text with each of its taints changed. The index is that of the part.
func (a *atom) retaint(change func(index int, t *taint)) *atom {
	if !slices.ContainsFunc(a.parts, part.isTaint) {
		return a
	}
	return a.with(func(a *atom) {
		a.parts = slices.Clone(a.parts)
		for i, p := range a.parts {
			if p.isTaint() {
				a.parts[i].taint = new(*p.taint)
				change(i, a.parts[i].taint)
			}
		}
	})
}

func (v value) retaint(change func(*taint)) value {
	return v.each(func(a *atom) value { return value{a.retaint(func(_ int, t *taint) { change(t) })} })
}

// pieces returns what is cut out of a text at some place: any of its taints, less what is lost.
func (a *atom) pieces(cut ast.Node, lost hazard.Set, traits trait) (result value) {
	for _, p := range a.parts {
		if !p.isTaint() {
			continue
		}
		piece := *p.taint
		if cut != nil && piece.form != decoded {
			piece.cut = cut
		}
		piece.hazards, piece.traits = piece.hazards&^(lost|hazard.Members), piece.traits&^restarts|traits
		p.taint = &piece
		result = join(result, text(p))
	}
	return result.or(anyText)
}

// assured returns the same assurance for each harmful argument in a text.
func (a *atom) assured(assure func(hazard.Set) assurance) (known *facts) {
	for _, p := range a.parts {
		if p.isHarmful() {
			known = known.and(knowing(p.taint.subject, assure(p.taint.hazards&hazard.Any)))
		}
	}
	return known
}

// harmless is what is known of the arguments in a text when it is missing, empty, a number, or on an
// allow-list.
func harmless(a *atom) *facts { return a.assured(proved) }

// lacked is what is known when an argument is missing: so are its members.
func lacked(a *atom) *facts {
	if !a.mayHaveMembers() || a.taint().form != asSent || a.taint().cut != nil {
		return harmless(a)
	}
	members := a.taint().subject
	members.form = everyMember
	return knowing(members, proved(hazard.Any))
}

// harmless is what is known of the arguments in some elements when there are none.
func (v value) harmless() (known *facts) {
	for _, a := range v {
		known = known.and(harmless(a))
	}
	return known
}

// doubting is the benefit of the doubt for the arguments in a text, and for their members.
func doubting(a *atom, hazards hazard.Set, at ast.Node) *facts {
	doubts := a.assured(func(held hazard.Set) assurance { return undecided(held&hazards, at) })
	if a.mayHaveMembers() {
		members := a.taint().whole()
		members.form = everyMember
		doubts = doubts.and(knowing(members, undecided(hazards, at)))
	}
	return doubts
}
