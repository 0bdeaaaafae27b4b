package flow

import (
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/tsextract/flow/hazard"
)

// Past these counts, alternatives are merged or forgotten.
const (
	// maxAlike is for those that differ in nothing that a sink or a permission depends on.
	maxAlike        = 3
	maxTexts        = 12
	maxAlternatives = 96
)

// overflow stands for alternatives that were forgotten. Calling it makes the analysis incomplete.
var overflow = &atom{api: &api{path: behavior.Unknown + ".?"}}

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
		result = mergeTexts(result)
	}
	if len(result) > maxAlternatives {
		return append(slices.Clip(result[:maxAlternatives-1]), overflow)
	}
	return result
}

func joinAll(values []value) value {
	var result value
	for _, v := range values {
		result = join(result, v)
	}
	return result
}

// place finds the alternative that another can be merged with, and returns what stands for both.
// Where there is none, the index is -1 and the atom is the one to add.
func (v value) place(added *atom) (int, *atom) {
	if i := slices.IndexFunc(v, added.sameAs); i >= 0 {
		if either := v[i].given.or(added.given); !identical(either, v[i].given) {
			return i, v[i].with(func(a *atom) { a.given = either })
		}
		return i, v[i]
	}
	if added.isWorded {
		for i, a := range v {
			if blended := blend(a, added); blended != nil {
				return i, blended
			}
		}
	}
	if vague := v.crowdOut(added); vague != nil {
		return v.place(vague)
	}
	return -1, added
}

// crowdOut returns a vaguer atom to add in place of one of which a value has enough, or else nil.
func (v value) crowdOut(added *atom) *atom {
	switch {
	case len(v) < maxAlike:
	case added.kind == opaqueKind && added != overflow && added.api.path != behavior.Unknown && isUntraced(added.api.path):
		return added.with(func(a *atom) { a.api = &api{path: behavior.Unknown, own: added.api.own} })
	case added.kind == recordKind && !added.record.holds(func(a *atom) bool { return a.isTainted() || a.kind == functionKind }):
		alike := 0
		for _, a := range v {
			if a.kind == recordKind && a.at == added.at {
				alike++
			}
		}
		if alike >= maxAlike {
			return stale.assuming(added.given)[0]
		}
	}
	return nil
}

// blend returns one text for two that differ only in their wording after the last argument, or else
// nil. Without it, each line that a formatter may add would double the alternatives.
func blend(x, y *atom) *atom {
	if !x.isWorded || x.isURL || y.isURL {
		return nil
	}
	shared := 0
	for shared < min(len(x.parts), len(y.parts)) && x.parts[shared] == y.parts[shared] {
		shared++
	}
	if slices.ContainsFunc(x.parts[shared:], part.isTaint) || slices.ContainsFunc(y.parts[shared:], part.isTaint) {
		return nil
	}
	parts := slices.Clip(x.parts[:shared])
	if shared == 0 {
		if lead(x.parts[0]) != lead(y.parts[0]) {
			return nil
		}
		parts = []part{lead(x.parts[0])}
	}
	quote := hazard.Quote(spell(x.parts))
	if quote != hazard.Quote(spell(y.parts)) {
		return nil
	}
	// Whatever is added later must stand inside the same quotes.
	blended := text(append(parts, part{from: behavior.Unknown}, part{constant: hazard.Between(hazard.Quote(spell(parts)), quote)})...)[0]
	blended.isWorded, blended.at, blended.doubtful = true, x.at, x.doubtful
	blended.setting, blended.given = x.setting || y.setting, x.given.or(y.given)
	if x.truth == y.truth {
		blended.truth = x.truth
	}
	return blended
}

// lead returns the start of a text if that may name a program, a file or a host, and else nothing.
func lead(first part) part {
	switch {
	case first.from == behavior.Unknown:
		return part{}
	case first.from != "":
		return first
	case strings.IndexAny(first.constant, "./abcdefghijklmnopqrstuvwxyz") != 0:
		return part{}
	}
	word, _, _ := strings.Cut(first.constant, " ")
	return part{constant: first.constant[:min(len(word)+1, len(first.constant))]}
}

// mergeTexts thins out a value that has many texts. It keeps one for each origin and for each way that
// an argument occurs, and forgets the endings of the rest.
func mergeTexts(v value) value {
	var texts int
	for _, a := range v {
		if a.kind == textKind {
			texts++
		}
	}
	if texts <= maxTexts {
		return v
	}
	var result value
	seen := make([]taint, 0, maxTexts)
	for _, a := range v {
		kept := a.kind != textKind
		for _, p := range a.parts {
			if p.spliced = nil; p.isTaint() && !slices.Contains(seen, p.taint) {
				seen, kept = append(seen, p.taint), true
			}
		}
		if !kept {
			a = outline(a).assuming(a.given)[0]
		}
		if i := slices.IndexFunc(result, a.sameAs); i < 0 {
			result = append(result, a)
		} else {
			result[i] = a.with(func(merged *atom) { merged.given = result[i].given.or(a.given) })
		}
	}
	return result
}
