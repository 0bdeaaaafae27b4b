package flow

import (
	"cmp"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/flow/hazard"
)

// Past these counts of alternatives, a join widens.
const (
	// maxAlike is for those that differ in nothing that a sink or a permission depends on.
	maxAlike        = 3
	maxNumbers      = 8
	maxTexts        = 12
	maxAlternatives = 96
)

// overflow stands for alternatives that were dropped. Calling it, or giving it to a sink, makes a root incomplete.
var overflow = &atom{api: &api{path: behavior.Unknown + "." + behavior.Unknown}}

// join returns a value that may be either. It returns a itself when b adds nothing.
func join(a, b value) value {
	if len(a) == 0 || identical(a, b) {
		return b
	}
	result := a
	for n, added := range b {
		switch i, both := result.place(added); {
		case i < 0:
			result = append(writable(result, a, len(b)-n), both)
		case both != result[i]:
			result = writable(result, a, 0)
			result[i] = both
		}
	}
	if len(result) > maxTexts && len(result) > len(a) {
		result = widenTexts(result)
	}
	if len(result) > maxAlternatives {
		result = without(result, func(a *atom) bool { return a.kind == textKind && !a.isHarmful() })
		return append(slices.Clip(result[:min(len(result), maxAlternatives-1)]), overflow)
	}
	return result
}

func joinAll(values []value) (result value) {
	for _, v := range values {
		result = join(result, v)
	}
	return result
}

// place finds the alternative that another can be merged with, and returns what stands for both.
// Where there is none, the index is -1 and the atom is the one to add.
func (v value) place(added *atom) (int, *atom) {
	if i := slices.IndexFunc(v, added.sameAs); i >= 0 {
		return i, v[i].orGiven(added)
	}
	if len(v) >= maxAlike && added.isTainted() {
		for i, a := range v {
			if both := a.orAlike(added); both != nil {
				return i, both
			}
		}
	}
	if added.isWorded {
		for i, a := range v {
			if blended := blend(a, added, len(v)); blended != nil {
				return i, blended
			}
		}
	}
	if vaguer := v.widenAdded(added); vaguer != nil {
		return v.place(vaguer.assuming(added.given)[0])
	}
	return -1, added
}

// orAlike returns one text for two that differ only in how far their arguments were checked, or else nil.
func (a *atom) orAlike(b *atom) *atom {
	isAlike := func(p, q part) bool {
		return p.constant == q.constant && p.from == q.from && p.isTaint() == q.isTaint() && (!p.isTaint() || p.taint.isAlike(q.taint))
	}
	if a.kind != textKind || b.kind != textKind || a.isURL != b.isURL || !slices.EqualFunc(a.parts, b.parts, isAlike) || !a.isTainted() {
		return nil
	}
	both := a.retaint(func(i int, t *taint) { *t = a.given.settle(t).or(b.given.settle(b.parts[i].taint)) })
	if a.truth != b.truth {
		both.truth = maybe
	}
	both.isSetting = a.isSetting || b.isSetting
	if both.sameAs(a) {
		both = a
	}
	return both.orGiven(b)
}

// orGiven returns an atom with what is given when the value is either it or another.
func (a *atom) orGiven(other *atom) *atom {
	given, ifTested := a.given.join(other.given), a.ifTested.and(other.ifTested)
	common := a.guise
	if other.guise != common {
		common = guise{}
	}
	if given == a.given && ifTested == a.ifTested && common == a.guise {
		return a
	}
	return a.with(func(a *atom) { a.given, a.ifTested, a.guise = given, ifTested, common })
}

// widenAdded returns what to add in place of an atom of which a value has enough, or else nil.
func (v value) widenAdded(added *atom) value {
	if len(v) < maxAlike {
		return nil
	}
	alike := 0
	for _, a := range v {
		if a.kind == added.kind && (a.kind != recordKind || a.at == added.at) {
			alike++
		}
	}
	switch {
	case added.precision == exact && alike >= maxNumbers && added.number >= 1:
		return positive
	case added.precision == exact && alike >= maxNumbers:
		return anyNumber
	case added.kind == opaqueKind && added.api != overflow.api && added.api.path != behavior.Unknown && isUntraced(added.api.path):
		return value{added.with(func(a *atom) { a.api = &api{path: behavior.Unknown, isOwn: added.api.isOwn} })}
	case added.kind == recordKind && alike >= maxAlike && added.record.isData(maxAlike):
		return stale
	default:
		return nil
	}
}

// blend returns one text for two that start alike and leave the same quote open, or else nil. Without it,
// each "if (verbose) text += ..." would double the alternatives. The fewer alternatives there are, the
// more alike the two must be: at first they may differ only in their wording after the last argument.
func blend(x, y *atom, alternatives int) *atom {
	if !x.isWorded || x.isURL || y.isURL || x.quote != y.quote {
		return nil
	}
	shared := 0
	for shared < min(len(x.parts), len(y.parts)) && x.parts[shared].equals(y.parts[shared]) {
		shared++
	}
	startsAlike := shared > 0 || lead(x.parts[0]).equals(lead(y.parts[0]))
	switch {
	case !startsAlike && alternatives < 2*maxAlike:
		return nil
	case alternatives < maxAlike && (slices.ContainsFunc(x.parts[shared:], part.isHarmful) || slices.ContainsFunc(y.parts[shared:], part.isHarmful)):
		return nil
	}
	d := digest{parts: slices.Clone(x.parts[:shared])}
	if shared == 0 && startsAlike {
		d.parts = []part{cmp.Or(lead(x.parts[0]), commonWords(x.parts[0], y.parts[0]))}
	}
	d.start()
	d.add(x, shared)
	d.add(y, shared)
	blended := d.end(x.quote)
	blended.at, blended.isDoubtful, blended.isSetting = x.at, x.isDoubtful, x.isSetting || y.isSetting
	if blended.sameAs(x) {
		return x.orGiven(y)
	}
	blended.given = x.given.join(y.given)
	return blended
}

// A digest stands for worded texts. It has each of their arguments once for each quote that it is in,
// and none of their wording.
type digest struct {
	parts []part
	quote byte
	seen  []quoted
}

type quoted struct {
	name    string
	hazards hazard.Set
	quote   byte
}

// start notes what the parts that are kept hold already.
func (d *digest) start() {
	for _, p := range d.parts {
		d.quote = hazard.QuoteAfter(d.quote, p.constant)
		if p.isTaint() {
			d.seen = append(d.seen, quoted{p.taint.name, p.taint.hazards, d.quote})
		}
	}
}

// add takes the arguments of a text from one of its parts on. What is given with the text is applied to them.
func (d *digest) add(a *atom, first int) {
	var quote byte
	for i, p := range a.parts {
		quote = hazard.QuoteAfter(quote, p.constant)
		if i < first || !p.isHarmful() {
			continue
		}
		p.taint = new(a.given.settle(p.taint))
		if i == 0 && len(d.seen) == 0 { // it seems to have a root that it has not
			p.taint.assure(undecided(hazard.Path|hazard.Host, p.taint.spliced))
		}
		if occurrence := (quoted{p.taint.name, p.taint.hazards, quote}); p.isHarmful() && !slices.Contains(d.seen, occurrence) {
			d.parts = append(d.parts, blank, part{constant: hazard.Between(d.quote, quote)}, p)
			d.seen, d.quote = append(d.seen, occurrence), quote
		}
	}
}

// end leaves a quote open, since whatever is added later stands inside it.
func (d *digest) end(quote byte) *atom {
	a := text(append(d.parts, blank, part{constant: hazard.Between(d.quote, quote)})...)[0]
	a.isComputed, a.isWorded, a.truth, a.quote = true, true, truthy, quote
	return a
}

// lead returns the start of a text if that may name a program, a file or a host, and else nothing.
func lead(first part) part {
	switch {
	case first == blank:
		return part{}
	case first.from != "":
		return first
	case strings.IndexAny(first.constant, "./abcdefghijklmnopqrstuvwxyz") != 0:
		return part{}
	}
	word, _, _ := strings.Cut(first.constant, " ")
	return part{constant: first.constant[:min(len(word)+1, len(first.constant))]}
}

// commonWords returns the words with which two constants both start. They tell a failure: "Error listing notes: ".
func commonWords(p, q part) part {
	n := 0
	for n < min(len(p.constant), len(q.constant)) && p.constant[n] == q.constant[n] {
		n++
	}
	return part{constant: p.constant[:strings.LastIndexByte(p.constant[:n], ' ')+1]}
}

// widenTexts thins out a value that has many texts. It keeps one for each way that an argument occurs,
// and the outlines of the rest.
func widenTexts(v value) value {
	texts := 0
	for _, a := range v {
		if a.kind == textKind && (!a.isWorded || !a.isTainted()) {
			texts++
		}
	}
	if texts <= maxTexts {
		return v
	}
	type occurrence struct {
		name    string
		hazards hazard.Set
		traits  trait
		isFirst bool
		context string
	}
	var result value
	var seen []occurrence
	for _, a := range v {
		isKept := a.kind != textKind || a.isWorded && a.isTainted()
		for i, p := range a.parts {
			if !p.isTaint() || a.isWorded {
				continue
			}
			if o := (occurrence{p.taint.name, p.taint.hazards, p.taint.traits, i == 0, hazard.Context(spell(a.parts[:i]))}); !slices.Contains(seen, o) {
				seen, isKept = append(seen, o), true
			}
		}
		if isKept {
			result = append(result, a)
			continue
		}
		a = outline(a).assuming(a.given)[0]
		if i := slices.IndexFunc(result, a.sameAs); i >= 0 {
			result[i] = result[i].orGiven(a)
		} else {
			result = append(result, a)
		}
	}
	return result
}
