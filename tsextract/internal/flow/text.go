package flow

import (
	"slices"
	"strconv"
	"strings"

	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/flow/hazard"
)

// A part of a text is a constant, or comes from elsewhere: then it may be a taint.
type part struct {
	constant string
	from     behavior.Path
	taint    *taint
	// later is the last place at which the taint was joined to more text. It is for show, and not compared.
	later *splice
}

// A splice is a link of that history, which may begin where the argument was taken.
type splice struct {
	at       ast.Node
	earlier  *splice
	isTaking bool
}

var blank = part{from: behavior.Unknown}

func (p part) equals(q part) bool {
	return p.constant == q.constant && p.from == q.from && (p.taint == q.taint || p.isTaint() && q.isTaint() && *p.taint == *q.taint)
}

func (p part) isTaint() bool { return p.taint != nil }

func (p part) isHarmful() bool { return p.isTaint() && p.taint.hazards.Has(hazard.Any) }

func (p part) hasSpace() bool { return strings.ContainsAny(p.constant, " \n") }

func constant(s string) value { return text(part{constant: s}) }

const (
	// maxParts bounds a text. Beyond it, only arguments that it does not yet hold are added.
	maxParts = 96
	// maxWordedParts is the size from which a document keeps only its start and its arguments.
	maxWordedParts = 24
	// maxConstant is in bytes, and keeps repeated doubling from filling memory.
	maxConstant = 1 << 16
)

// text makes a value of parts, with neighbours merged.
func text(parts ...part) value {
	a := &atom{identity: identity{kind: textKind, truth: falsy}, parts: make([]part, 0, len(parts))}
	for _, p := range parts {
		last := len(a.parts) - 1
		if len(p.constant) > maxConstant || last >= maxParts && (!p.isHarmful() || (value{a}).holds(p.taint.name)) {
			p = blank
		}
		switch {
		case p == part{}:
			continue
		case last >= 0 && p.from == "" && a.parts[last].from == "":
			a.parts[last].constant += p.constant
		case last < 0 || p != blank || a.parts[last] != blank:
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

// isUnknown reports whether some of an atom may have been read from a place that a handler can change.
func (a *atom) isUnknown() bool {
	return a.isSetting || a.kind == opaqueKind || slices.ContainsFunc(a.parts, func(p part) bool { return isUntraced(p.from) })
}

// spelling returns the text that a value is known to be, or "".
func (v value) spelling() string {
	known, _ := v.only().constant()
	return known
}

// key returns the property that an atom names.
func (a *atom) key() (string, bool) {
	if a != nil && a.kind == numberKind && a.precision == exact {
		return strconv.FormatFloat(a.number, 'f', -1, 64), true
	}
	return a.constant()
}

// spell writes parts with a blank for each that is not constant.
func spell(parts []part) string {
	if len(parts) == 1 && parts[0].from == "" {
		return parts[0].constant
	}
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
			return opaqueText(a)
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

func opaqueText(a *atom) value {
	converted := text(part{from: a.api.path})
	switch {
	case a.api.mayReturn != nil:
		return a.api.mayReturn
	case a.api.isHidden:
		converted = text(part{from: behavior.Unknown + "()"})
	case isUntraced(a.api.path):
		converted = text(blank)
	}
	converted[0].isSetting, converted[0].byDefault = a.isSetting, a.byDefault
	return converted
}

// concat joins values as text. At is the expression that splices them, if the code has one.
func (in *interpreter) concat(at ast.Node, values ...value) value {
	heads := emptyText
	// Pieces with one alternative are gathered, so that each part is copied once.
	var run atom
	extend := func(tail *atom) value {
		return heads.each(func(head *atom) value {
			in.steps += 1 + (len(head.parts)+len(run.parts)+len(tail.parts))/8 + len(heads)/8
			var scratch [16]part // most texts fit, and then it stays on the stack
			a := text(append(append(append(scratch[:0], head.parts...), run.parts...), tail.parts...)...)[0]
			a.at, a.isSetting = at, head.isSetting || run.isSetting || tail.isSetting
			a.isComputed, a.isWorded = true, slices.ContainsFunc(a.parts, part.hasSpace)
			for i, p := range a.parts {
				a.quote = hazard.QuoteAfter(a.quote, p.constant)
				in.steps += len(p.constant) / (8 * bytesPerStep)
				if p.isTaint() && len(a.parts) > 1 && at != nil {
					a.parts[i] = p.splicedAt(at)
				}
			}
			if a.isWorded && len(a.parts) > maxWordedParts {
				d := digest{parts: slices.Clone(a.parts[:maxWordedParts/4])}
				d.start()
				d.add(a, len(d.parts))
				a.parts = d.end(a.quote).parts
			}
			return value{a}.assuming(run.given)
		})
	}
	for i, v := range values {
		tails := in.asText(v)
		if len(tails) > 1 || i == len(values)-1 {
			heads, run = tails.each(extend), atom{parts: run.parts[:0]}
			continue
		}
		run.parts, run.isSetting, run.given = append(run.parts, tails[0].parts...), run.isSetting || tails[0].isSetting, run.given.and(tails[0].given)
	}
	return heads
}

// splicedAt keeps the first splice, unless that only made a path: in exec(`cat ${join(root, name)}`), the
// repair belongs at the template.
func (p part) splicedAt(at ast.Node) part {
	t := *p.taint
	switch {
	case t.spliced == nil || t.is(inPath):
		t.spliced, t.hazards, t.traits = at, t.hazards&^hazard.Members, t.traits&^(character|inPath)
		p.taint = new(t)
	case p.isHarmful():
		p.later = &splice{at: at, earlier: p.later}
	}
	return p
}

// outline keeps of a text only what decides permissions, sinks and prefix tests: where it starts, where
// it leaves off, and whether it ends in a separator.
func outline(a *atom) value {
	if len(a.parts) == 0 {
		return emptyText
	}
	parts := []part{start(a.parts), blank, {constant: hazard.Context(spell(a.parts))}}
	if strings.HasSuffix(a.parts[len(a.parts)-1].constant, "/") {
		parts = append(parts, part{constant: "/"})
	}
	outlined := text(parts...)
	outlined[0].isURL = a.isURL
	if a.truth == truthy {
		outlined[0].truth = truthy
	}
	return outlined
}

// start returns the origin of a URL, or the API that a text begins with.
func start(parts []part) part {
	if parts[0].isTaint() {
		return part{}
	}
	return part{constant: hazard.Origin(parts[0].constant), from: parts[0].from}
}
