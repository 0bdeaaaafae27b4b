package flow

import (
	"slices"
	"strings"

	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/tsextract/flow/hazard"
)

// textMethod returns the model of a string's method, or nil. An argument may be a list as well, and
// the methods that both have are modelled so that either reading holds.
func textMethod(name string) builtIn {
	switch name {
	case "toString", "valueOf", "toJSON", "normalize", "trim", "trimStart", "trimEnd", "padStart", "padEnd", "repeat":
		return func(c invocation) value { return c.asText(value{c.receiver}) }
	case "toLowerCase", "toLocaleLowerCase":
		return recase(strings.ToLower)
	case "toUpperCase", "toLocaleUpperCase":
		return recase(strings.ToUpper)
	case "concat":
		return func(c invocation) value { return c.concat(c.at, append([]value{{c.receiver}}, c.arguments...)...) }
	case "slice", "substring", "substr":
		return slice
	case "charAt", "at":
		return func(c invocation) value {
			if _, isKnown := c.argument(0).only().key(); isKnown || c.receiver.mayHaveMembers() {
				return c.elementOfText(c.receiver, c.at)
			}
			return c.anyCharacter(c.receiver, c.at)
		}
	case "charCodeAt", "codePointAt":
		return func(c invocation) value {
			if c.frame.loops > 0 {
				c.learn(emptied(c.receiver)) // a check by arithmetic cannot be judged
			}
			return c.pastRoot(c.receiver, anyNumber)
		}
	case "split":
		return split
	case "replace", "replaceAll":
		return func(c invocation) value { return replace(c, name == "replaceAll") }
	case "includes":
		return func(c invocation) value { return c.search(c.argument(0)) }
	case "startsWith":
		return hasPrefix
	case "endsWith":
		return func(c invocation) value { return endsWith(c.receiver, c.asText(c.argument(0)), c.at) }
	case "indexOf":
		return indexOf
	case "localeCompare":
		return localeCompare
	case "lastIndexOf":
		return lastIndexOf
	case "search":
		return func(c invocation) value { return c.asIndex(c.test(c.receiver, c.argument(0))) }
	case "match", "matchAll":
		return func(c invocation) value { return c.match(value{c.receiver}, c.argument(0)) }
	}
	return nil
}

func patternMethod(name string) builtIn {
	switch name {
	case "test":
		return func(c invocation) value {
			return c.asText(c.argument(0)).each(func(a *atom) value { return c.test(a, value{c.receiver}) })
		}
	case "exec":
		return func(c invocation) value { return c.match(c.asText(c.argument(0)), value{c.receiver}) }
	}
	return nil
}

func recase(change func(string) string) builtIn {
	return func(c invocation) value {
		return value{c.receiver.with(func(a *atom) {
			a.parts = slices.Clone(a.parts)
			for i := range a.parts {
				a.parts[i].constant = change(a.parts[i].constant)
			}
		})}
	}
}

func slice(c invocation) value {
	if slices.ContainsFunc(c.argument(0), func(a *atom) bool { return a.precision == lastSlash }) {
		return c.receiver.pieces(c.at, hazard.Path|hazard.Host, 0)
	}
	begin, traits := c.argument(0).only(), trait(0)
	if begin != nil && begin.precision == exact && begin.number == 0 {
		if end := c.argument(1).only(); end != nil && end.precision == exact && end.number > 0 && end.number <= 2 {
			traits = short
		} else if c.receiver.isNormalised() {
			traits = head
		}
	}
	if t, ok := c.receiver.taint(); ok && !t.is(normalised) || begin != nil && begin.precision == exact && begin.number == 0 && len(c.receiver.parts) > 1 {
		return value{c.receiver.retaint(func(_ int, t *taint) {
			if !t.is(decoded) && !t.hazards.Has(hazard.Members) {
				t.cut, t.traits = c.at, t.traits|traits
			}
		})}
	}
	return c.pastRoot(c.receiver, c.receiver.pieces(c.at, 0, traits))
}

func (c invocation) search(sought value) value {
	return c.asText(sought).each(func(a *atom) value { return includes(c.receiver, a, c.at) })
}

func (c invocation) test(a *atom, patterns value) value {
	return patterns.each(func(pattern *atom) value { return matches(a, pattern, c.at) })
}

// hasPrefix does not blame a root that the package keeps where it cannot be read: it may end in a separator.
func hasPrefix(c invocation) value {
	result := startsWith(c.receiver, c.asText(c.argument(0)), c.at)
	isReadable := func(a *atom) bool { return !a.isNullish() && a.api != hidden[0].api }
	if c.receiver.isNormalised() && !slices.ContainsFunc(c.argument(0), isReadable) {
		return result.assuming(presuming(c.receiver, hazard.Path))
	}
	return result
}

var later = value{{kind: numberKind, precision: atLeast, truth: truthy, number: 1}}

func indexOf(c invocation) value {
	found, missing := c.split(c.search(c.argument(0)), c.at)
	first, notFirst := c.split(hasPrefix(c), c.at)
	var result value
	if len(found) > 0 {
		result = join(number(0).assuming(first.common()), later.assuming(notFirst.common()))
	}
	if len(missing) > 0 {
		result = join(result, number(-1).assuming(missing.common().and(notFirst.common())))
	}
	return result
}

func localeCompare(c invocation) value {
	same, differs := c.split(c.equal(value{c.receiver}, c.argument(0), true, c.at), c.at)
	return join(same.each(func(*atom) value { return number(0) }), differs.each(func(*atom) value { return join(number(-1), later) }))
}

func lastIndexOf(c invocation) value {
	if sought, _ := c.argument(0).only().constant(); sought != "/" {
		return indexOf(c)
	}
	return value{{kind: numberKind, precision: lastSlash}}
}

func (c invocation) asIndex(found value) value {
	t, f := c.split(found, c.at)
	return join(t.each(func(*atom) value { return join(number(0), later) }), f.each(func(*atom) value { return number(-1) }))
}

func (c invocation) match(texts, patterns value) value {
	return pairs(texts, patterns, func(a, pattern *atom) value {
		lost := hazard.Any
		if pattern.kind == patternKind {
			lost &^= pattern.pattern.Extracts()
		}
		t, f := c.split(matches(a, pattern, c.at), c.at)
		return join(t.each(func(*atom) value { return c.listOf(a.pieces(c.at, lost, 0)) }), f.each(func(*atom) value { return null }))
	})
}

// A rewriting is the pattern, or else the text, that a replacement looks for, and what it puts there.
type rewriting struct {
	pattern      *hazard.Pattern
	sought, with string
	everywhere   bool
}

func (in *interpreter) rewrite(sought *atom, with string, everywhere bool) hazard.Rewrite {
	needle, isKnown := sought.constant()
	if !isKnown && sought.kind != patternKind {
		return hazard.Rewrite{Removed: hazard.Any}
	}
	key := rewriting{sought.pattern, needle, with, everywhere}
	if _, ok := in.rewrites[key]; !ok {
		if isKnown {
			count := map[bool]int{false: 1, true: -1}[everywhere]
			in.rewrites[key] = hazard.Rewritten(func(sample string) string {
				return strings.Replace(sample, needle, strings.ReplaceAll(with, "$&", needle), count)
			})
		} else {
			in.rewrites[key] = sought.pattern.Rewrite(with, everywhere)
		}
	}
	return in.rewrites[key]
}

func split(c invocation) value {
	return c.argument(0).each(func(separator *atom) value {
		whole, isKnown := c.receiver.constant()
		if needle, ok := separator.constant(); ok && isKnown && !c.receiver.setting && strings.Count(whole, needle) < maxItems {
			list := record{isList: true}
			for item := range strings.SplitSeq(whole, needle) {
				list.push(constant(item))
			}
			return c.allocate(list, c.at)
		}
		if needle, ok := separator.constant(); ok && needle == "" {
			return c.listOf(c.receiver.pieces(nil, 0, character))
		}
		if needle, _ := separator.constant(); needle == "/" && !c.receiver.isTainted() && strings.HasSuffix(spell(c.receiver.parts), needle) {
			return c.pair(anyText, constant("")) // joined again, a root still ends in its separator
		}
		if rewrite := c.rewrite(separator, "", true); rewrite.Reforms {
			return c.listOf(value{c.receiver.retaint(func(_ int, t *taint) { t.rewrite(rewrite, c.at) })})
		}
		// A piece between slashes can still be "..".
		lost, traits := c.rewrite(separator, "_", true).Removed, trait(0)
		if lost.Has(hazard.Slash) && lost != hazard.Any {
			lost, traits = lost&^hazard.Parent, segment
		}
		list := record{isList: true, rest: c.receiver.pieces(nil, lost, traits)}
		if traits == segment {
			for _, entry := range emptied(c.receiver) {
				list.ifSingle = append(list.ifSingle, check{subject: entry.subject, cleared: hazard.Path})
			}
		} else if _, isText := separator.constant(); isText && c.receiver.isTainted() {
			_, missing := c.split(includes(c.receiver, separator, c.at), c.at)
			list.ifSingle = missing.common()
		}
		return c.allocate(list, nil)
	})
}

func replace(c invocation, everywhere bool) value {
	replacements := c.argument(1)
	if replacements.has(functionKind) {
		if !c.receiver.isTainted() {
			compute := func(groups []value) value { return c.invoke(c.argument(1), undefined, groups, c.at) }
			if filled := c.argument(0).each(func(sought *atom) value { return c.fill(sought, everywhere, compute) }); filled.isTainted() {
				return filled
			}
		}
		// What a function puts into an argument is taken to be harmless.
		c.callBack([]value{replacements}, c.at)
		replacements = anyText
	}
	return pairs(c.argument(0), c.asText(replacements), func(sought, with *atom) value {
		if with.isTainted() {
			return c.fill(sought, everywhere, func([]value) value { return value{with} })
		}
		needle, isKnown := sought.constant()
		replacement := strings.ReplaceAll(spell(with.parts), hazard.Blank, "_")
		if !c.receiver.isTainted() {
			return replaceHarmless(c.receiver, needle, isKnown, replacement)
		}
		rewrite := c.rewrite(sought, replacement, everywhere)
		return value{c.receiver.retaint(func(_ int, t *taint) { t.rewrite(rewrite, c.at) })}
	})
}

// replaceHarmless keeps what it can of a text without arguments: mostly a slash is being trimmed off
// or put on.
func replaceHarmless(a *atom, needle string, isKnown bool, replacement string) value {
	if len(a.parts) == 0 || isKnown && !strings.Contains(spell(a.parts), needle) {
		return value{a}
	}
	if replacement != "/" || isKnown {
		replacement = ""
	}
	return text(start(a.parts), part{from: behavior.Unknown}, part{constant: replacement})
}

func (t *taint) rewrite(rewrite hazard.Rewrite, at ast.Node) {
	removed, kind := rewrite.Removed, behavior.Insufficient
	if t.is(normalised) && removed.Has(hazard.LeadingParent) {
		removed |= hazard.Parent
	}
	switch {
	case rewrite.Reforms:
		kind = behavior.StrippedOnce
	case rewrite.Escaped != 0 && (t.hazards &^ removed).Has(hazard.Backslash):
		kind = behavior.EscapesEscapable
	default:
		removed |= rewrite.Escaped
	}
	if t.hazards &^= removed | hazard.Members; removed.Has(hazard.Path|hazard.Dollar|hazard.Semicolon|hazard.SingleQuote|hazard.DoubleQuote) || kind != behavior.Insufficient {
		t.flaw = t.flaw.worse(flaw{kind, at})
	}
}
