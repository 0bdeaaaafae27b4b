package flow

import (
	"slices"
	"strconv"
	"strings"

	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/tsextract/flow/hazard"
)

// A part of a text is a constant, or comes from elsewhere: then it may be a taint.
type part struct {
	constant string
	from     behavior.Path
	taint
}

// A taint is text that the caller of a root chooses.
type taint struct {
	subject
	hazards hazard.Set
	// excused is what its guards were presumed to clear, when it left the checks that said so.
	excused hazard.Set
	traits  trait
	// parsed is the schema that the code itself has applied. Otherwise the root's schema holds.
	parsed  *validator
	flaw    flaw
	spliced ast.Node
}

// A subject is what a check is about: an argument, or the piece of it that some expression cuts out.
type subject struct {
	name string // a dotted path of keys; "" is the object of all arguments
	cut  ast.Node
}

type trait uint16

const (
	normalised trait = 1 << iota // no ".." is left in it, except at the start of a relative path
	restarts                     // an absolute path in it replaces the text before
	relative                     // it is the result of path.relative
	linkFree                     // it is the result of realpath
	decoded                      // checks on the whole argument say nothing about it
	inJSON
	serialised // it is the JSON of all the arguments, and of nothing else
	hostname   // it is the host or the origin of a URL
	segment    // it was split off at slashes
	character  // it is any one of an argument's characters
	head       // it is the start of a resolved path
	short      // it is a character or two, from a known place
	unplaced   // it is an element of a list that holds constants too, from a place that is not known
	unnamed    // it is a member of the argument, under a key that is not known
)

func (t taint) is(traits trait) bool { return t.traits&traits != 0 }

func (p part) isTaint() bool { return p.from == behavior.Arguments }

func (p part) isHarmful() bool { return p.isTaint() && p.hazards.Has(hazard.Any) }

func (p part) hasSpace() bool {
	return strings.IndexByte(p.constant, ' ') >= 0 || strings.IndexByte(p.constant, '\n') >= 0
}

func tainted(t taint) value { return text(part{from: behavior.Arguments, taint: t}) }

func constant(s string) value { return text(part{constant: s}) }

// maxParts bounds a text. What lies beyond is unknown.
const maxParts = 64

// maxConstant is in bytes, and keeps repeated doubling from filling memory.
const maxConstant = 1 << 16

// text makes a value of parts, with neighbours merged.
func text(parts ...part) value {
	a := &atom{kind: textKind, truth: falsy, parts: make([]part, 0, len(parts))}
	for _, p := range parts {
		last := len(a.parts) - 1
		if last >= maxParts || len(p.constant) > maxConstant {
			p = part{from: behavior.Unknown}
		}
		switch {
		case p.from == "" && p.constant == "":
			continue
		case last >= 0 && p.from == "" && a.parts[last].from == "":
			a.parts[last].constant += p.constant
		case last < 0 || p.from != behavior.Unknown || a.parts[last].from != behavior.Unknown:
			a.parts = append(a.parts, p)
		}
		if p.from == "" {
			a.truth = truthy
		} else if a.truth == falsy {
			a.truth = maybe
		}
	}
	return value{a}
}

// constant returns a text that is wholly known.
func (a *atom) constant() (string, bool) {
	switch {
	case a == nil || a.kind != textKind || len(a.parts) > 1:
		return "", false
	case len(a.parts) == 0:
		return "", true
	default:
		return a.parts[0].constant, a.parts[0].from == ""
	}
}

// key returns the property that an atom names.
func (a *atom) key() (string, bool) {
	if a != nil && a.kind == numberKind && a.precision == exact {
		return strconv.FormatFloat(a.number, 'f', -1, 64), true
	}
	return a.constant()
}

// taint returns the argument that an atom is, with nothing around it.
func (a *atom) taint() (taint, bool) {
	if a.kind != textKind || len(a.parts) != 1 {
		return taint{}, false
	}
	return a.parts[0].taint, a.parts[0].isTaint()
}

func (a *atom) isArgument() bool {
	_, is := a.taint()
	return is
}

// mayHaveMembers reports whether an atom is an argument that may be a list or an object.
func (a *atom) mayHaveMembers() bool {
	t, isArgument := a.taint()
	return isArgument && t.hazards.Has(hazard.Members)
}

func (a *atom) isCharacter() bool {
	t, isArgument := a.taint()
	return isArgument && t.is(character)
}

// isNormalised reports whether an argument in a text has been through a function of node:path.
func (a *atom) isNormalised() bool {
	return slices.ContainsFunc(a.parts, func(p part) bool { return p.is(normalised) })
}

func (a *atom) isTainted() bool {
	return a.kind == textKind && slices.ContainsFunc(a.parts, part.isTaint)
}

func (v value) isTainted() bool { return slices.ContainsFunc(v, (*atom).isTainted) }

// holds reports whether some alternative has an argument in it.
func (v value) holds(name string) bool {
	return slices.ContainsFunc(v, func(a *atom) bool {
		return slices.ContainsFunc(a.parts, func(p part) bool { return p.isTaint() && p.name == name })
	})
}

// retaint returns a text with each of its taints changed.
func (a *atom) retaint(change func(index int, t *taint)) *atom {
	if !slices.ContainsFunc(a.parts, part.isTaint) {
		return a
	}
	return a.with(func(a *atom) {
		a.parts = slices.Clone(a.parts)
		for i := range a.parts {
			if a.parts[i].isTaint() {
				change(i, &a.parts[i].taint)
			}
		}
	})
}

// pieces returns what is cut out of a text at some place: any of its taints, less what is lost.
func (a *atom) pieces(cut ast.Node, lost hazard.Set, traits trait) value {
	var result value
	for _, p := range a.parts {
		if p.isTaint() {
			if cut != nil && !p.is(decoded) {
				p.cut = cut
			}
			p.hazards, p.traits = p.hazards&^(lost|hazard.Members), p.traits&^restarts|traits
			result = join(result, text(p))
		}
	}
	return result.or(anyText)
}

// spell writes parts with a blank for each that is not constant.
func spell(parts []part) string {
	var spelt strings.Builder
	for _, p := range parts {
		if p.from != "" {
			spelt.WriteString(hazard.Blank)
		}
		spelt.WriteString(p.constant)
	}
	return spelt.String()
}

// asText converts as String does.
func (in *interpreter) asText(v value) value {
	return v.each(func(a *atom) value {
		switch a.kind {
		case textKind:
			if a.isURL {
				return value{a.with(func(a *atom) { a.isURL = false })}
			}
			return value{a}
		case opaqueKind:
			origin := a.api.path
			if isUntraced(origin) {
				origin = behavior.Unknown
			}
			converted := text(part{from: origin})
			converted[0].setting = a.setting
			return converted
		case numberKind:
			if digits, ok := a.key(); ok {
				return constant(digits)
			}
		case undefinedKind, nullKind:
			if len(v) > 1 {
				return nil // the code has ruled it out, as a rule
			}
		case recordKind:
			if a.record.isList {
				return in.joinList(a, constant(","), nil)
			}
		}
		return anyText
	}).or(anyText)
}

// concat joins values as text. At is the expression that does it.
func (in *interpreter) concat(at ast.Node, values ...value) value {
	heads := emptyText
	// Pieces with one alternative are gathered, so that each part is copied once.
	run := atom{parts: make([]part, 0, len(values))}
	extend := func(tail *atom) value {
		return heads.each(func(head *atom) value {
			in.steps += 1 + (len(head.parts)+len(run.parts)+len(tail.parts))/4 + len(heads)/8
			var scratch [12]part // most texts fit, and then it stays on the stack
			joined := text(append(append(append(scratch[:0], head.parts...), run.parts...), tail.parts...)...)
			a := joined[0]
			a.at, a.setting, a.given = at, head.setting || run.setting || tail.setting, run.given
			a.isWorded = slices.ContainsFunc(a.parts, part.hasSpace)
			for i := range a.parts {
				if t := &a.parts[i].taint; a.parts[i].isTaint() && len(a.parts) > 1 && at != nil {
					t.spliced, t.hazards, t.traits = at, t.hazards&^hazard.Members, t.traits&^character
				}
			}
			return joined
		})
	}
	for i, v := range values {
		if tails := in.asText(v); len(tails) == 1 && i < len(values)-1 {
			run.parts, run.setting, run.given = append(run.parts, tails[0].parts...), run.setting || tails[0].setting, run.given.and(tails[0].given)
		} else {
			heads, run = tails.each(extend), atom{parts: run.parts[:0]}
		}
	}
	return heads
}

// outline keeps of a text only what decides permissions, sinks and prefix tests: where it starts, where
// it leaves off, and whether it ends in a separator.
func outline(a *atom) value {
	if len(a.parts) == 0 {
		return value{a}
	}
	parts := []part{start(a.parts), {from: behavior.Unknown}, {constant: hazard.Context(spell(a.parts))}}
	if strings.HasSuffix(a.parts[len(a.parts)-1].constant, "/") {
		parts = append(parts, part{constant: "/"})
	}
	return text(parts...)
}

func start(parts []part) part {
	if parts[0].isTaint() {
		return part{}
	}
	return part{constant: hazard.Origin(parts[0].constant), from: parts[0].from}
}
