package flow

import (
	"regexp"
	"strings"

	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/flow/hazard"
)

// rewriteOf judges a replacement as a sanitizer.
func rewriteOf(sought *atom, with string, everywhere bool) hazard.Rewrite {
	needle, isKnown := sought.constant()
	switch {
	case sought.kind == patternKind:
		return sought.pattern.Rewrite(with, everywhere)
	case isKnown && everywhere:
		return hazard.Rewritten(func(sample string) string {
			return strings.ReplaceAll(sample, needle, strings.ReplaceAll(with, "$&", needle))
		})
	case isKnown:
		return hazard.Rewritten(func(sample string) string {
			return strings.Replace(sample, needle, strings.ReplaceAll(with, "$&", needle), 1)
		})
	default:
		// It may be one of a list of forbidden texts, unless it is known to be something else: process.cwd().
		return hazard.Rewrite{Undecided: everywhere && spell(sought.parts) == hazard.Blank && sought.parts[0] == blank ||
			sought.kind == opaqueKind && isUntraced(sought.api.path)}
	}
}

func (t *taint) sanitize(rewrite hazard.Rewrite, at ast.Node) {
	removed, wrong := rewrite.Removed, flaw{behavior.Insufficient, at, rewrite.Removed.Concerns()}
	if t.is(normalised) && removed.Has(hazard.LeadingParent) {
		removed |= hazard.Parent
	}
	if rewrite.Doubles {
		t.traits |= doubled
	}
	switch {
	case rewrite.Undecided:
		t.assure(undecided(hazard.Any, at))
	case rewrite.Reforms:
		wrong.kind, wrong.about = behavior.StrippedOnce, hazard.Path
	case rewrite.Escaped != 0 && (t.hazards &^ removed).Has(hazard.Backslash):
		wrong.kind, wrong.about = behavior.EscapesEscapable, rewrite.Escaped.Concerns()
	default:
		removed |= rewrite.Escaped
		wrong.about = removed.Concerns()
	}
	t.assure(proved(removed | hazard.Members).and(refuted(wrong)))
}

// reopening is for text that is taken out after a search for what is forbidden. What is left can join up,
// so the search is undecided:
//
//	if (name.includes("..")) throw error;
//	read(join(root, name.replace(/\s/g, ""))); // ". ./"
func (c invocation) reopening(removed, formed hazard.Set) func(*taint) {
	return func(t *taint) {
		settled := c.known(c.receiver).settle(t)
		reopened := formed & t.hazards &^ settled.hazards
		if reopened == 0 || !settled.hazards.Has(removed) || !settled.hazards.Has(hazard.Semicolon) || t.is(normalised) {
			return
		}
		*t = settled
		t.form, t.cut, t.hazards = decoded, c.at, t.hazards|reopened
		t.assure(undecided(reopened, c.at))
	}
}

func split(c invocation) value {
	return c.argument(0).each(func(separator *atom) value {
		whole, isConstant := c.receiver.constant()
		needle, isKnown := separator.constant()
		switch {
		case isKnown && isConstant && !c.receiver.isSetting && strings.Count(whole, needle) < maxItems:
			list := record{isList: true}
			for item := range strings.SplitSeq(whole, needle) {
				list.push(constant(item))
			}
			return c.allocate(list, c.at)
		case isKnown && needle == "":
			return c.listOf(c.receiver.pieces(nil, 0, character))
		case needle == "/" && !c.receiver.isTainted() && strings.HasSuffix(spell(c.receiver.parts), needle):
			return c.pair(anyText, emptyText) // joined again, a root still ends in its separator
		case !c.receiver.isTainted():
			return c.listOf(anyText.with(func(a *atom) { a.isSetting = c.receiver.isSetting }))
		default:
			return c.splitArgument(separator)
		}
	})
}

func (c invocation) splitArgument(separator *atom) value {
	if rewrite := rewriteOf(separator, "", true); rewrite.Reforms || rewrite.Undecided {
		return c.listOf(value{c.receiver}.retaint(func(t *taint) { t.sanitize(rewrite, c.at) }))
	}
	list, lost := record{isList: true}, rewriteOf(separator, "_", true).Removed
	switch {
	case lost.Has(hazard.Slash) && !lost.Has(hazard.Semicolon): // a piece between slashes can still be ".."
		list.rest = c.receiver.pieces(nil, lost&^hazard.Parent, segment)
		list.ifSingle = c.receiver.assured(func(hazard.Set) assurance { return proved(hazard.Path) })
	case lost.Has(hazard.Space):
		c.splitWords(&list, lost)
	default:
		list.rest = c.receiver.pieces(nil, lost, 0)
		if separator.kind == textKind {
			_, absent := c.split(includes(c.receiver, separator, c.at), c.at)
			list.ifSingle = absent.common()
		}
	}
	return c.allocate(list, nil)
}

// splitWords keeps the first words apart, since they name the program: `git log ${range}`.split(" ").
func (c invocation) splitWords(list *record, lost hazard.Set) {
	first := c.receiver.parts[0]
	words := strings.Split(strings.TrimLeft(first.constant, " "), " ")
	for _, whole := range words[:len(words)-1] {
		list.push(constant(whole))
	}
	if len(list.items) == 0 {
		list.push(text(first)[0].pieces(c.at, lost, picked))
	}
	list.rest = c.receiver.retaint(func(_ int, t *taint) {
		if c.known(c.receiver).settle(t).hazards.Has(hazard.Space) {
			t.traits |= word
		}
	}).pieces(nil, lost, 0)
}

// matched stands for the text that a replacement's function is given.
var matched = part{from: "RegExp.lastMatch"}

func replace(c invocation, everywhere bool) value {
	replacements := c.argument(1)
	if replacements.has(functionKind) {
		compute := func(groups []value) value { return c.invoke(c.argument(1), undefined, groups, c.at) }
		if !c.receiver.isTainted() {
			if filled := c.argument(0).each(func(sought *atom) value { return c.fill(sought, everywhere, compute) }); filled.isTainted() {
				return filled
			}
		}
		replacements = compute([]value{text(matched), text(matched), anyText, anyText}).or(anyText)
	}
	return c.pairs(c.argument(0), c.asText(replacements), func(sought, with *atom) value {
		var replacement strings.Builder
		for _, p := range with.parts {
			switch {
			case p == matched:
				replacement.WriteString("$&")
			case p.from != "":
				replacement.WriteString("_")
			}
			replacement.WriteString(p.constant)
		}
		switch {
		case with.isTainted():
			return c.fill(sought, everywhere, func([]value) value { return value{with} })
		case !c.receiver.isTainted():
			return replaceHarmless(c.receiver, sought, replacement.String())
		}
		c.steps += rewriteSteps
		rewrite := rewriteOf(sought, replacement.String(), everywhere)
		edited := value{c.receiver}
		if rewrite.Quoting != "" { // the quotes of the text around an argument are escaped too
			edited = value{c.receiver.withConstants(func(s string) string { return strings.ReplaceAll(s, "'", rewrite.Quoting) })}
		}
		if replacement.Len() == 0 {
			edited = edited.retaint(c.reopening(rewrite.Removed&^hazard.Path, hazard.Parent|hazard.Leading))
		}
		return edited.retaint(func(t *taint) { t.sanitize(rewrite, c.at) })
	})
}

// rewriteSteps is the cost of trying a replacement on the samples.
const rewriteSteps = 8

// replaceHarmless keeps what it can of a text without arguments: mostly a slash is being trimmed off
// or put on.
func replaceHarmless(a, sought *atom, replacement string) value {
	needle, isKnown := sought.constant()
	if len(a.parts) == 0 || isKnown && !strings.Contains(spell(a.parts), needle) {
		return value{a}
	}
	if behavior.SecretAt(a.parts[0].from) != "" { // it is being masked
		return anyText
	}
	if replacement != "/" || isKnown {
		replacement = ""
	}
	return text(start(a.parts), blank, part{constant: replacement})
}

// fill replaces the placeholders of a template, as in "/users/{id}".replace("{id}", id). Compute is
// given each match and its groups.
func (c invocation) fill(sought *atom, everywhere bool, compute func(groups []value) value) value {
	placeholder, left := sought.finder(), 1
	if placeholder == nil {
		return join(value{c.receiver}, c.concat(c.at, anyText, compute([]value{anyText, anyText})))
	}
	if everywhere || sought.kind == patternKind && strings.Contains(sought.pattern.Flags, "g") {
		left = maxParts
	}
	var pieces []value
	for _, p := range c.receiver.parts {
		if p.from != "" {
			pieces = append(pieces, text(p))
			continue
		}
		c.steps += len(p.constant) / bytesPerStep
		done := 0
		for _, bounds := range placeholder.FindAllStringSubmatchIndex(p.constant, left) {
			pieces = append(pieces, constant(p.constant[done:bounds[0]]), compute(groups(p.constant, bounds)))
			done, left = bounds[1], left-1
		}
		pieces = append(pieces, constant(p.constant[done:]))
	}
	return c.concat(c.at, pieces...)
}

// bytesPerStep is how much text is searched for the cost of a step.
const bytesPerStep = 64

// finder returns a search for a pattern or a text that takes linear time, or nil.
func (a *atom) finder() *regexp.Regexp {
	if a.kind == patternKind {
		return a.pattern.Linear()
	}
	needle, isKnown := a.constant()
	if !isKnown {
		return nil
	}
	finder, _ := regexp.Compile(regexp.QuoteMeta(needle)) // nil when it is not UTF-8
	return finder
}

func groups(searched string, bounds []int) (found []value) {
	for i := 0; i < len(bounds); i += 2 {
		if bounds[i] < 0 {
			found = append(found, undefined)
		} else {
			found = append(found, constant(searched[bounds[i]:bounds[i+1]]))
		}
	}
	return found
}
