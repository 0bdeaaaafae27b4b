package hazard

import (
	"cmp"
	"maps"
	automaton "regexp/syntax"
	"slices"
	"unicode"

	"github.com/dlclark/regexp2/v2/syntax"
)

// An outcome is the answer to whether a pattern matches some text of a language.
type outcome uint8

const (
	absent  outcome = iota // a proof that none does
	present                // a witness, which holds unless the pattern has a lookaround or a backreference
	unknown                // the search was too long
)

// maxSearchSteps bounds one search. Nested loops multiply.
const maxSearchSteps = 20_000

// alphabet holds the characters that a witness is made of, the plainest first.
const alphabet = "abcdefghijklmnopqrstuvwxyz0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_-./:@ !\"#$%&'()*+,;<=>?[\\]^`{|}~\n\t\ré"

// A search runs a pattern's syntax tree and the automaton of a language side by side. It takes every
// lookaround to hold, so it finds a match whenever there is one.
type search struct {
	*Pattern
	language *automaton.Prog
	steps    int
}

// A cursor is where the automaton is after some text.
type cursor struct {
	instruction uint32
	// begun says that a character has been read, and ended that no more may be.
	begun, ended bool
}

// cursors maps each that can be reached to a text that leads there.
type cursors map[cursor]string

var anyCharacter = &syntax.RegexNode{T: syntax.NtNotone, Ch: -1}

// search looks for a text in which both a part of the pattern and a Go regular expression match.
func (p *Pattern) search(part *syntax.RegexNode, language string, atStart bool) (witness string, found outcome) {
	parsed, _ := automaton.Parse(`(?s).*(?:`+language+`).*`, automaton.Perl) // the languages are well formed
	compiled, _ := automaton.Compile(parsed.Simplify())
	s := &search{Pattern: p, language: compiled}
	skip := func(from cursors) cursors { return s.repeat(from, 0, maxSearchSteps, s.reader(anyCharacter)) }

	reached := cursors{}
	s.arrive(reached, cursor{instruction: uint32(compiled.Start)}, "")
	if !atStart {
		reached = skip(reached)
	}
	reached = skip(s.advance(part, reached))
	if s.steps > maxSearchSteps {
		return "", unknown
	}
	for _, at := range reached.sorted() {
		if compiled.Inst[at.instruction].Op == automaton.InstMatch {
			return reached[at], present
		}
	}
	return "", absent
}

// sorted puts the cursors with the shortest texts first, so that every run finds the same witness.
func (c cursors) sorted() []cursor {
	return slices.SortedFunc(maps.Keys(c), func(a, b cursor) int { return compareTexts(c[a], c[b]) })
}

func compareTexts(a, b string) int { return cmp.Or(len(a)-len(b), cmp.Compare(a, b)) }

// add keeps the shorter of two texts that lead to a cursor.
func (c cursors) add(at cursor, text string) {
	if known, ok := c[at]; !ok || compareTexts(text, known) < 0 {
		c[at] = text
	}
}

// arrive adds a cursor, after the moves of the automaton that read nothing.
func (s *search) arrive(reached cursors, at cursor, text string) {
	instruction := &s.language.Inst[at.instruction]
	next := cursor{instruction.Out, at.begun, at.ended}
	switch instruction.Op {
	case automaton.InstAlt, automaton.InstAltMatch:
		s.arrive(reached, next, text)
		s.arrive(reached, cursor{instruction.Arg, at.begun, at.ended}, text)
	case automaton.InstNop, automaton.InstCapture:
		s.arrive(reached, next, text)
	case automaton.InstEmptyWidth:
		next.ended = next.ended || automaton.EmptyOp(instruction.Arg) == automaton.EmptyEndText
		if automaton.EmptyOp(instruction.Arg) != automaton.EmptyBeginText || !at.begun {
			s.arrive(reached, next, text)
		}
	default:
		reached.add(at, text)
	}
}

// reader returns the move over one character that a node accepts.
func (s *search) reader(node *syntax.RegexNode) func(cursors) cursors {
	return func(from cursors) cursors {
		reached := cursors{}
		for at, text := range from {
			instruction := &s.language.Inst[at.instruction]
			if at.ended || len(instruction.Rune) == 0 {
				continue
			}
			for _, r := range alphabet + string(node.Ch) {
				if instruction.MatchRune(r) && s.accepts(node, r) {
					s.arrive(reached, cursor{instruction: instruction.Out, begun: true}, text+string(r))
					break
				}
			}
		}
		return reached
	}
}

// accepts reports whether a node that stands for one character, or a run of them, takes this one.
func (p *Pattern) accepts(node *syntax.RegexNode, r rune) bool {
	takes := func(r rune) bool {
		if node.Set != nil {
			return node.Set.CharIn(r)
		}
		return node.IsOneFamily() && node.Ch == r || node.IsNotoneFamily() && node.Ch != r
	}
	return takes(r) || p.has("i") && takes(unicode.SimpleFold(r))
}

// advance returns the cursors after a node.
func (s *search) advance(node *syntax.RegexNode, from cursors) cursors {
	s.steps++
	if len(from) == 0 || s.steps > maxSearchSteps {
		return nil
	}
	reached := cursors{}
	switch node.T {
	case syntax.NtOne, syntax.NtNotone, syntax.NtSet:
		return s.reader(node)(from)
	case syntax.NtMulti:
		for _, r := range node.Str {
			from = s.reader(&syntax.RegexNode{T: syntax.NtOne, Ch: r})(from)
		}
	case syntax.NtConcatenate, syntax.NtCapture, syntax.NtGroup, syntax.NtAtomic:
		for _, child := range node.Children {
			from = s.advance(child, from)
		}
	case syntax.NtAlternate:
		for _, child := range node.Children {
			for at, text := range s.advance(child, from) {
				reached.add(at, text)
			}
		}
		return reached
	case syntax.NtLoop, syntax.NtLazyloop:
		return s.repeat(from, node.M, node.N, func(from cursors) cursors { return s.advance(node.Children[0], from) })
	case syntax.NtBeginning:
		maps.Copy(reached, from)
		maps.DeleteFunc(reached, func(at cursor, _ string) bool { return at.begun })
		return reached
	case syntax.NtEnd, syntax.NtEndZ:
		for at, text := range from {
			reached.add(cursor{at.instruction, at.begun, true}, text)
		}
		return reached
	case syntax.NtNothing:
		return nil
	case syntax.NtRef, syntax.NtGrapheme, syntax.NtBackRefCond, syntax.NtExprCond:
		return s.repeat(from, 0, maxSearchSteps, s.reader(anyCharacter))
	default:
		if node.IsOneFamily() || node.IsNotoneFamily() || node.IsSetFamily() {
			return s.repeat(from, node.M, node.N, s.reader(node))
		}
	}
	return from
}

// repeat makes a move between least and most times, and stops at the fixpoint.
func (s *search) repeat(from cursors, least, most int, move func(cursors) cursors) cursors {
	for turn := 0; turn < least && s.steps <= maxSearchSteps; turn++ {
		s.steps++
		from = move(from)
	}
	reached := cursors{}
	maps.Copy(reached, from)
	for turn := least; turn < most && len(from) > 0; turn++ {
		s.steps++
		fresh := cursors{}
		for at, text := range move(from) {
			if _, isKnown := reached[at]; !isKnown {
				fresh[at], reached[at] = text, text
			}
		}
		from = fresh
	}
	return reached
}

// isRegular reports whether a search of a node is exact.
func isRegular(part *syntax.RegexNode) bool {
	inexact := []syntax.NodeType{
		syntax.NtPosLook, syntax.NtNegLook, syntax.NtRef, syntax.NtBol, syntax.NtEol, syntax.NtECMABoundary, syntax.NtNonECMABoundary,
	}
	regular := true
	visit(part, func(node *syntax.RegexNode) { regular = regular && !slices.Contains(inexact, node.T) })
	return regular
}
