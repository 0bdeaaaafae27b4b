package flow

import (
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/internal/text/lazy"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/flow/hazard"
)

const (
	// sameValue is the path of a function that returns its argument.
	sameValue = "Object.freeze"
	// resolver is that of the function which settles a promise. It is bound to the list of its results.
	resolver = "Promise.withResolvers().resolve"
)

// pureGlobals are the globals that use nothing, and whose results hold no argument unless modelled below.
var pureGlobals = []string{
	"Array", "BigInt", "Buffer", "Date", "Intl", "JSON", "Math", "Number", "Object", "Promise", "Reflect", "String", "Symbol",
	"URLSearchParams", "Uint8Array", "WeakMap", "WeakSet", "btoa", "isFinite", "isNaN", "node:path", "parseFloat", "parseInt",
}

// libraryFunction returns the model of a function of the language or of Node that has no effect, or nil.
func libraryFunction(path behavior.Path) builtIn {
	switch path {
	case sameValue, "Object.seal", "Promise.resolve", "structuredClone", "node:util.promisify", "Object":
		return func(c invocation) value { return c.argument(0) }
	case "Promise.all":
		return func(c invocation) value { return c.allSettled(c.argument(0)) }
	case "Promise.allSettled":
		return func(c invocation) value {
			outcome := record{fields: []field{{name: "value", value: c.elements(c.argument(0)).settled().or(unknown)}}, spread: unknown}
			return c.listOf(c.allocate(outcome, nil))
		}
	case "Promise.race", "Promise.any":
		return func(c invocation) value { return c.elements(c.argument(0)) }
	case "Promise.reject":
		return func(c invocation) value {
			c.throw(c.argument(0))
			return nil
		}
	case "Promise":
		return promise
	case resolver:
		return func(c invocation) value {
			c.mutate(c.argument(0)[0], func(r *record) { r.rest = join(r.rest, c.argument(1).assuming(c.state.facts)) })
			return undefined
		}
	case addIssue:
		return func(c invocation) value {
			c.act()
			c.state = state{} // the value is refused
			return nil
		}
	case "require":
		return require
	case "Boolean":
		return func(c invocation) value { return c.not(c.not(c.argument(0), c.at), c.at) }
	case "RegExp":
		return regExp
	case "Error", "TypeError", "RangeError", "SyntaxError":
		return func(c invocation) value {
			fields := []field{{name: "message", value: c.asText(c.argument(0))}, {name: "name", value: constant(path)}, {name: "stack", value: anyText}}
			return c.allocate(record{class: path, fields: fields}, c.at)
		}
	case "node:assert", "node:assert.ok", "tiny-invariant", "invariant":
		return asserting(func(c invocation) value { return c.argument(0) })
	case "node:assert.equal", "node:assert.strictEqual":
		return asserting(func(c invocation) value { return c.equal(c.argument(0), c.argument(1), true, c.at) })
	case "node:assert.match":
		return asserting(func(c invocation) value { return c.test(c.argument(0), c.argument(1)) })
	}
	for _, family := range []func(behavior.Path) builtIn{objectFunction, numberFunction, textFunction, pathFunction} {
		if model := family(path); model != nil {
			return model
		}
	}
	return nil
}

func asserting(test builtIn) builtIn {
	return func(c invocation) value {
		passes, fails := c.branches(test(c), c.at)
		c.state = fails
		c.throw(unknown)
		c.state = passes
		return undefined
	}
}

func objectFunction(path behavior.Path) builtIn {
	switch path {
	case "Object.assign":
		return assignAll
	case "Object.keys":
		return func(c invocation) value { return c.keysOf(c.argument(0)) }
	case "Object.values":
		return func(c invocation) value { return c.entries(c.argument(0), func(_, v value) value { return v }) }
	case "Object.entries":
		return func(c invocation) value { return c.entries(c.argument(0), c.pair) }
	case "Object.fromEntries", "Map":
		return func(c invocation) value { return fromEntries(c, strings.TrimPrefix(path, "Object.fromEntries")) }
	case "Object.hasOwn", "Object.prototype.hasOwnProperty.call", "Reflect.has":
		return func(c invocation) value { return c.hasKey(c.argument(0), c.argument(1), c.at) }
	case "Reflect.apply":
		return func(c invocation) value { return c.invoke(c.argument(0), c.argument(1), c.spread(c.argument(2)), c.at) }
	case "Object.defineProperty", "Object.setPrototypeOf":
		return defineProperty
	case "Set", "Array.from":
		return func(c invocation) value {
			list := record{isList: true, class: strings.TrimPrefix(path, "Array.from")}
			c.extend(&list, c.argument(0))
			made := c.allocate(list, c.at)
			if len(c.arguments) > 1 {
				return mapList(invocation{c.interpreter, made[0], c.arguments[1:], c.at})
			}
			return made
		}
	case "Array.prototype.concat.call":
		return func(c invocation) value { return c.concatLists(c.arguments, c.at) }
	case "Array.isArray":
		return func(c invocation) value {
			return c.argument(0).each(func(a *atom) value {
				if a.isArgument() || a.kind == opaqueKind {
					return anyBoolean
				}
				return boolean(c.isList(a))
			})
		}
	}
	return nil
}

func numberFunction(path behavior.Path) builtIn {
	switch path {
	case "parseInt", "parseFloat":
		return returning(anyNumber)
	case "Number":
		return func(c invocation) value { return c.argument(0).asTested().each(asNumber) }
	case "BigInt":
		return func(c invocation) value {
			c.mayFail()
			for _, a := range c.argument(0) {
				c.learn(a.assured(checked))
			}
			return anyNumber
		}
	case "isFinite", "Number.isFinite", "Number.isInteger", "Number.isSafeInteger":
		return isNumeric
	case "isNaN", "Number.isNaN":
		return func(c invocation) value { return c.not(isNumeric(c), c.at) }
	}
	return nil
}

func asNumber(a *atom) value {
	switch {
	case a.precision == notANumber:
		return value{a}
	case a.isTainted():
		return join(anyNumber.assuming(a.assured(checked)), value{{identity: identity{kind: numberKind, precision: notANumber, truth: falsy}}})
	default:
		return anyNumber
	}
}

func isNumeric(c invocation) value {
	return c.argument(0).asTested().each(asNumber).each(func(a *atom) value {
		if a.precision == notANumber {
			return no
		}
		return anyBoolean
	})
}

func textFunction(path behavior.Path) builtIn {
	switch path {
	case "String", "encodeURI", "node:url.format", "node:url.fileURLToPath":
		return func(c invocation) value { return c.asText(c.argument(0)) }
	case "encodeURIComponent", "node:querystring.escape":
		return func(c invocation) value {
			return c.asText(c.argument(0)).retaint(func(t *taint) { t.hazards &= hazard.Encoded })
		}
	case "decodeURIComponent", "decodeURI", "unescape", "node:querystring.unescape":
		return func(c invocation) value { return c.decode(c.argument(0), hazard.Percent, 0) }
	case "atob":
		return func(c invocation) value { return c.decode(c.argument(0), hazard.Any, 0) }
	case "Buffer.from":
		return func(c invocation) value {
			if encoding, _ := c.argument(1).only().constant(); c.argument(0).isTainted() && (encoding == "hex" || strings.HasPrefix(encoding, "base64")) {
				return c.decode(c.argument(0), hazard.Any, 0)
			}
			return c.spellSecret(c.argument(0)).or(c.derived(unknown, c.at, c.argument(0)))
		}
	case "JSON.parse":
		return func(c invocation) value {
			if a := c.argument(0).only(); a != nil && len(a.parts) == 3 && a.hasTrait(serialised) && a.parts[1].isTaint() {
				return tainted(taint{hazards: hazard.All, members: a.parts[1].taint.members}) // a copy
			}
			return c.decode(c.argument(0), hazard.DoubleQuote, hazard.Members).each(func(a *atom) value {
				if a.isArgument() {
					return value{a}
				}
				return unknown
			})
		}
	case "JSON.stringify":
		return stringify
	case "node:util.format":
		return format
	case "node:url.pathToFileURL":
		return func(c invocation) value { return asURL(c.concat(c.at, constant("file://"), c.argument(0))) }
	case "URL", "URL.parse":
		return parseURL
	}
	return nil
}

// decode brings back every hazard, if the text can hold what the encoding needs.
func (c invocation) decode(v value, needs, extra hazard.Set) value {
	c.mayFail()
	return c.asText(v).each(func(a *atom) value {
		return value{a.retaint(func(_ int, t *taint) {
			*t = c.known(a).settle(t)
			if !t.hazards.Has(needs) {
				return
			}
			plain := taint{subject: t.whole(), hazards: hazard.Any | extra, members: anyMembers, spliced: t.spliced}
			plain.form = decoded
			if t.form == decoded {
				plain.cut = c.at
			}
			if t.doubted&t.hazards&needs != 0 {
				plain.assure(undecided(hazard.Any, t.blame.at))
			} else if t.blame.at != nil {
				plain.assure(refuted(flaw{behavior.BeforeDecoding, t.blame.at, t.tested}))
			}
			*t = plain
		})}
	})
}

var jsonEscaper = strings.NewReplacer(`"`, `\"`, `\`, `\\`, "\n", `\n`)

func stringify(c invocation) value {
	c.noteForwarded(c.argument(0))
	hasReplacer := len(c.argument(1).withoutNullish()) > 0 // which may leave anything out
	if spelt := c.spellSecret(c.argument(0)); spelt != nil && !hasReplacer && !c.argument(0).isTainted() {
		return spelt
	}
	c.useAsGraphQL(c.argument(0))
	var held value
	for _, a := range c.argument(0) {
		switch {
		case a.isAllArguments() && !hasReplacer:
			held = join(held, value{a}.retaint(func(t *taint) { t.form, t.traits = everyMember, t.traits|serialised }))
		case a.kind == recordKind && !hasReplacer:
			held = join(held, c.harmfulIn(value{a}).assuming(a.given))
		default:
			held = join(held, value{a})
		}
	}
	return held.each(func(a *atom) value {
		if !a.isTainted() {
			return anyText
		}
		escaped := a.retaint(func(_ int, t *taint) {
			t.assure(proved(hazard.InJSON | hazard.Members).and(refuted(flaw{behavior.Insufficient, c.at, hazard.Shell | hazard.Script})))
			t.traits |= inJSON
		})
		for i, p := range escaped.parts {
			escaped.parts[i].constant = jsonEscaper.Replace(p.constant)
		}
		return c.concat(nil, constant(`"`), value{escaped}, constant(`"`))
	}).or(anyText)
}

var placeholders = lazy.Regexp(`%[sdifjoO]`)

// format is util.format, which adds the values that have no placeholder at the end.
func format(c invocation) value {
	template, isKnown := c.argument(0).only().constant()
	if !isKnown {
		return c.joinList(c.allocate(record{isList: true, items: c.arguments}, nil)[0], constant(" "), c.at)
	}
	between := placeholders().Split(template, -1)
	pieces := []value{constant(between[0])}
	for i, placeholder := range placeholders().FindAllString(template, -1) {
		filled := c.argument(i + 1)
		if strings.ContainsAny(placeholder, "dif") {
			filled = anyNumber
		}
		pieces = append(pieces, filled, constant(between[i+1]))
	}
	for _, extra := range from(c.arguments, len(between)) {
		pieces = append(pieces, constant(" "), extra)
	}
	return c.concat(c.at, pieces...)
}

func regExp(c invocation) value {
	source, isKnown := c.argument(0).only().constant()
	flags, _ := c.argument(1).only().constant()
	if c.argument(0).isTainted() {
		c.use(opaque("RegExp")[0], c.arguments, c.at)
	}
	if !isKnown {
		return unknown
	}
	return c.regExp(source, flags)
}

func require(c invocation) value {
	specifier, isKnown := c.argument(0).only().constant()
	if !isKnown {
		c.use(opaque("require")[0], c.arguments, c.at)
		return unknown
	}
	return c.required(specifier)
}

// promise runs the executor. Code after an await goes on only from where it resolves.
func promise(c invocation) value {
	results := c.listOf(nil)
	c.invoke(c.argument(0), undefined, []value{bind(opaque(resolver), nil, []value{results}), unknown}, c.at)
	c.mayFail()
	result := c.content(results[0]).rest
	c.learn(result.common().withSettings(nil))
	return result.or(unknown)
}

func assignAll(c invocation) value {
	if targets := c.argument(0).withoutNullish(); len(targets) > 1 {
		return c.fork(targets, func(target *atom) value {
			return assignAll(invocation{c.interpreter, nil, append([]value{{target}}, c.arguments[1:]...), c.at})
		})
	}
	target := c.argument(0).withoutNullish().only()
	if target != nil && target.isArgument() {
		for _, f := range c.omit(joinAll(from(c.arguments, 1)), nil)[0].record.fields {
			c.overwriteArgument(target, f)
		}
	}
	if target == nil || target.kind != recordKind && target.kind != liveKind {
		target = c.omit(c.argument(0), nil)[0]
	}
	if target.kind == liveKind {
		for _, f := range c.omit(joinAll(from(c.arguments, 1)), nil)[0].record.fields {
			c.writeCell(cell{object: target.live, name: f.name}, c.loadedMember(target, f.name), f.value, false)
		}
		return value{target}
	}
	c.mutate(target, func(r *record) {
		for _, source := range from(c.arguments, 1) {
			c.copyInto(r, source)
		}
	})
	return value{target}
}

// defineProperty is also how compiled classes set their fields.
func defineProperty(c invocation) value {
	name, isKnown := c.argument(1).only().key()
	if target := c.argument(0).only(); isKnown && target != nil && target.kind == recordKind {
		defined := c.member(c.argument(2), "value", nil)
		c.mutate(target, func(r *record) { r.put(field{name: name, value: defined.or(unknown)}) })
	}
	return c.argument(0)
}

func fromEntries(c invocation, class string) value {
	made := record{class: class}
	items, rest := c.sequence(c.argument(0))
	for _, item := range items {
		if name, ok := c.member(item, "0", nil).only().key(); ok {
			made.put(field{name: name, value: c.member(item, "1", nil).or(unknown)})
		} else {
			rest = join(rest, item)
		}
	}
	made.rest = c.member(rest, "1", nil)
	return c.allocate(made, c.at)
}
