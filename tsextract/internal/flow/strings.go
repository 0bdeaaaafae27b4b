package flow

import (
	"slices"
	"strings"
	"unicode"

	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/flow/hazard"
)

// textMethod returns the model of a string's method, or nil. An argument may be a list as well, and
// the methods that both have are modelled so that either reading holds.
func textMethod(name string) builtIn {
	switch name {
	case "toString", "valueOf", "toJSON", "normalize":
		return func(c invocation) value { return c.asText(value{c.receiver}) }
	case "padStart", "padEnd", "repeat":
		return lengthen
	case "trimEnd":
		return func(c invocation) value { return c.trimmed(strings.TrimRightFunc) }
	case "trim", "trimStart":
		return func(c invocation) value {
			trim := strings.TrimFunc
			if name == "trimStart" {
				trim = strings.TrimLeftFunc
			}
			return c.trimmed(trim).retaint(c.reopening(hazard.Space, hazard.Leading))
		}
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
			return anyCharacter(c.receiver, c.at)
		}
	case "charCodeAt", "codePointAt":
		return codeAt
	case "split":
		return split
	case "replace", "replaceAll":
		return func(c invocation) value { return replace(c, name == "replaceAll") }
	case "includes":
		return func(c invocation) value { return c.search(c.argument(0)) }
	case "startsWith":
		return func(c invocation) value {
			return startsWith(c.receiver, c.asPrefix(c.argument(0)), c.at).ofFirstWord(c.receiver, c.at, isAmong(c.argument(0)))
		}
	case "endsWith":
		return func(c invocation) value { return endsWith(c.receiver, c.asText(c.argument(0)), c.at) }
	case "indexOf":
		return indexOf
	case "localeCompare":
		return localeCompare
	case "lastIndexOf":
		return lastIndexOf
	case "search":
		return func(c invocation) value { return c.asIndex(c.test(value{c.receiver}, c.argument(0))) }
	case "match":
		return func(c invocation) value { return c.match(value{c.receiver}, c.argument(0), true) }
	case "matchAll":
		return func(c invocation) value {
			return c.listOf(c.match(value{c.receiver}, c.argument(0), false).withoutNullish())
		}
	}
	return nil
}

func patternMethod(name string) builtIn {
	switch name {
	case "test":
		return func(c invocation) value { return c.test(c.argument(0), value{c.receiver}) }
	case "exec":
		return func(c invocation) value { return c.match(c.asText(c.argument(0)), value{c.receiver}, false) }
	}
	return nil
}

// lengthen pads or repeats a text. An argument keeps its hazards, and any other text is no longer known.
func lengthen(c invocation) value {
	if c.receiver.isTainted() {
		return c.asText(value{c.receiver})
	}
	return anyText
}

func (c invocation) trimmed(trim func(string, func(rune) bool) string) value {
	if known, isConstant := c.receiver.constant(); isConstant && !c.receiver.isSetting {
		return constant(trim(known, unicode.IsSpace)).placed(c.receiver.at)
	}
	return c.asText(value{c.receiver})
}

func recase(change func(string) string) builtIn {
	return func(c invocation) value { return value{c.receiver.withConstants(change)} }
}

func (a *atom) withConstants(change func(string) string) *atom {
	return a.with(func(a *atom) {
		a.parts = slices.Clone(a.parts)
		for i := range a.parts {
			a.parts[i].constant = change(a.parts[i].constant)
		}
	})
}

func codeAt(c invocation) value {
	if _, isKnown := c.argument(0).only().key(); isKnown && !c.receiver.hasTrait(character) || c.receiver.hasTrait(normalised) {
		// It may complete a prefix test: file.charCodeAt(root.length) === 47.
		return anyNumber.revealing(doubting(c.receiver, hazard.Path, c.at))
	}
	return anyCharacter(c.receiver, c.at).each(func(a *atom) value {
		if !a.isTainted() {
			return anyNumber
		}
		return value{{identity: identity{kind: numberKind, precision: characterCode}, parts: a.parts}}
	})
}

func slice(c invocation) value {
	if slices.ContainsFunc(c.argument(0), func(a *atom) bool { return a.precision == lastSlash }) {
		return c.receiver.pieces(c.at, hazard.Path|hazard.Host, 0)
	}
	if parts := c.receiver.parts; len(c.arguments) == 1 && c.argument(0).only().isExactly(1) && len(parts) > 1 && c.receiver.isTainted() {
		// The character that goes is the first part's: join(folder, name).slice(1) keeps all of the name.
		return c.concat(nil, text(parts[0])[0].pieces(c.at, 0, 0), text(parts[1:]...))
	}
	var traits trait
	isStart, end := c.argument(0).only().isExactly(0), c.argument(1).only()
	switch {
	case isStart && (end.isExactly(1) || end.isExactly(2)):
		traits = short
	case isStart && c.receiver.hasTrait(normalised):
		traits = head
	}
	if c.receiver.isArgument() && !c.receiver.hasTrait(normalised) || isStart && len(c.receiver.parts) > 1 {
		return value{c.receiver}.retaint(func(t *taint) {
			if t.form != decoded && !t.hazards.Has(hazard.Members) {
				t.cut, t.traits = c.at, t.traits|traits
			}
		})
	}
	return c.receiver.pieces(c.at, 0, traits)
}

func (c invocation) search(sought value) value {
	return c.asText(sought).each(func(a *atom) value { return includes(c.receiver, a, c.at) })
}

func (c invocation) test(texts, patterns value) value {
	return c.pairs(c.asText(texts), patterns, func(a, pattern *atom) value {
		return matches(a, pattern, c.at).ofFirstWord(a, c.at, beginsMatch(pattern))
	})
}

func indexOf(c invocation) value {
	found, absent := c.split(c.search(c.argument(0)), c.at)
	first, notFirst := c.split(startsWith(c.receiver, c.asPrefix(c.argument(0)), c.at), c.at)
	var result value
	if len(found) > 0 {
		result = join(number(0).assuming(first.common()), positive.assuming(notFirst.common()))
	}
	if len(absent) > 0 {
		result = join(result, number(-1).assuming(absent.common().and(notFirst.common())))
	}
	return result
}

func localeCompare(c invocation) value {
	same, differs := c.split(c.equal(value{c.receiver}, c.argument(0), true, c.at), c.at)
	return join(same.becomes(number(0)), differs.becomes(join(number(-1), positive)))
}

func lastIndexOf(c invocation) value {
	if c.argument(0).spelling() != "/" {
		return indexOf(c)
	}
	return value{{identity: identity{kind: numberKind, precision: lastSlash}}}
}

func (c invocation) asIndex(found value) value {
	t, f := c.split(found, c.at)
	return join(t.becomes(join(number(0), positive)), f.becomes(number(-1)))
}

func (c invocation) match(texts, patterns value, isGlobal bool) value {
	if patterns.isTainted() { // text.match(argument) compiles it
		c.use(opaque("RegExp")[0], []value{patterns}, c.at)
	}
	return c.pairs(texts, patterns, func(a, pattern *atom) value {
		t, f := c.split(matches(a, pattern, c.at).ofFirstWord(a, c.at, beginsMatch(pattern)), c.at)
		return join(t.becomes(c.groupsOf(a, pattern.pattern, isGlobal)), f.becomes(null))
	})
}

// groupsOf returns a match, in which each group holds only what its part of the pattern can spell. With
// isGlobal, a pattern with the g flag gives the list of the whole matches. The pattern may be nil.
func (c invocation) groupsOf(a *atom, pattern *hazard.Pattern, isGlobal bool) value {
	groups := pattern.Extracts()
	match, named := record{isList: true}, record{}
	for i, held := range groups {
		piece := a.pieces(c.at, hazard.Any&^held, 0)
		if i == 0 && (pattern == nil || len(groups) == 1 || isGlobal && strings.Contains(pattern.Flags, "g")) {
			return c.listOf(piece)
		}
		match.push(piece)
		if name := pattern.GroupName(i); name != "" {
			named.put(field{name: name, value: piece})
		}
	}
	match.put(field{name: "groups", value: c.allocate(named, nil)})
	return c.allocate(match, nil)
}
